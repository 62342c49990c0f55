import sys
import threading

import cv2
import numpy as np
import pytest
from vision.tray.eye import Eye

from tests.support import fakes
from tests.support.films import Film
from tests.support.hubs import eventually
from vision.capture import cameras, sources
from vision.capture.cameras import open_camera
from vision.capture.sources import LiveSource
from vision.errors import VisionError
from vision.reading import Awaited
from vision.tray.calibration import Calibration


@pytest.fixture
def live(monkeypatch):
    for name, seconds in (("RETRY_SECONDS", 0.05), ("HUNG_SECONDS", 0.5), ("FROZEN_SECONDS", 0.1)):
        monkeypatch.setattr(sources, name, seconds)
    opened = []
    yield lambda name: opened.append(LiveSource(lambda: open_camera(name))) or opened[0]
    opened[0].close()


@pytest.mark.parametrize("autofocus", [True, False])
def test_the_ribbon_camera_gives_bgr_and_locks_what_it_can(monkeypatch, autofocus):
    ribbon = fakes.Ribbon(monkeypatch, autofocus=autofocus)
    assert open_camera("auto").frame().shape[2] == 3
    assert ribbon.controls == {"AwbEnable": False} | ({"AfMode": 0, "LensPosition": 2.5} if autofocus else {})


def test_auto_takes_a_usb_camera_by_its_stable_name_and_settles_it(monkeypatch, tmp_path):
    fakes.Ribbon(monkeypatch, present=False)
    webcam = fakes.Webcam(monkeypatch)
    (name := tmp_path / "usb-Cam-video-index0").touch()
    monkeypatch.setattr(cameras, "BY_ID", tmp_path)
    open_camera("auto")
    assert webcam.opened == [str(name)] and webcam.properties[cv2.CAP_PROP_AUTOFOCUS] == 0
    assert webcam.order[:2] == [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH]
    with pytest.raises(VisionError, match="seat both ends of its cable"):
        open_camera("pi")


@pytest.mark.parametrize("source", ["pi", "auto"])
def test_b7_a_numpy_clash_is_explained(monkeypatch, tmp_path, source):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    fakes.Webcam(monkeypatch, None)
    with pytest.raises(VisionError, match="keeps the system's numpy"):
        open_camera(source)


def test_b8_a_camera_that_opens_but_gives_no_frame_is_not_ready(monkeypatch):
    fakes.Webcam(monkeypatch, lambda: None)
    with pytest.raises(VisionError, match="--camera pi"):
        open_camera("0")


def test_b9_a_capture_that_times_out_is_flushed_closed_and_reopened(monkeypatch, live):
    ribbon = fakes.Ribbon(monkeypatch)
    source = live("pi")
    eventually(lambda: source.next(True))
    ribbon.hung = True
    eventually(lambda: source.fault)
    ribbon.hung = False
    eventually(lambda: source.next(True) and not source.fault)
    assert ribbon.calls[2:6] == ["cancel_all_and_flush", "stop", "close", "open"]


def test_a_read_that_never_returns_is_left_behind(monkeypatch, live):
    webcam, never = fakes.Webcam(monkeypatch), threading.Event()
    source = live("0")
    eventually(lambda: source.next(True))

    def hang_once():
        webcam.frames = fakes.noisy_frame
        never.wait()

    webcam.frames = hang_once
    eventually(lambda: source.next(True) and len(webcam.opened) == 2 and not source.fault)
    never.set()


def test_b10_only_the_newest_frame_is_given(monkeypatch, live):
    numbers = iter(range(10**9))
    fakes.Webcam(monkeypatch, lambda: np.full((4, 4, 3), next(numbers), np.int64))
    source = live("0")
    first = eventually(lambda: source.next(True))[0].max()
    eventually(lambda: next(numbers) > first + 500)
    assert source.next(True)[0].max() > first + 100


@pytest.mark.parametrize(("frame", "kind"), [(fakes.noisy_frame(), "frozen"), (None, "unplugged")])
def test_b11_a_frozen_or_unplugged_camera_is_named_and_picked_up_again(monkeypatch, live, frame, kind):
    webcam = fakes.Webcam(monkeypatch)
    source = live("0")
    eventually(lambda: source.next(True))
    webcam.frames = lambda: frame
    assert eventually(lambda: source.fault)[0] == kind
    eventually(lambda: len(webcam.opened) > 1)
    webcam.frames = fakes.noisy_frame
    eventually(lambda: not source.fault)


class Projector:
    """A source that shows a film to an eye, frame by frame."""

    fault, ended = None, False

    def __init__(self, calibration):
        self.film, self.sightings, self.shown = Film(), [], 0
        self.eye = Eye(self, calibration, self.sightings.append)

    def next(self, wanted):
        self.shown += 1
        return self.film.frames[self.shown - 1], self.shown / 30

    def run(self, _film):
        while self.shown < len(self.film.frames):
            self.eye.step()
        return self.eye.fault and self.eye.fault[0]


def test_the_eye_learns_the_size_and_names_what_spoils_its_view():
    room = Projector(Calibration())
    film, room.eye.awaited = room.film, Awaited(1, 3)
    assert room.run(film.rest(2).throw(1, 2, 3, rest=1).clear()) is None
    assert room.eye.calibration.die_share == pytest.approx(film.tray.size / 480, rel=0.12)
    assert room.sightings[0].photo.startswith(b"\xff\xd8")
    assert room.run(film.show(film.picture // 20, 4)) == "dark"
    assert room.run(film.show(np.full_like(film.picture, 150), 4)) == "covered"
    assert room.run(film.show(film.picture // 2, 4)) is None


def test_only_the_marked_area_is_read_until_the_camera_is_moved():
    room = Projector(Calibration(area=(0, 0, 0.5, 1)))
    film, room.eye.awaited = room.film, Awaited(1, 1)
    film.rest(2).dice = film.free_places([2, 5])
    film.dice[0].centre[:], film.dice[1].centre[:] = (100, 130), (380, 130)
    room.run(film.rest().clear())
    assert [sighting.reading.faces for sighting in room.sightings] == [[2]]
    assert room.run(film.show(np.roll(film.picture, (50, 90), (0, 1)), 5)) == "moved"
    assert room.eye.calibration.area is None
