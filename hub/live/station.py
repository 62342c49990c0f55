"""Wire a running hub together. Nothing else happens here."""

import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from copy import copy
from datetime import datetime
from random import Random

from hardware.power import power_off
from hub.errors import StorageError
from hub.language.catalogue import Catalogue
from hub.live.access_api import AccessApi
from hub.live.api import Api, Parts
from hub.live.calls import Calls
from hub.live.camera import RENDERED, CameraSupervisor, open_source
from hub.live.care_api import CareApi
from hub.live.demo import ComputerPlayers
from hub.live.everyday import Everyday
from hub.live.inbox import Inbox
from hub.live.keys import Keys
from hub.live.network import Address
from hub.live.pages import Devices, Pages
from hub.live.records_api import RecordsApi
from hub.live.runner import Runner
from hub.live.seats import SeatsSupervisor
from hub.live.shelf import Shelf
from hub.live.tray_api import TrayApi
from hub.live.voice import VoiceSupervisor
from hub.live.voice_api import VoiceApi
from hub.live.watchdog import Watchdog
from hub.live.wifi import WifiSupervisor
from hub.referee.referee import Referee
from hub.referee.throws import Throws
from hub.settings import Settings
from hub.store.calendar import Calendar
from hub.store.calibration import CalibrationFile
from hub.store.folder import Folder
from hub.store.journal import Journal
from hub.store.key import table_key
from hub.table.table import Table


class Station:
    """It is running when its constructor returns. If that raises, all that it had opened is closed again.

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

            everyday = Everyday(settings, journal)
            voice = VoiceSupervisor(settings, catalogue, journal)
            table = Table(journal, catalogue, voice, everyday.options)
            table.has_wired_seats = settings.seats.kind in ("direct", "expander")
            try:
                folder.check_room()
            except StorageError as error:
                table.note_storage_fault(error)
            opened.callback(table.put_away)
            seats = SeatsSupervisor(settings.seats, inbox)
            camera = CameraSupervisor(everyday.camera, calibration, journal, inbox)
            wifi = WifiSupervisor(address, inbox, is_managed=is_appliance)
            devices = Devices(seats, camera, voice, wifi)
            throws = Throws(table, camera, folder.keep_photo)
            cut_power = power_off if is_appliance else None
            referee = Referee(table, throws, journal, catalogue, wifi.directions, settings.speaker.volume, cut_power)
            is_for_trying = seats.are_virtual or settings.camera.source == RENDERED
            computers = ComputerPlayers(
                table, journal, catalogue, lambda: camera.rendered_tray, Random(), are_welcome=is_for_trying
            )
            found_at_start = {"calibration": calibration.notice}
            pages = Pages(table, catalogue, devices, computers, found_at_start)
            watchdog = Watchdog()
            runner = Runner(inbox, referee, [computers, voice, seats, camera, wifi, pages, watchdog])
            shelf = Shelf(pages, catalogue, everyday.options)
            calls = Calls(inbox, catalogue)
            access = AccessApi(calls, pages, seats, address, self.keys)

            def set_date(now: datetime) -> None:
                journal.set_date(now)
                on_date(now)

            care = CareApi(calls, catalogue, devices, everyday, folder, (address, self.keys), set_date)
            logging.root.addHandler(care.log)
            opened.callback(logging.root.removeHandler, care.log)
            records = RecordsApi(calls, journal, catalogue, everyday)
            parts = Parts(access, TrayApi(calls, camera, folder), VoiceApi(calls, voice), care, records, shelf)
            self.api = Api(calls, pages, parts, computers if is_for_trying else None, catalogue)

            for device in (voice, seats, camera):
                opened.callback(device.close)
            voice.start()
            seats.start()
            wifi.start()
            camera.start(source, is_resumed=table.step.is_under_way)
            if everyday.camera != settings.camera:
                camera.set_up(everyday.camera)
            camera.recall_choice()
            opened.callback(runner.stop)
            watchdog.ready()
            runner.start()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()
