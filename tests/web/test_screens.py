"""Every screen of a game, on a small phone and a TV, in German and with long names.

With MAFIA_HUB_SCREENSHOTS set to a folder, each is saved there to be looked at.
"""

import os
from pathlib import Path

import pytest

from hub.language.catalogue import Catalogue
from tests.support.browsers import PHONE, TV, headline, launched, looks_right, settled
from web.hub import Rank

pytestmark = pytest.mark.slow
LONG_NAMES = [
    "Maximiliane-Theresa", "Bartholomäus", "Großtante Walburga", "Konstantinos", "Anna-Katharina", "Wolfgang Amadeus",
    "Friederike", "Hieronymus", "Esmeralda", "Leopoldine", "Sebastian Otto", "Gwendolyn", "Valentina", "Nepomuk",
    "Roswitha", "Ferdinand",
]  # fmt: skip
# What must be seen whole: neither outside the screen or the part of it that scrolls, nor clipped by its own box.
CUT_OFF = """(wanted) => [...document.querySelectorAll(wanted)].filter((one) => {
    const box = one.getBoundingClientRect();
    if (box.width === 0) return false;
    const around = one.closest(innerWidth < 900 ? "main" : "#ring") || document.documentElement;
    const room = around.getBoundingClientRect();
    const isOutside = box.left < -1 || box.right > innerWidth + 1
        || box.top < room.top - 1 || box.bottom > room.bottom + 1;
    const isClipped = one.scrollHeight > one.clientHeight + 4 || one.scrollWidth > one.clientWidth + 1;
    return isOutside || (isClipped && getComputedStyle(one).overflow === "hidden");
}).map((one) => one.textContent.trim())"""
FINISH_MOVING = """document.getAnimations()
    .filter((one) => one.effect.getTiming().iterations === 1).forEach((one) => one.finish())"""
WANTED = (
    ".press, .pick, .dealt, .peek:has(p), .out-sign, .strip-main > *, .portrait, .seat, .name, .headline, #saying, "
    ".now button, .now .button, form button"
)


class Screens:
    """The first player's phone, a phone that shows the table, and a TV."""

    def __init__(self, hub, browser, players):
        self.hub = hub
        self.names = LONG_NAMES[:players]
        self.phone = browser.page(hub, path=f"/#guest={hub.keys.of(Rank.GUEST)}", locale="de-DE")
        self.phone.locator("form input").first.fill(self.names[0])
        self.phone.locator("form button").first.click()
        self.phone.locator(".mine").wait_for()
        self.tokens = [hub.ok("/api/seats", {"name": name})["token"] for name in self.names[1:]]
        self.pages = {
            "phone": self.phone,
            "table": browser.page(hub, PHONE, key=False, locale="de-DE"),
            "tv": browser.page(hub, TV, key=False),
        }
        self.faults = []

    def press(self, seat, **sent):
        self.hub.ok("/api/seat", sent, key=None, token=self.tokens[seat - 2])

    def look(self, name, scene=None):
        live = self.hub.live()
        assert (live["table"]["scene"] or {}).get("picture") == scene
        for kind, page in self.pages.items():
            headline(page).to_have_text(live["table"]["headline"])
            self.keep(name, kind, page)

    def keep(self, name, kind, page):
        page.evaluate(FINISH_MOVING)
        if folder := os.environ.get("MAFIA_HUB_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{kind}-{len(self.names)}-{name}.png")
        self.faults += [(name, kind, text) for text in page.evaluate(CUT_OFF, WANTED)]
        if kind != "table" and len(self.names) > 5:
            looks_right(page)


@pytest.mark.parametrize("players", [3, 16])
def test_a_dice_game_fits(local_hub, browser, players):
    hub = local_hub(catalogue=Catalogue("de"))
    screens = Screens(hub, browser, players)
    screens.look("lobby")
    hub.act("start", game="dice", players=screens.names, options={"first_seat": 1})
    hub.listen()
    screens.look("first-throw")
    hub.act("throw", faces=[1, 1, 6, 3, 4])
    hub.listen()
    screens.look("thrown")
    assert screens.faults == []


@pytest.mark.parametrize("pixels", [24, 32])
def test_with_large_text_a_role_a_pick_and_the_buttons_are_in_view(local_hub, program, pixels):
    hub = local_hub(catalogue=Catalogue("de"))
    with launched(program("chromium"), f"--blink-settings=defaultFontSize={pixels}") as browser:
        screens = Screens(hub, browser, 5)
        screens.pages = {f"large-{pixels}": screens.phone}
        hub.act("start", game="mafia", players=screens.names)
        hub.until(phase="roll_call")
        screens.look("pick", "night")
        settled(screens.phone).locator(".peeker").click()
        screens.look("card", "night")
        hub.until(phase="day")
        hub.listen()
        screens.look("day", "dawn")
        assert screens.faults == [] and screens.phone.locator(".peek p").count() == 0


def test_a_day_by_nomination_a_guess_and_a_narrator_fit(local_hub, browser):
    hub = local_hub(catalogue=Catalogue("de"))
    screens = Screens(hub, browser, 16)
    hub.act("start", game="mafia", players=screens.names, options={"mafia": 3, "day": "nominations"})
    hub.until(phase="day")
    hub.listen()
    hub.act("take_floor", seat=1)
    screens.look("naming", "trial")
    hub.act("withdraw")
    for nominee in (1, 4, 5, 6, 7):
        hub.act("accuse", seat=2, target=nominee)
        hub.act("second", seat=3)
    hub.listen()
    screens.look("list", "trial")
    for seat in range(1, 10):
        hub.act("ask_night", seat=seat)
    hub.until(phase="ballot")
    hub.listen()
    screens.look("ballot", "vote")
    for seat in (2, 3):
        screens.press(seat, choice="pick 1")
    hub.run(lambda: hub.live()["table"]["sky"] == "night")
    screens.look("totals", "verdict")
    hub.until(phase="roll_call")
    screens.look("guess", "night")
    hub.until(phase="day")
    hub.listen()
    screens.look("out", "dawn")
    screens.phone.get_by_role("button", name="Mafia erzählen").click()
    screens.phone.locator(".narrating").wait_for()
    hub.act("accuse", seat=2, target=3)
    del screens.pages["phone"]
    screens.phone.locator("button.script").wait_for()
    screens.keep("narrator", "phone", screens.phone)
    assert screens.faults == []


@pytest.mark.parametrize("players", [5, 16])
def test_each_part_of_mafia_has_a_screen_that_fits(local_hub, browser, players):
    hub = local_hub(catalogue=Catalogue("de"))
    screens = Screens(hub, browser, players)
    hub.act("start", game="mafia", players=screens.names, options={"mafia": 1, "medic": True})
    screens.look("deal", "deal")
    screens.phone.locator(".dealt button").click()
    screens.look("card", "deal")
    screens.phone.locator(".dealt button").click()
    hub.until(phase="night", calling="mafia")
    screens.look("night", "night")
    hub.until(phase="roll_call")
    screens.look("pick", "night")
    roles = dict(hub.ask(lambda referee: referee.table.step.state.roles))
    (mafioso,) = [seat for seat, role in roles.items() if role == "mafia"]
    victim, accuser, seconder = [seat for seat in range(2, players + 1) if seat != mafioso][:3]
    if mafioso == 1:
        screens.phone.locator(".pick").nth(victim - 1).click()
        screens.phone.locator(".pick[aria-pressed=true]").wait_for()
    else:
        screens.press(mafioso, choice=f"pick {victim}")
    hub.until(phase="day")
    screens.look("sunrise", "dawn")
    hub.listen()
    screens.look("dawn", "dawn")
    for accused, voters in ((accuser, []), (mafioso, [seat for seat in range(2, players + 1) if seat != victim])):
        others = [seat for seat in (seconder, accuser, mafioso, 1) if seat != accused]
        hub.act("accuse", seat=others[0], target=accused)
        hub.act("second", seat=others[1])
        hub.listen()
        if not voters:
            screens.look("trial", "trial")
        hub.until(phase="vote")
        hub.listen()
        if not voters:
            screens.look("vote", "vote")
        for seat in voters:
            screens.press(seat, button="yes")
        hub.run(lambda: hub.state()["phase"] != "vote")
        screens.look(f"counting-{len(voters)}", "verdict")
        hub.listen()
        screens.look(f"told-{len(voters)}", "ending" if voters else "verdict")
    assert screens.faults == []
