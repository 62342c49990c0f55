"""The driver for a Pi's ribbon camera, through Picamera2."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from vision.arrays import Frame
from vision.errors import VisionError

SIZE = (1280, 720)
FRAME_SECONDS = 2.0
SETTLING_FRAMES = 20
FOCUSING_FRAMES = 150  # a scan that takes longer has failed
USUAL_LENS = 2.5  # dioptres: a tray 40 cm away
USUAL_MAINS = 50
SLOWEST = 25  # frames a second


class NumpyClash(VisionError):
    """The error when the camera's library and NumPy do not match.

    Worth naming even when another camera is looked for.
    """


def picamera2() -> Any:
    try:
        return import_module("picamera2").Picamera2
    except ImportError as error:
        raise VisionError("Picamera2 is missing. On a Pi: sudo apt install python3-picamera2") from error
    except ValueError as error:
        raise NumpyClash(
            "Picamera2 does not work with the numpy in this environment. Run the installer again: "
            "it keeps the system's numpy."
        ) from error


class RibbonCamera:
    """A Pi camera on the ribbon cable.

    One that has opened has given a frame. Exposure and white balance follow the light; the lens is held.
    """

    def __init__(self, mains: int | None = None) -> None:
        self._camera: Any = None
        self._lens = USUAL_LENS  # where it last found focus
        self._focusing = 0  # frames left for the scan under way
        self._scan_seen = False
        opener = picamera2()
        with self._guard():
            self._names = import_module("libcamera").controls
            self._camera = camera = opener()
            # RGB888 is BGR in memory, as OpenCV wants.
            main = {"size": SIZE, "format": "RGB888"}
            camera.configure(camera.create_video_configuration(main=main, sensor=_widest(camera.sensor_modes)))
            if "AeFlickerMode" in camera.camera_controls:
                period = round(1e6 / (2 * (mains or USUAL_MAINS)))  # microseconds; a lamp peaks twice in a cycle
                camera.set_controls({"AeFlickerMode": self._names.AeFlickerModeEnum.Manual, "AeFlickerPeriod": period})
            camera.start()
        for _ in range(SETTLING_FRAMES):
            self.frame()
        self.refocus()

    def refocus(self) -> None:
        """Start a scan, if the lens can move. Frames keep coming meanwhile."""
        if "AfMode" not in self._camera.camera_controls or self._focusing:
            return
        with self._guard():
            names = self._names
            self._camera.set_controls({"AfMode": names.AfModeEnum.Auto, "AfTrigger": names.AfTriggerEnum.Start})
        self._focusing = FOCUSING_FRAMES
        self._scan_seen = False

    def frame(self) -> Frame:
        with self._guard():
            if self._focusing:
                self._follow_scan(self._camera.capture_metadata(wait=FRAME_SECONDS))
            frame: Frame = self._camera.capture_array("main", wait=FRAME_SECONDS)
        return frame

    def _follow_scan(self, metadata: dict[str, Any]) -> None:
        """A scan fails on a plain or dark tray and leaves the lens anywhere, so it is then put back."""
        states, state = self._names.AfStateEnum, metadata.get("AfState")
        self._focusing -= 1
        self._scan_seen |= state == states.Scanning  # until then, frames in the queue tell of the last scan
        if self._scan_seen and state == states.Focused:
            self._lens = metadata["LensPosition"]
        if not self._focusing or (self._scan_seen and state in (states.Focused, states.Failed)):
            self._focusing = 0
            self._camera.set_controls({"AfMode": self._names.AfModeEnum.Manual, "LensPosition": self._lens})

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


def _widest(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest fast mode that sees the sensor's whole width. Left alone, Picamera2 picks one that crops it."""
    usable = [mode for mode in modes if mode["fps"] >= SLOWEST and mode["size"][0] >= SIZE[0]] or modes
    best = min(usable, key=lambda mode: (-mode["crop_limits"][2], mode["size"], mode["bit_depth"]))
    return {"output_size": best["size"], "bit_depth": best["bit_depth"]}
