"""Invent makes of dice: shape, colours and finish."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.render import paint


@dataclass(frozen=True)
class Make:
    """Lengths are in half edges: a face runs from -1 to 1."""

    body: Array
    pip: Array
    vein: Array | None = None  # second colour of marbled or speckled dice
    vein_cell: float = 8.0
    red_pip: Array | None = None  # the colour of the 1 (and some 4s) where it differs
    red_faces: tuple[int, ...] = (1,)
    edge_radius: float = 0.16
    ball_radius: float = 1.58  # the corners are cut off by a ball
    pip_radius: float = 0.18
    pip_spread: float = 0.5
    six_squeeze: float = 1.0  # at 0.53 its columns are as close as its rows, like the studs of a brick
    one_scale: float = 1.0
    low_squeeze: float = 1.0  # the 2, 3 and 4 may be drawn closer together
    square_two: bool = False  # side by side, as on East Asian dice
    dimple: float = 0.4
    gloss: float = 0.4
    clarity: float = 0.0  # how much of the far side shows
    underside: tuple[float, float] = (0.25, 1)  # how brightly its pips are lit, at least and at most
    wear: float = 0.0
    rim: float = 0.0  # how much darker a pip is at its edge, as metallic paint is


def any_make(rng: Generator) -> Make:
    kind = rng.choice(["white", "colour", "clear", "dark", "marble"], p=[0.26, 0.2, 0.2, 0.12, 0.22])
    palettes = {"white": paint.whitish, "dark": paint.blackish, "marble": paint.any_colour}
    body = palettes.get(kind, paint.bright_colour)(rng)
    if kind == "colour" and rng.random() < 0.35:  # wood, brass, pastel
        body = paint.hsv(rng.uniform(0.03, 0.2), rng.uniform(0.2, 0.7), rng.uniform(0.35, 0.95))
    if kind in ("dark", "marble") and rng.random() < 0.4:  # slate, smoke, deep blue
        body = paint.hsv(rng.random(), rng.random() ** 2, rng.uniform(0.18, 0.55))
    vein = None
    if kind == "marble" or rng.random() < 0.08:
        vein = paint.any_colour(rng) if rng.random() < 0.45 else body * rng.uniform(0.35, 1.5)
        vein = paint.blackish(rng) if rng.random() < 0.2 else vein
    spread = rng.uniform(0.38, 0.6)
    is_red = kind == "white" and rng.random() < 0.25
    radius = min(rng.uniform(0.12, 0.27), spread * 0.55)
    return Make(
        body=body,
        pip=paint.whitish(rng) if kind == "clear" and rng.random() < 0.8 else _pip_colour(rng, body),
        vein=vein,
        vein_cell=paint.log_uniform(rng, 1.5, 22),
        red_pip=paint.hsv(rng.uniform(-0.03, 0.02), 0.9, rng.uniform(0.5, 0.9)) if is_red else None,
        red_faces=(1, 4) if rng.random() < 0.5 else (1,),
        edge_radius=paint.log_uniform(rng, 0.05, 0.42),
        ball_radius=rng.uniform(1.33, 1.55) if rng.random() < 0.55 else 1.75,
        pip_radius=radius,
        pip_spread=spread,
        six_squeeze=float(np.interp(rng.random(), (0, 0.3, 1), (0.48, 0.8, 1.12))),
        one_scale=rng.uniform(1.2, 2.2) if rng.random() < (0.7 if is_red else 0.15) else 1.0,
        low_squeeze=rng.uniform(0.7, 1) if is_red or rng.random() < 0.15 else 1.0,
        square_two=rng.random() < (0.6 if is_red else 0.08),
        dimple=rng.uniform(0, 0.9),
        gloss=rng.uniform(0, 1.1),
        clarity=rng.uniform(0.15, 0.85) if kind == "clear" else 0.0,
        rim=rng.uniform(-0.5, 0.8) if rng.random() < 0.3 else 0.0,
        wear=rng.uniform(0.1, 0.5) if rng.random() < 0.2 else 0.0,
    )


def legible_make(rng: Generator) -> Make:
    """One whose pips stand out, as those of nearly all dice that are sold for games do."""
    while True:
        make = any_make(rng)
        if all(abs((make.pip - body) @ paint.LUMA) > 0.35 for body in (make.body, make.vein) if body is not None):
            return make


def hard_make(rng: Generator) -> Make:
    """More often than not, one whose pips are faint, or compete with marbling or with the pips of the far side."""
    kind, make = rng.random(), any_make(rng)
    while kind < 0.3 and abs((make.pip - make.body) @ paint.LUMA) > 0.17:
        make = any_make(rng)
    while 0.3 <= kind < 0.45 and make.clarity < 0.4:
        make = any_make(rng)
    while 0.45 <= kind < 0.55 and make.vein is None:
        make = any_make(rng)
    return make


def tricky_make(rng: Generator) -> Make:
    """Most often one of the kinds that a net taught on the others still doubts."""
    kind, make = rng.random(), any_make(rng)
    if kind < 0.3:
        return _tone_on_tone(rng, make)
    if kind < 0.38:  # pips so large that those of a six run together
        radius = make.pip_spread * rng.uniform(0.46, 0.58)
        return replace(make, pip_radius=min(radius, 0.88 - make.pip_spread), low_squeeze=1, one_scale=1)
    while kind < 0.55 and make.clarity < 0.45:
        make = any_make(rng)
    while 0.55 <= kind < 0.6 and make.red_pip is None:
        make = any_make(rng)
    return make


def dim_make(rng: Generator) -> Make:
    """As `tricky_make`, with more dark dice whose pips are dark too."""
    if rng.random() > 0.14:
        return tricky_make(rng)
    body = paint.hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.2, 0.42))
    pip = paint.hsv(rng.normal(0, 0.03), rng.uniform(0.55, 0.9), rng.uniform(0.35, 0.65))
    plain = replace(any_make(rng), red_pip=None, clarity=0, one_scale=1, low_squeeze=1, square_two=False)
    return replace(plain, body=body, vein=body * rng.uniform(0.4, 1.6), vein_cell=rng.uniform(5, 20), pip=pip)


def puzzling_make(rng: Generator) -> Make:
    """As `dim_make`, with more dice like glass, and with pips that are metallic, crowded or far out in the corners."""
    kind, make = rng.random(), dim_make(rng)
    if kind < 0.3:
        body = paint.hsv(rng.random(), rng.uniform(0.45, 1), rng.uniform(0.3, 1))
        pip = paint.whitish(rng) if rng.random() < 0.7 else _pip_colour(rng, body)
        glass = replace(make, clarity=rng.uniform(0.55, 0.9), underside=(0.6, 1.05))
        make = replace(glass, body=body, pip=pip, vein=None, red_pip=None)
    elif kind < 0.38:  # the commonest cheap dice
        make = replace(make, body=paint.bright_colour(rng), pip=paint.whitish(rng) * 0.88, vein=None, red_pip=None)
    elif kind < 0.42:
        body = paint.hsv(rng.uniform(-0.03, 0.08), rng.uniform(0.6, 0.95), rng.uniform(0.5, 0.95))
        gold = paint.hsv(rng.uniform(0.08, 0.15), rng.uniform(0.4, 0.9), rng.uniform(0.55, 0.85))
        make = replace(make, body=body, pip=gold, vein=None, red_pip=None, clarity=0, rim=rng.uniform(-0.9, 0.3))
    layout = rng.random()
    if layout < 0.07:
        spread = rng.uniform(0.56, 0.68)
        return replace(make, pip_spread=spread, pip_radius=min(make.pip_radius, 0.9 - spread), low_squeeze=1)
    if layout < 0.14:
        spread = rng.uniform(0.42, 0.56)
        return replace(
            make, pip_spread=spread, pip_radius=spread * rng.uniform(0.46, 0.54), six_squeeze=rng.uniform(0.65, 1)
        )
    return make


def glassy_make(rng: Generator) -> Make:
    """As `puzzling_make`, with more clear dice whose pips are dark, or sunk so deep that they mirror the lamps."""
    kind, make = rng.random(), puzzling_make(rng)
    if kind > 0.2:
        return make
    pip = paint.blackish(rng) if kind < 0.13 else paint.whitish(rng)
    glass = replace(make, clarity=rng.uniform(0.5, 0.85), dimple=rng.uniform(0.3, 0.9), underside=(0.6, 1.05))
    return replace(glass, body=paint.bright_colour(rng), pip=pip, vein=None, red_pip=None)


def worn_make(rng: Generator) -> Make:
    """As `glassy_make`, with more solid dice whose paint has rubbed off: a faint pip of theirs is no underside's."""
    if rng.random() > 0.2:
        return glassy_make(rng)
    return replace(any_make(rng), clarity=0, wear=rng.uniform(0.4, 0.62))


def everyday_make(rng: Generator) -> Make:
    """As `dim_make`, with more plain dice: black, white or one colour, often sharp-cornered, with any size of 1."""
    if rng.random() > 0.35:
        return dim_make(rng)
    body = (paint.blackish, paint.whitish, paint.bright_colour)[rng.integers(3)](rng)
    pip = paint.blackish(rng) if body @ paint.LUMA > 0.55 else paint.whitish(rng)
    make = replace(any_make(rng), body=body, pip=pip, vein=None, clarity=0, one_scale=rng.uniform(0.9, 2.1))
    if rng.random() < 0.5:
        return replace(make, edge_radius=rng.uniform(0.02, 0.1), ball_radius=1.75, gloss=make.gloss / 2)
    return make


def narrow_six_make(rng: Generator) -> Make:
    """As `everyday_make`, but half have the columns of their six about as close as its rows."""
    make = everyday_make(rng)
    return replace(make, six_squeeze=rng.uniform(0.42, 0.65)) if rng.random() < 0.5 else make


def swirled_make(rng: Generator) -> Make:
    """Two colours, in swirls that may be as large as the black or white pips."""
    while True:
        body, vein = paint.any_colour(rng), paint.any_colour(rng)
        pip = paint.whitish(rng) if rng.random() < 0.6 else paint.blackish(rng)
        if all(abs((pip - colour) @ paint.LUMA) > 0.25 for colour in (body, vein)):
            return replace(any_make(rng), body=body, vein=vein, vein_cell=rng.uniform(4, 22), pip=pip, clarity=0)


def _tone_on_tone(rng: Generator, make: Make) -> Make:
    """Pips about as bright as the body: red on slate or on marbled blue, gold on orange, black on brass."""
    kind = rng.random()
    if kind < 0.6:
        body = paint.hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.12, 0.4))
        vein = (
            body * rng.uniform(0.4, 1.9)
            if kind < 0.3
            else paint.hsv(rng.uniform(0.2, 0.8), 0.85, rng.uniform(0.3, 0.8))
        )
        hue = rng.normal(0, 0.02) if rng.random() < 0.7 else rng.random()
        pip = paint.hsv(hue, rng.uniform(0.6, 0.95), rng.uniform(0.33, 0.75))
        body, vein = (vein, body) if rng.random() < 0.3 else (body, vein)
        return replace(make, body=body, vein=vein, pip=pip, red_pip=None, clarity=0, vein_cell=rng.uniform(6, 24))
    if kind < 0.9:
        hue = rng.uniform(-0.03, 0.06) if rng.random() < 0.6 else rng.random()
        body = paint.hsv(hue, rng.uniform(0.6, 0.95), rng.uniform(0.5, 0.95))
        pip = paint.hsv(rng.uniform(0.09, 0.16), rng.uniform(0.45, 0.9), rng.uniform(0.5, 0.9))
    else:
        body, pip = (
            paint.hsv(rng.uniform(0.06, 0.14), rng.uniform(0.3, 0.8), rng.uniform(0.3, 0.55)),
            paint.blackish(rng),
        )
    return replace(make, body=body, vein=None, pip=pip, red_pip=None, clarity=0, rim=rng.uniform(-0.4, 0.7))


def _pip_colour(rng: Generator, body: Array) -> Array:
    faint = rng.random() < 0.36  # gold on red, red on black: more hue than brightness
    while True:
        gold = paint.hsv(rng.uniform(0.08, 0.17), rng.uniform(0.4, 0.9), rng.uniform(0.5, 0.95))
        red = paint.hsv(rng.uniform(-0.05, 0.03), rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.85))
        choices = (paint.whitish(rng), paint.blackish(rng), gold, red, paint.bright_colour(rng))
        pip = choices[rng.choice(5, p=[0.04, 0.08, 0.33, 0.3, 0.25] if faint else [0.42, 0.42, 0.08, 0.03, 0.05])]
        if (np.abs(pip - body).max() > 0.22) if faint else (abs((pip - body) @ paint.LUMA) > 0.27):
            return pip
