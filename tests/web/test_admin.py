"""Looking after the hub from the host's page."""

import json
import logging
import ssl
from datetime import datetime, timedelta

import cv2
import numpy as np
import pytest
from cryptography import x509
from playwright.sync_api import expect

from hub.commands.doctor import CHECKS
from hub.store import calendar
from tests.support.appliances import HOME_ADDRESS, PASSWORD
from tests.support.browsers import looks_right, tap
from tests.support.hubs import KEY, eventually
from tests.support.records import won_by
from tests.support.tables import NAMES
from web.hub import Rank

HOME = {"name": "Our: Home", "password": "correct horse"}


def hear(hub, words):
    hub.run(lambda: any(words in caption["text"] for caption in hub.live()["captions"]), seconds=2000)


def in_use(hub):
    return [network["name"] for network in hub.ok("/api/wifi")["networks"] if network["is_active"]]


def test_only_a_host_may_look_after_the_hub(appliance, local_hub):
    hub = local_hub()
    asked = [(name, None) for name in ("checks", "report", "settings", "wifi")]
    asked += [(name, {}) for name in ("settings", "wifi", "table-card", "off")]
    for key in (None, hub.keys.of(Rank.GUEST), hub.keys.of(Rank.CAMERA)):
        assert {hub.send(f"/api/{name}", body, key=key)[0] for name, body in asked} == {401}


def test_a_laptop_is_never_switched_off_or_taken_off_its_network(appliance, local_hub, monkeypatch):
    monkeypatch.delenv("MAFIA_HUB_APPLIANCE")
    hub, before = local_hub(), appliance.state
    assert hub.send("/api/off", {})[0] == hub.send("/api/wifi", HOME)[0] == 409
    hub.wait(30)
    assert appliance.state == before


def test_switching_off_pauses_the_game_and_says_goodbye_first(appliance, local_hub):
    hub = local_hub()
    hub.act("start", game="mafia", players=NAMES[:6])
    hub.ok("/api/off", {})
    assert hub.state()["paused"] and "systemctl" not in appliance.state
    assert hub.send("/api/actions", {"type": "resume"})[0] == 409
    hub.run(lambda: appliance.state.get("systemctl") == "poweroff", seconds=30)
    assert "switching off" in hub.live()["captions"][-1]["text"]


def test_the_hub_tells_of_its_hotspot_joins_a_network_and_goes_back(appliance, local_hub):
    hub = local_hub()
    hear(hub, f"called Mafia Hub. Its password is {PASSWORD}")
    hear(hub, "10.42.0.1")
    assert "10 dot 42 dot 0 dot 1, colon" in hub.live()["captions"][-1]["spoken"]
    hub.ok("/api/wifi", HOME)
    eventually(lambda: in_use(hub) == ["Our: Home"])
    hear(hub, HOME_ADDRESS)
    assert HOME_ADDRESS in hub.ok("/api/invitation")["link"] and HOME_ADDRESS in hub.live()["address"]
    assert hub.ok("/api/wifi")["own_link"] == f"http://10.42.0.1:{hub.port}/#key={KEY}"
    hub.ok("/api/wifi", {"id": "own"})
    eventually(lambda: in_use(hub) == ["Mafia Hub"])


def test_a_wrong_password_is_told_and_forgotten_and_the_hub_comes_back(appliance, local_hub, caplog):
    hub, before = local_hub(), appliance.state
    hub.ok("/api/wifi", HOME | {"password": "wrong horse"})
    eventually(lambda: hub.live()["notices"] and appliance.state == before)
    hear(hub, "could not join the Wi-Fi Our: Home")
    assert "horse" not in caplog.text + json.dumps(hub.ok("/api/report"))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "network's name"),
        ({"name": "x" * 33}, "at most 32"),
        ({"name": "a\nb"}, "network's name"),
        ({"name": "Home", "password": "short"}, "8 to 63"),
        ({"id": "0000"}, "does not know"),
    ],
)
def test_a_network_that_cannot_be_is_refused(appliance, local_hub, body, words):
    before = appliance.state
    assert words in local_hub().send("/api/wifi", body)[1]["error"] and appliance.state == before


def test_the_check_up_has_every_check_of_doctor_and_names_a_fault(local_hub):
    checks = local_hub(seats_kind="expander").ok("/api/checks")["checks"]
    assert [one["check"] for one in checks] == list(CHECKS)
    assert [one["check"] for one in checks if not one["ok"]] == ["seats", "network"]
    assert "listens on 127.0.0.1" in checks[-1]["detail"]


def test_a_bug_report_holds_no_secret(appliance, local_hub):
    hub = local_hub()
    token = hub.ok("/api/seats", {"name": "Zebedee"})["token"]
    reports = []
    for _ in range(3):
        hub.act("start", game="mafia", players=["Zebedee", *NAMES[:5]])
        hub.until(phase="roll_call")
        hub.ok("/api/seat", {"choice": "pick 2"}, token=token)
        logging.getLogger("a library").error(KEY)
        reports.append(hub.ok("/api/report") | {"checks": None})
        hub.act("abandon")
    assert reports[0] == reports[1] == reports[2] and reports[0]["versions"]["numpy"]
    secrets = [*map(hub.keys.of, Rank), token, PASSWORD, "Zebedee"]
    assert [secret for secret in secrets if secret in json.dumps(hub.ok("/api/report"))] == []


def test_usual_options_are_kept_until_the_settings_file_changes(local_hub):
    hub = local_hub()
    assert hub.send("/api/settings", {"game": "dice", "options": {"dice": 0}})[0] == 400
    hub.ok("/api/settings", {"game": "dice", "options": {"dice": 3}, "mains": 60})
    for settings, dice in (({}, 3), ({"options_dice": {"dice": 7}}, 7)):
        hub.close()
        hub = local_hub(hub.data, **settings)
        assert hub.act("start", game="dice", players=NAMES[:2])["players"][0]["dice"] == dice
        assert hub.ok("/api/settings")["mains"] == 60
        hub.act("abandon")


def scanned(picture):
    return cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(picture.screenshot(), np.uint8), 1))[0]


@pytest.mark.slow
def test_a_host_looks_after_the_hub_from_a_phone(appliance, local_hub, browser):
    hub = local_hub()
    page = browser.page(hub)
    tap(page, "The hub")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Table card").click()
    card = opened.value
    expect(card.get_by_text(PASSWORD)).to_be_visible()
    assert scanned(card.locator("#wifi-code")) == f"WIFI:T:WPA;S:Mafia Hub;P:{PASSWORD};;"
    assert scanned(card.locator("#invitation")) == f"http://10.42.0.1:{hub.port}/#guest={hub.keys.of(Rank.GUEST)}"
    assert card.pdf(format="Letter").count(b"/Type /Page\n") == 1

    tap(page, "Check-up")
    with page.expect_download() as saved:
        tap(page, "bug report")
    assert len(json.loads(saved.value.path().read_text())["checks"]) == len(CHECKS)
    looks_right(page)
    tap(page, "Close")
    tap(page, "The hub")
    tap(page, "Wi-Fi")
    page.get_by_text("Join another network").click()
    page.get_by_label("Network's name").fill(HOME["name"])
    page.get_by_label("Password").fill("wrong horse")
    tap(page, "Join it")
    expect(page.get_by_role("dialog")).to_contain_text("could not join")
    page.get_by_text("Join another network").click()
    page.get_by_label("Network's name").fill(HOME["name"] + " ")
    page.get_by_label("Password").fill(HOME["password"])
    looks_right(page)
    tap(page, "Join it")
    eventually(lambda: in_use(hub) == ["Our: Home"])
    tap(page, "Close")
    tap(page, "The hub")
    tap(page, "Switch off")
    tap(page, "Switch off")
    expect(page.get_by_text("Wait half a minute").first).to_be_visible()


@pytest.mark.parametrize(
    ("game", "kept"),
    [("dice", {"tie_roll": False}), ("mafia", {"answer": "names", "phone_pick": False, "overtime": False})],
)
def test_a_kept_choice_stands_in_every_offer_and_when_other_settings_change(local_hub, game, kept):
    hub = local_hub()
    for seat in range(1, 9):
        hub.act("sit", seat=seat)
    hub.ok("/api/settings", {"game": game, "options": kept})
    hub.close()
    hub = local_hub(hub.data, options={"farkle": {"target": 500}})
    offers = next(one for one in hub.ok("/api/games")["games"] if one["name"] == game)["offers"]
    assert offers and all(offer["options"].items() >= kept.items() for offer in offers)


@pytest.mark.parametrize("name", ["Caf\u00e9\u00a0Bleu", "\U0001f468\u200d\U0001f373 \U0001fae9", "a\u2028b"])
def test_any_name_that_a_network_can_have_is_taken(local_hub, name):
    assert local_hub().ok("/api/table-card", {"name": name})["wifi"]["name"] == name


def test_a_bug_report_has_the_camera_in_use_and_not_the_networks_name(appliance, local_hub):
    hub = local_hub()
    hub.ok("/api/camera-choice", {"camera": "phone"})
    hub.ok("/api/wifi", HOME | {"password": "the wrong one"})
    eventually(lambda: "could not join" in str(hub.ok("/api/report")["log"]))
    report = hub.ok("/api/report")
    assert HOME["name"] not in json.dumps(report) and report["settings"]["camera"]["source"] == "phone"


def test_a_hub_that_boots_in_1970_takes_the_hosts_date_for_its_games_and_its_certificate(
    local_hub, monkeypatch, browser
):
    class Unset(datetime):
        @classmethod
        def now(cls):
            return datetime(1970, 1, 1, 0, 5)

    def served_until(hub):
        pem = ssl.get_server_certificate(("127.0.0.1", hub.address.https_port))
        return x509.load_pem_x509_certificate(pem.encode()).not_valid_after_utc

    monkeypatch.setattr(calendar, "datetime", Unset)
    hub = local_hub()
    for _ in range(2):
        won_by(hub, "Ana", "Ben")
    assert served_until(hub).year == 1972 and hub.ok("/api/past")["games"][0]["day"] == "no date"
    browser.page(hub).locator("main").wait_for()
    renewed = eventually(lambda: (until := served_until(hub)).year > 2025 and until)
    days = [datetime.fromisoformat(game["day"]) for game in hub.ok("/api/past")["games"]]
    assert len(days) == 2 and all(abs(day - datetime.now()) < timedelta(hours=1) for day in days)
    browser.chromium.contexts[0].close()
    hub.close()
    assert served_until(local_hub(hub.data)) == renewed
