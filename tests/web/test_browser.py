import re

import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from tests.support.browsers import LAPTOP, TV, headline, looks_right, sit, tap
from tests.support.hubs import ROOT, eventually
from tests.support.tables import NAMES

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def hub(local_hub):
    return local_hub()


def test_a_dice_game_with_a_photo_and_a_correction(hub, browser):
    page, tv = browser.page(hub), browser.page(hub, TV, key=False)
    for name in ("Ana", "<b>Zoë</b>"):
        page.get_by_label("Name", exact=True).fill(name)
        tap(page, "Add", exact=True)
        expect(page.locator(".seat .name").last).to_have_text(name)
        expect(page.get_by_label("Name", exact=True)).to_have_value("")
    expect(page.locator(".offer").first).to_contain_text(re.compile(r"Short game.*about \d+ min"))
    looks_right(page)
    tap(page, "Other options")
    page.get_by_label("Rounds", exact=True).fill("1")
    looks_right(page)
    tap(page, "Start", exact=True)
    for face, name in (("6", "Ana"), ("2", "<b>Zoë</b>")):
        headline(page).to_have_text(name)
        page.locator("#entry").get_by_role("button", name=face, exact=True).click()
    expect(page.locator(".below")).to_have_text("throws 5 dice")
    page.locator("input[type=file]").set_input_files(ROOT / "tests/fixtures/throw.jpg")
    expect(tv.locator(".below")).to_have_text("throws 6 dice")
    expect(page.locator(".photo img")).to_have_js_property("naturalWidth", 440)
    looks_right(page)
    looks_right(tv)
    tap(page, "Die read as 2")
    page.get_by_role("dialog").get_by_role("button", name="6").click()
    expect(page.locator(".below")).to_have_text("throws 7 dice")
    page.get_by_role("group", name="How many 1s").get_by_label("5").check()
    page.get_by_role("group", name="How many 6s").get_by_label("2").check()
    tap(page, "Enter the throw")
    headline(tv).to_have_text("<b>Zoë</b> wins!")
    expect(tv.locator("#recap td").nth(1)).to_have_text("<b>Zoë</b>")
    tap(page, "Past games")
    tap(page, "won by <b>Zoë</b>")
    looks_right(page)
    assert tv.locator("main button").count() == 0


def test_a_party_game_on_five_phones(hub, browser):
    phones = {}
    for seat, name in enumerate(NAMES[:5], 1):
        sit(phones.setdefault(seat, browser.page(hub)), name)
    hub.act("start", game="mafia", players=NAMES[:5])
    roles = {}
    for seat, phone in phones.items():
        phone.clock.install()
        tap(phone, "Peek at my role")
        roles[seat] = phone.locator(".peek").text_content()
        phone.clock.fast_forward(3000)
    (mafioso,) = (seat for seat in roles if "Mafia" in roles[seat])
    victim, accuser, seconder, other = (seat for seat in roles if seat != mafioso)
    hub.until(phase="roll_call")
    for phone in phones.values():
        phone.locator(".pick").first.wait_for()
        expect(phone.locator(".peek")).to_be_empty()
    cards = {re.sub("<!--.*?-->|<h2>.*?</h2>", "", phone.locator(".mine").inner_html()) for phone in phones.values()}
    assert len(cards) == 1  # the picker is the same for every role
    phones[mafioso].reload()
    phones[mafioso].locator(".pick").nth(victim - 1).click()
    expect(phones[mafioso].locator(".pick[aria-pressed=true]")).to_have_count(1)
    tap(phones[other], "Seat code")
    code = phones[other].locator(".code").text_content()
    phones[other].close()  # play does not wait, and another browser gets the seat back
    looks_right(phones[seconder])
    assert not hub.until(phase="day")["players"][victim - 1]["in"]
    phones[other] = browser.page(hub, key=False)
    tap(phones[other], "Join")
    phones[other].get_by_label("Seat code").fill(code.lower())
    tap(phones[other], "Back to my seat")
    headline(phones[other]).to_have_text("Talk it over")
    phones[accuser].get_by_text("Accuse by name").click()
    phones[accuser].locator(".pick", has_text=NAMES[mafioso - 1]).click()
    for phase, seat, does in (("second", seconder, "Second"), ("case", accuser, "Done"), ("defence", mafioso, "Done")):
        eventually(lambda phase=phase: hub.state()["phase"] == phase)
        hub.listen()
        tap(phones[seat], f"YES {does}")
    headline(phones[accuser]).to_have_text("The vote is next")
    hub.until(phase="vote")
    tap(phones[mafioso], "NO Not guilty")
    looks_right(phones[accuser])
    for seat in (accuser, seconder, other):
        with phones[seat].expect_response("**/api/seat"):
            tap(phones[seat], "YES Guilty")
    hub.until(phase="over")
    headline(phones[victim]).to_have_text("The town wins!")
    expect(phones[victim].locator("#recap")).to_contain_text(f"The mafia took {NAMES[victim - 1]}")
    looks_right(phones[victim])


def test_the_page_shows_a_paused_clock_standing_still(hub, browser):
    page = browser.page(hub)
    hub.act("start", game="mafia", players=NAMES[:5], options={"defence_seconds": 50})
    hub.until(phase="day")
    for action in ({"type": "accuse", "seat": 1, "target": 2}, {"type": "second", "seat": 3}, {"type": "done"}):
        hub.ok("/api/actions", action)
    hub.listen()
    hub.wait(5)
    tap(page, "Pause")
    headline(page).to_have_text("Paused")
    hub.wait(300)
    page.reload()
    expect(page.locator("#clock")).to_have_text("0:45")
    tap(page, "Resume")
    headline(page).to_have_text("Ben")
    hub.listen()
    assert hub.live()["clock"]["ends"] - hub.inbox.time == pytest.approx(45, abs=0.01)


def test_a_page_that_was_hidden_catches_up(hub, browser):
    hub.act("start", game="dice", players=NAMES, options={"first_seat": 1})
    page = browser.page(hub, key=False)
    headline(page).to_have_text("Ana")
    looks_right(page)
    page.evaluate(HIDE, True)
    hub.act("throw", faces=[2] * 5)
    page.wait_for_timeout(300)
    headline(page).to_have_text("Ana")
    page.evaluate(HIDE, False)
    headline(page).to_have_text("Ben")


def test_a_newcomer_tries_the_demo_and_the_browser_speaks(local_hub, browser):
    hub = local_hub(seats_kind="mock", camera_source="rendered")
    page = browser.page(hub, LAPTOP)
    page.evaluate("window.heard = []; speechSynthesis.speak = (line) => heard.push(line.text); 0")
    tap(page, "Try Mafia Dice", exact=True)
    tap(page, "Throw for Guest")
    eventually(lambda: page.wait_for_timeout(50) or hub.stride() or hub.state()["throws"] >= 3, 90)
    assert "Now you roll, Bolt." in page.evaluate("heard")
    looks_right(page)
    tap(page, "Camera")
    page.get_by_label("Left").fill("0.05")
    tap(page, "Mark the tray")
    eventually(lambda: page.wait_for_timeout(20) or hub.live("host")["area"] == [0.05, 0, 1, 1])
    expect(page.locator(".aim img")).to_have_js_property("naturalWidth", 800)
    looks_right(page)


def test_drop_dead_is_played_by_taps_against_a_computer_player(local_hub, browser):
    hub = local_hub(seats_kind="mock", camera_source="rendered")
    page = browser.page(hub)
    sit(page, "Ana")
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    hub.act("start", game="drop_dead", players=["Ana", "Bolt"], options={"first_seat": 1, "rounds": 1})
    for throws, faces in enumerate(("66666", "22555"), 1):
        for face in faces:
            page.locator(".face-buttons").get_by_role("button", name=face, exact=True).click()
        expect(page.locator(".thrown .die").first).to_have_attribute("aria-label", faces[0])
        assert hub.state()["throws"] == throws
    expect(page.get_by_role("img", name="30 points")).to_be_visible()
    looks_right(page)
    eventually(lambda: page.wait_for_timeout(50) or hub.stride() or hub.state()["throws"] > 2, 90)
    assert hub.state()["last"]["seat"] == 2
    hub.send("/api/actions", {"type": "leave", "seat": 2})
    page.get_by_text("Round by round").click()
    expect(page.locator("#recap li").first).to_have_text("Round 1: Ana made 30 points.")


@pytest.mark.parametrize("game", ["seats", *(name for name, game in GAMES.items() if not game.is_drill)])
def test_a_rule_card_prints_on_one_page(hub, browser, game):
    page = browser.page(hub, LAPTOP, key=False)
    page.goto(f"{hub.url}/cards/{game}")
    looks_right(page)
    assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [1, 1]
