"""The real table and referee, on a simulated clock and mock seats."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from random import Random

from hardware.seats.driver import SeatDriver
from hardware.seats.mock import MockSeats
from hardware.seats.poller import POLL_SECONDS, STEADY_SAMPLES, SeatPoller
from hub.devices.address import directions
from hub.errors import HubError
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.view import Json, Light
from hub.language.announcer import Said
from hub.language.catalogue import Catalogue
from hub.referee.referee import Referee
from hub.referee.throws.throws import Throws, TrayReader
from hub.scripting.film_camera import FilmCamera
from hub.scripting.recorder import Recorder
from hub.store.journal import Journal
from hub.table import orders
from hub.table.public import public_state
from hub.table.table import Table
from hub.table.timers import soonest
from vision.arrays import Frame, Shot
from vision.reader.reader import Reader
from vision.reading import Sighting

PRESS_SECONDS = 0.1
UNTIL_SECONDS = 3600
Push = Callable[[int, bool, bool], None]  # a seat, whether the button is YES, and whether it goes down


class ScriptedTable:
    """All that comes out of the hub goes to `emit`. Other seats than the mock ones come with a way to push them."""

    def __init__(
        self,
        emit: Callable[[Json], None],
        journal: Journal | None = None,
        wiring: tuple[SeatDriver, Push] | None = None,
        *,
        catalogue: Catalogue | None = None,
        defaults: Mapping[str, Json] | None = None,
        camera: TrayReader | None = None,
        address: str | None = None,
        recorder: Recorder | None = None,
        cut_power: Callable[[], None] | None = None,
    ) -> None:
        self.now = 0.0
        self.journal = journal or Journal()
        self.catalogue = copy(catalogue) if catalogue else Catalogue()  # the table may turn it
        self.table = Table(self.journal, self.catalogue, defaults=defaults, lots=Random(0))
        self.state = public_state(self.table.step, self.catalogue)
        self._language = self.catalogue.language
        self._emit = emit
        self._recorder = recorder
        if recorder:
            self.table.announcer.length_of = lambda said: recorder.record(said, self.table.music)
        self._film = FilmCamera()
        throws = Throws(self.table, camera or self._film, keep_photo=lambda _: None)
        self.referee = Referee(
            self.table, throws, self.journal, self.catalogue, lambda: directions(address), cut_power=cut_power
        )
        mock = MockSeats()
        self.seats, self._push = wiring or (mock, mock.push)
        self._lit: dict[int, Light] = {}
        self.panel = SeatPoller(lambda: self.seats, self._edge)
        self.panel.poll(0)
        self._out(self.now, state=self.state)

    def submit(self, action: Json) -> None:
        self.table.submit(orders.parse(action, self.table.step.rules, scripted=True))

    def refused(self, refusal: Refused) -> None:
        self._report()
        self._out(self.now, refused=self.catalogue.show(refusal.why))

    def press(self, seats: Sequence[int], yes: bool, seconds: float = PRESS_SECONDS) -> None:
        self._keep_buttons(seats, yes, is_down=True, seconds=seconds)
        self._keep_buttons(seats, yes, is_down=False, seconds=PRESS_SECONDS)

    def photo(self, frame: Frame) -> None:
        due = self.table.due
        if due is None:
            raise Refused(line("refused.no_throw_due"))
        reading = self._reader.read(frame).without(due.aside, leaving=due.count)
        self.referee.throws.sighted(Sighting(self.table.prompt_number, reading))

    def film(self, shots: Iterator[Shot]) -> None:
        self._film.load(shots, self._reader, self.now)

    def wait(self, seconds: float) -> None:
        self._run(round(self.now + seconds, 6), lambda: False)

    def until(self, wanted: Json) -> None:
        def is_met() -> bool:
            return all(key in self.state and self.state[key] == value for key, value in wanted.items())

        self._report()
        if not self._run(self.now + UNTIL_SECONDS, is_met):
            found = {key: self.state.get(key) for key in ("phase", "paused", *wanted)}
            raise HubError(f"the state did not become {json.dumps(wanted)} within an hour. It is {json.dumps(found)}.")

    def hear(self, said: Said) -> None:
        more = {
            "caption": said.text if said.text != said.spoken else None,
            "sound": said.sound and said.sound.value,
            "music": self.table.music,
            "file": self._recorder and str(self._recorder.next_file()),
        }
        self._out(said.at, say=said.spoken, **{key: value for key, value in more.items() if value})

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def _keep_buttons(self, seats: Sequence[int], yes: bool, *, is_down: bool, seconds: float) -> None:
        end = self.now + seconds
        for seat in seats:
            self._push(seat, yes, is_down)
        # Only the samples after a change can matter, so the rest are not taken.
        for _ in range(min(STEADY_SAMPLES, int(seconds / POLL_SECONDS + 1e-6))):
            self.wait(POLL_SECONDS)
            self.panel.poll(self.now)
            self._tick(self.now)
        self.wait(max(0, end - self.now))
        self.panel.poll(self.now)

    def _run(self, end: float, is_met: Callable[[], bool]) -> bool:
        self._tick(self.now)  # to begin whatever is waiting to be said
        while not is_met():
            event = soonest(self.referee.next_event, self._film.next_event)
            if event is None or event > end:
                self._tick(end)
                return is_met()
            self._tick(max(event, self.now))
        return True

    def _tick(self, now: float) -> None:
        self.now = now
        self.referee.advance(now)
        self._film.advance(self.referee.throws, now)
        self.table.advance(now)
        self._report()
        lit = self.referee.wired_lights
        if lit != self._lit:
            for seat in sorted(lit.keys() | self._lit.keys()):
                if lit.get(seat) != self._lit.get(seat):
                    self._out(now, seat=seat, light=lit.get(seat, "off"))
            self._lit = lit
            self.panel.wanted = lit
            self.panel.light(now)

    def _report(self) -> None:
        for happening in self.table.happenings():
            if isinstance(happening, Said):
                self.hear(happening)
            elif (state := public_state(happening.step, self.catalogue)) != self.state:
                self.state = state
                self._out(happening.at, state=state)
        if self._language != self.catalogue.language:  # the seats' animals have other names
            self._language = self.catalogue.language
            self.state = public_state(self.table.step, self.catalogue)
            self._out(self.now, state=self.state)

    def _edge(self, seat: int, yes: bool, is_down: bool) -> None:
        self.referee.gestures.edge(seat, yes, is_down, self.now)

    def _out(self, at: float, **what: object) -> None:
        self._emit({"t": round(at, 3), **what})
