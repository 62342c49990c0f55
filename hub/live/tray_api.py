"""Answer the web app's requests about photos, frames and the camera."""

import threading
from functools import cached_property

from hub.games.actions import Action
from hub.games.lines import line
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.live import requests
from hub.live.calls import Calls
from hub.live.camera import CameraSupervisor
from hub.referee.referee import Referee
from hub.store.folder import Folder
from hub.table.orders import valid
from vision.capture.pictures import as_jpeg, open_picture
from vision.reader.reader import Reader
from vision.reading import Sighting

SMALLEST_AREA = 0.1


class TrayApi:
    """As `web.hub.Tray` describes it."""

    def __init__(self, calls: Calls, camera: CameraSupervisor, folder: Folder) -> None:
        self._calls = calls
        self._camera = camera
        self._folder = folder
        self._reading = threading.Lock()

    def read_photo(self, picture: bytes, sender: str) -> Json:
        ticket, due = self._calls.call(lambda referee: (referee.table.prompt_number, referee.table.due))
        with self._calls.as_problems():
            if due is None:
                raise Refused(line("refused.no_throw_due"))
            with self._reading:
                frame = open_picture(picture).frame
                reading = self._reader.read(frame)
            sighting = Sighting(ticket, reading, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))
            is_scored = self._calls.call(lambda referee: _take_photo(referee, sighting, sender))
            if len(reading.dice) != due.count:
                raise Refused(line("refused.photo_count", seen=len(reading.dice), due=due.count))
        return {"faces": reading.faces, "scored": is_scored}

    def photo(self, name: str) -> bytes | None:
        return self._folder.photo(name)

    def picture(self) -> bytes | None:
        return self._camera.picture()

    def mark(self, body: Json) -> None:
        with self._calls.as_problems():
            edges = valid(requests.Marking, body).area
            left, top, right, bottom = edges or (0, 0, 1, 1)
            if min(right - left, bottom - top) < SMALLEST_AREA:
                raise Malformed(line("refused.small_area"))
        self._calls.call(lambda _: self._camera.mark((left, top, right, bottom) if edges else None))

    def choose_camera(self, body: Json) -> None:
        with self._calls.as_problems():
            self._camera.choose(valid(requests.CameraChoice, body).camera)
        self._calls.call(lambda _: None)  # so that the pages know before the caller does

    def take_frame(self, sender: str, jpeg: bytes) -> Json:
        """Gives what will help to aim the phone."""
        with self._calls.as_problems():
            return {"aim": self._calls.show(self._camera.take_frame(sender, jpeg))}

    @cached_property
    def _reader(self) -> Reader:
        return Reader()


def _take_photo(referee: Referee, sighting: Sighting, sender: str) -> bool:
    """Says whether it was scored."""
    if sighting.ticket != referee.table.prompt_number:
        raise Refused(line("refused.photo_late"))
    referee.echoes.check(Action("throw", faces=tuple(sighting.reading.faces)), sender)
    referee.throws.sighted(sighting)
    referee.echoes.note_sender(sender)
    return sighting.ticket != referee.table.prompt_number
