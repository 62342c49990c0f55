"""The game for little ones on phones, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import in_view, looks_right, tap, turn_to

pytestmark = pytest.mark.slow


def test_the_host_names_the_grown_up_and_a_child_taps_how_many(local_hub, browser):
    hub = local_hub()
    mum = browser.guest(hub, "Mum")
    ben = browser.guest(hub, "Ben")
    host = browser.page(hub)
    turn_to(host, "Host")
    tap(host, "For little ones")
    host.get_by_label("The grown-up in charge").select_option(label="Mum")
    looks_right(host)
    tap(host, "Start", exact=True)
    hub.until(phase="opening_roll")
    assert hub.state()["options"]["coached"] == [2]
    for faces in ([1], [6], [6, 6, 2, 3, 4]):
        hub.act("throw", faces=faces)
    hub.run(lambda: hub.ask(lambda referee: referee.table.dialogue.coach.riddle))
    in_view(ben.get_by_text("How many 6s?").first, ben.get_by_role("button", name="5", exact=True))
    expect(ben.locator("#entry")).to_have_count(0)
    looks_right(ben)
    tap(ben, "2", exact=True)
    expect(mum.locator("#saying")).to_contain_text("Yes, two!")
