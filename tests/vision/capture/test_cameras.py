import fcntl
import os
import struct
import subprocess
import sys
import threading

import cv2
import numpy as np
import pytest

from hub.devices.camera import open_source
from hub.settings import CameraSettings
from tests.support import cameras as fakes
from tests.support.hubs import ROOT, eventually
from vision.capture import cameras, sources
from vision.capture.backlog import MOST_FRAMES
from vision.capture.cameras import open_camera
from vision.capture.sources import LiveSource
from vision.errors import VisionError


@pytest.fixture
def live(monkeypatch):
    for name, seconds in (("RETRY_SECONDS", 0.05), ("HUNG_SECONDS", 0.5), ("FROZEN_SECONDS", 0.1)):
        monkeypatch.setattr(sources, name, seconds)
    opened = []
    yield lambda name: opened.append(LiveSource(lambda: open_camera(name))) or opened[0]
    opened[0].close()


def frames(camera, count=80):
    return [camera.frame() for _ in range(count)][-1]


@pytest.mark.parametrize("sensor", fakes.SENSORS)
def test_the_ribbon_camera_gives_bgr_quickly_from_the_whole_sensor(monkeypatch, sensor):
    ribbon = fakes.Ribbon(monkeypatch, sensor=sensor)
    assert open_camera("auto").frame().shape[2] == 3
    assert ribbon.field == 1 and ribbon.fps >= 30 and ribbon.controls.get("AwbEnable", True)


@pytest.mark.parametrize(("lamp", "setting", "banded"), [(50, None, False), (60, 60, False), (60, None, True)])
def test_the_ribbon_camera_keeps_time_with_the_lamp(monkeypatch, lamp, setting, banded):
    fakes.Ribbon(monkeypatch, mains=lamp)
    assert (np.ptp(frames(open_camera("pi", setting)).mean(axis=(1, 2))) > 10) == banded


def test_a_scan_that_fails_on_a_plain_tray_leaves_the_lens_where_it_was_best(monkeypatch):
    ribbon = fakes.Ribbon(monkeypatch)
    ribbon.has_contrast = False
    camera, positions = open_camera("pi"), []
    for has_contrast in (False, True, False):
        ribbon.has_contrast = has_contrast
        camera.refocus()
        frames(camera)
        positions.append(ribbon.lens)
    assert positions == [2.5, 3.0, 3.0] and ribbon.controls["AfMode"] is fakes.AfMode.Manual


def test_a_usb_camera_keeps_its_rate_and_focuses_only_when_asked(monkeypatch):
    webcam = fakes.Webcam(monkeypatch)
    camera = open_camera("0")
    frames(camera)
    assert webcam.rate == 30 and not webcam.hunts
    camera.refocus()
    assert webcam.hunts
    frames(camera)
    assert not webcam.hunts


def test_a_frame_that_comes_as_one_long_row_is_given_its_shape(monkeypatch):
    picture = np.random.default_rng(0).integers(256, size=(720, 1280, 3), dtype=np.uint8)
    fakes.Webcam(monkeypatch, lambda: picture.reshape(1, -1))
    assert np.array_equal(open_camera("0").frame(), picture)


def test_a_usb_camera_is_told_the_mains_frequency_if_it_is_set(monkeypatch, tmp_path):
    fakes.Webcam(monkeypatch)
    (device := tmp_path / "video").touch()
    calls = []
    monkeypatch.setattr(fcntl, "ioctl", lambda file, request, control: calls.append((request, control)))
    open_camera(str(device))
    open_camera(str(device), 60)
    assert calls == [(0xC008561C, struct.pack("Ii", 0x00980918, 2))]


def test_macos_is_asked_for_the_camera_on_the_thread_that_starts_the_hub(monkeypatch):
    threads = []
    webcam = fakes.Webcam(monkeypatch)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *args: threads.append(threading.current_thread()) or webcam)
    monkeypatch.setattr(sys, "platform", "darwin")
    open_source(CameraSettings(source="0")).close()
    assert threads[0] is threading.current_thread()


def test_windows_is_spared_its_slow_transforms_before_opencv_loads():
    spy = "import os, sys; sys.modules['cv2'] = None; import vision; print(os.environ[sys.argv[1]])"
    name = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    clean = {key: value for key, value in os.environ.items() if key != name}
    assert subprocess.check_output([sys.executable, "-c", spy, name], env=clean, cwd=ROOT, text=True) == "0\n"


def test_auto_takes_a_usb_camera_by_its_stable_name(monkeypatch, tmp_path):
    fakes.Ribbon(monkeypatch, present=False)
    webcam = fakes.Webcam(monkeypatch)
    (name := tmp_path / "usb-Cam-video-index0").touch()
    monkeypatch.setattr(cameras, "BY_ID", tmp_path)
    open_camera("auto")
    assert webcam.opened == [str(name)]
    assert webcam.order[:2] == [cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH]
    with pytest.raises(VisionError, match="seat both ends of its cable"):
        open_camera("pi")


@pytest.mark.parametrize("source", ["pi", "auto"])
def test_a_numpy_clash_is_explained(monkeypatch, tmp_path, source):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    fakes.Webcam(monkeypatch, None)
    with pytest.raises(VisionError, match="keeps the system's numpy"):
        open_camera(source)


def test_a_camera_that_opens_but_gives_no_frame_is_not_ready(monkeypatch):
    fakes.Webcam(monkeypatch, lambda: None)
    with pytest.raises(VisionError, match="--camera pi"):
        open_camera("0")


def test_a_capture_that_times_out_is_flushed_closed_and_reopened(monkeypatch, live):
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


def test_a_watcher_that_has_fallen_behind_catches_up_within_a_few_frames(monkeypatch, live):
    numbers = iter(range(10**9))
    fakes.Webcam(monkeypatch, lambda: np.full((4, 4, 3), next(numbers), np.int64))
    source = live("0")
    first = eventually(lambda: source.next(True))[0].max()
    eventually(lambda: next(numbers) > first + 500)
    assert max(source.next(True)[0].max() for _ in range(MOST_FRAMES)) > first + 400


@pytest.mark.parametrize(("frame", "kind"), [(fakes.noisy_frame(), "frozen"), (None, "unplugged")])
def test_a_frozen_or_unplugged_camera_is_named_and_picked_up_again(monkeypatch, live, frame, kind):
    webcam = fakes.Webcam(monkeypatch)
    source = live("0")
    eventually(lambda: source.next(True))
    webcam.frames = lambda: frame
    assert eventually(lambda: source.fault)[0] == kind
    eventually(lambda: len(webcam.opened) > 1)
    webcam.frames = fakes.noisy_frame
    eventually(lambda: not source.fault)
