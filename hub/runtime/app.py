"""Open the hub's ports, wire it together, and serve it."""

import errno
import logging
import os
import socket
from contextlib import ExitStack, suppress
from copy import copy
from datetime import datetime
from functools import partial
from pathlib import Path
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
from hub.errors import HubError, StorageError
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.referee.referee import Referee
from hub.referee.throws.throws import Throws
from hub.runtime.loop import MainLoop, Watchdog
from hub.settings import Settings, WebSettings
from hub.store.calendar import Calendar
from hub.store.calibration import CalibrationFile
from hub.store.certificate import keep_fresh
from hub.store.folder import Folder
from hub.store.journal import Journal
from hub.store.key import table_key
from hub.table.table import Table
from web.hub import Hub
from web.server import Server, listen

SPARE_PORTS = 10


class App:
    """A whole hub, with its ports open.

    It is running when its constructor returns. If that raises, all that it had opened is closed again.
    """

    def __init__(self, settings: Settings, catalogue: Catalogue, inbox: Inbox) -> None:
        with ExitStack() as opened:
            plain = opened.enter_context(_plain_listener(settings.web))
            secure = opened.enter_context(_secure_listener(settings.web))
            self.address = Address(settings.web.host, plain.getsockname()[1], secure.getsockname()[1])
            self._certificate = Folder(settings.data).certificate
            self._start(settings, copy(catalogue), inbox, opened)  # a copy, since the table may turn it
            listeners: dict[socket.socket, Path | None] = {plain: None}
            try:
                keep_fresh(self._certificate, self._latest_date)
                listeners[secure] = self._certificate
            except StorageError as error:
                secure.close()
                logging.warning("%s Until then no phone can be the camera.", error)
            self.server = Server(self.hub, listeners)
            opened.callback(self.server.close)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def _start(self, settings: Settings, catalogue: Catalogue, inbox: Inbox, opened: ExitStack) -> None:
        """All but the web server. Whatever must be closed again is added to `opened`."""
        is_appliance = bool(os.environ.get("MAFIA_HUB_APPLIANCE"))
        source = open_source(settings.camera)  # first, so that a wrong name leaves no data folder behind
        if source:
            opened.callback(source.close)
        folder = Folder(settings.data)
        folder.claim()
        opened.callback(folder.close)
        journal = self._journal = Journal(folder.journal, claim=folder.confirm_claim, calendar=Calendar(inbox.now))
        self._latest_date = journal.latest_date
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
        wifi = NetworkSupervisor(self.address, inbox, is_managed=is_appliance)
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
        access = AccessApi(publisher, seats, self.address, self.keys)
        admin = AdminApi(inbox, catalogue, devices, host_settings, folder, self.keys, self._set_date)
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

    def _set_date(self, now: datetime) -> None:
        """The certificate may have been made under a wrong one."""
        self._journal.set_date(now)
        if keep_fresh(self._certificate, now):
            self.server.reload_certificates()


def _plain_listener(web: WebSettings) -> socket.socket:
    try:
        return listen(web.host, web.port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HubError(f"Port {web.port} is in use. Stop what is using it, or choose another --port.") from error
        fix = "Check --host and --port."
        raise HubError(f"Cannot listen on {web.host}, port {web.port}: {error.strerror}. {fix}") from error


def _secure_listener(web: WebSettings) -> socket.socket:
    """The next free port will do in place of a busy one. It is the same after a restart, so a camera carries on."""
    for port in range(web.https_port, web.https_port + SPARE_PORTS) if web.port else ():
        with suppress(OSError, OverflowError):
            return listen(web.host, port)
    return listen(web.host, 0)
