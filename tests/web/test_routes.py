import json
import re
from itertools import islice, takewhile

import cv2
import pytest

from tests.support.hubs import KEY, ROOT, events, eventually
from tests.support.tables import NAMES

THROW = {"type": "throw", "faces": [1, 6, 3, 3, 2]}
PHOTO = (ROOT / "tests/fixtures/throw.jpg").read_bytes()


@pytest.fixture
def hub(local_hub):
    return local_hub(seats_kind="mock")


def role_on(hub, token):
    return hub.live("seat", key=None, token=token)["secrets"][0]


@pytest.fixture
def dice(hub):
    hub.act("start", game="dice", players=["Ana", "<b>Zoë</b>"], options={"first_seat": 1})
    return hub


def test_events_give_the_state_at_once_and_on_each_change(dice):
    with dice.open("/api/events", key=None) as stream:
        heard = events(stream)
        assert next(heard)[1] == dice.state()
        states = [dice.ok("/api/actions", action) for action in (THROW, {"type": "pause"}, {"type": "undo"})]
        assert [state for _, state in islice(heard, 3)] == states


@pytest.mark.parametrize(
    ("body", "key", "status"),
    [
        (THROW, None, 401),
        (THROW, "wrong é", 401),
        (b"{", KEY, 400),
        (b"\xff\xfe\x00", KEY, 400),
        (b"[" * 9000, KEY, 400),
        (b'{"type": "throw", "faces": [NaN]}', KEY, 400),
        (b'{"type": "join", "seat": 3, "name": "\\ud800"}', KEY, 400),
        ([THROW], KEY, 400),
        ({"type": "press", "seat": 1, "button": "yes"}, KEY, 400),
        ({"type": "timeout"}, KEY, 400),
        ({"type": "start", "game": "dice", "players": ["A", "B"], "seed": 1}, KEY, 400),
        ({"type": "throw", "faces": [1, 2]}, KEY, 409),
        (THROW | {"pad": "x" * 20_000}, KEY, 413),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_change_nothing(dice, body, key, status):
    before = dice.state()
    got, answer = dice.send("/api/actions", body, key=key)
    assert (got, list(answer), dice.state()) == (status, ["error"], before)


@pytest.mark.parametrize("path", ["camera", "invitation", "photos/x.jpg"])
def test_pictures_and_the_invitation_need_the_key(hub, path):
    assert hub.send(f"/api/{path}", key=None)[0] == 401


@pytest.mark.parametrize(
    "path", ["seats", "seat", "virtual", "photo", "voice", "frames", "hosts", "tray", "answer", "estimate"]
)
def test_another_sites_page_cannot_act(hub, path):
    """It can send a form or a plain POST, but neither can carry a header, and no reply allows one."""
    with hub.open(f"/api/{path}?key={KEY}", {"name": "Eve"}, key=None) as reply:
        assert reply.status == 401 and not reply.getheader("Access-Control-Allow-Origin")
        assert not reply.getheader("Set-Cookie")


def test_a_phones_photo_is_read_by_the_real_reader(dice):
    assert dice.send("/api/photo", b"text")[0] == 400
    assert dice.send("/api/photo", bytes(26 * 2**20))[0] == 413
    assert dice.ok("/api/photo", PHOTO) == {"faces": [1, 2, 3, 3, 6], "scored": True}
    status, answer = dice.send("/api/photo", PHOTO)
    assert (status, dice.state()["throws"]) == (409, 1) and "5 dice, not 6" in answer["error"]


def test_too_frequent_presses_are_refused(hub):
    token = hub.ok("/api/seats", {"name": "Ana"})["token"]
    assert any(hub.send("/api/seat", {"choice": "pick 1"}, token=token)[0] == 429 for _ in range(2000))


def test_the_key_opens_no_secret_and_no_public_reply_holds_a_key_or_token(hub, caplog):
    tokens = [hub.ok("/api/seats", {"name": name})["token"] for name in NAMES[:5]]
    hub.act("start", game="mafia", players=NAMES[:5])
    assert sorted(role_on(hub, token) for token in tokens)[:2] == ["Your role: Mafia.", "Your role: Police."]
    assert [seat["seat"] for seat in hub.live("virtual")["seats"]] == list(range(6, 17))
    assert hub.send("/api/virtual", {"type": "press", "seat": 1, "button": "yes"})[0] == 409
    assert hub.send("/api/seats", {"seat": 1})[0] == 409
    assert hub.send("/api/seat", {"button": "yes"})[0] == 401
    hub.act("pause")
    waiting = hub.ok("/api/seats", {"seat": 1})["token"]
    assert hub.send("/api/answer", {"yes": True})[0] == 409
    assert hub.live("seat", token=waiting) == {"waiting": True}
    assert hub.send("/api/seat", {"button": "yes"}, token=waiting)[0] == 401
    number = hub.live()["game_number"]
    public = [hub.open(path, key=None).read().decode() for path in ("/", "/api/state", "/api/past", "/api/games")]
    public += [json.dumps(hub.live()), caplog.text]
    assert not any(secret in text for secret in (KEY, *tokens, '"role"', "Your role") for text in public)
    assert hub.send(f"/api/past/{number}")[0] == 404
    hub.act("abandon")
    assert not re.search("Police|Town|police", json.dumps(hub.ok(f"/api/past/{number}")))


def test_a_token_lapses_when_its_seat_goes_to_someone_else(hub):
    token = hub.ok("/api/seats", {"name": "Ana"})["token"]
    hub.act("start", game="mafia", players=NAMES[1:6])
    assert hub.live("hello", token=token)["seat"] is False


def test_past_games_have_a_recap(hub):
    hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1, "dice": 1, "chips": 1})
    hub.act("throw", faces=[1])
    latest = hub.ok("/api/past")["games"][0]
    assert hub.ok(f"/api/past/{latest['number']}")["chapters"][0]["lines"] == ["Round 1: Ana won. Ben lost a chip."]


def test_past_games_give_their_time_and_each_players_record_and_an_ended_one_opens(hub):
    for first in (1, 2, 1):
        hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": first, "dice": 1, "chips": 1})
        hub.act("throw", faces=[1])
    hub.act("start", game="dice", players=["Ana", "Cy"])
    hub.act("abandon")
    past = hub.ok("/api/past")
    assert [(one["name"], one["played"], one["won"]) for one in past["records"]] == [("Ana", 3, 2), ("Ben", 3, 1)]
    assert (
        re.search(r"\d\d:\d\d.*not finished", past["games"][0]["summary"]) and len(hub.ok("/api/past/4")["rows"]) == 2
    )


def test_two_deals_look_alike_on_every_public_channel(local_hub):
    def evening(taps):
        hub = local_hub()
        tokens = [hub.ok("/api/seats", {"name": player})["token"] for player in NAMES[:6]]
        with hub.open("/api/events") as plain, hub.open("/api/live") as live:
            hub.act("start", game="mafia", players=NAMES[:6])
            hub.until(phase="roll_call")
            others = [token for token in tokens if "Mafia" not in role_on(hub, token)]
            for token in others * taps:
                assert hub.ok("/api/seat", {"choice": "pick 2"}, token=token) == {}
            hub.until(phase="day")
            hub.listen()
            hub.act("pause")
            states = takewhile(lambda event: not event[1]["paused"], events(plain))
            pages = takewhile(lambda event: event[0] != "live" or not event[1]["table"]["paused"], events(live))
            shown = [data for name, data in pages if name == "live"]
            assert {page.pop("address") for page in shown} == {hub.address.link()}  # each hub has its own port
            return [state for _, state in states], shown

    states, pages = evening(0)
    assert states[-1]["phase"] == "day" and pages[-1]["table"]["sky"] == "day"
    assert evening(2) == (states, pages)


def test_the_tray_can_be_marked_and_is_stored(tmp_path, local_hub):
    film = cv2.VideoWriter(str(tmp_path / "tray.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (320, 240))
    film.write(cv2.resize(cv2.imread(str(ROOT / "tests/fixtures/throw.jpg")), (320, 240)))
    film.release()
    hub = local_hub(camera_source=str(tmp_path / "tray.avi"))
    assert hub.send("/api/tray", {"area": [0.5, 0, 0.51, 1]})[0] == 400
    hub.ok("/api/tray", {"area": [0.1, 0, 0.9, 1]})
    eventually(lambda: (hub.data / "calibration.json").exists())
    hub.close()
    assert local_hub(hub.data, camera_source=str(tmp_path / "tray.avi")).live("tray")["area"] == [0.1, 0, 0.9, 1]
