"""Each language, and a made-up one, on every screen of a small phone."""

import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from hub.games.lines import Line
from hub.games.moves import Throw
from hub.language.catalogue import Catalogue
from tests.support.browsers import TV, headline, sit, tap, turn_to
from tests.support.hubs import ROOT
from tests.support.languages import OTHERS, english_in
from tests.support.made_up import pseudo_language
from tests.support.tables import NAMES
from web.hub import Rank

EVERY_ROLE = {"mafia": 2, "police": 1, "masons": 2, "answer": "once", "phone_pick": True, "day_seconds": 60}
EVERY_ROLE |= dict.fromkeys(["medic", "blocker", "godfather", "jester", "vigilante", "hunter"], True)
QUICK = {
    "dice": {"rounds": 1, "dice": 1, "chips": 1},
    "drop_dead": {"rounds": 1},
    "farkle": {"target": 500},
    "sevens": {"rounds": 1},
    "buck": {},
}
ALL_WORDS = """() => {
  const spoken = [...document.querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name) ?? ""));
  const body = document.body.cloneNode(true);
  for (const unseen of body.querySelectorAll("noscript")) unseen.remove();
  return [document.title, body.textContent, ...spoken].join(" ");
}"""
OVERFLOWING = """() => {
  const isCut = (element) => element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 1;
  const isOutside = (element) => element.getBoundingClientRect().right > innerWidth + 1;
  const isBroken = (element) => {
    const range = document.createRange();
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        range.setStart(texts.currentNode, word.index);
        range.setEnd(texts.currentNode, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) return true;
      }
    }
    return false;
  };
  const isWrong = (one) => isCut(one) || isOutside(one) || (one.matches("button, a, h2, th") && isBroken(one));
  const worded = document.querySelectorAll("html, button, a, h1, h2, h3, p, label, summary, th, td, dialog, nav");
  return [...worded].filter(isWrong).map((one) => one.textContent.slice(0, 80));
}"""


@pytest.mark.slow
@pytest.mark.parametrize("language", [*OTHERS, "el"])
def test_an_evening_has_no_english_in_speech_or_on_any_screen_and_nothing_overflows(
    local_hub, browser, tmp_path, language
):
    catalogue = Catalogue(language) if language in OTHERS else pseudo_language(tmp_path)
    hub = local_hub(catalogue=catalogue, seats_kind="mock", camera_source="rendered")
    host = browser.page(hub, locale=language)
    phone = browser.page(hub, path=f"/#guest={hub.keys.of(Rank.GUEST)}", locale=language)
    watcher = browser.page(hub, key=False, locale=language)
    captions = set()

    def read(page):
        assert english_in(page.evaluate(ALL_WORDS), catalogue) == []
        assert page.evaluate(OVERFLOWING) == []

    def look(*pages):
        captions.update(caption["text"] for caption in hub.live()["captions"])
        shown = hub.live()["table"]["headline"]
        for page in pages or (host, phone, watcher):
            if page is not host:
                headline(page).to_have_text(shown)
            read(page)

    def press(page, key, **values):
        tap(page, catalogue.show(Line(f"page.{key}", values)), exact=True)

    def look_into(page, key):
        press(page, key)
        before = {"menu.sound": "care.title", "care.settings": "care.title"}.get(key, "menu.more")
        expect(page.locator("dialog[open] h2")).not_to_have_text(catalogue.show(Line(f"page.{before}")))
        look(page)
        press(page, "close")

    def play_out(step):
        seen = None
        while (state := hub.state())["phase"] not in ("over", "lobby"):
            if (state["phase"], state.get("calling")) != seen:
                seen = state["phase"], state.get("calling")
                look()
            captions.update(caption["text"] for caption in hub.live()["captions"])
            step(state)
        if state["phase"] == "over":
            hub.run(lambda: hub.live()["table"]["is_over"])
            expect(watcher.locator("#recap .stack")).to_be_visible()
        look()

    def go_on(state):
        """The two people never press, so the game might not end by itself. After two days, its players leave."""
        if (state["round"] or 0) > 2:
            hub.act("leave", seat=next(player["seat"] for player in state["players"] if player["in"]))
        hub.stride()

    def throw(state):
        hub.listen()
        if "keep" in state["actions"]:
            hub.act("keep", faces=state["keeps"][0])
        elif "bank" in state["actions"]:
            hub.act("bank")
        else:
            hub.act("throw", faces=[(state["throws"] * 5 + die) % 7 % 6 + 1 for die in range(state["due"]["count"])])

    def turn(page, key):
        turn_to(page, catalogue.show(Line(f"page.menu.{key}")))

    look(phone, watcher)
    for way in ("camera", "party", "alone"):
        tap(host, catalogue.show(Line(f"page.way.{way}")))
        expect(host.locator("#side .card").first).to_be_visible()
        look(host)
        press(host, "way.another")
    host.reload()
    stand = browser.page(hub, path="/camera", locale=language)
    expect(stand.locator(".card")).to_be_visible()
    read(stand)
    phone.locator("main input").first.fill("Ζωή")
    press(phone, "seat.sit")
    expect(phone.locator(".mine")).to_be_visible()
    hub.act("sit", seat=2)
    hub.wait(20)
    look_into(watcher, "menu.join")
    for key in ("menu.invite", "menu.rules", "recap.past"):
        turn(host, "more")
        look_into(host, key)
    look_into(host, "lobby.other_options")
    for key in ("menu.sound", "care.settings"):
        press(host, "care.title")
        look_into(host, key)
    captions.update(f"{one['title']} {one['detail']}" for one in hub.ok("/api/checks")["checks"])
    card = browser.page(hub)
    for name in ("table", "seats"):
        card.goto(f"{hub.url}/cards/{name}")
        read(card)
    for game in GAMES.values():
        if not game.is_drill:
            card.goto(f"{hub.url}/cards/{game.name}")
            read(card)
            assert language not in OTHERS or card.pdf(format="Letter").count(b"/Type /Page\n") == 1
        if Throw.type in [move.type for move in game.moves]:
            hub.act("start", game=game.name, players=["Ζωή", ""], options=QUICK[game.name])
            play_out(throw)
    hub.act("start", game="dice", players=["Ζωή", ""], options={"first_seat": 1, "dice": 2})
    bad = [
        hub.send("/api/actions", {"type": "throw", "faces": [1]}),
        hub.send("/api/actions", {"type": "join", "seat": 3, "name": "ω" * 50}),
        hub.send("/api/actions", {"type": "undo"}, key=None),
        hub.send("/api/seat", {"button": "yes"}),
        hub.send("/api/photo", b"text"),
        hub.send("/api/photo", (ROOT / "tests/fixtures/throw.jpg").read_bytes()),
    ]
    captions.update(answer["error"] for _, answer in bad)
    hub.act("pause")
    look()
    hub.act("abandon")
    hub.ok("/api/virtual", {"type": "fill", "players": 10})
    players = [sitter["name"] for sitter in hub.live()["seating"]]
    for game, options in (("hoods", {}), ("mafia", EVERY_ROLE)):
        hub.act("start", game=game, players=players, options=options)
        play_out(go_on)
    turn(host, "more")
    look_into(host, "recap.past")
    assert len(captions) > 50 and english_in(" ".join(captions), catalogue) == []


@pytest.mark.slow
def test_the_host_chooses_the_tables_language_and_each_phone_keeps_its_own(local_hub, browser):
    german, spanish = Catalogue("de"), Catalogue("es")
    hub = local_hub(seats_kind="mock")
    host = browser.page(hub)
    tv = browser.page(hub, TV, key=False)
    french = browser.page(hub, key=False, locale="fr-FR")
    mexican = browser.page(hub, path=f"/#guest={hub.keys.of(Rank.GUEST)}", locale="es-MX")
    mexican.locator("main input").first.fill("Ana")
    tap(mexican, spanish.show(Line("page.seat.sit")), exact=True)
    sit(host, "Ben")
    turn_to(host, "Host")
    tap(host, "The hub")
    tap(host, "Settings")
    host.get_by_label("The table's language").select_option("Deutsch")
    for page in (tv, french):
        expect(page.get_by_role("navigation")).to_contain_text(german.show(Line("page.menu.more")))
    hub.act("start", game="mafia", players=NAMES[:5])
    hub.until(phase="roll_call")
    expect(host.get_by_role("navigation")).to_contain_text("More")
    expect(mexican.get_by_role("region", name=spanish.show(Line("page.seat.title")))).to_contain_text(
        spanish.show(Line("page.seat.peek"))
    )
    headline(tv).to_have_text(hub.live()["table"]["headline"])
    assert english_in(tv.evaluate(ALL_WORDS), german) == english_in(mexican.evaluate(ALL_WORDS), spanish, german) == []


@pytest.mark.slow
def test_a_hosts_phone_offers_games_and_tells_of_them_in_its_own_language(local_hub, browser):
    german = Catalogue("de")
    hub = local_hub(seats_kind="mock")
    for seat, name in enumerate(NAMES[:5], 1):
        hub.act("sit", seat=seat, name=name)
    hub.act("start", game="dice", players=NAMES[:5])
    hub.act("abandon")
    host = browser.page(hub, locale="de-DE")
    turn_to(host, german.show(Line("page.menu.host")))
    expect(host.locator(".offer").first).to_contain_text("Minuten")
    expect(host.get_by_role("button", name=german.show(Line("host.undo")))).to_be_visible()
    assert english_in(" ".join(host.locator(".offers").all_inner_texts()), german) == []
    host.get_by_role("button", name=german.show(Line("page.lobby.other_options"))).first.click()
    expect(host.locator("#options output")).to_contain_text("Minuten")
    assert english_in(host.locator("#options").inner_text(), german) == []
    host.keyboard.press("Escape")
    tap(host, german.show(Line("page.menu.more")))
    tap(host, german.show(Line("page.recap.past")))
    expect(host.get_by_role("dialog")).to_contain_text(german.show(Line("shelf.not_finished")))


@pytest.mark.slow
def test_a_long_lesson_is_shown_whole_and_no_role_is_broken_over_two_lines(local_hub, browser):
    hub = local_hub(catalogue=Catalogue("de"), seats_kind="mock")
    phone = browser.page(hub, key=False, locale="de")
    hub.act("start", game="farkle", players=NAMES[:2])
    caption = phone.locator("#saying")
    expect(caption).to_contain_text("Wir spielen Farkle!")
    assert caption.evaluate("text => text.scrollHeight <= text.clientHeight + 1")
    hub.act("abandon")
    hub.act("start", game="mafia", players=[""] * 10, options={"masons": 2})
    for seat in range(1, 11):
        if hub.state()["phase"] != "over":
            hub.act("leave", seat=seat)
    hub.listen()
    tags = phone.locator(".seat .tag")
    expect(tags).to_have_count(10)
    heights = [tag.bounding_box()["height"] for tag in tags.all()]
    assert max(heights) < 1.5 * min(heights)
