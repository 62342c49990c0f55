"""A browser as the table's voice."""

import pytest
from playwright.sync_api import expect

from hub.devices import synthesisers as studios
from tests.support.browsers import looks_right, tap
from tests.support.hubs import eventually
from tests.support.sound import Mumbler
from tests.support.tables import NAMES

pytestmark = pytest.mark.slow
NOTE_CLIPS = """
window.played = [];
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  if (window.isForbidden) return Promise.reject(new DOMException("", "NotAllowedError"));
  played.push(this.src);
  return play.call(this);
};
"""


def speaking_page(local_hub, browser, monkeypatch):
    monkeypatch.setattr(studios, "neural_synthesiser", lambda *_: Mumbler())
    hub = local_hub()
    page = browser.page(hub)
    page.add_init_script(NOTE_CLIPS)
    page.reload()
    tap(page, "Voice: off")
    expect(page.get_by_role("button", name="Voice: here")).to_be_visible()
    return hub, page


def plays_a_clip(page):
    return page.wait_for_timeout(50) or page.evaluate("played.some((src) => /[0-9a-f]{16}/.test(src))")


def test_a_page_plays_the_hubs_clips_keeps_the_voice_on_a_reload_and_is_missed_when_closed(
    local_hub, browser, monkeypatch
):
    hub, page = speaking_page(local_hub, browser, monkeypatch)
    watcher = browser.page(hub, key=False)
    hub.act("start", game="mafia", players=NAMES[:5])
    eventually(lambda: plays_a_clip(page))
    page.reload()
    eventually(lambda: hub.nudge() or plays_a_clip(page))
    assert not hub.state()["paused"]
    page.close()
    eventually(lambda: hub.stride() or hub.state()["paused"])
    expect(watcher.locator(".silence")).to_contain_text("Nobody can hear the narrator")
    host = browser.page(hub)
    looks_right(host)
    tap(host, "Play by captions")
    expect(watcher.locator(".silence")).to_have_count(0)


def test_a_page_that_may_not_make_a_sound_asks_for_a_tap(local_hub, browser, monkeypatch):
    hub, page = speaking_page(local_hub, browser, monkeypatch)
    page.evaluate("window.isForbidden = true")
    hub.act("start", game="mafia", players=NAMES[:5])
    eventually(lambda: page.wait_for_timeout(50) or hub.state()["paused"])
    page.evaluate("window.isForbidden = false")
    tap(page, "Tap to hear the voice again")
    eventually(lambda: page.wait_for_timeout(50) or hub.live()["voice"]["is_there"])


def test_a_name_is_respelt_and_the_volume_turned(local_hub, browser):
    hub = local_hub()
    hub.act("sit", seat=1, name="Niamh")
    page = browser.page(hub)
    tap(page, "Change seat 1, Niamh")
    page.get_by_label("Say it as").fill("Neev")
    tap(page, "Hear it")
    looks_right(page)
    eventually(lambda: page.wait_for_timeout(50) or hub.live()["seating"][0]["spelling"] == "Neev")
    tap(page, "Close")
    tap(page, "The hub")
    tap(page, "Sound")
    tap(page, "Softer")
    expect(page.get_by_text("Volume: 65%")).to_be_visible()
