"""What the page fetches, shows and plays in a game, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import TV, headline, tap
from tests.support.hubs import eventually
from tests.support.tables import NAMES

pytestmark = pytest.mark.slow
MOST_BYTES = 300_000
WEIGH = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((bytes, one) => bytes + one.encodedBodySize, 0)"""
NOTE_FLIGHTS = """() => {
    window.flown = [];
    const note = ({ addedNodes }) => addedNodes.forEach((one) => flown.push(one.firstElementChild.className));
    new MutationObserver((changes) => changes.forEach(note)).observe(document.body, { childList: true });
}"""
NOTE_LEVELS = """
window.levels = [];
const slide = AudioParam.prototype.setTargetAtTime;
AudioParam.prototype.setTargetAtTime = function (level, ...rest) {
  levels.push(level);
  return slide.call(this, level, ...rest);
};
window.isSpeaking = false;
Object.defineProperty(window, "speechSynthesis", {
  value: { speak() {}, getVoices: () => [], get speaking() { return isSpeaking; } },
});
"""


def test_no_request_tells_a_role_and_a_first_visit_is_small(local_hub, browser):
    hub = local_hub()
    phones = [browser.guest(hub, name) for name in NAMES[:5]]
    asked = [set() for _ in phones]
    for phone, paths in zip(phones, asked, strict=True):
        phone.on("request", lambda request, paths=paths: paths.add(request.url))
    hub.act("start", game="mafia", players=NAMES[:5], options={"medic": True})
    roles = set()
    for phone in phones:
        tap(phone, "Peek at my role")
        roles.add(phone.locator(".peek use").get_attribute("href"))
    hub.until(phase="roll_call")
    for phone in phones:
        tap(phone, "Nobody")
    hub.until(phase="day")
    hub.listen()
    for phone in phones:
        headline(phone).to_have_text("Talk it over")
    fetched = [{url for url in paths if not url.endswith("/seat/here")} for paths in asked]  # that goes by the clock
    assert len(roles) == 4 and all(paths == fetched[0] for paths in fetched)
    assert 50_000 < phones[0].evaluate(WEIGH) < MOST_BYTES


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", ["die face-6", "die face-1"]), ("reduce", [])])
def test_a_six_and_a_one_are_seen_to_go_unless_motion_is_reduced(local_hub, browser, motion, flights):
    hub = local_hub()
    hub.act("start", game="dice", players=NAMES[:3], options={"first_seat": 1})
    tv = browser.page(hub, TV, key=False)
    tv.emulate_media(reduced_motion=motion)
    headline(tv).to_have_text("Ana")
    tv.evaluate(NOTE_FLIGHTS)
    hub.act("throw", faces=[1, 6, 2, 3, 4])
    headline(tv).to_have_text("Ben")
    assert [one.removesuffix(" telling") for one in tv.evaluate("flown")] == flights


def test_a_hosts_way_to_play_outlasts_a_reload(local_hub, browser):
    host = browser.page(local_hub())
    tap(host, "A party on phones")
    host.reload()
    expect(host.locator(".head-count")).to_be_visible()


def test_the_speaking_page_plays_the_places_music_at_night_and_ducks_it(local_hub, browser):
    hub = local_hub()
    page = browser.page(hub)
    page.add_init_script(NOTE_LEVELS)
    page.reload()
    tap(page, "Voice: off")
    with page.expect_response(re.compile("/sounds/liner.wav")):
        hub.act("start", game="mafia", players=NAMES[:5], options={"place": "liner"})
    eventually(lambda: hub.nudge() or page.evaluate("levels.at(-1)") == 1)
    page.evaluate("isSpeaking = true")
    eventually(lambda: hub.nudge() or page.evaluate("levels.at(-1)") == 0.2)
    hub.act("abandon")
    eventually(lambda: page.evaluate("levels.at(-1)") == 0)


def test_a_guest_narrates_through_a_reload_and_no_other_screen_reads_ahead(local_hub, browser):
    hub = local_hub()
    guest = browser.guest(hub)
    tv = browser.page(hub, TV, key=False)
    tap(guest, "More")
    tap(guest, "Narrate Mafia")
    eventually(lambda: hub.live()["narrator"]["page"])
    hub.act("start", game="mafia", players=NAMES[:5], options={"place": "village"})
    expect(guest.locator("button.script")).to_contain_text("Nether Crumpet")
    guest.reload()
    guest.locator("button.script").click()
    eventually(lambda: hub.nudge() or "Among you" in guest.locator(".script").text_content())
    expect(tv.locator("#saying")).to_contain_text("Nether Crumpet")
    guest.wait_for_timeout(500)
    guest.locator("button.script").click()
    expect(tv.locator("#saying")).to_contain_text("Among you")
