"""Change networks for the host's page, and tell the table where the hub can be found."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hardware.errors import HardwareError
from hardware.system import wifi
from hardware.system.wifi import HOTSPOT_ADDRESS, Network, Profile
from hub.devices.address import Address, directions
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.inbox import Inbox
from hub.referee.referee import Referee

LOOK_SECONDS = 3.0
REPLY_SECONDS = 1.0  # for the page to get its answer before the network goes


class NetworkSupervisor:
    """Changes the Wi-Fi, and watches the hub's address.

    Only a hub that was installed as an appliance `is_managed`: a laptop's network is its owner's business.
    """

    def __init__(self, address: Address, inbox: Inbox, *, is_managed: bool) -> None:
        self.is_managed = is_managed
        self.link = address.link()
        self.notice: Line | None = None
        self.hotspot: Network | None = None
        self.address = address
        self._inbox = inbox
        self._told = None if self.is_on_hotspot else self.link
        self._next_look = 0.0
        self._changing = threading.Lock()

    @property
    def is_on_hotspot(self) -> bool:
        return HOTSPOT_ADDRESS in self.address.hosts()

    def directions(self) -> list[Line]:
        return directions(self.address.spoken(), self.hotspot if self.is_on_hotspot else None)

    def known(self) -> list[tuple[Profile, Network]]:
        """Not on the table's thread, once that runs. Only the hotspot has its password."""
        known = []
        with suppress(HardwareError):
            for profile in wifi.profiles() if self.is_managed else ():
                known.append((profile, wifi.network_of(profile, with_password=profile.is_hotspot)))
            self.hotspot = next((network for profile, network in known if profile.is_hotspot), None)
        return known

    def use(self, profile_uuid: str) -> None:
        for profile, network in self.known():
            if profile.uuid == profile_uuid:
                self._begin(network.name, partial(wifi.use, profile_uuid))
                return
        raise Refused(line("refused.no_such_network"))

    def join(self, network: Network) -> None:
        self._begin(network.name, partial(wifi.join, network))

    def update(self, referee: Referee, now: float) -> None:
        """A new address is told between games or in a pause, when it disturbs nobody."""
        if now < self._next_look:
            return
        self._next_look = now + LOOK_SECONDS
        self.link = self.address.link()
        table = referee.table
        is_news = self.is_managed and self.link != self._told and self.address.spoken() is not None
        if is_news and table.playing is None and table.dialogue.is_quiet and not self._changing.locked():
            self._told = self.link
            table.dialogue.tell(*self.directions())

    def _begin(self, name: str, change: Callable[[], None]) -> None:
        if not self.is_managed:
            raise Refused(line("refused.not_an_appliance"))
        if not self._changing.acquire(blocking=False):
            raise Refused(line("refused.wifi_busy"))
        self.notice = None
        timer = threading.Timer(REPLY_SECONDS, self._change, (name, change))
        timer.daemon = True
        timer.start()

    def _change(self, name: str, change: Callable[[], None]) -> None:
        """If it fails the hub goes back to where it was, or nobody could reach it to try again."""
        before = [profile for profile, _ in self.known() if profile.is_active]
        try:
            change()
        except HardwareError as error:
            logging.warning("%s", error)
            self.notice = failed = line("wifi.failed", network=name)
            for profile in before:
                with suppress(HardwareError):
                    wifi.use(profile.uuid)
            self._inbox.post(lambda referee: referee.table.dialogue.tell(failed))
        finally:
            self._told = None
            self._changing.release()
