"""The Wi-Fi, through NetworkManager's nmcli: the hub's own hotspot, and the networks that it knows."""

import os
import re
import subprocess
import uuid
from contextlib import suppress
from dataclasses import dataclass

from hardware.errors import HardwareError

HOTSPOT = "mafia-hub-hotspot"  # the profile that the installer writes
HOTSPOT_ADDRESS = "10.42.0.1"
JOINED = "mafia-hub "  # begins the name of each profile that the hub makes
JOIN_SECONDS = 40
ANSWER_SECONDS = JOIN_SECONDS + 10


@dataclass(frozen=True)
class Network:
    """What a phone needs in order to join. An open one has no password."""

    name: str
    password: str = ""


@dataclass(frozen=True)
class Profile:
    """A network that NetworkManager knows."""

    uuid: str
    title: str
    is_active: bool

    @property
    def is_hotspot(self) -> bool:
        return self.title == HOTSPOT


def profiles() -> list[Profile]:
    listing = _nmcli("--terse", "--fields", "UUID,TYPE,ACTIVE,NAME", "connection", "show")
    rows = (row.split(":", 3) for row in _lines(listing))
    return [
        Profile(key, _unescaped(title), active == "yes")
        for key, kind, active, title in rows
        if kind == "802-11-wireless"
    ]


def network_of(profile: Profile, *, with_password: bool = False) -> Network:
    fields = "802-11-wireless.ssid" + (",802-11-wireless-security.psk" if with_password else "")
    options = ["--show-secrets"] if with_password else []
    values = _lines(_nmcli(*options, "--get-values", fields, "connection", "show", "uuid", profile.uuid))
    return Network(*map(_unescaped, values or [profile.title]))


def use(profile_uuid: str) -> None:
    _nmcli("--wait", str(JOIN_SECONDS), "connection", "up", "uuid", profile_uuid)


def join(network: Network) -> None:
    """One that cannot be joined is forgotten. One that can takes the place of any that the hub had of that name."""
    earlier = [profile for profile in profiles() if profile.title == JOINED + network.name]
    new = str(uuid.uuid4())
    _nmcli(*adding(network, new))
    try:
        use(new)
    except HardwareError:
        _forget(new)
        raise
    for profile in earlier:
        _forget(profile.uuid)


def adding(network: Network, profile_uuid: str) -> list[str]:
    """nmcli's arguments."""
    settings = ["con-name", JOINED + network.name, "connection.uuid", profile_uuid, "ssid", network.name]
    security = ["wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", network.password] if network.password else []
    return ["connection", "add", "type", "wifi", *settings, *security]


def _forget(profile_uuid: str) -> None:
    with suppress(HardwareError):
        _nmcli("connection", "delete", "uuid", profile_uuid)


def _lines(text: str) -> list[str]:
    """`splitlines` would also split a name at some of Unicode's own line ends."""
    return text.split("\n")[:-1]


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value)


def _nmcli(*arguments: str) -> str:
    """Its own message is left out, since that may quote a password."""
    try:
        done = subprocess.run(
            ["nmcli", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=ANSWER_SECONDS,
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise HardwareError("NetworkManager does not answer. Run the installer again.") from error
    if done.returncode:
        raise HardwareError(f"nmcli ended with status {done.returncode}. See: journalctl -u NetworkManager")
    return done.stdout.decode(errors="replace")
