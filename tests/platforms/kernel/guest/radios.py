"""Phones and a router, each in a network namespace of its own, on the radios of mac80211_hwsim."""

from pathlib import Path

from tests.platforms.kernel.guest.system import sh, wait_for, works

STATIONS = ("phone1", "phone2", "router")
TAKE_LEASE = """#!/bin/sh
[ "$1" = bound ] && ip address add "$ip/$mask" dev "$interface" && ip route add default via "$router"
"""


def switch_on():
    """The first radio is the hub's. NetworkManager must not see the others."""
    sh(f"systemctl stop NetworkManager && modprobe mac80211_hwsim radios={len(STATIONS) + 1}")
    stations = [Station(name, radio) for radio, name in enumerate(STATIONS, 1)]
    sh("systemctl start NetworkManager")
    return stations


class Station:
    """A computer near the hub."""

    def __init__(self, name, radio):
        self.name = name
        self._wlan = f"wlan{radio}"
        sh(f"ip netns add {name} && iw phy $(cat /sys/class/net/{self._wlan}/phy80211/name) set netns name {name}")

    def run(self, command):
        return sh(f"ip netns exec {self.name} {command}")

    def reaches(self, address):
        return works(f"ip netns exec {self.name} busybox ping -c 3 -W 3 {address}")

    def load(self, link):
        return self.run(f"timeout 90 busybox wget -q -O - {link}")

    def join(self, network, password):
        """Gives the address that it is lent."""
        self._start_radio(f'ssid="{network}"\npsk="{password}"')
        wait_for(f"{self.name} to join", lambda: "Connected" in self.run(f"iw dev {self._wlan} link"))
        script = Path("/root/take-lease")
        script.write_text(TAKE_LEASE)
        script.chmod(0o755)
        self.run(f"busybox udhcpc -q -n -t 20 -i {self._wlan} -s {script}")
        return self.run(f"ip -4 -brief address show {self._wlan}").split()[2].partition("/")[0]

    def host(self, network, password, subnet):
        self._start_radio(f'ssid="{network}"\npsk="{password}"\nmode=2\nfrequency=2437\nproto=RSN\nkey_mgmt=WPA-PSK')
        self.run(f"ip address add {subnet}.1/24 dev {self._wlan}")
        lending = f"--dhcp-range={subnet}.50,{subnet}.50 --dhcp-leasefile=/run/leases"
        self.run(f"dnsmasq --port=0 --interface={self._wlan} --pid-file=/run/router.pid {lending}")

    def _start_radio(self, network):
        settings = Path(f"/run/{self.name}.conf")
        settings.write_text(f"network={{\n{network}\n}}\n")
        self.run(f"wpa_supplicant -B -i {self._wlan} -c {settings}")
