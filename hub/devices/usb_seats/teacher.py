"""Learn the two buttons of a seat on a gamepad or keypad, led by the voice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hardware.seats.usb.inputs import Input, Kind
from hub.devices.usb_seats.roster import Known, Pair, Roster
from hub.games.lines import Line, line
from hub.games.seating import Who, sitter
from hub.referee.input.gestures import HOLD_SECONDS
from hub.table.dialogue import Question
from hub.table.table import Table

OFFER_SECONDS = 60.0  # after a keyboard is plugged in
TAPS_OF_A_TYPIST = 5
PATIENCE_SECONDS = 20.0
HINT_EVERY_SECONDS = 15.0
NO_SEAT = (0,)  # may answer a question whose answer is a key with no seat


@dataclass
class _Offer:
    """The short time for which a keyboard that has no seats is listened to."""

    ends: float
    taps: int = 0


@dataclass(frozen=True)
class _Held:
    """The one key with no seat that is down."""

    source: Input
    key: int
    since: float


@dataclass
class _Lesson:
    """A seat whose YES is known, and whose NO is not."""

    source: Input
    yes: int
    ends: float


class Teacher:
    """Makes a seat of two keys that are held in turn, between games. `renumber` gives a new pair its number.

    A keyboard is listened to only just after it is plugged in, and no longer once somebody types on it.
    """

    def __init__(self, table: Table, roster: Roster, renumber: Callable[[], None]) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._roster = roster
        self._renumber = renumber
        self._offers: dict[int, _Offer] = {}
        self._held: _Held | None = None
        self._lesson: _Lesson | None = None
        self._asking_for_no = Question(line("usb.hold_no"), lambda: None, hint=None, among=NO_SEAT, seconds=None)
        self._trial: tuple[Question, int] | None = None
        self._next_hint = float("-inf")

    @property
    def on_trial(self) -> int | None:
        """The number of the seat whose signal is being tried."""
        return self._trial[1] if self._trial and self._trial[0] is self._dialogue.question else None

    def listens_to(self, source: Input) -> bool:
        """Of a device that has no seats."""
        is_being_taught = self._lesson is not None and self._lesson.source == source
        return source.kind is Kind.GAMEPAD or source.number in self._offers or is_being_taught

    def greet(self, source: Input, now: float) -> None:
        """It has just been plugged in, and has no seats."""
        if self._table.step.is_under_way:
            return
        if source.kind is Kind.KEYBOARD:
            self._offers[source.number] = _Offer(now + OFFER_SECONDS)
        self._hint(line("usb.found_buttons"), now)

    def key(self, source: Input, key: int, is_down: bool, now: float) -> None:
        """One that has no seat."""
        held = self._held
        self._held = None
        if not self._is_free:
            return
        if is_down and held is None:
            self._held = _Held(source, key, now)
        elif not is_down and held and (held.source, held.key) == (source, key):
            self._tapped(source, now)
        if held and (offer := self._offers.get(source.number)):  # it was let go too soon, or run into the next
            offer.taps += 1
            if offer.taps >= TAPS_OF_A_TYPIST:
                self.forget(source.number)

    def advance(self, now: float) -> None:
        is_under_way = self._table.step.is_under_way
        self._offers = {
            device: offer for device, offer in self._offers.items() if now < offer.ends and not is_under_way
        }
        if self._lesson and not self._dialogue.was_heard_by(now) and self._dialogue.question is self._asking_for_no:
            self._lesson.ends = now + PATIENCE_SECONDS
        if self._lesson and (now >= self._lesson.ends or is_under_way):
            self._end_lesson()
        if self._held and now >= self._held.since + HOLD_SECONDS:
            held = self._held
            self._held = None
            if self._is_free and (self._roster.owner(held.source.number) or self.listens_to(held.source)):
                self._learn(held, now)
        if self._lesson and self._is_free and self._dialogue.question is not self._asking_for_no:
            self._dialogue.ask(self._asking_for_no)

    def forget(self, device: int) -> None:
        """It has been pulled out, or is being typed on."""
        self._offers.pop(device, None)
        if self._held and self._held.source.number == device:
            self._held = None
        if self._lesson and self._lesson.source.number == device:
            self._end_lesson()

    @property
    def _is_free(self) -> bool:
        question = self._dialogue.question
        is_asking = question is not None and not question.is_menu and question is not self._asking_for_no
        return not self._table.step.is_under_way and not is_asking

    def _tapped(self, source: Input, now: float) -> None:
        if source.kind is Kind.HANDSETS:
            self._hint(line("usb.colours"), now)
        elif self._lesson is None and self._roster.owner(source.number) is None:
            self._hint(line("usb.found_buttons"), now)

    def _hint(self, hint: Line, now: float) -> None:
        if now >= self._next_hint:
            self._next_hint = now + HINT_EVERY_SECONDS
            self._dialogue.tell(hint.aside())

    def _learn(self, held: _Held, now: float) -> None:
        lesson = self._lesson
        if held.source.kind is Kind.HANDSETS:
            self._hint(line("usb.colours"), now)
        elif lesson is None:
            self._lesson = _Lesson(held.source, held.key, now + PATIENCE_SECONDS)
        elif held.source == lesson.source and held.key != lesson.yes:
            self._end_lesson()
            self._make_seat(lesson.source, Pair(lesson.yes, held.key))

    def _end_lesson(self) -> None:
        self._lesson = None
        if self._dialogue.question is self._asking_for_no:
            self._dialogue.withdraw_question()

    def _make_seat(self, source: Input, pair: Pair) -> None:
        """A device with a signal is in one player's hands, so it gets other buttons, and never a second seat."""
        self._offers.pop(source.number, None)
        known = self._roster.owner(source.number) or self._roster.add(source, [])
        if known.has_signal:
            pair.number = known.pairs.pop().number
            known.has_signal = False
        known.pairs.append(pair)
        self._renumber()
        if not pair.number:
            self._roster.remove(known, pair)
            self._dialogue.tell(line("usb.no_room"))
        elif len(known.pairs) == 1 and (source.claims_rumble or source.claims_num_lock):
            self._try_signal(source, known, pair)
        else:
            self._welcome(known, pair, has_signal=False)

    def _try_signal(self, source: Input, known: Known, pair: Pair) -> None:
        """Only its player can tell whether it has the motor or light that it claims, and whether others notice."""
        asking = line("usb.try_rumble") if source.claims_rumble else line("usb.try_light")
        works = partial(self._welcome, known, pair, has_signal=True)
        fails = partial(self._welcome, known, pair, has_signal=False)
        question = Question(asking, works, fails, hint=None, among=(self._table.step.seat_with(pair.number),))
        self._trial = question, pair.number
        self._dialogue.ask(question)

    def _welcome(self, known: Known, pair: Pair, *, has_signal: bool) -> None:
        known.has_signal = has_signal
        self._roster.save()
        step = self._table.step
        seat = step.seat_with(pair.number)
        if who := sitter(step.seating, seat):
            self._dialogue.tell(line("usb.theirs", who=who))
        else:
            self._dialogue.tell(line("usb.learnt", who=Who(seat, buttons=pair.number)))
