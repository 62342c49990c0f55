"""Read rendered tray throws as a game does, knowing the size, the count and the earlier throws.

Usage: trays [THROWS [HARSH_THROWS [FIRST_SEED [THROWS_OF_EACH_MISHAP]]]]
"""

import sys
from collections import Counter
from functools import partial

import cv2
import numpy as np
from tqdm import tqdm

from tests.support import mishaps
from vision.reader.lean import with_flat
from vision.reader.reader import Reader
from vision.render import paint
from vision.render.lens import through_jpeg
from vision.render.tray import Tray

SHAPE, THROWS_A_TRAY = (360, 640), 10
MISHAPS = {
    "cocked by 30 degrees": partial(mishaps.cocked, degrees=30),
    "cocked by 42 degrees": partial(mishaps.cocked, degrees=42),
    "stacked": mishaps.stacked,
    "half hidden": mishaps.half_hidden,
    "behind a wall": mishaps.behind_a_wall,
    "cut off": mishaps.cut_off,
}


def webcam(rng):
    """A little soft, noisy and compressed, and more or less exposed."""
    softness, gain, spread = rng.uniform(0.4, 1.0), rng.uniform(0.6, 1.15), rng.uniform(0, 4)

    def shoot(picture):
        grain = cv2.merge([paint.noise(rng, SHAPE, 1.3) * spread] * 3)
        picture = cv2.addWeighted(cv2.GaussianBlur(picture, (0, 0), softness), gain, grain, 1, 0, dtype=cv2.CV_8U)
        return through_jpeg(picture, 85)

    return shoot


class Sitting:
    """One tray and its camera."""

    def __init__(self, seed, harsh=False):
        self.rng = np.random.default_rng([3, seed])
        self.tray, self.shoot = Tray.any(self.rng, SHAPE, harsh=harsh), webcam(self.rng)
        self.flat = ()

    def throw(self):
        return self.tray.lay(self.rng.integers(1, 7, min(13, 1 + self.rng.poisson(3.3))).tolist(), self.rng)

    def read(self, reader, picture):
        reading = reader.read(picture, self.tray.size, self.flat)
        self.flat = with_flat(self.flat, reading.dice)
        return reading


def outcome(reading, faces):
    if reading.sure(len(faces)):
        return "scored" if reading.faces == faces else "silent"
    return "asked"


def outcomes(reader, seed, harsh):
    sitting = Sitting(seed, harsh)
    for _ in range(THROWS_A_TRAY):
        cubes = sitting.throw()
        reading = sitting.read(reader, sitting.shoot(sitting.tray.picture(cubes)))
        yield outcome(reading, sorted(cube.face for cube in cubes))


def unnoticed(reader, seed):
    """After two good throws, the mishaps that this tray lets pass."""
    sitting = Sitting(seed)
    for _ in range(2):
        sitting.read(reader, sitting.shoot(sitting.tray.picture(sitting.throw())))
    for name, mishap in MISHAPS.items():
        picture, count = mishap(sitting.tray, sitting.throw(), sitting.rng)
        if sitting.read(reader, sitting.shoot(picture)).sure(count):
            yield name


def main(ordinary=10_000, harsh=2000, first_seed=1000, badly=300):
    cv2.setNumThreads(1)
    reader = Reader()
    for name, count in (("ordinary", ordinary), ("harsh", harsh)):
        seeds = tqdm(range(first_seed, first_seed + count // THROWS_A_TRAY), name, disable=None)
        if tally := Counter(outcome for seed in seeds for outcome in outcomes(reader, seed, name == "harsh")):
            print(f"{count} {name}: {tally['silent']} silent misreads, {tally['asked'] / count:.2%} asked")
    seeds = tqdm(range(first_seed, first_seed + badly), "mishaps", disable=None)
    tally = Counter(name for seed in seeds for name in unnoticed(reader, seed))
    for name in MISHAPS if badly else ():
        print(f"{badly} with a die {name}: {tally[name]} unnoticed")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
