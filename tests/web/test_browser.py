import re

import cv2
import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from hub.referee.phones.phones import AWAY_SECONDS
from tests.support.browsers import LAPTOP, TV, headline, in_view, looks_right, settled, sit, tap, timers_held, turn_to
from tests.support.hubs import ROOT, eventually
from tests.support.tables import NAMES
from vision.reader.reader import Reader

pytestmark = pytest.mark.slow
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

DELAY = """milliseconds => {
  window.realFetch ??= fetch;
  window.fetch = async (...asked) => {
    if (milliseconds) await new Promise((resolve) => setTimeout(resolve, milliseconds));
    return realFetch(...asked);
  };
}"""


def smudged():
    """A throw of 1 2 3 3 6 in which one of the 3s cannot be made out."""
    reader = Reader()
    frame = cv2.imread(str(ROOT / "tests/fixtures/throw.jpg"))
    die = next(die for die in reader.read(frame).dice if die.face == 3)
    face = tuple(slice(round(middle - die.size / 2), round(middle + die.size / 2)) for middle in (die.y, die.x))
    for blur in range(80, 140, 4):
        frame_now = frame.copy()
        frame_now[face] = cv2.GaussianBlur(frame, None, die.size * blur / 1000)[face]
        jpeg = cv2.imencode(".jpg", frame_now)[1]
        dice = reader.read(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)).dice
        if len(dice) == 5 and any(1 in one.could_be and not one.certain for one in dice):
            return jpeg.tobytes()
    raise AssertionError("no blur left a doubt that matters")


@pytest.fixture
def hub(local_hub):
    return local_hub()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def double_tap(page, locator, *, delay):
    """`delay` holds each request back, as a slow network would."""
    settled(page).evaluate(DELAY, delay)
    expect(locator).to_be_enabled()
    box = locator.bounding_box()
    with timers_held(page):
        for _ in range(2):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if not delay:
                expect(page.locator("[aria-busy]")).to_have_count(0)
    settled(page).evaluate(DELAY, 0)


@pytest.mark.parametrize("delay", [0, 1000])
def test_a_double_tap_does_everything_once(hub, browser, delay):
    host = browser.page(hub)
    tap(host, "Real dice, no camera")
    double_tap(host, button(host, "Add"), delay=delay)
    guest = browser.guest(hub)
    double_tap(guest, button(guest, "Sit down"), delay=delay)
    assert len(hub.state()["seated"]) == 2
    hub.act("start", game="dice", players=["", ""])
    for throws, (page, face) in enumerate([(guest, "6"), (host, "2")], 1):
        expect(page.locator("#entry h2")).to_contain_text(("Fox", "Dolphin")[throws - 1])
        double_tap(page, button(page, face), delay=delay)
        assert hub.state()["throws"] == throws
    double_tap(guest, button(guest, "Enter the throw"), delay=delay)
    double_tap(host, button(host, "Pause"), delay=delay)
    assert (hub.state()["throws"], hub.state()["paused"]) == (3, True)
    double_tap(host, button(host, "Undo"), delay=delay)
    assert hub.state()["throws"] == 2


def test_a_parent_with_one_phone_plays_dice_with_typed_throws_an_unsure_photo_and_a_correction(hub, browser):
    page, tv = browser.page(hub), browser.page(hub, TV, key=False)
    in_view(*(page.get_by_role("button", name=way) for way in ("with a camera", "no camera", "A party")))
    looks_right(page)
    tap(page, "Real dice, no camera")
    for name in ("Ana", "<b>Zoë</b>"):
        in_view(page.get_by_label("Name", exact=True))
        page.get_by_label("Name", exact=True).fill(name)
        tap(page, "Add", exact=True)
        expect(tv.locator(".seat .name").last).to_have_text(name)
        expect(page.get_by_label("Name", exact=True)).to_have_value("")
    expect(page.locator(".offer").first).to_contain_text(re.compile(r"Short game.*about \d+ min", re.S))
    looks_right(page)
    tap(page, "Other options")
    page.get_by_label("Rounds", exact=True).fill("1")
    expect(page.get_by_label("Chips each")).to_be_hidden()
    looks_right(page)
    tap(page, "Start", exact=True)
    for face, name in (("6", "Ana"), ("2", "<b>Zoë</b>")):
        headline(page).to_have_text(name)
        in_view(page.locator(".strip"), page.locator("#entry"))
        tap(page, face, exact=True)
    expect(page.locator(".strip")).to_contain_text("throws 5 dice")
    page.get_by_label("Take a photo").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": smudged()})
    expect(page.locator(".asking img")).to_have_js_property("naturalWidth", 440)
    in_view(page.locator(".strip"), page.locator(".asking"))
    expect(button(page, "Enter the throw")).to_have_count(0)
    looks_right(page)
    settled(page).locator(".mark.unsure").first.click()
    page.get_by_role("dialog").get_by_role("button", name="3").click()
    expect(tv.locator(".below")).to_have_text("throws 6 dice")
    expect(page.locator(".photo img")).to_have_js_property("naturalWidth", 440)
    looks_right(tv)
    tap(page, "Die read as 2")
    settled(page).get_by_role("dialog").get_by_role("button", name="6").click()
    expect(page.locator(".strip")).to_contain_text("throws 7 dice")
    page.locator("main").evaluate("main => main.scrollTo(0, 0)")
    in_view(page.locator(".strip"), page.locator("#entry"))
    settled(page).get_by_role("group", name="How many 1s").get_by_label("5").check()
    page.get_by_role("group", name="How many 6s").get_by_label("2").check()
    tap(page, "Enter the throw")
    headline(tv).to_have_text("<b>Zoë</b> wins!")
    expect(tv.locator("#recap td").nth(1)).to_have_text("<b>Zoë</b>")
    tap(page, "Play again")
    expect(page.locator(".offer").first).to_contain_text("The same again")
    turn_to(page, "More")
    tap(page, "Past games")
    tap(page, "won by <b>Zoë</b>")
    looks_right(page)
    assert tv.locator("main button").count() == 0


def test_each_doubtful_photo_has_only_its_own_marks(hub, browser):
    hub.act("start", game="dice", players=NAMES[:2], options={"first_seat": 1})
    page = browser.page(hub)
    photo = smudged()
    for _ in range(3):
        hub.ok("/api/photo", photo)
        expect(page.locator(".asking img")).to_have_js_property("naturalWidth", 440)
    expect(page.locator(".mark")).to_have_count(5)


def test_a_correction_is_refused_if_another_throw_has_landed_meanwhile(hub, browser):
    hub.act("start", game="dice", players=NAMES[:3], options={"first_seat": 1})
    hub.act("throw", faces=[2] * 5)
    page = browser.page(hub)
    tap(page, "Die read as 2")
    hub.act("throw", faces=[3] * 5)
    headline(page).to_have_text("Cy")
    page.get_by_role("dialog").get_by_role("button", name="6").click()
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    assert hub.state()["last"]["faces"] == [3] * 5
    browser.errors.clear()  # the browser logs each refusal


def test_a_party_game_on_seven_phones_of_which_one_dies_and_is_replaced(hub, browser):
    phones = {seat: browser.guest(hub, name) for seat, name in enumerate(NAMES[:7], 1)}
    hub.act("start", game="mafia", players=NAMES[:7], options={"phone_pick": True})
    roles = {}
    for seat, phone in phones.items():
        tap(phone, "Peek at my role")
        roles[seat] = phone.locator(".peek p").first.text_content()
    (mafioso,) = (seat for seat in roles if "Mafia" in roles[seat])
    victim, accuser, seconder, unlucky, *others = (seat for seat in roles if seat != mafioso)
    hub.until(phase="roll_call")
    for phone in phones.values():
        in_view(phone.locator(".strip"), phone.locator(".picker"))
        expect(phone.locator(".peek p")).to_have_count(0)
    own = r"<!--.*?-->|<h2>.*?</h2>|#animal-\d+"
    cards = {re.sub(own, "", phone.locator(".mine").inner_html()) for phone in phones.values()}
    assert len(cards) == 1  # the picker is the same for every role
    phones[mafioso].reload()
    double_tap(phones[mafioso], button(phones[mafioso], NAMES[victim - 1]), delay=1000)
    expect(phones[mafioso].locator(".pick[aria-pressed=true]")).to_have_count(1)
    phones[unlucky].close()
    looks_right(phones[seconder])
    assert not hub.until(phase="day")["players"][victim - 1]["in"]
    hub.listen()
    expect(phones[victim].locator(".out-sign")).to_contain_text("You are out")
    hub.wait(AWAY_SECONDS)
    for seat in (accuser, seconder):
        hub.ok("/api/seat/here", {}, token=phones[seat].evaluate("localStorage.token"))
    phones[unlucky] = browser.guest(hub)
    tap(phones[unlucky], f"{unlucky}. {NAMES[unlucky - 1]}")
    for seat, words in ((accuser, "A new phone"), (seconder, "one more player")):
        expect(phones[seat].locator(".asks")).to_contain_text(words)
        hub.listen()
        tap(phones[seat], "YES")
    tap(phones[unlucky], "Peek at my role")
    expect(phones[unlucky].locator(".peek p").first).to_have_text(roles[unlucky])
    hub.listen()
    tap(phones[accuser], "Accuse by name")
    tap(phones[accuser], NAMES[mafioso - 1], exact=True)
    for phase, seat, does in (("second", seconder, "Second"), ("case", accuser, "Done"), ("defence", mafioso, "Done")):
        eventually(lambda phase=phase: phones[accuser].wait_for_timeout(20) or hub.state()["phase"] == phase)
        hub.listen()
        yes = button(phones[seat], f"YES {does}")
        expect(yes).to_be_enabled()
        double_tap(phones[seat], yes, delay=1000)
    headline(phones[accuser]).to_have_text("The vote is next")
    hub.until(phase="vote")
    looks_right(phones[accuser])
    for seat in (accuser, seconder, unlucky, *others):
        in_view(phones[seat].locator(".strip"), phones[seat].locator(".presses"))
        with phones[seat].expect_response("**/api/seat"):
            tap(phones[seat], "YES Guilty")
    assert hub.until(phase="over")["verdicts"][0]["guilty"] == 5
    hub.listen()
    headline(phones[victim]).to_have_text("The town wins!")
    expect(phones[victim].locator("#recap")).to_contain_text(f"The mafia took {NAMES[victim - 1]}")
    looks_right(phones[victim])


def test_sixteen_long_names_fit_the_nights_list_and_a_request_for_the_seat_fills_the_screen(hub, browser):
    names = [f"Christopher {letter}" for letter in "ABCDEFGHIJKLMNOP"]
    phone = browser.guest(hub, names[0])
    hub.ok("/api/seats", {"seat": 1})
    in_view(phone.get_by_role("alertdialog"))
    hub.listen()
    looks_right(phone)
    tap(phone, "Keep my seat")
    expect(phone.get_by_role("alertdialog")).to_have_count(0)
    hub.act("start", game="mafia", players=names)
    hub.until(phase="roll_call")
    in_view(phone.locator(".strip"), phone.locator(".picker"))
    assert phone.evaluate("[...document.querySelectorAll('.pick')].every(one => one.scrollWidth <= one.clientWidth)")


def test_long_names_are_set_smaller_and_not_broken_at_a_full_table(hub, browser):
    names = ["Bartholomew", "Montgomery", "Konstantinos", "Wolfgang", *(f"P{number}" for number in range(12))]
    phone = browser.guest(hub, names[0])
    hub.act("start", game="mafia", players=names)
    hub.until(phase="roll_call")
    most_lines = """(names) => Math.max(...names.map((name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    }))"""
    in_view(phone.locator(".picker"))
    assert phone.locator(".pick bdi").evaluate_all(most_lines) == 1
    hub.until(phase="day")
    turn_to(phone, "Table")
    expect(phone.locator(".name")).to_have_count(16)
    assert phone.locator(".name").evaluate_all(most_lines) == 1


def test_a_seat_code_moves_the_seat_to_another_browser(hub, browser):
    old = browser.guest(hub, "Ana")
    turn_to(old, "More")
    tap(old, "Seat code")
    new = browser.page(hub, key=False)
    tap(new, "Join")
    new.get_by_label("Seat code").fill(old.locator(".code").text_content().lower())
    tap(new, "Back to my seat")
    expect(new.locator(".mine")).to_contain_text("Ana")
    expect(old.locator(".mine")).to_have_count(0)


def test_the_page_shows_a_paused_clock_standing_still(hub, browser):
    page = browser.page(hub)
    hub.act("start", game="mafia", players=NAMES[:5], options={"defence_seconds": 50})
    hub.until(phase="day")
    for action in ({"type": "accuse", "seat": 1, "target": 2}, {"type": "second", "seat": 3}, {"type": "end_speech"}):
        hub.ok("/api/actions", action)
    hub.listen()
    hub.wait(5)
    tap(page, "Pause")
    headline(page).to_have_text("Paused")
    hub.wait(300)
    page.reload()
    expect(page.locator(".clock")).to_have_text("0:45")
    tap(page, "Resume")
    headline(page).to_have_text("Ben speaks")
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
    tap(page, "Try it alone")
    tap(page, "Try Mafia Dice", exact=True)
    tap(page, "Throw for Guest")
    eventually(lambda: page.wait_for_timeout(50) or hub.stride() or hub.state()["throws"] >= 3, 90)
    assert any("Bolt" in line for line in page.evaluate("heard"))
    looks_right(page)
    turn_to(page, "Host")
    tap(page, "Aim, or mark the tray")
    page.get_by_label("Left").fill("0.05")
    tap(page, "Mark the tray", exact=True)
    eventually(lambda: page.wait_for_timeout(20) or hub.live("tray")["area"] == [0.05, 0, 1, 1])
    expect(page.locator(".aim img")).to_have_js_property("naturalWidth", 800)
    looks_right(page)


def test_drop_dead_is_played_by_taps_against_a_computer_player(local_hub, browser):
    hub = local_hub(seats_kind="mock", camera_source="rendered")
    page = browser.page(hub)
    sit(page, "Ana")
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    hub.act("start", game="drop_dead", players=["Ana", "Bolt"], options={"first_seat": 1, "rounds": 1})
    page.get_by_text("Enter this throw by hand").click()
    for throws, faces in enumerate(("66666", "22555"), 1):
        for face in faces:
            settled(page).locator(".face-buttons").get_by_role("button", name=face, exact=True).click()
        expect(page.locator(".card", has_text="Last throw").locator(".die").first).to_have_attribute(
            "aria-label", faces[0]
        )
        assert hub.state()["throws"] == throws
    expect(page.get_by_role("img", name="30 points")).to_be_visible()
    looks_right(page)
    eventually(lambda: page.wait_for_timeout(50) or hub.stride() or hub.state()["throws"] > 2, 90)
    assert hub.state()["last"]["seat"] == 2
    hub.send("/api/actions", {"type": "leave", "seat": 2})
    page.get_by_text("Round by round").click()
    expect(page.locator("#recap li").first).to_have_text("Round 1: Ana made 30 points.")


@pytest.mark.parametrize("game", ["seats", *(name for name, game in GAMES.items() if not game.is_drill)])
def test_a_card_prints_on_as_few_pages_as_it_needs(hub, browser, game):
    page = browser.page(hub, LAPTOP, key=False)
    page.goto(f"{hub.url}/cards/{game}")
    pages = 2 if game == "seats" else 1
    page.evaluate("window.print = () => { window.isPrinted = true; }; 0")
    tap(page, "Print")
    assert page.evaluate("window.isPrinted")
    looks_right(page)
    assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [pages] * 2


def test_mock_seats_are_owned_up_to_on_every_screen(local_hub, browser):
    hub = local_hub(seats_kind="mock")
    for page in (browser.page(hub), browser.guest(hub), browser.page(hub, TV, key=False)):
        in_view(page.get_by_text("Mock seats: hosts see the lights"))


def test_taps_that_were_meant_for_a_throw_which_another_has_entered_do_nothing(hub, browser):
    guest = browser.guest(hub, "Ana")
    hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1})
    expect(button(guest, "Enter the throw")).to_be_enabled()
    guest.clock.install()
    guest.clock.pause_at(guest.evaluate("Date.now()") / 1000 + 2)
    hub.act("throw", ones=1, sixes=2)
    expect(guest.locator("#entry h2")).to_have_text("Scored for Ana")
    expect(button(guest, "Enter the throw")).to_be_disabled()
    guest.clock.run_for(3000)
    expect(button(guest, "Enter the throw")).to_be_enabled()
