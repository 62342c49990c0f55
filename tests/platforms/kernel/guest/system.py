"""The guest as its root user sees it: commands, and the installed hub."""

import subprocess
import time
from http.client import HTTPException
from pathlib import Path

from tests.support.hubs import Client

PATIENCE_SECONDS = 300  # an emulated processor is slow


def sh(command):
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout.strip()


def works(command):
    return subprocess.run(command, shell=True, capture_output=True).returncode == 0


def wait_for(what, check, seconds=PATIENCE_SECONDS):
    """The hub may be starting meanwhile."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := check():
                return result
        except (ConnectionError, TimeoutError, HTTPException):
            time.sleep(3)
        time.sleep(0.5)
    raise AssertionError(f"Waited in vain for {what}.")


def insist(what, do, check):
    """As a player does who may have pressed too soon."""

    def try_once():
        do()
        return any(check() or time.sleep(0.3) for _ in range(8))

    wait_for(what, try_once)


class Service(Client):
    """The hub that systemd runs."""

    port = 8080

    def open(self, path, body=None, **credentials):
        key = Path("/var/lib/mafia-hub/key").read_text().strip()
        return super().open(path, body, **{"key": key} | credentials)

    def show(self, name):
        return sh(f"systemctl show --value --property {name} mafia-hub")

    def notice(self, about):
        return next((notice["text"] for notice in self.live()["notices"] if notice["about"] == about), "")

    def reaches(self, **wanted):
        return wait_for(wanted, lambda: (state := self.state()).items() >= wanted.items() and state)

    def says(self, words):
        wait_for(f"'{words}'", lambda: any(words in caption["text"] for caption in self.live()["captions"]))

    def seated(self):
        return {sitter["seat"] for sitter in self.state()["seated"]}
