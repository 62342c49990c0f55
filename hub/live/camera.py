"""Open the camera, tell it which throw is due, and report when it fails."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from hub.errors import StorageError
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.live.inbox import Inbox
from hub.referee.referee import Referee
from hub.settings import CameraSettings
from hub.store.calibration import CalibrationFile
from vision.capture.cameras import ask_leave, open_camera
from vision.capture.sources import ClipSource, LiveSource, Source, TraySource
from vision.reader.reader import Reader
from vision.reading import Sighting
from vision.tray.calibration import Area
from vision.tray.camera import TrayCamera
from vision.tray.thread import CameraThread

RENDERED = "rendered"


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
    if not is_live(source):
        return ClipSource(Path(source).expanduser())
    ask_leave(source)
    return LiveSource(partial(open_camera, source, settings.mains))


class CameraSupervisor:
    """With no source it sees nothing. In a game that is `resumed`, a film's first dice have already been scored."""

    def __init__(self, source: Source | None, stored: CalibrationFile, inbox: Inbox, *, resumed: bool) -> None:
        self.rendered_tray = source if isinstance(source, TraySource) else None
        self._stored = stored
        self._inbox = inbox
        self._thread: CameraThread | None = None
        if source:
            camera = TrayCamera(Reader(), stored.calibration, fresh=isinstance(source, ClipSource) and not resumed)
            self._thread = CameraThread(source, camera, self._post_sighting)

    @property
    def tray_state(self) -> str | None:
        return self._thread.state if self._thread else None

    @property
    def area(self) -> Area | None:
        return self._stored.calibration.area

    @property
    def notice(self) -> Line | None:
        fault = self._thread.fault if self._thread else None
        return line("notice.camera", detail=fault.message) if fault else None

    def start(self) -> None:
        if self._thread:
            self._thread.start()

    def close(self) -> None:
        if self._thread:
            self._thread.close()

    def read_now(self) -> bool:
        return self._thread is not None and self._thread.read_now()

    def picture(self) -> bytes | None:
        """Any thread may ask."""
        return self._thread.snapshot() if self._thread else None

    def mark(self, area: Area | None) -> None:
        if self._thread is None:
            raise Refused(line("refused.no_camera"))
        self._thread.mark(area)

    def mind(self, referee: Referee, now: float) -> None:
        if self._thread is None:
            return
        self._thread.awaited = referee.throws.awaited
        referee.throws.mind_camera(self._thread.fault)
        with suppress(StorageError):  # it is learnt again if it is lost
            self._stored.keep(self._thread.calibration)

    def _post_sighting(self, sighting: Sighting) -> None:
        self._inbox.post(lambda referee: referee.throws.sighted(sighting))
