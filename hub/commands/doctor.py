"""`mafia-hub doctor`: try each device of a stopped hub. A check returns what it found, or raises with the fix."""

import errno
import json
import time
from collections.abc import Callable
from contextlib import closing

import click

from hardware.audio.sounds import joined
from hardware.errors import HardwareError
from hardware.seats.driver import SeatDriver
from hardware.seats.usb import inputs
from hardware.seats.usb.controller import Controller
from hardware.seats.walk import walk as walk_round
from hub.commands.options import with_settings
from hub.devices import address as network
from hub.devices.camera import PHONE, open_source
from hub.devices.health import check_reader, check_storage
from hub.devices.speaker_search import open_device
from hub.devices.synthesisers import how_to_do_better, neural_synthesiser, open_renderer
from hub.devices.usb_seats.roster import Roster
from hub.devices.usb_seats.supervisor import why_none
from hub.errors import HubError, StorageError
from hub.games.lines import Line
from hub.language.catalogue import Catalogue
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
    return _passed(*check_reader())


def seats(settings: Settings) -> str:
    if settings.seats.driver is None:
        return "not used"
    on_usb = _usb_seats(settings) if settings.seats.are_real else []
    if settings.seats.driver.open is None:
        if not on_usb:
            raise HardwareError(why_none(inputs.plugged_in()))
        return "; ".join(on_usb)
    try:
        wired = settings.seats.open()
    except HardwareError:
        if on_usb and not settings.seats.model_fields_set:  # a laptop, with no settings
            return "; ".join(on_usb)
        raise
    return "; ".join([_wired_seats(wired, settings), *on_usb])


def _wired_seats(opened: SeatDriver, settings: Settings) -> str:
    with closing(opened):
        time.sleep(0.05)
        down = sorted(opened.sample() or ())
    if down:
        names = ", ".join(f"seat {seat} {'YES' if yes else 'NO'}" for seat, yes in down)
        raise HardwareError(f"These buttons are down: {names}. Free them, or look for a short to ground.")
    return f"{opened.count} seats, {settings.seats.kind}; 'doctor --walk' tests each wire"


def _usb_seats(settings: Settings) -> list[str]:
    """What is found of each device that has seats. No other is opened."""
    sources = inputs.plugged_in()
    if not sources:
        return []
    roster = Roster(Journal(Folder(settings.data).journal, only_look=True))
    found = []
    for known in roster.match(sources, in_use=()):
        assert known.source is not None
        with closing(Controller(known.source)) as controller:
            controller.take()
            if controller.held_keys() & {key for pair in known.pairs for key in (pair.yes, pair.no)}:
                raise HardwareError(f"A button of {known.source.name} is down. Free it.")
        found.append(f"{known.source.name}, seats: {len(known.pairs)}")
    return found


def speaker(settings: Settings) -> str:
    if settings.speaker.kind == "none":
        return "not used"
    device = open_device(settings.speaker)
    with closing(open_renderer(settings, Catalogue(settings.language))) as renderer:
        clip = joined(list(renderer.parts("Mafia Hub.")))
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
        room = _passed(*check_storage(folder, None))
        journal = Journal(folder.journal, only_look=True)
    finally:
        folder.close()
    if journal.has_lost_steps:
        raise StorageError(f"The last game in {folder.path} is damaged, and moves may be lost. Replace the card.")
    if damaged := journal.damaged:
        raise StorageError(f"{damaged[0]} is damaged. The hub will mend it. Replace a card that does this twice.")
    return f"{folder.path}: {room}"


def page(settings: Settings) -> str:
    host = settings.web.host
    port = settings.web.port
    try:
        listen(host, port).close()
    except OSError as error:
        fix = f"Choose another --port. {STOP_IT}" if error.errno == errno.EADDRINUSE else "Check --host and --port."
        raise HubError(f"Cannot listen on {host}, port {port}: {error.strerror}. {fix}") from error
    if host in network.EVERYWHERE and not network.own_addresses():
        raise HubError("This computer is on no network, so phones cannot reach it. Join a Wi-Fi, or start a hotspot.")
    return network.Address(host, port).link()


def _passed(ok: bool, found: Line) -> str:
    words = Catalogue().show(found)
    if not ok:
        raise HubError(words)
    return words


CHECKS: dict[str, Callable[[Settings], str]] = {
    "camera": camera,
    "reader": reader,
    "seats": seats,
    "speaker": speaker,
    "voice": voice,
    "storage": storage,
    "network": page,
}


def _walk(settings: Settings) -> str:
    if not settings.seats.are_wired:
        raise HubError(
            "There are no wires to walk. Use --seats direct or --seats expander. USB seats have the hood check."
        )
    with closing(settings.seats.open()) as seats:
        faults = walk_round(seats, lambda words: click.echo(words, err=True))
    if faults:
        raise HardwareError(" ".join(faults))
    return f"every button and light of {seats.count} seats is right"


@click.command()
@with_settings
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each check.")
@click.option("--walk", is_flag=True, help="Light each seat in turn and ask for each button, to find wrong wires.")
def doctor(settings: Settings, as_json: bool, walk: bool) -> None:
    """Check the camera, seats, speaker, voice, storage and network, and say how to fix each.

    Stop the hub first. Exits with 1 if any check fails.
    """
    healthy = True
    for name, check in ({"walk": _walk} if walk else CHECKS).items():
        try:
            detail = check(settings)
            ok = True
        except (HubError, HardwareError, VisionError) as error:
            detail = str(error)
            ok = False
        healthy &= ok
        report = {"check": name, "ok": ok, "detail": detail}
        click.echo(json.dumps(report) if as_json else f"{'ok  ' if ok else 'FAIL'}  {name:8} {detail}")
    if not healthy:
        raise SystemExit(1)
