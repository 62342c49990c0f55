"""Mafia's further roles on the page."""

import pytest
from playwright.sync_api import expect

from hub.games.mafia.roles import ROLES
from tests.support.browsers import in_view, looks_right, tap, turn_to
from tests.support.tables import NAMES


@pytest.mark.slow
def test_the_page_warns_of_a_lopsided_set_up_and_starts_a_ready_one(local_hub, browser):
    hub = local_hub(seats_kind="mock")
    for seat, name in enumerate(NAMES[:9], 1):
        hub.act("sit", seat=seat, name=name)
    page = browser.page(hub)
    turn_to(page, "Host")
    mafia = page.locator(".card", has_text="With 2 mafia")
    expect(mafia.locator(".offer", has_text="With a jester")).to_contain_text("wins alone by being voted out")
    mafia.get_by_role("button", name="Other options").click()
    form = page.locator("#options")
    expect(form.locator("output")).to_contain_text("about")
    expect(form.locator(".notice")).to_be_hidden()
    form.get_by_label("Add a hunter").check()
    form.locator("[name=mafia]").fill("4")  # the next tap may be on Start, so the field keeps the focus
    expect(form.locator(".notice")).to_contain_text("strongly favour the mafia")
    looks_right(page)
    form.get_by_label("Masons").fill("1")
    expect(form.locator("output")).to_contain_text("One mason would have nobody to meet")
    expect(form.locator(".notice")).to_be_hidden()
    page.keyboard.press("Escape")
    tap(page, "With a godfather and two masons")
    assert hub.until(phase="deal")["setup"] == {"mafia": 1, "godfather": 1, "police": 2, "mason": 2, "town": 3}


@pytest.mark.slow
def test_a_small_phone_lists_every_role_of_a_card_deal_above_its_buttons(local_hub, browser):
    hub = local_hub()
    ana = browser.guest(hub, "Ana")
    every_role = dict.fromkeys(("medic", "blocker", "godfather", "jester", "vigilante", "hunter"), True) | {"masons": 2}
    players = ["Ana", *[""] * 11]
    hub.act("start", game="mafia", players=players, options=every_role | {"deal": "cards"})
    listed = ana.locator(".strip-main span")
    expect(listed).to_contain_text("masons")
    assert listed.evaluate("list => list.scrollWidth <= list.clientWidth")
    in_view(listed, ana.get_by_role("button", name="Peek at my role"))


@pytest.mark.slow
def test_computer_players_play_a_whole_game_with_every_role(local_hub, caplog):
    hub = local_hub(seats_kind="mock")
    hub.ok("/api/virtual", {"type": "fill", "players": 12})
    (mafia,) = (game for game in hub.ok("/api/games")["games"] if game["name"] == "mafia")
    (every_role,) = (offer["options"] for offer in mafia["offers"] if offer["title"] == "With every role")
    names = [player["name"] for player in hub.state()["players"]]
    hub.act("start", game="mafia", players=names, options=every_role | {"mafia_wins": "parity", "day_seconds": 90})
    hub.run(lambda: hub.ask(lambda referee: not referee.table.step.is_under_way), seconds=7200)
    state = hub.state()
    assert {player["role"] for player in state["players"]} == set(ROLES) and state["verdicts"]
    assert len(hub.ok("/api/past/1")["rows"]) == len(ROLES)
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
