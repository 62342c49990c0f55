"""Take the README's screenshots from a running demo."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browsers import LAPTOP, launched, settled, sit, tap
from tests.support.hubs import KEY, eventually
from tests.support.local_hubs import LocalHub
from tests.support.tables import NAMES

FOLDER = Path(__file__).parent / "pictures"
os.environ["MAFIA_HUB_KEY"] = KEY


def shoot(page, name):
    page.wait_for_timeout(2000)
    page.screenshot(path=FOLDER / f"{name}.jpg", quality=88)


def shoot_dice(hub, laptop):
    laptop.locator(".ways").wait_for()
    hub.act("start", game="dice", players=NAMES[:5], options={"first_seat": 1})
    for throws, name in enumerate(NAMES[:2], 1):
        hub.listen()
        laptop.wait_for_timeout(1500)
        tap(laptop, f"Throw for {name}")
        eventually(lambda throws=throws: laptop.wait_for_timeout(50) or hub.state()["throws"] == throws)
    hub.listen()
    shoot(laptop, "demo")
    hub.act("abandon")
    for seat in range(1, 6):
        hub.act("stand", seat=seat)


def shoot_mafia(hub, phone):
    sit(phone, NAMES[0])
    hub.act("start", game="mafia", players=NAMES[:8])
    hub.until(phase="roll_call", called=3)
    settled(phone).locator(".pick").nth(4).click()
    shoot(phone, "night")
    _, accuser, accused, seconder, *_ = hub.until(phase="day")["accusable"]
    hub.act("accuse", seat=accuser, target=accused)
    hub.act("second", seat=seconder)
    hub.until(phase="vote")
    hub.listen()
    shoot(phone, "vote")


with (
    TemporaryDirectory() as data,
    closing(LocalHub(data, seats_kind="mock", camera_source="rendered")) as running,
    launched(shutil.which("chromium")) as browser,
):
    shoot(browser.page(running), "ways")
    shoot_dice(running, browser.page(running, LAPTOP))
    shoot_mafia(running, browser.guest(running))
