"""Find the address at which phones reach the hub."""

from dataclasses import dataclass
from urllib.parse import quote

import ifaddr
import segno

from hardware.system.wifi import Network
from hub.games.lines import Line, line

EVERYWHERE = ("0.0.0.0", "::", "")
THIS_MACHINE = "127.0.0.1"
UNREACHABLE = ("127.", "169.254.")
REAL_ADAPTERS = ("wl", "e")  # Wi-Fi first; as against the bridges and tunnels of containers and VPNs


def own_address() -> str | None:
    """This machine's IPv4 address on its network: names ending in .local fail on some phones."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda one: [not one.name.startswith(kind) for kind in REAL_ADAPTERS])
    addresses = (str(address.ip) for adapter in adapters for address in adapter.ips if address.is_IPv4)
    return next((address for address in addresses if not address.startswith(UNREACHABLE)), None)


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
        if self.host in EVERYWHERE:
            return own_address() or THIS_MACHINE
        return self.host

    def _with_port(self, host: str) -> str:
        return f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"
