"""Answer the host's page about the hub itself: its health, its settings, its Wi-Fi, and switching it off."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from segno.helpers import make_wifi_data

from hardware.wifi import HOTSPOT_ADDRESS, Network
from hub.games.lines import line
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.language.catalogue import ENGLISH, Catalogue
from hub.live import requests
from hub.live.calls import Calls
from hub.live.everyday import Everyday
from hub.live.findings import findings
from hub.live.keys import Keys
from hub.live.network import Address, qr_picture
from hub.live.pages import Devices
from hub.live.report import RecentLog, bug_report
from hub.referee.referee import Referee
from hub.store.folder import Folder
from hub.table import orders
from hub.table.orders import valid
from web.hub import Rank

LONGEST_NETWORK_NAME = 32  # bytes
PASSWORD_LENGTHS = range(8, 64)


class CareApi:
    """As `web.hub.Care` describes it."""

    def __init__(
        self,
        calls: Calls,
        catalogue: Catalogue,
        devices: Devices,
        everyday: Everyday,
        folder: Folder,
        invitation: tuple[Address, Keys],
        set_date: Callable[[datetime], None],
    ) -> None:
        self._set_date = set_date
        self.log = RecentLog()
        self._calls = calls
        self._catalogue = catalogue
        self._devices = devices
        self._everyday = everyday
        self._folder = folder
        self._address, self._keys = invitation

    def checks(self) -> Json:
        return {"checks": self._checks(self._catalogue)}

    def report(self) -> Json:
        step = self._calls.call(lambda referee: referee.table.step)
        settings = self._everyday.settings.model_copy(update={"language": self._catalogue.language})
        checks = self._checks(self._catalogue.of(ENGLISH))
        return bug_report(settings, step, checks, self.log.lines.copy(), self._devices.camera.in_use)

    def take_date(self, body: Json) -> None:
        self._calls.call(lambda _: self._set_date(valid(requests.Date, body).now))

    def settings(self) -> Json:
        catalogue = self._catalogue
        return {
            "language": catalogue.language,
            "languages": {code: catalogue.of(code).name_of(code).title() for code in catalogue.languages},
            "mains": self._everyday.mains.value,
        }

    def change(self, body: Json) -> Json:
        with self._calls.as_problems():
            asked = valid(requests.Everyday, body)
        self._calls.call(lambda referee: self._change(referee, asked))
        if "mains" in asked.model_fields_set:
            self._devices.camera.set_up(self._everyday.camera)
        return self.settings()

    def networks(self) -> Json:
        known = [
            {"id": profile.uuid, "name": network.name, "is_own": profile.is_hotspot, "is_active": profile.is_active}
            for profile, network in self._devices.wifi.known()
        ]
        key = self._keys.of(Rank.HOST)
        own_link = replace(self._address, host=HOTSPOT_ADDRESS).link(key) if self._devices.wifi.hotspot else None
        return {"networks": known, "address": self._address.link(), "key": key, "own_link": own_link}

    def join(self, body: Json) -> None:
        """Every phone is about to lose the hub, so a game is paused."""
        wifi = self._devices.wifi
        with self._calls.as_problems():
            asked = valid(requests.Wifi, body)
            if asked.id is None:
                wifi.join(_network(asked))
            else:
                wifi.use(asked.id)
        self._calls.call(lambda referee: referee.table.halt())

    def table_card(self, body: Json) -> Json:
        """For the network that is named, or else for the hub's own, whether or not that is in use just now."""
        wifi = self._devices.wifi
        with self._calls.as_problems():
            asked = valid(requests.Wifi, body)
            wifi.known()
            network = _network(asked) if asked.name else wifi.hotspot
        is_own = network is not None and network == wifi.hotspot
        address = replace(self._address, host=HOTSPOT_ADDRESS) if is_own else self._address
        return {
            "wifi": network and _wifi_on_a_card(network),
            "qr": qr_picture(address.link(self._keys.of(Rank.GUEST), "guest")),
            "address": address.link(),
        }

    def switch_off(self, body: Json) -> None:
        def switch_off(referee: Referee) -> None:
            if not referee.power.can_switch_off:
                raise Refused(line("refused.not_an_appliance"))
            referee.power.switch_off()

        self._calls.call(switch_off)

    def _checks(self, catalogue: Catalogue) -> list[Json]:
        journal_notice = self._calls.call(lambda referee: referee.table.journal_notice)
        return [
            {
                "check": found.check,
                "title": catalogue.show(line(f"check.title.{found.check}")),
                "ok": found.ok,
                "detail": catalogue.show(found.detail),
            }
            for found in findings(self._devices, self._folder, journal_notice)
        ]

    def _change(self, referee: Referee, asked: requests.Everyday) -> None:
        game = None if asked.game is None else orders.game_called(asked.game)
        if game:
            orders.check_options(game, asked.options)
        if asked.language is not None:
            referee.language.choose(asked.language)
        if game:
            self._everyday.keep_options(game, asked.options)
            dialogue = referee.table.dialogue
            if dialogue.question and dialogue.question.is_menu:  # what it offers has the old options
                dialogue.withdraw_question()
        if "mains" in asked.model_fields_set:
            self._everyday.mains.keep(asked.mains)


def _network(asked: requests.Wifi) -> Network:
    if not _is_text(asked.name) or not 0 < len(asked.name.encode()) <= LONGEST_NETWORK_NAME:
        raise Malformed(line("refused.network_name", most=LONGEST_NETWORK_NAME))
    if asked.password and not (_is_text(asked.password) and len(asked.password.encode()) in PASSWORD_LENGTHS):
        raise Malformed(line("refused.network_password", least=PASSWORD_LENGTHS[0], most=PASSWORD_LENGTHS[-1]))
    return Network(asked.name, asked.password)


def _is_text(typed: str) -> bool:
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in typed)


def _wifi_on_a_card(network: Network) -> Json:
    code = make_wifi_data(network.name, network.password or None, "WPA" if network.password else None)
    return {"name": network.name, "password": network.password, "qr": qr_picture(code)}
