"""Wire a running hub together. Nothing else happens here."""

from contextlib import ExitStack
from random import Random

from hub.errors import StorageError
from hub.language.catalogue import Catalogue
from hub.live.access_api import AccessApi
from hub.live.api import Api, Parts
from hub.live.calls import Calls
from hub.live.camera import CameraSupervisor, open_source
from hub.live.demo import ComputerPlayers
from hub.live.inbox import Inbox
from hub.live.keys import Keys
from hub.live.network import Address
from hub.live.pages import Devices, Pages
from hub.live.runner import Runner
from hub.live.seats import SeatsSupervisor
from hub.live.shelf import Shelf
from hub.live.tray_api import TrayApi
from hub.live.voice import VoiceSupervisor
from hub.live.voice_api import VoiceApi
from hub.live.watchdog import Watchdog
from hub.referee.referee import Referee
from hub.referee.throws import Throws
from hub.settings import Settings
from hub.store.calibration import CalibrationFile
from hub.store.folder import Folder
from hub.store.journal import Journal
from hub.store.key import table_key
from hub.table.table import Table


class Station:
    """It is running when its constructor returns. If that raises, all that it had opened is closed again."""

    def __init__(self, settings: Settings, address: Address, catalogue: Catalogue, inbox: Inbox) -> None:
        with ExitStack() as opened:
            source = open_source(settings.camera)  # first, so that a wrong name leaves no data folder behind
            if source:
                opened.callback(source.close)
            folder = Folder(settings.data)
            folder.claim()
            opened.callback(folder.release)
            journal = Journal(folder.journal)
            calibration = CalibrationFile(folder.calibration)
            self.keys = Keys(table_key(folder.key, journal))

            voice = VoiceSupervisor(settings, catalogue, journal)
            table = Table(journal, catalogue, voice, settings.options)
            table.has_wired_seats = settings.seats.kind in ("direct", "expander")
            try:
                folder.check_room()
            except StorageError as error:
                table.note_storage_fault(error)
            opened.callback(table.put_away)
            seats = SeatsSupervisor(settings.seats, inbox)
            camera = CameraSupervisor(settings.camera, calibration, inbox)
            devices = Devices(seats, camera, voice)
            throws = Throws(table, camera, folder.keep_photo)
            referee = Referee(table, throws, journal, catalogue, address.spoken, settings.speaker.volume)
            computers = ComputerPlayers(table, journal, catalogue, lambda: camera.rendered_tray, Random())
            found_at_start = {"calibration": calibration.notice}
            pages = Pages(table, catalogue, devices, computers, found_at_start)
            watchdog = Watchdog()
            runner = Runner(inbox, referee, [computers, voice, seats, camera, pages, watchdog])
            shelf = Shelf(inbox, pages, journal, catalogue, settings.options)
            calls = Calls(inbox, catalogue)
            access = AccessApi(calls, pages, seats, address, self.keys)
            parts = Parts(access, TrayApi(calls, camera, folder), VoiceApi(calls, voice), shelf)
            self.api = Api(calls, pages, parts, computers if seats.are_virtual else None, catalogue)

            for device in (voice, seats, camera):
                opened.callback(device.close)
            voice.start()
            seats.start()
            camera.start(source, is_resumed=table.step.is_under_way)
            opened.callback(runner.stop)
            watchdog.ready()
            runner.start()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()
