"""The benchmarks' film: 720p at 30 frames a second, with throws of five dice at a game's usual pace."""

from dataclasses import replace

from tests.support.films import Film, plain_stage
from vision.render import surfaces
from vision.render.film import moves

SHAPE = (720, 1280)
TURN_SECONDS = 12  # a game of 186 throws for three takes about 40 minutes
WAYS = (moves.thrown, moves.dropped, moves.rolled_in)


def stages():
    felt = plain_stage(SHAPE, 48)
    return {"felt": felt, "wood": replace(felt, floor=surfaces.wood, material="wood")}


def write_clip(file, stage):
    """Gives the faces of each throw."""
    film, thrown = Film(1, stage), []
    for way in WAYS:
        thrown.append(sorted(film.studio.rng.integers(1, 7, 5).tolist()))
        film.rest(1).throw(*thrown[-1], rest=5, way=way).clear()
        film.rest(len(thrown) * TURN_SECONDS - film.studio.now).studio.next_player()
    film.save(file)
    return thrown
