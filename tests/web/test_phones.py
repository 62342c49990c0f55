"""What a guest's phone must do at a party, in Chromium."""

import pytest
from playwright.sync_api import expect

from hub.games.mafia.roles import ROLES
from tests.support.browsers import in_view, looks_right, tap
from tests.support.hubs import ROOT, eventually
from tests.support.tables import NAMES

NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock"  # as over plain http
LOSE_THE_FIRST_REPLY = """() => {
    const real = fetch;
    window.presses = 0;
    window.fetch = async (path, options) => {
        const reply = await real(path, options);
        if (path === "/api/seat" && ++presses === 1) throw new TypeError("closed");
        return reply;
    };
}"""


def party(hub, browser):
    """Ana is on a page, and four others hold seats."""
    ana = browser.guest(hub, "Ana")
    tokens = [hub.ok("/api/seats", {"name": name})["token"] for name in NAMES[1:5]]
    hub.act("start", game="mafia", players=NAMES[:5])
    return ana, tokens


def test_every_role_has_a_picture():
    pictures = (ROOT / "web/static/roles.svg").read_text()
    assert [name for name in ROLES if f'id="{name}"' not in pictures] == []


def test_a_seat_with_no_wake_lock_plays_a_video_until_its_player_stands_up(local_hub, browser):
    page = browser.guest(local_hub())
    page.evaluate(NO_WAKE_LOCK)
    page.get_by_label("Your name").fill("Ana")
    tap(page, "Sit down", exact=True)
    page.get_by_role("region", name="Your seat").wait_for()
    eventually(lambda: page.evaluate("!awake.paused && awake.currentTime > 0 && !awake.muted && !awake.loop"))
    tap(page, "More")
    tap(page, "Stand up")
    eventually(lambda: page.evaluate("awake.paused"))


def test_a_name_that_is_being_typed_outlasts_a_game_that_starts(local_hub, browser):
    hub = local_hub()
    page = browser.guest(hub)
    page.get_by_label("Your name").press_sequentially("Zo")
    hub.act("start", game="dice", players=NAMES[:2])
    expect(page.locator(".strip-main b")).to_have_text("Ana")
    hub.act("abandon")
    expect(page.locator(".strip-main b")).not_to_have_text("Ana")
    page.keyboard.type("ë")
    expect(page.get_by_label("Your name")).to_have_value("Zoë")


def test_a_press_that_is_sent_again_counts_once_and_a_guest_can_resume(local_hub, browser):
    hub = local_hub()
    ana, _ = party(hub, browser)
    hub.until(phase="day")
    hub.listen()
    ana.evaluate(LOSE_THE_FIRST_REPLY)
    tap(ana, "More")
    tap(ana, "Pause")
    eventually(lambda: ana.evaluate("presses") == 2)
    resume = ana.get_by_role("main").get_by_role("button", name="Resume")
    in_view(resume)
    assert hub.state()["paused"]
    hub.listen()
    tap(ana, "Resume")
    eventually(lambda: not hub.state()["paused"])


@pytest.mark.slow
def test_a_peek_explains_the_role_and_a_vote_closes_a_dialog_and_takes_a_slow_press(local_hub, browser):
    hub = local_hub()
    ana, _ = party(hub, browser)
    tap(ana, "Peek at my role")
    in_view(ana.locator(".peek svg"), ana.locator(".peek .note"))
    looks_right(ana)
    hub.until(phase="day")
    tap(ana, "More")
    hub.act("accuse", seat=2, target=3)
    hub.act("second", seat=4)
    hub.until(phase="vote")
    expect(ana.locator("#dialog")).to_be_hidden()
    ana.locator(".press.yes").click(delay=1700)
    expect(ana.locator(".lamp.on")).to_be_visible()
    assert not hub.state()["paused"]


def test_a_guest_may_take_the_voice_only_when_nobody_can_hear_it(local_hub):
    hub = local_hub()
    guest = {"key": None, "token": hub.ok("/api/seats", {"name": "Ana"})["token"]}
    hub.ok("/api/voice", {"page": "host"})
    assert hub.send("/api/voice", {"page": "guest"}, **guest)[0] == 401
    hub.ok("/api/heard", {"page": "host", "can_speak": False})
    hub.ok("/api/voice", {"page": "guest"}, **guest)
    hub.ok("/api/heard", {"page": "guest"}, **guest)
    assert hub.live()["voice"].items() >= {"page": "guest", "is_there": True}.items()
