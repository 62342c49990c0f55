"""Drivers for the ribbon camera and for USB cameras. One that has opened has given a frame."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

import cv2

from vision.arrays import Frame
from vision.errors import VisionError

SIZE = (1280, 720)
FRAME_SECONDS = 2.0
SETTLING_FRAMES = 20
BY_ID = Path("/dev/v4l/by-id")


class Camera(Protocol):
    def frame(self) -> Frame: ...
    def close(self) -> None: ...


class UsbCamera:
    def __init__(self, device: int | str) -> None:
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(int(FRAME_SECONDS)))
        self._device = device
        self._capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        try:
            if not self._capture.isOpened():
                raise VisionError(
                    f"The camera {device} cannot be opened. Plug it in, and check that this user is in the video "
                    "group. With no camera, use --camera none."
                )
            # The format comes before the size, or 720p may be raw and slow.
            self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
            self._capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
            if int(self._capture.get(cv2.CAP_PROP_FOURCC)) != cv2.VideoWriter.fourcc(*"MJPG") and self._is_slow():
                self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 640)
                self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 480)
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
            for _ in range(2 * SETTLING_FRAMES):
                self.frame()
            self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)  # or it would hunt at every hand
        except VisionError:
            self.close()
            raise

    def _is_slow(self) -> bool:
        return 0 < self._capture.get(cv2.CAP_PROP_FPS) < 15

    def frame(self) -> Frame:
        got, frame = self._capture.read()
        if not got:
            raise VisionError(
                f"The camera {self._device} gives no picture. Check its cable; for a ribbon camera, use --camera pi."
            )
        return frame

    def close(self) -> None:
        self._capture.release()


def _picamera2() -> Any:
    try:
        return import_module("picamera2").Picamera2
    except ImportError as error:
        raise VisionError("Picamera2 is missing. On a Pi: sudo apt install python3-picamera2") from error
    except ValueError as error:
        raise NumpyClash(
            "Picamera2 does not work with the numpy in this environment. Run the installer again: "
            "it keeps the system's numpy."
        ) from error


class NumpyClash(VisionError):
    """Worth naming even when another camera is looked for."""


class RibbonCamera:
    def __init__(self) -> None:
        self._camera: Any = None
        picamera2 = _picamera2()
        with self._guard():
            self._camera = camera = picamera2()
            # RGB888 is BGR in memory, as OpenCV wants.
            camera.configure(camera.create_video_configuration(main={"size": SIZE, "format": "RGB888"}))
            camera.start()
            for _ in range(SETTLING_FRAMES):
                self.frame()
            # Exposure stays automatic, because the light at a table changes through an evening.
            controls: dict[str, Any] = {"AwbEnable": False} if "AwbEnable" in camera.camera_controls else {}
            if "AfMode" in camera.camera_controls and camera.autofocus_cycle(wait=5.0):
                controls["AfMode"] = import_module("libcamera").controls.AfModeEnum.Manual
                controls["LensPosition"] = camera.capture_metadata(wait=FRAME_SECONDS)["LensPosition"]
            camera.set_controls(controls)

    def frame(self) -> Frame:
        with self._guard():
            frame: Frame = self._camera.capture_array("main", wait=FRAME_SECONDS)
        return frame

    def close(self) -> None:
        camera, self._camera = self._camera, None
        for step in (camera.cancel_all_and_flush, camera.stop, camera.close) if camera else ():
            with suppress(RuntimeError, OSError):
                step()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, IndexError) as error:  # a time-out is an OSError
            self.close()
            raise VisionError(
                f"The ribbon camera gives no picture ({error or type(error).__name__}). "
                "With the power off, seat both ends of its cable."
            ) from error


def open_camera(source: str) -> Camera:
    """`auto`, `pi`, a device's number or a device's path."""
    if source == "pi":
        return RibbonCamera()
    if source != "auto":
        return UsbCamera(int(source) if source.isdecimal() else source)
    clash: NumpyClash | None = None
    try:
        # Picamera2 lists USB cameras too, but they are better served by V4L2.
        has_ribbon = any("usb" not in str(info.get("Id")).lower() for info in _picamera2().global_camera_info())
    except (VisionError, RuntimeError) as error:
        has_ribbon, clash = False, error if isinstance(error, NumpyClash) else None
    if has_ribbon:
        return RibbonCamera()
    stable_names = sorted(BY_ID.glob("*-video-index0"))  # numbers move when a camera is plugged in again
    try:
        return UsbCamera(str(stable_names[0]) if stable_names else 0)
    except VisionError as error:
        raise clash or error from None
