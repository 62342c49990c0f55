"""Check each part of a hub. A check returns what it found, or raises an error that names the fix."""

import errno
import time
from collections.abc import Callable
from contextlib import closing

from hardware.seats import HardwareError
from hardware.sounds import joined
from hub.errors import HubError, StorageError
from hub.language.catalogue import Catalogue
from hub.live import network
from hub.live.camera import PHONE, open_source
from hub.live.findings import LEAST_FREE_MB, free_megabytes, reading_ms
from hub.live.seats import open_seats
from hub.live.speakers import open_device
from hub.live.studios import how_to_do_better, neural_synthesiser, open_studio
from hub.settings import Settings
from hub.store.folder import Folder, InUse
from hub.store.journal import Journal
from vision.errors import VisionError
from vision.reader.reader import Reader
from vision.reading import ADVICE
from web.server import listen

STOP_IT = "If the hub is running, stop it first: sudo systemctl stop mafia-hub"


def camera(settings: Settings) -> str:
    if settings.camera.source == PHONE:
        return "a phone, which can be checked only while the hub runs"
    source = open_source(settings.camera)
    if source is None:
        return "not used"
    with closing(source):
        deadline = time.monotonic() + 25
        while (shot := source.next(True)) is None:
            if source.fault or time.monotonic() > deadline:
                raise VisionError(
                    source.fault.message if source.fault else "The camera gives no picture. Check its cable."
                )
    reading = Reader().read(shot[0])
    if reading.trouble:
        raise VisionError(ADVICE[reading.trouble])
    seen = f"dice {' '.join(map(str, reading.faces))}, {reading.die_size:.0f} px wide" if reading.dice else "no dice"
    return f"{shot[0].shape[1]} x {shot[0].shape[0]}, {seen} in view"


def reader(settings: Settings) -> str:
    milliseconds = reading_ms()
    if milliseconds is None:
        raise VisionError("A drawn throw was misread, so this OpenCV cannot run the reader. Install 4.11 or later.")
    return f"reading five dice in a 720p frame takes {milliseconds} ms"


def seats(settings: Settings) -> str:
    if settings.seats.kind == "none":
        return "not used"
    with closing(open_seats(settings.seats)) as opened:
        time.sleep(0.05)
        down = sorted(opened.sample() or ())
    if down:
        names = ", ".join(f"seat {seat} {'YES' if yes else 'NO'}" for seat, yes in down)
        raise HardwareError(f"These buttons are down: {names}. Free them, or look for a short to ground.")
    return f"{opened.count} seats, {settings.seats.kind}; 'doctor --walk' tests each wire"


def speaker(settings: Settings) -> str:
    if settings.speaker.kind == "none":
        return "not used"
    device = open_device(settings.speaker)
    with closing(open_studio(settings, Catalogue(settings.language))) as studio:
        clip = joined(list(studio.parts("Mafia Hub.")))
    device.play(clip.wav(settings.speaker.volume), clip.seconds, lambda: False)
    return f'said "Mafia Hub" through {device.device}'


def voice(settings: Settings) -> str:
    neural = neural_synthesiser(settings, Catalogue(settings.language))
    if neural is None:
        return f"plain. {how_to_do_better()}"
    with closing(neural):
        neural.render("Mafia Hub.")  # which loads it
        began = time.perf_counter()
        neural.render("Ana, give one die to Ben.")
        return f"{neural.name}; a short line takes {time.perf_counter() - began:.2f} s to render"


def storage(settings: Settings) -> str:
    folder = Folder(settings.data)
    try:
        folder.claim()
    except InUse as error:
        raise HubError(f"{error} {STOP_IT}") from error
    try:
        folder.check_room()
        journal = Journal(folder.journal, only_look=True)
    finally:
        folder.close()
    if journal.has_lost_steps:
        raise StorageError(f"The last game in {folder.path} is damaged, and moves may be lost. Replace the card.")
    if damaged := journal.damaged:
        raise StorageError(f"{damaged[0]} is damaged. The hub will mend it. Replace a card that does this twice.")
    if (free := free_megabytes(folder)) < LEAST_FREE_MB:
        raise StorageError(f"Only {free} MB is free in {folder.path}. Free some space.")
    return f"{folder.path}, {free} MB free"


def page(settings: Settings) -> str:
    host = settings.web.host
    port = settings.web.port
    try:
        listen(host, port).close()
    except OSError as error:
        fix = f"Choose another --port. {STOP_IT}" if error.errno == errno.EADDRINUSE else "Check --host and --port."
        raise HubError(f"Cannot listen on {host}, port {port}: {error.strerror}. {fix}") from error
    if host in network.EVERYWHERE and network.own_address() is None:
        raise HubError("This computer is on no network, so phones cannot reach it. Join a Wi-Fi, or start a hotspot.")
    return network.Address(host, port).link()


CHECKS: dict[str, Callable[[Settings], str]] = {
    "camera": camera,
    "reader": reader,
    "seats": seats,
    "speaker": speaker,
    "voice": voice,
    "storage": storage,
    "network": page,
}
