"""Check each part of a running hub, for the host's page. `doctor` shares the checks that open no device."""

import shutil
import time
from dataclasses import dataclass
from functools import cache
from statistics import median

import numpy as np

from hub.devices.address import THIS_MACHINE
from hub.devices.camera import SMALLEST_DIE, CameraSupervisor
from hub.devices.network import NetworkSupervisor
from hub.devices.seats import SeatsSupervisor
from hub.devices.speaker import SpeakerSupervisor
from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.store.folder import Folder
from vision.reader.reader import Reader
from vision.render.tray import Tray

LEAST_FREE_MB = 50
Finding = tuple[bool, Line]  # whether a part is well, and how it is


@dataclass(frozen=True)
class Devices:
    """The supervisor of each device."""

    seats: SeatsSupervisor
    camera: CameraSupervisor
    voice: SpeakerSupervisor
    wifi: NetworkSupervisor


@cache
def _reading_ms() -> int | None:
    """How long five dice in a 720p frame take, or None if they are misread."""
    tray = Tray.of_the_demo((720, 1280))
    faces = [1, 2, 4, 5, 6]
    frame = tray.picture(tray.lay(faces, np.random.default_rng(0)))
    reader = Reader()
    times = []
    for _ in range(5):
        began = time.perf_counter()
        reading = reader.read(frame, tray.size)
        times.append(time.perf_counter() - began)
    return round(median(times) * 1000) if reading.faces == faces else None


def health_checks(devices: Devices, folder: Folder, journal_notice: Line | None) -> dict[str, Finding]:
    """By each check's name in `doctor`."""
    return {
        "camera": _camera(devices),
        "reader": check_reader(),
        "seats": _seats(devices),
        "speaker": _speaker(devices),
        "voice": (True, devices.voice.advice or line("check.neural")),
        "storage": check_storage(folder, journal_notice),
        "network": _network(devices),
    }


def _camera(devices: Devices) -> Finding:
    thread = devices.camera.thread
    if notice := devices.camera.notice:
        return False, notice
    if thread is None:
        return True, line("check.unused")
    pixels = thread.die_pixels
    if pixels is None:
        return True, line("aim.try_a_die")
    if pixels < SMALLEST_DIE:
        return False, line("check.small_dice", pixels=round(pixels), least=SMALLEST_DIE)
    return True, line("check.dice", pixels=round(pixels))


def check_reader() -> Finding:
    milliseconds = _reading_ms()
    if milliseconds is None:
        return False, line("check.misread")
    return True, line("check.reading", milliseconds=milliseconds)


def _seats(devices: Devices) -> Finding:
    seats = devices.seats
    if notice := seats.notice:
        return False, notice
    if stuck := seats.stuck:
        return False, line("check.stuck", seats=stuck)
    count = len(seats.real_buttons)
    return True, line("check.seats", count=count) if count else line("check.unused")


def _speaker(devices: Devices) -> Finding:
    if notice := devices.voice.notice:
        return False, notice
    return True, line("check.speaker") if devices.voice.has_speaker else line("check.unused")


def check_storage(folder: Folder, journal_notice: Line | None) -> Finding:
    try:
        folder.check_room()
    except StorageError as error:
        return False, line("refused.storage", detail=str(error))
    free = shutil.disk_usage(folder.path).free // 2**20
    if free < LEAST_FREE_MB:
        return False, line("check.little_room", megabytes=free)
    return journal_notice is None, journal_notice or line("check.room", megabytes=free)


def _network(devices: Devices) -> Finding:
    link = devices.wifi.link
    if devices.wifi.address.host == THIS_MACHINE:
        return False, line("check.kept_local", host=THIS_MACHINE)
    if THIS_MACHINE in link:
        return False, line("check.no_network")
    return True, line("verbatim", text=link)
