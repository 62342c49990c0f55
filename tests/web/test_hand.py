"""Tapping dice, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, headline, in_view, looks_right, settled, tap

pytestmark = pytest.mark.slow


def enter(page, faces):
    for face in faces:
        settled(page).locator(".face-buttons").get_by_role("button", name=face, exact=True).click()


def tap_dice(page, faces):
    for face in faces:
        settled(page).locator(".hand-dice").get_by_role("button", name=face, exact=True).first.click()


def test_a_phone_taps_the_dice_to_keep_throws_on_and_banks(local_hub, browser):
    hub = local_hub()
    ana = browser.guest(hub, "Ana")
    ben = browser.guest(hub, "Ben")
    hub.act("start", game="farkle", players=["Ana", "Ben"], options={"first_seat": 1})
    enter(ana, "64616")
    in_view(ana.locator(".hand"), ana.locator("#entry"))
    enter(ana, "5")
    expect(ana.locator(".hand-words")).to_contain_text("Worth 750")
    expect(ben.locator(".hand .die")).to_have_count(6)
    expect(ben.locator(".hand button")).to_have_count(0)
    tap_dice(ana, "4")
    expect(ana.locator(".hand-words")).to_have_text("Keep only dice that score")
    expect(ana.locator(".hand-buttons button")).to_have_count(0)
    tap_dice(ana, "45")
    in_view(ana.locator(".hand"))
    looks_right(ana)
    keep = ana.get_by_role("button", name="Keep, and throw 2 dice").bounding_box()
    for _ in range(2):  # the second is too late to be taken for a double tap, and must still not bank
        settled(ana).mouse.click(keep["x"] + keep["width"] / 2, keep["y"] + keep["height"] / 2)
        expect(ana.locator(".hand .kept")).to_have_count(4)
    settled(ana)
    state = hub.state()
    assert (state["turn"], state["at_stake"], state["throws"]) == (1, 700, 1)
    enter(ana, "52")
    expect(ben.locator(".hand .kept")).to_have_count(5)
    in_view(ana.get_by_role("button", name="Bank 750"), ana.locator("#entry"))
    looks_right(ana)
    tap(ana, "Bank 750")
    headline(ben).to_have_text("Ben")
    assert hub.state()["players"][0]["points"] == 750


def test_a_host_with_no_seat_plays_for_everyone(local_hub, browser):
    hub = local_hub()
    page = browser.page(hub, LAPTOP)
    tap(page, "Real dice, no camera")
    hub.act("start", game="farkle", players=["Ana", "Ben"], options={"first_seat": 1, "target": 1000})
    enter(page, "222215")
    tap_dice(page, "5")
    tap(page, "Bank 1,100")
    headline(page).to_have_text("Ben")
    enter(page, "223346")
    expect(page.locator("#recap li").first).to_have_text("Ana: a best turn of 1,100 points, and no farkles.")
