"""A running hub: the referee joined to its devices and its pages."""

import logging
import threading
from collections import deque
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

from hardware.panel import POLL_SECONDS, Panel
from hardware.seats import HardwareError
from hardware.speaker import Speaker
from hub import devices, network
from hub.announcer import Announcer
from hub.bots import Bots
from hub.errors import StorageError
from hub.folder import Folder
from hub.games.errors import Refused
from hub.games.game import Json, line
from hub.games.seating import MOST_SEATS
from hub.journal import Journal
from hub.narration import Narrator
from hub.phones import Phones
from hub.referee import Referee
from hub.runner import Runner
from hub.settings import Settings
from hub.table import Table
from vision.capture.sources import ClipSource, TraySource
from vision.reader.reader import Reader
from vision.reading import Sighting
from vision.tray.camera import TrayCamera
from vision.tray.thread import CameraThread
from web.feed import Feed

CAPTIONS = 5


class Station:
    def __init__(self, settings: Settings, folder: Folder) -> None:
        self.settings, self.folder, self.feed = settings, folder, Feed()
        self.port = settings.web.port
        self.browser_voice: str | None = None  # the page that speaks, if one does
        self._captions: deque[Json] = deque(maxlen=CAPTIONS)
        self._notices: dict[str, str] = {}
        self._stopping = threading.Event()
        self._seats_thread = threading.Thread(target=self._poll_seats, name="seats", daemon=True)
        self._speaker_failures = 0
        with ExitStack() as closing:
            self._open(closing)
            self._closing = closing.pop_all()

    def _open(self, closing: ExitStack) -> None:
        settings, folder = self.settings, self.folder
        source = devices.open_source(settings.camera)
        if source:
            closing.callback(source.close)
        folder.claim()
        closing.callback(folder.release)
        journal = Journal(folder.journal)
        closing.callback(journal.close)
        self.key = folder.key()
        self.table = Table(journal, Announcer(Narrator(settings.language), self._caption), settings.options)
        self.table.on_step = self._on_step
        self._announced_game = self.table.step.game_number
        self.referee, self.phones = Referee(self.table), Phones(self.table)
        self.referee.address, self.referee.throws.keep_photo = self._spoken_address, folder.keep_photo
        self.runner = Runner(self.referee, self._after)
        self.bots = Bots(self.referee, self._bot_throws) if settings.seats.kind == "mock" else None

        self.speaker: Speaker | None = None
        if settings.speaker.kind == "auto":
            try:
                self.speaker = self.table.announcer.voice = devices.open_speaker(settings)
                closing.callback(self.speaker.close)
            except HardwareError as error:
                self._notice("speaker", str(error))
        self.panel: Panel | None = None
        if settings.seats.kind != "none":
            self.panel = Panel(partial(devices.open_seats, settings.seats), self._edge, settings.seats.longest_on)
            closing.callback(self.panel.close)
        self.camera: CameraThread | None = None
        if source:
            self._calibration = folder.calibration()
            fresh = isinstance(source, ClipSource) and not self.table.under_way
            self.camera = CameraThread(source, TrayCamera(Reader(), self._calibration, fresh=fresh), self._sighted)
            self.referee.throws.look_now = self.camera.read_now
            closing.callback(self.camera.close)
        self._notice("journal", journal.notice)
        self._notice("calibration", folder.notice)

    def start(self) -> None:
        if self.panel:
            self.panel.poll(self.runner.now())
            if self.settings.seats.kind != "mock":  # the virtual table's presses come from the page
                self._seats_thread.start()
        if self.camera:
            self.camera.start()
        self._after(self.runner.now())
        self.runner.start()

    def close(self) -> None:
        self._stopping.set()
        self.feed.close()
        self.runner.stop()
        if self._seats_thread.is_alive():
            self._seats_thread.join(2)
        if self.table.game and self.table.game.has_secrets:  # keeps the time left on the clock
            self.table.announcer.voice = None
            self.table.halt()
        self._closing.close()

    @property
    def tray(self) -> TraySource | None:
        return self.camera.source if self.camera and isinstance(self.camera.source, TraySource) else None

    @property
    def wired_seats(self) -> int:
        """How many seats have buttons, real or virtual."""
        seats = self.panel and self.panel.seats
        return seats.count if seats else 0

    def address(self, *, with_key: bool = False) -> str:
        return network.page_address(self.settings.web.host, self.port, self.key if with_key else None)

    def choose_voice(self, page: str | None) -> None:
        self.browser_voice = page
        self.table.announcer.voice = None if page else self.speaker

    def throw_in_tray(self) -> None:
        if self.tray is None:
            raise Refused("This hub has no rendered tray. Start it with 'mafia-hub demo'.")
        if self.table.due is None:
            raise Refused("No throw is due.")
        if not self.tray.busy:
            self.tray.throw(self.table.due.count)

    def _bot_throws(self) -> None:
        if self.tray:
            self.throw_in_tray()

    def _spoken_address(self) -> str | None:
        address = urlsplit(self.address())
        return None if address.hostname == "127.0.0.1" else address.netloc

    def _poll_seats(self) -> None:
        assert self.panel is not None
        while not self._stopping.wait(POLL_SECONDS):
            self.panel.poll(self.runner.now())

    def _edge(self, seat: int, yes: bool, down: bool) -> None:
        self.runner.post(partial(self.referee.gestures.edge, seat, yes, down, self.runner.now()))

    def _sighted(self, sighting: Sighting) -> None:
        self.runner.post(partial(self.referee.throws.sighted, sighting))

    def _caption(self, text: str) -> None:
        self._captions.append({"number": self._captions[-1]["number"] + 1 if self._captions else 1, "text": text})

    def _notice(self, name: str, message: str | None) -> None:
        if message and self._notices.get(name) != message:
            logging.warning("%s", message)
        self._notices = {key: text for key, text in (self._notices | {name: message}).items() if text}

    def _on_step(self) -> None:
        table = self.table
        self.feed.publish("state", table.state)
        if table.step.game_number != self._announced_game:
            self._announced_game = table.step.game_number
            # So that nobody's seat is shown on a phone without their knowing.
            on_phones = [who for who in table.step.seating if who.seat in self.phones.seats.values()]
            if on_phones and table.game and table.game.has_secrets:
                table.announcer.tell([line("phone.playing", players=on_phones)])
                table.repeat_prompt()

    def _after(self, now: float) -> None:
        table = self.table
        self._mind_seats_and_speaker()
        self._mind_camera()
        with suppress(StorageError, Refused):
            self.phones.forget_leavers()
            if self.bots:
                self.bots.advance(now)
        if self.panel:
            self.panel.wanted = self.referee.lights()
            if self.bots:
                self.panel.light(now)
        if self.speaker:
            self.speaker.night = bool(table.playing and table.state.get("dark") and not self.browser_voice)
        self._publish()

    def _mind_seats_and_speaker(self) -> None:
        table, fragile = self.table, bool(self.table.playing and self.table.playing.has_secrets)
        if self.panel:
            if self.panel.fault and "seats" not in self._notices:
                self.referee.gestures.forget()
                table.say(line("fault.seats"))
            self._notice("seats", self.panel.fault)
            on_wires = {who.seat for who in table.step.seating} - set(self.phones.seats.values())
            if self.panel.fault and fragile and on_wires:
                table.halt(line("fault.seats"))
        if self.speaker:
            fault = None if self.browser_voice else self.speaker.fault
            self._notice("speaker", fault)
            # A resumed game is given one line in which to find the speaker mended.
            if fault and fragile and self.speaker.failures != self._speaker_failures:
                table.announcer.drop_all()
                table.halt(line("fault.speaker"))
            self._speaker_failures = self.speaker.failures

    def _mind_camera(self) -> None:
        if self.camera is None:
            return
        self.camera.awaited = self.referee.throws.awaited
        fault = self.camera.fault
        self._notice("camera", fault.message if fault else None)
        self.referee.throws.mind_camera(fault)
        if self.camera.calibration != self._calibration:
            self._calibration = self.camera.calibration
            with suppress(StorageError):  # it is learnt again if it is lost
                self.folder.keep_calibration(self._calibration)

    def _publish(self) -> None:
        table, feed, phones = self.table, self.feed, self.phones.seats
        question = table.question
        feed.publish("state", table.state)
        feed.publish(
            "live",
            {
                "state": table.state,
                "seating": [{"seat": who.seat, "name": who.name, "label": who.label} for who in table.step.seating],
                "game_number": table.step.game_number,
                "captions": list(self._captions),
                "clock": table.timers.view(),
                "question": table.question_text if question and not question.seat else None,
                "notices": [{"about": name, "text": text} for name, text in (self._notices | table.faults).items()],
                "tray": self.camera and self.camera.state,
                "phones": sorted(phones.values()),
                "wired": self.wired_seats,
                "bots": self.bots.seats if self.bots else [],
                "voice": self.browser_voice,
                "has": {"speaker": bool(self.speaker), "virtual": bool(self.bots), "rendered": bool(self.tray)},
            },
        )
        feed.publish("host", {"photo": self.referee.throws.photo, "area": self.camera and self.camera.calibration.area})
        views = {f"seat {key}": self.referee.seat_view(seat) for key, seat in phones.items()}
        feed.publish_all(
            "seat ", views | ({f"seat {self.phones.asking}": {"waiting": True}} if self.phones.asking else {})
        )
        if self.bots:
            open_seats = (seat for seat in range(1, MOST_SEATS + 1) if seat not in phones.values())
            feed.publish("virtual", {"seats": [self.referee.seat_view(seat) for seat in open_seats]})
