"""What a camera makes of a drawn picture: focus, exposure, a flickering lamp, a knocked stand, and noise."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Frame
from vision.render import paint
from vision.render.film.painter import Moment, Painter

MAINS = 100.7  # flashes a second, as a camera whose clock is not quite true counts them
READOUT = 0.02  # seconds from a frame's top row to its bottom one
GRAINS = 5


@dataclass(frozen=True)
class Optics:
    """The state of the camera and the light."""

    gain: float = 1.0
    blur: float = 0.0  # in edges
    shift_x: float = 0.0  # in edges
    shift_y: float = 0.0
    flicker: float = 0.0


class Sensor:
    """Turns moments into frames."""

    def __init__(self, painter: Painter) -> None:
        stage = painter.stage
        rng = np.random.default_rng([stage.seed, 3])
        self._painter = painter
        grains = [paint.noise(rng, stage.camera.shape, 1.3) * stage.grain for _ in range(GRAINS)]
        self._grains = [cv2.merge([np.clip(grain + 16, 0, 32).astype(np.uint8)] * 3) for grain in grains]
        self._focused = lru_cache(maxsize=1)(self._focus)

    def frame(self, moment: Moment, optics: Optics, now: float) -> Frame:
        picture = self._focused(moment, optics)
        if optics.flicker:
            phases = 2 * np.pi * MAINS * (now + np.linspace(0, READOUT, len(picture)))
            bands = cv2.merge([(128 * (1 + optics.flicker * np.sin(phases))).astype(np.uint8)[:, None]] * 3)
            picture = cv2.multiply(picture, cv2.repeat(bands, 1, picture.shape[1]), scale=1 / 128)
        return cv2.addWeighted(picture, optics.gain, self._grains[int(now * 997) % GRAINS], 1, -16)

    def _focus(self, moment: Moment, optics: Optics) -> Frame:
        stage = self._painter.stage
        size = stage.camera.die_pixels
        picture = self._painter.picture(moment)
        if optics.shift_x or optics.shift_y:
            shift = np.array([(1, 0, optics.shift_x * size), (0, 1, optics.shift_y * size)])
            picture = cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        if optics.blur:
            picture = paint.soften(picture, optics.blur * size)
        return cv2.GaussianBlur(picture, (3, 3), stage.softness)
