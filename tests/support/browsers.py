"""Debian's Chromium, driven by Playwright."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.hubs import KEY

PHONE, LAPTOP, TV = (360, 740), (1366, 768), (1920, 1080)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=30_000)


class Browser:
    def __init__(self, chromium):
        self.chromium, self.errors = chromium, []

    def page(self, hub, size=PHONE, key=True):
        """A page with storage of its own, as on another phone."""
        page = self.chromium.new_context(viewport=dict(zip(("width", "height"), size, strict=True))).new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "request", lambda sent: hub.url in sent.url or sent.url.startswith("data:") or self.errors.append(sent.url)
        )
        page.goto(hub.url + (f"/#key={KEY}" if key else ""))
        return page


@contextmanager
def launched(path):
    with sync_playwright() as playwright:
        yield Browser(playwright.chromium.launch(executable_path=path, args=OFFLINE))


def tap(page, name, **options):
    page.get_by_role("button", name=name, **options).first.click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, "Sit down", exact=True)
    page.get_by_role("region", name="Your seat").wait_for()


def headline(page):
    return expect(page.locator(".headline"))


def looks_right(page):
    found = Axe().run(page).response["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
