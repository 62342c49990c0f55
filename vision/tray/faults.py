"""Name what spoils the camera's view: darkness, a cover, or a moved camera."""

from dataclasses import replace

from vision.arrays import Frame
from vision.reading import Fault
from vision.tray.calibration import Calibration, has_moved, scene_of

CHECK_SECONDS = 0.5
DARKEST = 14
PATIENCE = 6  # checks in a row that must agree, so that a passing hand is no fault
MOVED_SHOWN = 120  # checks for which a moved camera stays on the page

MOVED = Fault("moved", "The camera has moved. Check its view, and mark the tray again if you had marked it.")
DARK = Fault("dark", "The camera sees only darkness. Put a lamp by the tray, or uncover the lens.")
COVERED = Fault("covered", "Something covers the camera. Take it away.")


class ViewCheck:
    """Looks at the whole view twice a second, and keeps the calibration's picture of it."""

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self._suspect: Fault | None = None
        self._checks = 0  # in a row, with that suspect
        self._checked_at = float("-inf")

    def check(self, frame: Frame, now: float, calibration: Calibration, *, bare: bool) -> Calibration:
        """Gives the calibration to go on with. `bare` says that the tray is empty and at rest."""
        if now - self._checked_at < CHECK_SECONDS:
            return calibration
        self._checked_at = now
        scene, known = scene_of(frame), calibration.scene
        suspect = _spoiler(scene, known)
        if suspect is None and not bare and self._suspect is MOVED:  # the next bare view will tell
            return calibration
        if suspect is None and bare and known and has_moved(known, scene):
            suspect = MOVED
        self._checks = self._checks + 1 if suspect is self._suspect else 1
        self._suspect = suspect
        if suspect is not None and self._checks >= PATIENCE:
            self.fault = suspect
        elif suspect is None and (self.fault is not MOVED or self._checks > MOVED_SHOWN):
            self.fault = None
        if suspect is MOVED and self._checks == PATIENCE:
            # An area marked for the old view could hide dice, so the whole picture is read until it is marked again.
            return replace(calibration, area=None, scene=scene)
        if suspect is None and bare and known is None and self._checks >= 2:
            return replace(calibration, scene=scene)
        return calibration


def _spoiler(scene: str, known: str | None) -> Fault | None:
    """Darkness or blankness, unless the tray has always looked so."""
    now, usual = bytes.fromhex(scene), bytes.fromhex(known or "")
    if max(now) < DARKEST and (not usual or max(usual) >= DARKEST):
        return DARK
    contrast = max(usual) - min(usual) if usual else 0
    return COVERED if contrast > 16 and max(now) - min(now) < 0.2 * contrast else None
