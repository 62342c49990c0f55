"""Find the address at which phones reach the hub."""

from dataclasses import dataclass
from operator import itemgetter
from urllib.parse import quote

import ifaddr
import segno

from hardware.system.wifi import HOTSPOT_ADDRESS, Network
from hub.games.lines import Line, line

EVERYWHERE = ("0.0.0.0", "::", "")
THIS_MACHINE = "127.0.0.1"
UNREACHABLE = ("127.", "169.254.")
REAL_ADAPTERS = ("wl", "e")  # Wi-Fi first; as against the bridges and tunnels of containers and VPNs


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the best first. Names ending in .local fail on some phones.

    A cable comes before the hub's own hotspot: guests on either network reach the cable's address.
    """
    ranked = []
    for adapter in ifaddr.get_adapters():
        kinds = [not adapter.name.startswith(kind) for kind in REAL_ADAPTERS]
        addresses = (str(address.ip) for address in adapter.ips if address.is_IPv4)
        ranked += [((all(kinds), address == HOTSPOT_ADDRESS, kinds), address) for address in addresses]
    return [address for _, address in sorted(ranked, key=itemgetter(0)) if not address.startswith(UNREACHABLE)]


def directions(address: str | None, hotspot: Network | None = None) -> list[Line]:
    """How to find the page, to be spoken."""
    if address is None:
        return [line("no_address")]
    joining = [line("wifi.own", network=hotspot.name, password=hotspot.password)] if hotspot else []
    return [*joining, line("address", address=address)]


def qr_picture(text: str) -> str:
    return segno.make_qr(text).svg_data_uri(scale=8, light="white")


@dataclass(frozen=True)
class Address:
    """Where the hub listens. Its own address is looked up each time, since the network may come later."""

    host: str
    port: int
    https_port: int | None = None

    def link(self, key: str | None = None, called: str = "key") -> str:
        """A key goes after the #, which a browser never sends."""
        page = f"http://{self._with_port(self.reached_at())}/"
        return f"{page}#{called}={quote(key, safe='')}" if key else page

    def camera_link(self, key: str) -> str:
        """Over plain http, where the page explains the warning that https will bring, and then leads there."""
        return f"{self.link()}camera#camera={quote(key, safe='')}&port={self.https_port or ''}"

    def secure_camera_link(self, key: str) -> str:
        secure = Address(self.host, self.https_port or 0)
        return f"https://{secure._with_port(self.reached_at())}/camera#camera={quote(key, safe='')}"

    def spoken(self) -> str | None:
        host = self.reached_at()
        return None if host == THIS_MACHINE else self._with_port(host)

    def reached_at(self) -> str:
        return next(iter(self.hosts()), THIS_MACHINE)

    def hosts(self) -> list[str]:
        return own_addresses() if self.host in EVERYWHERE else [self.host]

    def _with_port(self, host: str) -> str:
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"
