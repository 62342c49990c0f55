"""A Pi with Wi-Fi and a power switch, as a hub that was installed on it finds them."""

import json
import os
import sys

from hardware.system.wifi import HOTSPOT, HOTSPOT_ADDRESS
from hub.devices import address as network
from hub.devices import network as wifi
from tests.support.hubs import ROOT

PASSWORD = "123456789012"
HOME_ADDRESS = "192.168.1.23"


class Appliance:
    """It is on its own hotspot, and a network called `Our: Home` is near."""

    def __init__(self, folder, monkeypatch):
        self._file = folder / "system.json"
        own = {"con-name": HOTSPOT, "ssid": "Mafia Hub", "wifi-sec.psk": PASSWORD}
        near = {"Mafia Hub": PASSWORD, "Our: Home": "correct horse"}
        self._file.write_text(json.dumps({"profiles": {"own": own}, "active": "own", "near": near}))
        for name in ("nmcli", "systemctl"):
            fake = ROOT / "tests/support/fake_nmcli.py"
            (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{fake}" {name} "$@"\n')
            (folder / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("FAKE_SYSTEM", str(self._file))
        monkeypatch.setenv("MAFIA_HUB_APPLIANCE", "1")
        monkeypatch.setattr(wifi, "REPLY_SECONDS", 0)
        monkeypatch.setattr(network, "EVERYWHERE", ("127.0.0.1",))
        monkeypatch.setattr(network, "own_addresses", self._addresses)

    @property
    def state(self):
        return json.loads(self._file.read_text())

    def _addresses(self):
        return {"own": [HOTSPOT_ADDRESS], None: []}.get(self.state["active"], [HOME_ADDRESS])
