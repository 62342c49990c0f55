"""Read rendered tray throws as a game would: with the size and the count known. Usage: trays [THROWS [FIRST_SEED]]"""

import sys
from collections import Counter

import cv2
import numpy as np
from tqdm import tqdm

from vision.reader import Reader
from vision.render import paint
from vision.render.tray import Tray

SHAPE, THROWS_A_TRAY = (360, 640), 10


def throws(count, first_seed):
    """Through an ordinary webcam: a little soft, noisy and compressed, and more or less exposed."""
    for seed in range(first_seed, first_seed + count // THROWS_A_TRAY):
        rng = np.random.default_rng([3, seed])
        tray = Tray.any(rng, SHAPE)
        softness, gain, grain = (
            rng.uniform(0.4, 1.0),
            rng.uniform(0.6, 1.15),
            paint.noise(rng, SHAPE, 1.3) * rng.uniform(0, 4),
        )
        for _ in range(THROWS_A_TRAY):
            cubes = tray.lay(rng.integers(1, 7, min(13, 1 + rng.poisson(3.3))).tolist(), rng)
            picture = cv2.GaussianBlur(tray.picture(cubes), (0, 0), softness)
            picture = cv2.addWeighted(picture, gain, cv2.merge([grain] * 3), 1, 0, dtype=cv2.CV_8U)
            packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
            yield cv2.imdecode(packed, cv2.IMREAD_COLOR), tray.size, sorted(cube.face for cube in cubes)


def main(count=10_000, first_seed=0):
    cv2.setNumThreads(1)
    reader, tally = Reader(), Counter()
    for picture, size, faces in tqdm(throws(count, first_seed), total=count, disable=None):
        reading = reader.read(picture, size)
        tally["asked" if not reading.sure(len(faces)) else "scored" if reading.faces == faces else "silent"] += 1
    asked = tally["asked"] / tally.total()
    print(f"{tally.total()} throws: {tally['silent']} misread in silence, {tally['asked']} ({asked:.2%}) asked about")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
