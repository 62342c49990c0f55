"""The driver for USB cameras and webcams."""

import os
import struct
import sys
from contextlib import suppress

import cv2

from vision.arrays import Frame
from vision.errors import VisionError

SIZE = (1280, 720)
FRAME_SECONDS = 2
SETTLING_FRAMES = 20
FOCUSING_FRAMES = 60
SET_CONTROL = 0xC008561C  # VIDIOC_S_CTRL
POWER_LINE = 0x00980918  # V4L2_CID_POWER_LINE_FREQUENCY, which OpenCV has no property for
POWER_LINE_MENU = {50: 1, 60: 2}


class UsbCamera:
    """A USB webcam.

    One that has opened has given a frame. Its lens moves only when asked, or it would hunt at every hand.
    """

    def __init__(self, device: int | str, mains: int | None = None) -> None:
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FRAME_SECONDS))
        self._device = device
        self._focusing = 0  # frames for which the lens may still move
        self._capture = cv2.VideoCapture(device, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
        try:
            if not self._capture.isOpened():
                raise VisionError(
                    f"The camera {device} cannot be opened. Plug it in, and check that this user is in the video "
                    "group. With no camera, use --camera none."
                )
            self._choose_format()
            if mains:
                _set_mains(device, mains)
            self.refocus()
            for _ in range(SETTLING_FRAMES):
                self.frame()
        except VisionError:
            self.close()
            raise

    def _choose_format(self) -> None:
        """The queue of frames keeps its length: one of a single frame can halve the rate, and we read constantly."""
        mjpg = cv2.VideoWriter.fourcc(*"MJPG")
        self._capture.set(cv2.CAP_PROP_FOURCC, mjpg)  # before the size, or 720p may be raw and slow
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        if int(self._capture.get(cv2.CAP_PROP_FOURCC)) != mjpg and 0 < self._capture.get(cv2.CAP_PROP_FPS) < 15:
            self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, 640)
            self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 480)

    def refocus(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._focusing = FOCUSING_FRAMES

    def frame(self) -> Frame:
        got, frame = self._capture.read()
        if not got:
            raise VisionError(
                f"The camera {self._device} gives no picture. Check its cable; for a ribbon camera, use --camera pi."
            )
        if self._focusing:
            self._focusing -= 1
            if not self._focusing:
                self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if len(frame) == 1:  # OpenCV 4.11 gives one long row if the camera's own format is BGR
            return frame.reshape(int(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)), -1, 3)
        return frame

    def close(self) -> None:
        self._capture.release()


def _set_mains(device: int | str, mains: int) -> None:
    if sys.platform != "linux":
        return
    import fcntl  # Windows has none

    path = f"/dev/video{device}" if isinstance(device, int) else device
    with suppress(OSError), open(path, "rb", buffering=0) as file:  # many cameras have no such control
        fcntl.ioctl(file, SET_CONTROL, struct.pack("Ii", POWER_LINE, POWER_LINE_MENU[mains]))
