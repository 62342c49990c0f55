"""Answer the host's page about the hub itself: its health, its settings, its Wi-Fi, and switching it off."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from segno.helpers import make_wifi_data

from hardware.system.wifi import HOTSPOT_ADDRESS, Network
from hub.api import requests
from hub.api.access import Keys
from hub.api.host_settings import HostSettings
from hub.api.report import RecentLog, bug_report
from hub.devices.address import qr_picture
from hub.devices.health import Devices, health_checks
from hub.games.lines import line
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.inbox import Inbox
from hub.language.catalogue import ENGLISH, Catalogue
from hub.referee.referee import Referee
from hub.store.folder import Folder
from hub.table import orders
from web.hub import Allowed, Rank, route

LONGEST_NETWORK_NAME = 32  # bytes
PASSWORD_LENGTHS = range(8, 64)


class AdminApi:
    """The routes by which a host looks after the hub."""

    def __init__(
        self,
        inbox: Inbox,
        catalogue: Catalogue,
        devices: Devices,
        host_settings: HostSettings,
        folder: Folder,
        keys: Keys,
        set_date: Callable[[datetime], None],
    ) -> None:
        self._set_date = set_date
        self.log = RecentLog()
        self._inbox = inbox
        self._catalogue = catalogue
        self._devices = devices
        self._host_settings = host_settings
        self._folder = folder
        self._address = devices.wifi.address
        self._keys = keys

    @route("GET", "/api/checks", Allowed.HOSTS)
    def checks(self) -> Json:
        return {"checks": self._checks(self._catalogue)}

    @route("GET", "/api/report", Allowed.HOSTS)
    def report(self) -> Json:
        step = self._inbox.call(lambda referee: referee.table.step)
        settings = self._host_settings.settings.model_copy(update={"language": self._catalogue.language})
        checks = self._checks(self._catalogue.of(ENGLISH))
        return bug_report(settings, step, checks, self.log.lines.copy(), self._devices.camera.in_use)

    @route("POST", "/api/date", Allowed.HOSTS)
    def take_date(self, referee: Referee, body: requests.Date) -> None:
        self._set_date(body.now)

    @route("GET", "/api/settings", Allowed.HOSTS)
    def settings(self) -> Json:
        catalogue = self._catalogue
        return {
            "language": catalogue.language,
            "languages": {code: catalogue.of(code).name_of(code).title() for code in catalogue.languages},
            "mains": self._host_settings.mains.value,
        }

    @route("POST", "/api/settings", Allowed.HOSTS)
    def change(self, body: requests.SettingsChange) -> Json:
        self._inbox.call(lambda referee: self._change(referee, body))
        if "mains" in body.model_fields_set:
            self._devices.camera.set_up(self._host_settings.camera)
        return self.settings()

    @route("GET", "/api/wifi", Allowed.HOSTS)
    def networks(self) -> Json:
        known = [
            {"id": profile.uuid, "name": network.name, "is_own": profile.is_hotspot, "is_active": profile.is_active}
            for profile, network in self._devices.wifi.known()
        ]
        key = self._keys.of(Rank.HOST)
        own_link = replace(self._address, host=HOTSPOT_ADDRESS).link(key) if self._devices.wifi.hotspot else None
        return {"networks": known, "address": self._address.link(), "key": key, "own_link": own_link}

    @route("POST", "/api/wifi", Allowed.HOSTS)
    def join(self, body: requests.Wifi) -> None:
        """Every phone is about to lose the hub, so a game is paused."""
        wifi = self._devices.wifi
        if body.id is None:
            wifi.join(_network(body))
        else:
            wifi.use(body.id)
        self._inbox.call(lambda referee: referee.table.halt())

    @route("POST", "/api/table-card", Allowed.HOSTS)
    def table_card(self, body: requests.Wifi) -> Json:
        """For the network that is named, or else for the hub's own, if that is the one in use."""
        wifi = self._devices.wifi
        in_use = [network for profile, network in wifi.known() if profile.is_hotspot and profile.is_active]
        network = _network(body) if body.name else next(iter(in_use), None)
        is_own = network is not None and network == wifi.hotspot
        address = replace(self._address, host=HOTSPOT_ADDRESS) if is_own else self._address
        return {
            "wifi": network and _wifi_on_a_card(network),
            "qr": qr_picture(address.link(self._keys.of(Rank.GUEST), "guest")),
            "address": address.link(),
        }

    @route("POST", "/api/usb-seats/forget", Allowed.HOSTS)
    def forget_usb_seats(self, referee: Referee) -> None:
        if referee.table.step.is_under_way:
            raise Refused(line("refused.under_way"))
        if usb := self._devices.seats.usb:
            usb.forget()

    @route("POST", "/api/off", Allowed.HOSTS)
    def switch_off(self, referee: Referee) -> None:
        if not referee.power.can_switch_off:
            raise Refused(line("refused.not_an_appliance"))
        referee.power.switch_off()

    def _checks(self, catalogue: Catalogue) -> list[Json]:
        journal_notice = self._inbox.call(lambda referee: referee.table.journal_notice)
        show = catalogue.show
        return [
            {"check": check, "title": show(line(f"check.title.{check}")), "ok": ok, "detail": show(detail)}
            for check, (ok, detail) in health_checks(self._devices, self._folder, journal_notice).items()
        ]

    def _change(self, referee: Referee, asked: requests.SettingsChange) -> None:
        game = None if asked.game is None else orders.game_called(asked.game)
        if game:
            orders.check_options(game, asked.options)
        if asked.language is not None:
            referee.language.choose(asked.language)
        if game:
            self._host_settings.keep_options(game, asked.options)
            dialogue = referee.table.dialogue
            if dialogue.question and dialogue.question.is_menu:  # what it offers has the old options
                dialogue.withdraw_question()
        if "mains" in asked.model_fields_set:
            self._host_settings.mains.keep(asked.mains)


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
