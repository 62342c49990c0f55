"""The driver for a camera on the network, by the address of its video stream."""

from urllib.parse import urlsplit

import cv2

from vision.arrays import Frame
from vision.errors import VisionError

SCHEMES = ("http://", "https://", "rtsp://")
OPEN_MS = 8000
READ_MS = 3000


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
