"""A tray, its dice, and hands that throw and take them, filmed frame by frame through a camera with real faults."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from tests.support.untidy.props import Hand, Thing, die_sprite
from vision.geometry import heading
from vision.render import paint


@dataclass
class Lens:
    """What the camera and the light do to each picture."""

    fps: float = 30
    uneven: float = 0  # the share by which the time between frames varies
    gain: np.ndarray = field(default_factory=lambda: np.ones(3))
    blur: float = 0  # in edges of a die
    flicker: float = 0  # the depth of a lamp's rolling bands, in the picture's own values
    shift: np.ndarray = field(default_factory=lambda: np.zeros(2))


class Studio:
    """Each frame goes to `on_frame(fetch, now)`, and is drawn only if it is fetched."""

    def __init__(self, tray, rng, on_frame):
        self.tray, self.rng, self.size = tray, rng, tray.size
        self.extent = np.array(tray.floor.shape[1::-1], float)
        self.now = 0.0
        self.lens = Lens()
        self.things = []
        self.overlays = []  # each takes a picture and gives another: a leaning arm, a shadow
        self.hands = [Hand(rng, tray.size) for _ in range(3)]
        self.stall = 0, 0  # when the camera starts to repeat one frame, and for how long
        self._last = None
        self._on_frame = on_frame
        self._grain = rng.normal(0, rng.uniform(0.8, 2.5), (5, *tray.floor.shape)).astype(np.int8)
        self._tumbling = [die_sprite(tray, 1 + n % 6, self.extent / 2, rng, rng.normal(0, 1, 3)) for n in range(9)]

    @property
    def dice(self):
        return [thing for thing in self.things if thing.face]

    def picture(self, flying=()):
        picture = self.tray.empty.copy()
        for thing in (*self.things, *flying):
            sprite = thing.sprite.turned(thing.whirl * self.now) if thing.whirl else thing.sprite
            sprite.lay(picture, thing.at)
        return picture

    def play(self, seconds, draw):
        """Film `draw(share)` as the share of the time goes from 0 to 1."""
        began = self.now
        while self.now < began + seconds:
            self.now += (1 + self.lens.uneven * self.rng.uniform(-1, 1)) / self.lens.fps
            share = min(1, (self.now - began) / seconds)
            self._on_frame(lambda share=share: self._filmed(draw(share)), self.now)

    def rest(self, seconds):
        picture = self.picture()
        self.play(seconds, lambda share: picture)

    def ease(self, name, to, seconds=0.2):
        """Change something about the lens, gradually."""
        was, picture = getattr(self.lens, name), self.picture()

        def draw(share):
            setattr(self.lens, name, was + (to - was) * share)
            return picture

        self.play(seconds, draw)
        setattr(self.lens, name, to)

    def _filmed(self, picture):
        if self._last is None or not 0 < self.now - self.stall[0] < self.stall[1]:
            self._last = self._through_the_lens(picture)
        return self._last

    def lamp(self, picture):
        """An overlay: a warm lamp to one side."""
        glow = np.linspace(1.0, 1.3, picture.shape[1])[None, :, None] ** np.array([0.4, 0.8, 1])
        return cv2.multiply(picture, cv2.repeat((glow * 128).astype(np.uint8), len(picture), 1), scale=1 / 128)

    def _through_the_lens(self, picture):
        lens = self.lens
        for overlay in self.overlays:
            picture = overlay(picture)
        if lens.blur > 0.01:
            side = int(lens.blur * self.size * 2.4) | 1
            picture = cv2.blur(cv2.blur(picture, (side, side)), (side, side))
        if lens.shift.any():
            move = np.column_stack([np.eye(2), lens.shift])
            picture = cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        if (lens.gain != 1).any():
            picture = cv2.transform(picture, np.diag(lens.gain))
        if lens.flicker:
            bands = 1 + lens.flicker * np.sin(2 * np.pi * 100 * (self.now + np.linspace(0, 0.02, len(picture))))
            rows = np.repeat((bands * 128).astype(np.uint8), picture[0].size).reshape(picture.shape)
            picture = cv2.multiply(picture, rows, scale=1 / 128)
        return cv2.add(picture, self._grain[int(self.now * 997) % 5], dtype=cv2.CV_8U)

    def free_place(self, others=(), gap=1.45):
        margin = self.extent[1] / 22 + 1.2 * self.size
        for _ in range(200):
            at = self.rng.uniform(margin, self.extent - margin)
            if all(np.hypot(*at - thing.at) > gap * self.size for thing in (*self.things, *others)):
                break
        return at

    def new_dice(self, faces, places=None):
        dice = []
        for index, face in enumerate(faces):
            at = self.free_place(dice) if places is None else places[index]
            dice.append(Thing(int(face), at, die_sprite(self.tray, int(face), at, self.rng)))
        return dice

    def any_side(self):
        """A hand, and the way that it points as it comes in."""
        return self.hands[self.rng.integers(3)], self.rng.uniform(0, 2 * np.pi)

    def outside(self, place, angle):
        """Where a hand that points this way is out of view."""
        way, at = heading(angle), np.array(place)
        while np.all((at > -7.5 * self.size) & (at < self.extent + 7.5 * self.size)):
            at = at - way * self.size
        return at

    def toss(self, dice, *, in_view=None, knocked=(), overshoot=None):
        """The dice bounce in and stop one after another, and the thrower's hand may come some way in with them.

        `knocked` are pairs of a lying die and what becomes of it. A die may `overshoot` the far side.
        """
        rng, (hand, angle) = self.rng, self.any_side()
        away = self.outside(self.extent / 2, angle)
        in_view = rng.random() < 0.6 if in_view is None else in_view
        source = away + heading(angle) * self.size * (rng.uniform(6, 9.5) if in_view else 5)
        if in_view:
            self.move(hand, angle, away, source, 0.2)
        if overshoot:
            overshoot.at = self.outside(self.extent / 2, angle + np.pi) - heading(angle) * 5 * self.size
        flights = [_Flight(die, source, 0, rng.uniform(0.4, 0.85), self) for die in dice]
        flights += [_Flight(new, old.at, 0.3, rng.uniform(0.5, 0.8), self, old) for old, new in knocked]
        self.things = [thing for thing in self.things if thing not in [old for old, _ in knocked]]
        seconds, leaving = max(flight.end for flight in flights), rng.uniform(0.3, 0.7)

        def draw(share):
            picture = self.picture([flight.at(share * seconds, self._tumbling) for flight in flights])
            gone = share * seconds / leaving
            return hand.over(picture, source + (away - source) * gone**2, angle) if in_view and gone < 1 else picture

        self.play(seconds, draw)
        self.things += [flight.die for flight in flights]
        return dice

    def drop(self, die, hand, angle, at):
        """The hand leaves from a place, and this die falls from it as it goes."""
        flight, away = _Flight(die, at, 0, self.rng.uniform(0.4, 0.7), self), self.outside(at, angle)

        def draw(share):
            picture = self.picture([flight.at(share * flight.end, self._tumbling)])
            return hand.over(picture, at + (away - at) * min(1, share * flight.end / 0.35) ** 2, angle)

        self.play(flight.end, draw)
        self.things.append(die)

    def move(self, hand, angle, start, end, seconds, *, pointing=False, carrying=None):
        """Along a curve, slow at both ends. What it is `carrying` shows at the fingertip."""
        bow = self.rng.normal(0, 0.12) * np.array([[0, -1], [1, 0]]) @ (end - start)
        still = self.picture()

        def draw(share):
            done = share**2 * (3 - 2 * share)
            at = start + (end - start) * done + bow * np.sin(np.pi * done) + self.rng.normal(0, 0.3, 2)
            picture = still
            if carrying:
                picture = self.picture([Thing(None, at + heading(angle) * 0.35 * self.size, carrying.sprite)])
            return hand.over(picture, at, angle, pointing=pointing)

        self.play(seconds, draw)

    def reach(self, stops, dwell=0.12, pace=1.0):
        """A hand comes in, calls at each (place, what it does there) with its palm, and leaves."""
        hand, angle = self.any_side()
        at = self.outside(stops[0][0], angle)
        for index, (place, deed) in enumerate(stops):
            self.move(hand, angle, at, place, pace * (0.15 if index else 0.35))
            self.move(hand, angle, place, place, dwell)
            deed()
            at = place
        self.move(hand, angle, at, self.outside(at, angle), pace * 0.3)

    def take(self, things, **how):
        if things:
            self.reach([(thing.at, lambda thing=thing: self.things.remove(thing)) for thing in things], **how)

    def put(self, things, **how):
        self.reach([(thing.at, lambda thing=thing: self.things.append(thing)) for thing in things], **how)


class _Flight:
    """A die's way from where it was let go, or knocked, to where it stops."""

    def __init__(self, die, source, begin, end, studio, before=None):
        self.die, self.source, self.begin, self.end, self.before = die, source, begin, end, before
        self.bounce = paint.any_heading(studio.rng) * studio.size * studio.rng.uniform(0, 0.5 if before else 2)
        self.spin = studio.rng.normal(0, 250)
        self.first = studio.rng.integers(9)

    def _place(self, left):
        return self.die.at + (self.source - self.die.at) * left**2 + self.bounce * left * abs(np.sin(left * 2 * np.pi))

    def at(self, seconds, tumbling):
        left = (self.end - seconds) / (self.end - self.begin)
        if left <= 0:
            return self.die
        if left >= 1 and self.before:
            return self.before
        sprite = tumbling[(self.first + int(seconds * 25)) % 9] if left > 0.25 else self.die.sprite
        step = self._place(left) - self._place(max(0, left - 0.02))
        return Thing(None, self._place(left), sprite.turned(self.spin * left**2).smeared(step), self.die.whirl)
