"""Debian's Chromium, WebKit and Firefox, each behind the same few calls."""

import json
import os
import shutil
import subprocess
from contextlib import closing, contextmanager
from glob import glob
from tempfile import TemporaryDirectory

from selenium import webdriver
from websocket import create_connection

from tests.support.browsers import launched
from tests.support.hubs import eventually

PROGRAMS = {"chromium": "chromium", "webkit": "WebKitWebDriver", "firefox": "firefox-esr"}
FIND_BUTTON = """[...document.querySelectorAll("html:not(.sending) button:enabled:not([aria-disabled=true])")]
    .find((button) => button.offsetParent && button.textContent.trim().startsWith(%r))"""


class Tab:
    """A subclass gives `open`, `value` and `_click`."""

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r})?.textContent.trim() ?? ''")

    def expect(self, selector, words):
        eventually(lambda: words in self.text(selector))

    def tap(self, label):
        eventually(lambda: self.value(f"Boolean({FIND_BUTTON % label})"))
        self._click(FIND_BUTTON % label)


class _PlaywrightTab(Tab):
    def __init__(self, page):
        self.open = page.goto
        self.value = page.evaluate
        self._page = page

    def _click(self, script):
        self._page.evaluate_handle(script).as_element().click()


class _SeleniumTab(Tab):
    def __init__(self, driver):
        self.open = driver.get
        self._driver = driver

    def value(self, script):
        return self._driver.execute_script(f"return {script}")

    def _click(self, script):
        self.value(script).click()


class _BidiTab(Tab):
    """Debian has no driver for Firefox, which speaks WebDriver BiDi itself."""

    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def value(self, script):
        return self._evaluate(script).get("value")

    def _click(self, script):
        self.value(f"{script}.scrollIntoView()")
        origin = {"type": "element", "element": {"sharedId": self._evaluate(script)["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._send(
            "input.performActions", context=self._context, actions=[{"type": "pointer", "id": "1", "actions": steps}]
        )

    def _evaluate(self, script):
        return self._send("script.evaluate", expression=script, target={"context": self._context}, awaitPromise=False)[
            "result"
        ]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]


def tab_in(engine):
    launch = {"chromium": _chromium, "webkit": _webkit, "firefox": _firefox}[engine]
    return launch(shutil.which(PROGRAMS[engine]))


@contextmanager
def _chromium(program):
    with launched(program) as browser:
        yield _PlaywrightTab(browser.chromium.new_page())


@contextmanager
def _firefox(program):
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as firefox:
            try:
                address = next(text.split()[-1] for text in firefox.stderr if "BiDi listening" in text)
                with closing(create_connection(f"{address}/session", timeout=60, suppress_origin=True)) as socket:
                    yield _BidiTab(socket)
            finally:
                firefox.kill()


@contextmanager
def _webkit(program):
    """It has no headless mode, so it gets a screen of its own."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            options = webdriver.WebKitGTKOptions()
            (options.binary_location,) = glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser") or glob(
                "/usr/lib/*/webkit2gtk-4.0/MiniBrowser"
            )
            options.add_argument("--automation")
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=env)) as driver:
                yield _SeleniumTab(driver)
        finally:
            screen.terminate()
