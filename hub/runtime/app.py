"""Wire a running hub together. Nothing else happens here."""

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from copy import copy
from datetime import datetime
from functools import partial
from random import Random

from hardware.system.power import power_off
from hub.api.access import AccessApi, Keys
from hub.api.admin import AdminApi
from hub.api.answering import answer
from hub.api.games import GamesApi
from hub.api.host_settings import HostSettings
from hub.api.publisher import Publisher
from hub.api.records import RecordsApi
from hub.api.table import TableApi
from hub.api.tray import TrayApi
from hub.api.voice import VoiceApi
from hub.devices.address import Address
from hub.devices.camera import RENDERED, CameraSupervisor, open_source
from hub.devices.computer_players import ComputerPlayers
from hub.devices.health import Devices
from hub.devices.network import NetworkSupervisor
from hub.devices.seats import SeatsSupervisor
from hub.devices.speaker import SpeakerSupervisor
from hub.errors import StorageError
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.referee.referee import Referee
from hub.referee.throws.throws import Throws
from hub.runtime.loop import MainLoop, Watchdog
from hub.settings import Settings
from hub.store.calendar import Calendar
from hub.store.calibration import CalibrationFile
from hub.store.folder import Folder
from hub.store.journal import Journal
from hub.store.key import table_key
from hub.table.table import Table
from web.hub import Hub


class App:
    """A whole hub but for its ports. It is running when its constructor returns, or else closed again.

    `on_date` is told each date that a host's page gives.
    """

    def __init__(
        self,
        settings: Settings,
        address: Address,
        catalogue: Catalogue,
        inbox: Inbox,
        on_date: Callable[[datetime], None],
    ) -> None:
        catalogue = copy(catalogue)  # the table may turn it
        is_appliance = bool(os.environ.get("MAFIA_HUB_APPLIANCE"))
        with ExitStack() as opened:
            source = open_source(settings.camera)  # first, so that a wrong name leaves no data folder behind
            if source:
                opened.callback(source.close)
            folder = Folder(settings.data)
            folder.claim()
            opened.callback(folder.close)
            journal = Journal(folder.journal, claim=folder.confirm_claim, calendar=Calendar(inbox.now))
            self.latest_date = journal.latest_date
            calibration = CalibrationFile(folder.calibration)
            self.keys = Keys(table_key(folder.key, journal))

            host_settings = HostSettings(settings, journal)
            voice = SpeakerSupervisor(settings, catalogue, journal)
            table = Table(journal, catalogue, voice, host_settings.options)
            try:
                folder.check_room()
            except StorageError as error:
                table.note_storage_fault(error)
            opened.callback(table.put_away)
            seats = SeatsSupervisor(settings.seats, table, journal, inbox)
            camera = CameraSupervisor(host_settings.camera, calibration, journal, inbox)
            wifi = NetworkSupervisor(address, inbox, is_managed=is_appliance)
            devices = Devices(seats, camera, voice, wifi)
            throws = Throws(table, camera, folder.keep_photo)
            cut_power = power_off if is_appliance else None
            referee = Referee(
                table,
                throws,
                journal,
                catalogue,
                wifi.directions,
                settings.speaker.volume,
                cut_power,
                settings.seats.are_real,
            )
            is_for_trying = seats.are_virtual or settings.camera.source == RENDERED
            computers = ComputerPlayers(
                table, journal, catalogue, lambda: camera.rendered_tray, Random(), are_welcome=is_for_trying
            )
            publisher = Publisher(table, catalogue, devices, computers)
            watchdog = Watchdog()
            loop = MainLoop(inbox, referee, [computers, voice, seats, camera, wifi, publisher, watchdog])
            access = AccessApi(publisher, seats, address, self.keys)

            def set_date(now: datetime) -> None:
                journal.set_date(now)
                on_date(now)

            admin = AdminApi(inbox, catalogue, devices, host_settings, folder, self.keys, set_date)
            logging.root.addHandler(admin.log)
            opened.callback(logging.root.removeHandler, admin.log)
            table_api = TableApi(publisher, computers, catalogue)
            apis = [
                table_api,
                access,
                admin,
                GamesApi(publisher, catalogue, host_settings.options),
                RecordsApi(inbox, journal, catalogue, host_settings),
                TrayApi(inbox, camera, folder, catalogue),
                VoiceApi(voice),
            ]
            self.hub = Hub(publisher.feed, access, table_api, inbox.now, partial(answer, inbox, catalogue), apis)

            for device in (voice, seats, camera):
                opened.callback(device.close)
            voice.start()
            seats.start()
            wifi.known()  # which finds the hotspot
            camera.start(source, is_resumed=table.step.is_under_way)
            if host_settings.camera != settings.camera:
                camera.set_up(host_settings.camera)
            camera.recall_choice()
            opened.callback(loop.stop)
            watchdog.ready()
            loop.start()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()
