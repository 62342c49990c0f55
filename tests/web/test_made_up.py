"""A game, a role and a language that exist only in the tests, through the real table and page."""

import re

import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from hub.games.lines import Line
from hub.games.mafia.roles import ROLES
from hub.language.catalogue import Catalogue
from tests.support.browsers import LAPTOP, headline, looks_right, sit, tap, turn_to
from tests.support.hubs import ROOT
from tests.support.made_up import ROOTS, Matches, Poisoner, pseudo_language
from tests.support.tables import NAMES, Play

ENGLISH = Catalogue("en", ROOTS)
QUICK = {"dice": {"rounds": 1, "dice": 1, "chips": 1}, "drop_dead": {"rounds": 1}, "farkle": {"target": 500}}
ALL_WORDS = """() => {
  const spoken = [...document.querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "alt", "title", "placeholder"].map((name) => element.getAttribute(name) ?? ""));
  const body = document.body.cloneNode(true);
  for (const unseen of body.querySelectorAll("noscript")) unseen.remove();
  return [document.title, body.textContent, ...spoken].join(" ");
}"""


def test_a_made_up_game_is_played_on_a_phone_against_a_computer(local_hub, browser, monkeypatch):
    monkeypatch.setitem(GAMES, "matches", Matches())
    hub = local_hub(catalogue=ENGLISH, seats_kind="mock")
    page = browser.page(hub)
    sit(page, "Ana")
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    turn_to(page, "Host")
    page.locator(".card", has_text="Matches").get_by_role("button", name="Other options").click()
    page.get_by_label("Matches in the heap").fill("6")
    tap(page, "Start", exact=True)
    expect(page.locator(".strip-main span")).to_have_text("6 matches")
    hub.listen()
    tap(page, "NO 2 matches")
    headline(page).to_have_text("Bolt")
    assert hub.until(turn=1)["heap"] == 3
    assert hub.send("/api/actions", {"type": "second", "target": 4}) == (
        409,
        {"error": "There are not so many to take."},
    )
    looks_right(page)
    tap(page, "Take some")
    tap(page, "3 matches", exact=True)
    headline(page).to_have_text("Ana wins!")
    expect(page.locator("#recap li")).to_have_text(["2 matches", "1 match", "3 matches"])
    tap(page, "Undo")
    expect(page.locator(".strip-main span")).to_have_text("3 matches")


def test_a_made_up_game_is_played_by_buttons_and_survives_a_restart(monkeypatch):
    monkeypatch.setitem(GAMES, "matches", Matches())
    play = Play(catalogue=ENGLISH).act("start", game="matches", players=["Ana", "Ben"], options={"heap": 3})
    play.heard()
    play.yes(1)
    play = Play(play.journal, catalogue=ENGLISH)
    play.heard()
    play.no(2)
    assert play.state["winners"] == [2] and "Ben takes two matches." in play.heard()


@pytest.mark.slow
def test_a_made_up_role_is_offered_dealt_woken_and_wins_with_its_side(local_hub, browser, monkeypatch):
    monkeypatch.setitem(ROLES, "poisoner", Poisoner())
    hub = local_hub(catalogue=ENGLISH, seats_kind="mock")
    for seat, name in enumerate(NAMES[:6], 1):
        hub.act("sit", seat=seat, name=name)
    page = browser.page(hub, LAPTOP)
    page.locator(".card", has_text="With 1 mafia").get_by_role("button", name="Other options").click()
    page.get_by_label("Add a poisoner").check()
    tap(page, "Start", exact=True)
    expect(page.locator(".below")).to_contain_text("a poisoner")
    seats = hub.live("virtual")["seats"]
    (mafioso,), (officer,), (poisoner,), town = (
        [seat["seat"] for seat in seats if seat["secrets"] == [f"Your role: {role}."]]
        for role in ("Mafia", "Police", "Poisoner", "Town")
    )

    def night(picks):
        hub.until(phase="night", calling="poisoner")
        headline(page).to_have_text("Poisoner, look up")
        assert [seat["seat"] for seat in hub.live("virtual")["seats"] if seat["light"] == "on"] == [poisoner]
        hub.until(phase="roll_call")
        for seat, picked in picks.items():
            hub.ok("/api/virtual", {"type": "press", "seat": seat, "choice": f"pick {picked}"})
        return [player["seat"] for player in hub.until(dark=False)["players"] if not player["in"]]

    assert night({poisoner: town[0]}) == []
    assert night({mafioso: town[0], poisoner: town[1], officer: poisoner}) == town[:2]
    assert f"{NAMES[poisoner - 1]} is not mafia." in hub.live("virtual")["seats"][officer - 1]["secrets"]
    night({poisoner: officer})
    assert hub.state()["winners"] == sorted([mafioso, poisoner])
    expect(page.locator("#recap")).to_contain_text(f"The poisoner took {NAMES[officer - 1]} (police).")


@pytest.fixture
def greek(tmp_path):
    return pseudo_language(tmp_path)


@pytest.mark.slow
def test_a_pseudo_language_leaves_no_english_in_speech_or_on_any_screen(local_hub, browser, greek):
    hub = local_hub(catalogue=greek, seats_kind="mock", camera_source="rendered")
    host = browser.page(hub, LAPTOP)
    phone = browser.guest(hub)
    watcher = browser.page(hub, key=False)
    captions = set()

    def look(*pages):
        captions.update(caption["text"] for caption in hub.live()["captions"])
        shown = hub.live()["table"]["headline"]
        for page in pages or (host, phone, watcher):
            headline(page).to_have_text(shown)
            assert re.findall("[A-Za-z]+", page.evaluate(ALL_WORDS).replace(hub.url, "")) == []

    def press(page, key, **values):
        tap(page, greek.show(Line(f"page.{key}", values)), exact=True)

    def look_into(page, key):
        press(page, key)
        expect(page.get_by_role("dialog")).to_be_visible()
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
            expect(watcher.locator("#recap table")).to_be_visible()
        look()

    def throw(state):
        hub.listen()
        if "keep" in state["actions"]:
            hub.act("keep", faces=state["keeps"][0])
        elif "bank" in state["actions"]:
            hub.act("bank")
        else:
            hub.act("throw", faces=[(state["throws"] * 5 + die) % 7 % 6 + 1 for die in range(state["due"]["count"])])

    def turn(page, key):
        turn_to(page, greek.show(Line(f"page.menu.{key}")))

    look()
    for way in ("camera", "party", "alone"):
        tap(host, greek.show(Line(f"page.way.{way}")))
        expect(host.locator("#side .card").first).to_be_visible()
        look(host)
        press(host, "way.another")
    host.reload()
    stand = browser.page(hub, path="/camera")
    expect(stand.locator(".card")).to_be_visible()
    assert re.findall("[A-Za-z]+", stand.evaluate(ALL_WORDS)) == []
    phone.locator("main input").first.fill("Ζωή")
    press(phone, "seat.sit")
    expect(phone.locator(".mine")).to_be_visible()
    hub.act("sit", seat=2)
    hub.wait(20)
    look_into(watcher, "menu.join")
    for key in ("menu.invite", "menu.rules", "recap.past"):
        turn(host, "more")
        look_into(host, key)
    for key in ("camera.aim", "menu.sound", "lobby.other_options"):
        look_into(host, key)
    for game in GAMES.values():
        if not game.is_drill:
            card = browser.page(hub)
            card.goto(f"{hub.url}/cards/{game.name}")
            assert re.findall("[A-Za-z]+", card.evaluate(ALL_WORDS)) == []
        if "throw" in game.moves:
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
    hub.ok("/api/virtual", {"type": "fill", "players": 9})
    players = [sitter["name"] for sitter in hub.live()["seating"]]
    for game in ("hoods", "mafia"):
        hub.act("start", game=game, players=players)
        play_out(lambda _: hub.stride())
    turn(host, "more")
    look_into(host, "recap.past")
    assert len(captions) > 50 and re.findall("[A-Za-z]+", " ".join(captions)) == []
