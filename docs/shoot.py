"""Take the README's screenshots from a running demo."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.browsers import LAPTOP, launched, sit, tap
from tests.support.hubs import QUICK_NIGHTS, Hub
from tests.support.tables import NAMES

FOLDER = Path(__file__).parent / "pictures"

with (
    TemporaryDirectory() as data,
    Hub.hurried(Path(data) / "data", verb="demo") as hub,
    launched(shutil.which("chromium")) as browser,
):
    laptop, phone = browser.page(hub, LAPTOP), browser.page(hub)

    def shoot(page, name):
        page.wait_for_timeout(2000)
        page.screenshot(path=FOLDER / f"{name}.jpg", quality=88)

    hub.act("start", game="dice", players=NAMES[:5], options={"first_seat": 1})
    for throws, name in enumerate(NAMES[:2], 1):
        laptop.wait_for_timeout(1500)
        tap(laptop, f"Throw for {name}")
        hub.until(throws=throws)
    shoot(laptop, "demo")
    hub.act("abandon")
    for seat in range(1, 6):
        hub.act("stand", seat=seat)
    sit(phone, NAMES[0])
    hub.act("start", game="mafia", players=NAMES[:8], options=QUICK_NIGHTS | {"call_seconds": 2})
    phone.locator(".pick").nth(4).click()
    shoot(phone, "night")
    state = hub.until(phase="day")
    _, accuser, accused, seconder, *_ = state["accusable"]
    hub.act("accuse", seat=accuser, target=accused)
    hub.act("second", seat=seconder)
    hub.act("done")
    hub.act("done")
    shoot(phone, "vote")
