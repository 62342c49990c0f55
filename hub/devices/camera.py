"""Open the camera, tell it which throw is due, and report when it fails."""

import hashlib
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.inbox import Inbox
from hub.referee.referee import Referee
from hub.settings import CameraSettings
from hub.store.calibration import CalibrationFile
from hub.store.journal import Journal
from vision.capture.cameras import StreamCamera, ask_leave, is_stream, open_camera
from vision.capture.sources import ClipSource, LiveSource, PhoneSource, Source, TraySource, decoded
from vision.reader.reader import Reader
from vision.reading import Sighting
from vision.tray.calibration import Area, Calibration
from vision.tray.camera import TrayCamera
from vision.tray.thread import CameraThread

RENDERED = "rendered"
PHONE = "phone"
SMALLEST_DIE = 25  # pixels
Choice = Literal["own", "phone", "none"]


def is_live(source: str) -> bool:
    is_device_path = source.startswith("/dev/") and not Path(source).is_file()
    return source in ("auto", "pi") or source.isdecimal() or is_device_path


def open_source(settings: CameraSettings) -> Source | None:
    """A live source opens its camera again by itself whenever that fails."""
    source = str(settings.source)
    if source == "none":
        return None
    if source == RENDERED:
        return TraySource()
    if source == PHONE:
        return PhoneSource()
    if is_stream(source):
        return LiveSource(partial(StreamCamera, source), is_noisy=False)
    if not is_live(source):
        return ClipSource(Path(source).expanduser())
    ask_leave(source)
    return LiveSource(partial(open_camera, source, settings.mains))


class CameraSupervisor:
    """Watches with the hub's own camera, which the settings name, or with a phone in its place, or with none.

    The rendered tray is put away during a game that has had real dice.
    """

    def __init__(self, settings: CameraSettings, stored: CalibrationFile, journal: Journal, inbox: Inbox) -> None:
        self._settings = settings
        self.stored = stored
        self._inbox = inbox
        self._journal = journal
        self._running: CameraThread | None = None
        self._is_real_game = False
        kept = journal.note("camera")
        self._chosen: Choice | None = kept.get("chosen") if kept.get("in_settings") == self._source_name else None
        self._phones_area: Area | None = tuple(kept["area"]) if kept.get("area") else None
        self._changing = threading.RLock()

    @property
    def _source_name(self) -> str:
        """A digest, since a stream's address may hold a password."""
        return hashlib.sha256(str(self._settings.source).encode(errors="replace")).hexdigest()

    @property
    def thread(self) -> CameraThread | None:
        """The one that watches the tray just now, if any does."""
        running = self._running
        is_put_away = running is not None and self._is_real_game and isinstance(running.source, TraySource)
        return None if is_put_away else running

    @property
    def in_use(self) -> Choice:
        return _choice_of(self.thread)

    @property
    def has_own(self) -> bool:
        """Whether the settings name a real camera."""
        return self._settings.source not in ("none", RENDERED, PHONE)

    @property
    def rendered_tray(self) -> TraySource | None:
        thread = self.thread
        return thread.source if thread and isinstance(thread.source, TraySource) else None

    @property
    def notice(self) -> Line | None:
        thread = self.thread
        if thread and thread.source.ended:
            return line("notice.camera", detail="The video has ended, so the camera will see no more throws.")
        fault = thread.fault if thread else None
        return line("notice.camera", detail=fault.message) if fault else None

    def start(self, source: Source | None, *, is_resumed: bool = True) -> None:
        """In a game that `is_resumed`, a film's first dice have already been scored."""
        if source:
            calibration = self.stored.calibration if _is_fixed(source) else Calibration()
            if isinstance(source, PhoneSource):
                calibration = Calibration(area=self._phones_area)
            camera = TrayCamera(Reader(), calibration, fresh=isinstance(source, ClipSource) and not is_resumed)
            thread = CameraThread(source, camera, self._post_sighting)
            thread.start()
            self._running = thread

    def close(self) -> None:
        thread = self._running
        self._running = None
        if thread:
            thread.close()

    def choose(self, choice: Choice, sender: str | None = None) -> None:
        """A phone that is named takes over from any other. Not on the table's thread: a camera is slow to close."""
        with self._changing:
            self._chosen = choice
            if sender or choice != PHONE:  # the mark was for a picture that is gone
                self._phones_area = None
            self._turn_to(choice)
            if sender and self._running and isinstance(self._running.source, PhoneSource):
                self._running.source.listen_to(sender)
                self._running.mark(None)
        self._keep_choices()

    def _keep_choices(self) -> None:
        note = {"chosen": self._chosen, "in_settings": self._source_name, "area": self._phones_area}
        self._inbox.post(lambda _: self._journal.keep_note_when_possible("camera", note))

    def recall_choice(self) -> None:
        if self._chosen:
            self._turn_to(self._chosen)

    def _turn_to(self, choice: Choice) -> None:
        if choice != _choice_of(self._running):
            self.close()
            self.start(open_source(self._settings) if choice == "own" else PhoneSource() if choice == PHONE else None)

    def set_up(self, settings: CameraSettings) -> None:
        """A real camera is opened again with these. Not on the table's thread."""
        with self._changing:
            self._settings = settings
            if self.in_use == "own" and is_live(str(settings.source)):
                self.close()
                self.start(open_source(settings))

    def take_frame(self, sender: str, jpeg: bytes) -> Line:
        """Gives a word on the aim. Unless a host has chosen otherwise a phone takes over."""
        frame = decoded(jpeg)
        with self._changing:
            if self._chosen is None:
                self._turn_to("phone")
            thread = self.thread
        if thread is None or not isinstance(thread.source, PhoneSource):
            raise Refused(line("refused.another_camera"))
        if not thread.source.receive(sender, frame):
            raise Refused(line("refused.another_phone"))
        return _aim(thread)

    def read_now(self) -> bool:
        thread = self.thread
        return thread is not None and thread.read_now()

    def picture(self) -> bytes | None:
        """Any thread may ask."""
        thread = self.thread
        return thread.snapshot() if thread else None

    def mark(self, area: Area | None) -> None:
        thread = self.thread
        if thread is None:
            raise Refused(line("refused.no_camera"))
        thread.mark(area)
        if isinstance(thread.source, PhoneSource):
            self._phones_area = area
            self._keep_choices()

    def update(self, referee: Referee, now: float) -> None:
        step = referee.table.step
        self._is_real_game = step.is_under_way and step.view.last is not None and not self._journal.is_trial
        thread = self.thread
        referee.has_camera = thread is not None
        if thread is None:
            return
        thread.awaited = referee.throws.awaited
        referee.throws.report_camera_fault(thread.fault)
        if _is_fixed(thread.source):
            with suppress(StorageError):  # it is learnt again if it is lost
                self.stored.keep(thread.calibration)

    def _post_sighting(self, sighting: Sighting) -> None:
        self._inbox.post(lambda referee: referee.throws.sighted(sighting))


def _choice_of(thread: CameraThread | None) -> Choice:
    if thread is None:
        return "none"
    return "phone" if isinstance(thread.source, PhoneSource) else "own"


def _is_fixed(source: Source) -> bool:
    """Whether its calibration is worth keeping. A phone's is only the tray's mark, which is kept with the choice."""
    return not isinstance(source, PhoneSource | TraySource)


def _aim(thread: CameraThread) -> Line:
    if fault := thread.fault:
        return line(f"fault.camera.{fault.kind}")
    pixels = thread.die_pixels  # once, since the camera's thread may forget it
    if pixels is None:
        return line("aim.try_a_die")
    return line("aim.closer") if pixels < SMALLEST_DIE else line("aim.good")
