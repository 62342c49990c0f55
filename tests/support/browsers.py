"""Debian's Chromium, driven by Playwright."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.hubs import KEY
from web.hub import Rank

PHONE, LAPTOP, TV = (360, 640), (1366, 768), (1920, 1080)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
IS_LOCAL = re.compile(r"data:|(blob:)?https?://127\.0\.0\.1:")
expect.set_options(timeout=30_000)


class Browser:
    def __init__(self, chromium):
        self.chromium, self.errors = chromium, []

    def guest(self, hub, name=None):
        page = self.page(hub, path=f"/#guest={hub.keys.of(Rank.GUEST)}")
        if name:
            sit(page, name)
        return page

    def page(self, hub, size=PHONE, key=True, path=None, locale="en-GB"):
        """A page with storage of its own, as on another phone."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = self.chromium.new_context(viewport=viewport, locale=locale, ignore_https_errors=True).new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda sent: IS_LOCAL.match(sent.url) or self.errors.append(sent.url))
        page.goto(hub.url + (path or (f"/#key={KEY}" if key else "")))
        return page


@contextmanager
def launched(path, *options):
    with sync_playwright() as playwright:
        yield Browser(playwright.chromium.launch(executable_path=path, args=[*OFFLINE, *options]))


def settled(page):
    """Until another tap in the same place would not be taken for a double one."""
    page.locator("html:not(.sending)").wait_for()
    return page


@contextmanager
def timers_held(page):
    """None of the page's new timers fires before the block ends, however slowly the test runs."""
    page.evaluate("""() => {
        const real = setTimeout;
        let release;
        const released = new Promise((resolve) => { release = resolve; });
        window.setTimeout = (job, milliseconds) => real(() => released.then(job), milliseconds);
        window.releaseTimers = () => { window.setTimeout = real; release(); };
    }""")
    yield
    page.evaluate("releaseTimers()")


def tap(page, name, **options):
    settled(page).get_by_role("button", name=name, **options).first.click()


def turn_to(page, screen):
    settled(page).get_by_role("navigation").get_by_role("button", name=screen, exact=True).click()


def in_view(*locators):
    """Whole, with no scrolling."""
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)


def sit(page, name):
    turn_to(page, "My seat")
    page.get_by_label("Your name").fill(name)
    tap(page, "Sit down", exact=True)
    page.get_by_role("region", name="Your seat").wait_for()


def headline(page):
    return expect(page.locator(".headline, .strip-main b").first)


def looks_right(page):
    found = Axe().run(page).response["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
