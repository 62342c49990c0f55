"""Unfinished requests, floods of watchers and guesses at the key."""

import signal
import socket
import ssl
import threading
from contextlib import ExitStack
from itertools import count

import pytest

from tests.support.hubs import KEY, events, eventually
from web import asgi as porter
from web import feed, server, streams

DICE = {"game": "dice", "players": ["Ana", "Ben"], "options": {"first_seat": 1}}
HEAD = "POST /api/{path} HTTP/1.1\r\nHost: hub\r\nAuthorization: Bearer {key}\r\nContent-Length: {length}\r\n\r\n"
UNFINISHED = [
    "",
    "POST /api/actions HTTP/1.1\r\nHost: h",
    HEAD.format(path="actions", key=KEY, length=99) + "{",
    HEAD.format(path="photo", key=KEY, length=10**6) + "abc",
]


@pytest.fixture
def begin():
    with ExitStack() as opened:

        def connect(hub, sent):
            client = opened.enter_context(socket.create_connection(("127.0.0.1", hub.port), 30))
            client.sendall(sent.encode())
            return client

        yield connect


def test_unfinished_requests_hold_up_no_press_and_few_threads(local_hub, begin):
    hub = local_hub()
    token = hub.ok("/api/seats", {"name": "Ana"})["token"]
    hub.act("start", **DICE)
    threads = threading.active_count()
    for sent in UNFINISHED * 75:
        begin(hub, sent)
    assert hub.ok("/api/actions", {"type": "throw", "faces": [2] * 5}, key=None, token=token)["turn"] == 2
    assert threading.active_count() <= threads + porter.THREADS


@pytest.mark.parametrize("sent", UNFINISHED)
def test_an_unfinished_request_is_not_kept_for_ever(local_hub, begin, monkeypatch, sent):
    monkeypatch.setattr(server, "HEADERS_SECONDS", 0.2)
    monkeypatch.setattr(porter, "SMALL_BODY_SECONDS", 0.2)
    monkeypatch.setattr(porter, "LARGE_BODY_SECONDS", 0.2)
    reply = begin(local_hub(), sent).makefile("rb").read()
    assert reply == b"" or b"cut short" in reply


@pytest.mark.parametrize("path", ["actions", "photo", "frames"])
def test_a_large_body_with_no_key_is_refused_before_any_of_it_has_come(local_hub, begin, path):
    assert b" 401 " in begin(local_hub(), HEAD.format(path=path, key="", length=20 * 2**20)).recv(99)


def test_a_flood_of_watchers_pushes_out_only_its_own(local_hub, monkeypatch):
    monkeypatch.setattr(feed, "MOST_STREAMS", 20)
    monkeypatch.setattr(streams, "HEARTBEAT_SECONDS", 0.1)
    hub = local_hub()
    with ExitStack() as opened:
        tv, host = (opened.enter_context(hub.open("/api/live", key=key)) for key in (None, KEY))
        for _ in range(60):
            opened.enter_context(hub.open("/api/live", key=None))
        late_host = opened.enter_context(hub.open("/api/live"))
        hub.act("start", **DICE)
        for page in (tv, host, late_host):
            assert any(name == "live" and data["table"]["due"] for name, data in events(page))
        assert any(line.startswith(b": still here") for line in tv)


def test_a_page_that_has_gone_is_forgotten(local_hub):
    hub = local_hub()
    with hub.open("/api/live") as page:
        next(events(page))
    eventually(lambda: not hub.feed._streams)


def test_a_right_guess_is_not_let_in_after_too_many_wrong_ones(local_hub):
    hub = local_hub()

    guesses = count()

    def is_shut_out():
        return (
            hub.send("/api/invitation", key=f"guess {next(guesses)}")[0] == 429
            and hub.send("/api/invitation")[0] == 429
        )

    eventually(is_shut_out)
    assert hub.send("/api/state", key=None)[0] == 200


def test_a_page_that_keeps_sending_an_old_key_does_not_lock_the_host_out(local_hub):
    hub = local_hub()
    assert {hub.send("/api/frames", b"picture", key="the old key")[0] for _ in range(150)} == {401}
    assert hub.send("/api/invitation")[0] == 200


def test_https_keeps_its_certificate_and_renews_a_damaged_one(local_hub, tmp_path):
    def certificate():
        hub = local_hub(data=tmp_path / "data")
        pem = ssl.get_server_certificate(("127.0.0.1", hub.address.https_port), timeout=30)
        hub.close()
        return pem

    first = certificate()
    assert certificate() == first
    (tmp_path / "data/certificate.pem").write_text("worn")
    assert certificate() != first


def test_closing_waits_for_the_server_although_a_signal_interrupted_the_wait_for_it(local_hub):
    hub = local_hub()
    serving = hub._serving.server
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        serving.wait()
    signal.signal(signal.SIGALRM, before)
    serving.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", hub.port))
