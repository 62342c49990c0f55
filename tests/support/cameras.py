"""Fake cameras, with the faults that the real ones are documented or reported to have."""

import sys
from concurrent import futures
from enum import Enum
from types import SimpleNamespace

import cv2
import numpy as np

AfMode = Enum("AfMode", "Manual Auto Continuous")
AfTrigger = Enum("AfTrigger", "Start Cancel")
AfState = Enum("AfState", "Idle Scanning Focused Failed")
FlickerMode = Enum("FlickerMode", "Off Manual")
# Each mode: size, bits, frames a second, and the width of the sensor that it sees.
SENSORS = {
    "imx708": [((1536, 864), 10, 120, 3072), ((2304, 1296), 10, 56, 4608), ((4608, 2592), 10, 14, 4608)],
    "imx219": [((640, 480), 10, 103, 1280), ((1640, 1232), 10, 42, 3280), ((1920, 1080), 10, 48, 1920)],
}
SCAN_FRAMES = 8
QUEUED_FRAMES = 3  # a control shows only after so many


def noisy_frame():
    return np.random.default_rng().integers(90, 110, (72, 128, 3), np.uint8)


class Ribbon:
    """Picamera2 0.3.38, over a tray that is in focus at `sharp_at` dioptres and lit by a lamp on `mains`."""

    def __init__(self, monkeypatch, *, present=True, sensor="imx708", mains=50):
        self.present, self.sensor, self.mains = present, sensor, mains
        self.hung, self.calls, self.controls = False, [], {}
        self.scene, self.has_contrast = noisy_frame, True
        self.sharp_at, self.lens, self.state = 3.0, 1.0, AfState.Idle
        self._scan = None
        self._frames = 0
        names = ["AeEnable", "AwbEnable", "AeFlickerMode", "AeFlickerPeriod"]
        self.camera_controls = dict.fromkeys(names + ["AfMode", "AfTrigger", "LensPosition"] * (sensor == "imx708"))
        self.sensor_modes = [
            {"size": size, "bit_depth": bits, "fps": fps, "crop_limits": (0, 0, width, width * size[1] // size[0])}
            for size, bits, fps, width in SENSORS[sensor]
        ]
        enums = {"AfModeEnum": AfMode, "AfTriggerEnum": AfTrigger, "AfStateEnum": AfState}
        controls = SimpleNamespace(**enums, AeFlickerModeEnum=FlickerMode)
        monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=self))
        monkeypatch.setitem(sys.modules, "libcamera", SimpleNamespace(controls=controls))

    def global_camera_info(self):
        return [{"Model": self.sensor, "Id": f"/base/soc/i2c0mux/i2c@1/{self.sensor}@1a", "Num": 0}] * self.present

    def __call__(self):
        if not self.present:
            raise IndexError("list index out of range")
        self.calls.append("open")
        return self

    def create_video_configuration(self, main, sensor=None):
        return {"main": main, "sensor": sensor or {}}

    def configure(self, configuration):
        """Unless told, it takes the mode whose shape and size are nearest those asked for, however cropped."""
        self.format = configuration["main"].get("format", "XBGR8888")
        wanted = configuration["sensor"].get("output_size")
        wide = [mode for mode in self.sensor_modes if mode["size"][0] * 9 == mode["size"][1] * 16]
        mode = next(mode for mode in self.sensor_modes if mode["size"] == wanted) if wanted else wide[0]
        self.field = mode["crop_limits"][2] / max(mode["crop_limits"][2] for mode in self.sensor_modes)
        self.fps = mode["fps"]

    def capture_array(self, name="main", wait=None):
        self._next_frame(wait)
        if self.format != "RGB888":
            return np.zeros((72, 128, 4), np.uint8)
        picture = self.scene()
        if "AfMode" in self.camera_controls and abs(self.lens - self.sharp_at) > 0.6:
            picture = cv2.GaussianBlur(picture, (0, 0), 6)
        manual = self.controls.get("AeFlickerMode") is FlickerMode.Manual
        if not (manual and abs(self.controls["AeFlickerPeriod"] * 2 * self.mains - 1e6) < 100):
            bands = 1 + 0.12 * np.sin(self._frames + np.linspace(0, 12, len(picture)))
            picture = (picture * bands[:, None, None]).clip(0, 255).astype(np.uint8)
        return picture

    def capture_metadata(self, wait=None):
        self._next_frame(wait)
        return {"LensPosition": self.lens, "AfState": self.state}

    def _next_frame(self, wait):
        assert isinstance(wait, float), "without a time-out this can block for ever"
        if self.hung:
            raise futures.TimeoutError
        self._frames += 1
        if self._scan is None or self._frames < self._scan:
            return
        self.state, self.lens = AfState.Scanning, 10.0
        if self._frames >= self._scan + SCAN_FRAMES:
            self._scan = None
            self.state, self.lens = (AfState.Focused, self.sharp_at) if self.has_contrast else (AfState.Failed, 12.0)

    def set_controls(self, controls):
        if unknown := controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.controls |= controls
        if controls.get("AfTrigger") is AfTrigger.Start and self.controls["AfMode"] is AfMode.Auto:
            self._scan = self._frames + QUEUED_FRAMES
        if "LensPosition" in controls and self.controls["AfMode"] is AfMode.Manual:
            self.lens = controls["LensPosition"]

    def __getattr__(self, name):
        if name not in ("start", "stop", "close", "cancel_all_and_flush"):
            raise AttributeError(name)
        return lambda: self.calls.append(name)


class Webcam:
    """cv2.VideoCapture on V4L2. `frames` gives each frame, or None for a failed read."""

    def __init__(self, monkeypatch, frames=noisy_frame):
        self.frames, self.opened, self.properties, self.order = frames, [], {}, []
        monkeypatch.setattr(cv2, "VideoCapture", self)

    @property
    def rate(self):
        """With one buffer, every other frame finds no room."""
        return 15 if self.properties.get(cv2.CAP_PROP_BUFFERSIZE) == 1 else 30

    @property
    def hunts(self):
        return self.properties.get(cv2.CAP_PROP_AUTOFOCUS, 1) == 1

    def __call__(self, device, api):
        self.opened.append(device)
        return self

    def isOpened(self):
        return self.frames is not None

    def set(self, name, value):
        self.order.append(name)
        self.properties[name] = value
        return True

    def get(self, name):
        return float(self.properties.get(name, 0))

    def read(self):
        frame = self.frames()
        return frame is not None, frame

    def release(self):
        return None
