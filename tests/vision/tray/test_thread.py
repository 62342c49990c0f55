"""The camera's thread, stepped by hand."""

import numpy as np
import pytest

from tests.support import cameras as fakes
from tests.support.films import Film
from vision.capture.cameras import open_camera
from vision.reading import Awaited
from vision.tray.calibration import Calibration
from vision.tray.camera import TrayCamera
from vision.tray.thread import CameraThread


class Room:
    """A source that shows a film to the thread frame by frame, through a camera if it is given one."""

    fault, ended = None, False

    def __init__(self, reader, calibration, count):
        self.film, self.sightings, self.shown, self.camera = Film(), [], 0, None
        self.thread = CameraThread(self, TrayCamera(reader, calibration), self.sightings.append)
        self.thread.awaited = Awaited(1, count)

    def scene(self):
        return self.shots[self.shown - 1][0]()

    def next(self, wanted):
        self.shown += 1
        return self.camera.frame() if self.camera else self.scene(), self.shown / 30

    def refocus(self):
        if self.camera:
            self.camera.refocus()

    def run(self, _film):
        self.shots = self.film.timed()
        while self.shown < len(self.shots):
            self.thread.step()
        return self.thread.fault and self.thread.fault.kind


def test_it_learns_the_size_and_names_what_spoils_its_view(reader):
    room = Room(reader, Calibration(), 3)
    film = room.film
    assert room.run(film.rest(2).throw(1, 2, 3, rest=1).clear()) is None
    assert room.thread.calibration.die_share == pytest.approx(film.studio.stage.camera.die_pixels / 480, rel=0.12)
    assert room.sightings[0].photo.startswith(b"\xff\xd8")
    bare = film.picture
    assert room.run(film.show(bare // 20, 4)) == "dark"
    assert room.run(film.show(np.full_like(bare, 150), 4)) == "covered"
    assert room.run(film.show(bare // 2, 4)) is None


@pytest.mark.parametrize("share", [0.01, 0.15, 0.3])
def test_a_stored_size_that_no_longer_holds_loses_no_throw(reader, share):
    room = Room(reader, Calibration(share), 3)
    room.run(room.film.rest().throw(1, 2, 5, rest=0.4))
    assert [(sighting.reading.faces, sighting.concern) for sighting in room.sightings] == [([1, 2, 5], None)]
    assert room.thread.calibration.die_share == pytest.approx(26 / 480, rel=0.12)


def test_only_the_marked_area_is_read_until_the_camera_is_moved(reader):
    room = Room(reader, Calibration(area=(0, 0, 0.5, 1)), 1)
    film = room.film
    left, right = film.rest(2).lay(2, 5).dice
    left.position, right.position = np.array([(-5, 0, 0.5), (5, 0, 0.5)])
    room.run(film.rest().clear())
    assert [sighting.reading.faces for sighting in room.sightings] == [[2]]
    assert room.run(film.show(np.roll(film.picture, (50, 90), (0, 1)), 9)) == "moved"
    assert room.thread.calibration.area is None


def test_a_lens_that_found_nothing_to_focus_on_tries_again_when_blurred_dice_land(reader, monkeypatch):
    room, ribbon = Room(reader, Calibration(), 3), fakes.Ribbon(monkeypatch)
    room.shots = room.film.rest(2).timed()
    ribbon.scene, ribbon.sharp_at, ribbon.has_contrast = room.scene, 5.0, False
    room.camera = open_camera("pi")
    room.run(room.film)
    ribbon.has_contrast = True
    room.run(room.film.throw(2, 5, 6, rest=3))
    last = room.sightings[-1]
    assert (last.reading.faces, last.reading.sure(3), last.concern, ribbon.lens) == ([2, 5, 6], True, None, 5.0)
