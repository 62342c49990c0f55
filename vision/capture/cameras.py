"""Find and open a live camera: on the ribbon cable, on USB, or on the network."""

import sys
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

import cv2

from vision.arrays import Frame
from vision.capture.ribbon import NumpyClash, RibbonCamera, picamera2
from vision.capture.usb import UsbCamera
from vision.errors import VisionError

BY_ID = Path("/dev/v4l/by-id")
SCHEMES = ("http://", "https://", "rtsp://")
OPEN_MS = 8000
READ_MS = 3000


class Camera(Protocol):
    """A live camera, used from one thread."""

    def frame(self) -> Frame: ...
    def refocus(self) -> None: ...
    def close(self) -> None: ...


def ask_leave(source: str) -> None:
    """Call this on the main thread: on no other does macOS ask the user whether a camera may be used."""
    if sys.platform == "darwin":
        cv2.VideoCapture(int(source) if source.isdecimal() else 0, cv2.CAP_ANY).release()


def open_camera(source: str, mains: int | None = None) -> Camera:
    """`source` is `auto`, `pi`, a device's number or a device's path. `mains` is the lamps' frequency, 50 or 60."""
    if source == "pi":
        return RibbonCamera(mains)
    if source != "auto":
        return UsbCamera(int(source) if source.isdecimal() else source, mains)
    clash: NumpyClash | None = None
    try:
        # Picamera2 lists USB cameras too, but they are better served by V4L2.
        has_ribbon = any("usb" not in str(info.get("Id")).lower() for info in picamera2().global_camera_info())
    except (VisionError, RuntimeError) as error:
        has_ribbon = False
        clash = error if isinstance(error, NumpyClash) else None
    if has_ribbon:
        return RibbonCamera(mains)
    stable_names = sorted(BY_ID.glob("*-video-index0"))  # numbers move when a camera is plugged in again
    try:
        return UsbCamera(str(stable_names[0]) if stable_names else 0, mains)
    except VisionError as error:
        raise clash or error from None


def is_stream(source: str) -> bool:
    return source.lower().startswith(SCHEMES)


class StreamCamera:
    """A camera on the network. Its messages name only the host, since an address may hold a password."""

    def __init__(self, address: str) -> None:
        try:
            self._host = urlsplit(address).hostname
        except ValueError as error:
            raise VisionError("The stream's address is malformed. Check --camera.") from error
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, READ_MS]
        self._capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits)
        if not self._capture.isOpened():
            raise VisionError(f"No video comes from {self._host}. Check the address, and that the camera is on.")

    def frame(self) -> Frame:
        got, frame = self._capture.read()
        if not got:
            raise VisionError(f"The video from {self._host} has stopped. Check the camera and the Wi-Fi.")
        return frame

    def refocus(self) -> None:
        """A stream cannot be asked to."""

    def close(self) -> None:
        self._capture.release()
