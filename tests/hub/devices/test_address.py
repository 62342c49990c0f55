from types import SimpleNamespace

import ifaddr
import pytest

from hub.devices.address import Address

HOTSPOT = {"wlan0": "10.42.0.1"}
HOME = {"wlan0": "192.168.1.5"}
CABLE = {"eth0": "192.168.1.6"}
OTHERS = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4"}


@pytest.mark.parametrize(
    ("up", "given"),
    [(HOTSPOT, "10.42.0.1"), (HOTSPOT | CABLE, "192.168.1.6"), (CABLE | HOME, "192.168.1.5")],
)
def test_the_address_is_one_that_every_guest_can_reach(monkeypatch, up, given):
    adapters = [SimpleNamespace(name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in (OTHERS | up).items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert Address("0.0.0.0", 8080).link() == f"http://{given}:8080/"
