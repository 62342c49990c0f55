"""Read rendered tray throws as a game does, knowing the size, the count and the empty tray.

Usage: trays [THROWS [HARSH_THROWS [FIRST_SEED]]]
"""

import sys
from collections import Counter

import cv2
import numpy as np
from tqdm import tqdm

from hub.throws import matters
from vision import motion
from vision.reader import Reader
from vision.reading import Reading
from vision.render import paint
from vision.render.tray import Tray
from vision.rest import Rest, without_fixtures

SHAPE, THROWS_A_TRAY = (360, 640), 10


def webcam(rng):
    """A little soft, noisy and compressed, and more or less exposed."""
    softness, gain, spread = rng.uniform(0.4, 1.0), rng.uniform(0.6, 1.15), rng.uniform(0, 4)

    def shoot(picture):
        grain = cv2.merge([paint.noise(rng, SHAPE, 1.3) * spread] * 3)
        picture = cv2.addWeighted(cv2.GaussianBlur(picture, (0, 0), softness), gain, grain, 1, 0, dtype=cv2.CV_8U)
        return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], cv2.IMREAD_COLOR)

    return shoot


def outcomes(reader, seed, harsh):
    rng = np.random.default_rng([3, seed])
    tray, shoot = Tray.any(rng, SHAPE, harsh=harsh), webcam(rng)
    empty = shoot(tray.empty)
    for _ in range(THROWS_A_TRAY):
        cubes = tray.lay(rng.integers(1, 7, min(13, 1 + rng.poisson(3.3))).tolist(), rng)
        picture, faces = shoot(tray.picture(cubes)), sorted(cube.face for cube in cubes)
        reading = without_fixtures(
            reader.read(picture, tray.size), picture, Rest(Reading(), empty, motion.thumbnail(empty))
        )
        doubt_matters = any(matters(die, exact=len(faces) == 1) for die in reading.dice)  # a lone die may be a roll
        if reading.sure(len(faces)):
            yield "scored" if reading.faces == faces else "silent"
        elif len(reading.dice) != len(faces) or reading.unexplained or reading.trouble or doubt_matters:
            yield "asked"
        else:
            yield "let pass" if all(reading.faces.count(face) == faces.count(face) for face in (1, 6)) else "silent"


def main(ordinary=10_000, harsh=2000, first_seed=0):
    cv2.setNumThreads(1)
    reader = Reader()
    for name, count in (("ordinary", ordinary), ("harsh", harsh)):
        seeds = tqdm(range(first_seed, first_seed + count // THROWS_A_TRAY), name, disable=None)
        if tally := Counter(outcome for seed in seeds for outcome in outcomes(reader, seed, name == "harsh")):
            asked, passed = (f"{tally[outcome] / count:.2%}" for outcome in ("asked", "let pass"))
            print(f"{count} {name}: {tally['silent']} silent misreads, {asked} asked, {passed} doubtful but harmless")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
