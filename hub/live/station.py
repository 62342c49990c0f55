"""Wire a running hub together. Nothing else happens here."""

from contextlib import ExitStack
from random import Random

from hub.language.catalogue import Catalogue
from hub.live.api import Api
from hub.live.camera import CameraSupervisor, open_source
from hub.live.demo import ComputerPlayers
from hub.live.inbox import Inbox
from hub.live.network import Address
from hub.live.pages import Devices, Pages
from hub.live.runner import Runner
from hub.live.seats import SeatsSupervisor
from hub.live.shelf import Shelf
from hub.live.voice import VoiceSupervisor
from hub.live.watchdog import Watchdog
from hub.referee.referee import Referee
from hub.referee.throws import Throws
from hub.settings import Settings
from hub.store.calibration import CalibrationFile
from hub.store.folder import Folder
from hub.store.journal import Journal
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
            opened.callback(journal.close)
            calibration = CalibrationFile(folder.calibration)
            self.key = folder.key()

            voice = VoiceSupervisor(settings, catalogue, journal)
            table = Table(journal, catalogue, voice, settings.options)
            table.has_camera = source is not None
            opened.callback(table.put_away)
            seats = SeatsSupervisor(settings.seats, inbox)
            camera = CameraSupervisor(source, calibration, inbox, resumed=table.step.is_under_way)
            devices = Devices(seats, camera, voice)
            throws = Throws(table, camera, folder.keep_photo)
            referee = Referee(table, throws, journal, catalogue, address.spoken, settings.speaker.volume)
            computers = ComputerPlayers(table, journal, catalogue, camera.rendered_tray, Random())
            found_at_start = {"journal": journal.notice, "calibration": calibration.notice}
            pages = Pages(table, catalogue, devices, computers, found_at_start)
            watchdog = Watchdog()
            runner = Runner(inbox, referee, [computers, voice, seats, camera, pages, watchdog])
            shelf = Shelf(inbox, pages, journal, catalogue, settings.options)
            self.api = Api(inbox, pages, devices, computers, shelf, folder, catalogue, address, self.key)

            for device in (voice, seats, camera):
                opened.callback(device.close)
                device.start()
            opened.callback(runner.stop)
            opened.callback(pages.feed.close)
            watchdog.ready()
            runner.start()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()
