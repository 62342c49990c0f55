"""Answer the web app's requests about photos, frames and the camera."""

import threading
from functools import cached_property

from hub.api import requests
from hub.api.access import seat_of
from hub.devices.camera import CameraSupervisor
from hub.games.lines import line
from hub.games.moves import Throw
from hub.games.refusals import Malformed, Refused
from hub.games.view import Json
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.referee.referee import Referee
from hub.store.folder import Folder
from vision.capture.pictures import as_jpeg, open_picture
from vision.reader.reader import Reader
from vision.reading import Sighting
from web.hub import Allowed, Download, Problem, Rank, Upload, route

SMALLEST_AREA = 0.1
PHOTO = Upload(25 * 2**20, "refused.photo_size")
FRAME = Upload(2**19, "refused.frame_size")


class TrayApi:
    """The routes for photos of a throw, a phone's frames and the camera."""

    def __init__(self, inbox: Inbox, camera: CameraSupervisor, folder: Folder, catalogue: Catalogue) -> None:
        self._inbox = inbox
        self._camera = camera
        self._folder = folder
        self._catalogue = catalogue
        self._reading = threading.Lock()

    @route("POST", "/api/photo", Allowed.HOSTS_AND_SEATS, PHOTO, rate=(10, 1))
    def read_photo(self, upload: bytes, rank: Rank | None, sender: str) -> Json:
        if rank is not Rank.HOST:  # this refuses a phone that is only waiting for a seat, or has left
            self._inbox.call(lambda referee: seat_of(sender, referee))
        ticket, due = self._inbox.call(lambda referee: (referee.table.prompt_number, referee.table.due))
        if due is None:
            raise Refused(line("refused.no_throw_due"))
        with self._reading:
            frame = open_picture(upload).frame
            reading = self._reader.read(frame).without(due.aside, leaving=due.count)
        sighting = Sighting(ticket, reading, photo=as_jpeg(frame), shape=(frame.shape[1], frame.shape[0]))
        is_scored = self._inbox.call(lambda referee: _take_photo(referee, sighting, sender))
        if len(reading.dice) != due.count:
            raise Refused(line("refused.photo_count", seen=len(reading.dice), due=due.count))
        return {"faces": reading.faces, "scored": is_scored}

    @route("GET", "/api/photos/<name>", Allowed.HOSTS_AND_SEATS)
    def photo(self, name: str) -> Download:
        photo = self._folder.photo(name)
        if photo is None:
            raise Problem(404, "That photo is no longer kept.")
        return Download(photo, "image/jpeg")

    @route("GET", "/api/camera", Allowed.HOSTS)
    def picture(self) -> Download:
        return Download(self._camera.picture(), "image/jpeg")

    @route("POST", "/api/tray", Allowed.HOSTS)
    def mark(self, referee: Referee, body: requests.Marking) -> None:
        edges = body.area
        left, top, right, bottom = edges or (0, 0, 1, 1)
        if min(right - left, bottom - top) < SMALLEST_AREA:
            raise Malformed(line("refused.small_area"))
        self._camera.mark((left, top, right, bottom) if edges else None)

    @route("POST", "/api/camera-choice", Allowed.HOSTS)
    def choose_camera(self, body: requests.CameraChoice) -> None:
        self._camera.choose(body.camera, body.sender)
        self._inbox.call(lambda _: None)  # so that the pages know before the caller does

    @route("POST", "/api/frames", Allowed.CAMERAS, FRAME)
    def take_frame(self, sender: str, upload: bytes) -> Json:
        """Gives what will help to aim the phone."""
        return {"aim": self._catalogue.show(self._camera.take_frame(sender, upload))}

    @cached_property
    def _reader(self) -> Reader:
        return Reader()


def _take_photo(referee: Referee, sighting: Sighting, sender: str) -> bool:
    """Says whether it was scored."""
    if sighting.ticket != referee.table.prompt_number:
        raise Refused(line("refused.photo_late"))
    referee.echoes.check(Throw(tuple(sighting.reading.faces)), sender)
    referee.throws.sighted(sighting)
    referee.echoes.note_sender(sender)
    return sighting.ticket != referee.table.prompt_number
