"""Games and a role that exist only in the tests, through the real table and page."""

import pytest
from playwright.sync_api import expect

from hub.games import GAMES
from hub.games.mafia.roles import ROLES
from hub.games.refusals import Malformed
from hub.language.catalogue import Catalogue
from tests.support.browsers import LAPTOP, headline, looks_right, sit, tap, turn_to
from tests.support.hubs import eventually
from tests.support.made_up import ROOTS, Matches, Poisoner, Presents
from tests.support.tables import NAMES, Play

ENGLISH = Catalogue("en", ROOTS)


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


def presents(monkeypatch):
    monkeypatch.setitem(GAMES, "presents", Presents())
    return {"game": "presents", "players": NAMES[:3], "options": {"first_seat": 1}}


def test_a_move_with_a_number_and_a_name_comes_from_a_script_or_buttons_and_is_stored(monkeypatch):
    play = Play(catalogue=ENGLISH).act("start", **presents(monkeypatch)).throw(5)
    assert play.table.step.view.headline.main.name == "Ana" and "Give some away" in play.heard()
    for wrong, words in (({"points": 7}, "Give 1 to 6 points"), ({"to": 3}, "A name is text")):
        with pytest.raises(Malformed, match=words):
            play.act("gift", **{"points": 2, "to": "Cy"} | wrong)
    play.act("gift", points=2, to=" Cy ").throw(4)
    play = Play(play.journal, catalogue=ENGLISH)
    play.act("undo").act("undo").act("gift", points=1, to="Cy").throw(4).heard()
    play.no(2)
    assert [player["points"] for player in play.state["players"]] == [4, 0, 5]


def test_a_move_with_a_number_and_a_name_is_tapped_on_a_phone(local_hub, browser, monkeypatch):
    start = presents(monkeypatch)
    hub = local_hub(catalogue=ENGLISH)
    page = browser.page(hub)
    sit(page, "Ana")
    hub.act("start", **start)
    hub.act("throw", faces=[5])
    headline(page).to_have_text("Ana")
    hub.listen()
    tap(page, "Give some away")
    tap(page, "2 for Cy", exact=True)
    headline(page).to_have_text("Ben")
    assert [player["points"] for player in hub.state()["players"]] == [3, 0, 2]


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
    hub.listen()
    expect(page.locator("#recap")).to_contain_text(f"The poisoner took {NAMES[officer - 1]} (police).")


def test_a_move_of_its_own_can_be_tried_alone_against_computer_players(local_hub, browser, monkeypatch):
    start = presents(monkeypatch)
    hub = local_hub(catalogue=ENGLISH, camera_source="rendered")
    hub.act("sit", seat=1, name="Ana")
    hub.ok("/api/virtual", {"type": "fill", "players": 2})
    page = browser.page(hub)
    hub.act("start", **start | {"players": ["Ana", "Bolt"]})
    hub.act("throw", faces=[5])
    tap(page, "Ana", exact=True)
    hub.listen()
    tap(page, "Give some away")
    tap(page, "2 for Bolt", exact=True)
    hub.until(turn=2)
    hub.act("throw", faces=[1])
    assert [player["points"] for player in hub.until(phase="over")["players"]] == [4, 2]


def test_mafia_tried_alone_deals_no_role_to_a_name_that_nobody_plays(local_hub, browser):
    hub = local_hub(camera_source="rendered")
    page = browser.page(hub)
    tap(page, "Try it alone")
    for seat, name in enumerate(NAMES[:3], 1):
        hub.act("sit", seat=seat, name=name)
    eventually(lambda: page.evaluate("import('/static/hub.js').then(({ hub }) => hub.live.seating.length === 3)"))
    tap(page, "Try Mafia", exact=True)
    players = hub.until(game="mafia")["players"]
    live = hub.live()
    assert players[0]["name"] == "Ana" and live["phones"] + live["computers"] == [one["seat"] for one in players]
