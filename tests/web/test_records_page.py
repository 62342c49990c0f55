"""Records, backups and the seating order, from a host's phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import looks_right, tap, turn_to
from tests.support.records import records, won_by
from tests.support.tables import NAMES

pytestmark = pytest.mark.slow


def test_a_host_strikes_merges_and_moves_the_records_to_another_hub(local_hub, browser):
    hub, new = local_hub(), local_hub()
    for winner in ("Dan", "Daniel", "Ana"):
        won_by(hub, winner, "Ben")
    page = browser.page(hub)
    for name in ("More", "Past games", "won by Ana", "Strike from the records", "Merge two names"):
        tap(page, name)
    page.get_by_label("This name").select_option(label="Dan")
    page.get_by_label("counts as").select_option(label="Daniel")
    tap(page, "Merge", exact=True)
    expect(page.locator("#dialog td")).to_have_text(["Daniel", "2", "2", "Ben", "0", "2"])
    looks_right(page)
    tap(page, "Close")
    turn_to(page, "Host")
    for name in ("The hub", "Back up or restore"):
        tap(page, name)
    with page.expect_download() as download:
        tap(page, "Save a backup")
    other = browser.page(new)
    for name in ("The hub", "Back up or restore"):
        tap(other, name)
    other.get_by_label("Restore a backup").set_input_files(download.value.path())
    expect(other.locator("#toast")).to_contain_text("Games added: 3")
    assert records(new) == records(hub)


def test_a_host_puts_the_players_in_order_and_the_offers_follow_a_kept_choice(local_hub, browser):
    hub = local_hub()
    for seat, name in enumerate(NAMES[:4], 1):
        hub.act("sit", seat=seat, name=name)
    page = browser.page(hub)
    tap(page, "Seating order")
    for before, name in (("Ana", "Di"), ("Di", "Ben")):
        expect(page.locator("#dialog")).to_contain_text(f"Who sits on the left of {before}?")
        tap(page, name, exact=True)
    expect(page.get_by_role("button", name="Change seat 2, Di")).to_be_visible()
    with page.expect_response("**/api/games"):
        hub.ok("/api/settings", {"game": "dice", "options": {"tie_roll": False}})
    tap(page, "Short game")
    expect(page.locator("#entry")).to_be_visible()
    assert hub.state()["options"]["tie_roll"] is False
