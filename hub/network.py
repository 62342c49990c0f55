"""Find the address at which phones reach the hub."""

import socket
import struct
import sys
from contextlib import suppress
from urllib.parse import quote

SIOCGIFADDR = 0x8915
EVERYWHERE = ("0.0.0.0", "::", "")


def own_address() -> str | None:
    """This machine's IPv4 address on its network: names ending in .local fail on some phones."""
    found: list[str] = []
    if sys.platform == "linux":
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for _, name in sorted(socket.if_nameindex(), key=lambda entry: not entry[1].startswith(("wl", "e"))):
                with suppress(OSError):
                    found.append(
                        socket.inet_ntoa(fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24])
                    )
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return next((address for address in found if not address.startswith("127.")), None)


def page_address(host: str, port: int, key: str | None = None) -> str:
    """The key goes after the #, which a browser never sends."""
    host = (own_address() or "127.0.0.1") if host in EVERYWHERE else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" + (f"#key={quote(key, safe='')}" if key else "")
