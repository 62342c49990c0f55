"""Score what the camera saw, or ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import Protocol

from hub.games.game import Due, Shortcut
from hub.games.lines import Line, line
from hub.games.moves import Faces, Move, Throw
from hub.games.view import Json
from hub.referee.throws.dictating import count_by_buttons
from hub.table.dialogue import YES_OR_NO, Question
from hub.table.table import Table
from vision.reading import Awaited, Concern, Fault, FaultKind, Reading, Sighting

# With these there is nothing to ask about.
UNSCORED = (Concern.LYING, Concern.UNREAD, Concern.ROLLING, Concern.SHAKEN, Concern.HAND, Concern.MISSED)
BLINDING = ("unplugged", "frozen", "phone", "dark", "covered")  # the table is told when one of these has passed
MOST_POSSIBLE_THROWS = 500  # of one reading, that are worth trying
# What the watcher usually leaves of the four seconds in which a word is owed.
QUESTION_WITHIN_SECONDS = 2.7
ADVICE_WITHIN_SECONDS = 1.3


class TrayReader(Protocol):
    """The camera over the tray, real or filmed."""

    def read_now(self) -> bool:
        """Ask for a sighting. Says whether there is a picture to read."""


@dataclass(frozen=True)
class _Doubt:
    """A throw that the table is being asked about."""

    question: Question
    photo: Json | None
    ticket: int
    faces: Faces


class Throws:
    """Turns each sighting into a score, a question, or a line that says what to do."""

    def __init__(self, table: Table, camera: TrayReader, keep_photo: Callable[[bytes], str | None]) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._camera = camera
        self._keep_photo = keep_photo
        self._doubt: _Doubt | None = None
        self._fault_said: FaultKind | None = None
        self._early_press: tuple[int, Move] | None = None  # the table's `awaited_since`, and what was pressed for

    @property
    def awaited(self) -> Awaited | None:
        """In a pause, and while a player is choosing, any number of dice is watched for."""
        table = self._table
        if (due := self._likeliest) is None:
            return None
        return Awaited(table.awaited_since, table.due.count if table.due else None, due.count, due.aside, self._agreed)

    @property
    def _agreed(self) -> int | None:
        """The ticket of the throw in doubt, once it has been scored just as it was seen."""
        doubt = self._doubt
        last = self._table.step.view.last
        if doubt is None or last is None or doubt.ticket >= self._table.awaited_since or last.faces != doubt.faces:
            return None
        return doubt.ticket

    @property
    def _shortcuts(self) -> tuple[Shortcut, ...]:
        step = self._table.step
        return step.rules.shortcuts(step.state) if step.rules else ()

    @property
    def _likeliest(self) -> Due | None:
        """The throw that is due, or that would be after the likeliest choice."""
        step = self._table.step
        due = step.rules.due(step.state) if step.rules else None
        return due or next((shortcut.then for shortcut in self._shortcuts), None)

    @property
    def photo_in_doubt(self) -> Json | None:
        is_open = self._doubt is not None and self._doubt.question is self._dialogue.question
        return self._doubt.photo if self._doubt and is_open else None

    @property
    def photo(self) -> Json | None:
        """That of the throw in doubt, or else of the last one scored."""
        in_doubt = self.photo_in_doubt
        return in_doubt | {"in_doubt": True} if in_doubt else self._table.step.photo

    def sighted(self, sighting: Sighting) -> None:
        """If a word about the throw must wait for older news, the thrower hears so before picking the dice up."""
        table = self._table
        if not table.awaited_since <= sighting.ticket <= table.prompt_number:
            return
        self._dialogue.skip_preamble()
        step, due, older_news = table.step, self._likeliest, self._dialogue.unsaid_news
        self._answer(sighting, due)
        if due and table.step is step:
            within = QUESTION_WITHIN_SECONDS if self._dialogue.question else ADVICE_WITHIN_SECONDS
            self._dialogue.interject(line("hint.one_moment", who=due.who), older_news, within)

    def _answer(self, sighting: Sighting, due: Due | None) -> None:
        table = self._table
        reading = sighting.reading
        if due is None or table.playing is None:
            if self._dialogue.question is None:
                self._dialogue.advise(line("tray.paused"))
            return
        gist = partial(table.playing.gist, table.step.state)
        shortcuts = [shortcut for shortcut in self._shortcuts if shortcut.then.count == len(reading.dice)]
        is_as_due = table.due is not None and len(reading.dice) == due.count
        pressed_for = [shortcut for shortcut in shortcuts if self._early_press == (table.awaited_since, shortcut.move)]
        if sighting.concern is Concern.UNCHANGED or self._is_the_last_throw(sighting):
            self._dialogue.interrupt()
            self._offer_counting(line("tray.unchanged"))
        elif sighting.concern in UNSCORED:
            why = line(f"tray.unscored.{sighting.concern}", who=due.who, due=due.count)
            self._advise(why, *_advice(reading))
        elif shortcuts and not is_as_due:
            self._try_shortcuts(sighting, due, shortcuts)
        elif pressed_for:
            self._dialogue.interrupt()
            self._ask_about_shortcut(sighting, pressed_for[0], partial(self._count_as_due, sighting))
        elif not is_as_due:
            self._advise(_miscount(sighting, due), *_advice(reading), lasts=table.due is not None)
        elif sighting.concern or not reading.sure():
            self._ask_about(sighting, due, _to_confirm(reading, gist))
        else:
            self._score(sighting, due)

    def _is_the_last_throw(self, sighting: Sighting) -> bool:
        """Whether old dice show the faces that have just been scored. A stray YES must not score them again."""
        last = self._table.step.view.last
        has_its_faces = last is not None and sorted(last.faces) == sorted(sighting.reading.faces)
        return sighting.concern is Concern.WITH_OLD and has_its_faces

    def _score(self, sighting: Sighting, due: Due) -> None:
        """A thrower who has not waited for their name hears it now, or two turns would sound like one."""
        last = self._table.step.view.last
        if self._dialogue.unsaid_news and not (last and last.who == due.who):
            self._dialogue.tell(line("turn.has_thrown", who=due.who))
        self._table.submit(Throw(tuple(sighting.reading.faces)), self._kept(sighting))

    def _advise(self, *advice: Line, lasts: bool = False) -> None:
        """It takes the place of a call to throw, but not of a choice that has yet to be heard."""
        if self._table.due or self._dialogue.was_heard_by(self._table.now):
            self._dialogue.advise(*advice, lasts=lasts)
            return
        self._dialogue.interrupt()
        self._dialogue.tell(*advice)
        self._dialogue.repeat_prompt()

    def read_now(self) -> None:
        if not self._camera.read_now():
            self._offer_counting(line("tray.no_camera"))

    def note_early_press(self, move: Move) -> None:
        """It did not count, but its player may think so, and leave the next throw to somebody else."""
        self._early_press = self._table.awaited_since, move

    def report_camera_fault(self, fault: Fault | None) -> None:
        """Say what is wrong with the camera, once, and only when a throw is due."""
        kind = fault.kind if fault else None
        if kind == self._fault_said or self._table.due is None:
            return
        if kind:
            self._dialogue.tell(line(f"fault.camera.{kind}"))
        elif self._fault_said in BLINDING:
            self._dialogue.tell(line("fault.camera_back"))
            if not self._dialogue.question:
                self._dialogue.repeat_prompt()
        self._fault_said = kind

    def _try_shortcuts(self, sighting: Sighting, due: Due, shortcuts: Sequence[Shortcut]) -> None:
        """Somebody has thrown without saying what they chose. Each of these would explain the number of dice."""
        telling = shortcuts[0].telling
        is_plain = not (sighting.concern or sighting.reading.unexplained or self._dialogue.question)
        self._dialogue.interrupt()
        if telling and is_plain:
            self._take_shortcut(shortcuts[0], telling)
            self.sighted(sighting)
        else:
            self._ask_about_shortcuts(sighting, due, shortcuts)

    def _ask_about_shortcuts(self, sighting: Sighting, due: Due, shortcuts: Sequence[Shortcut]) -> None:
        if not shortcuts:
            self._dialogue.tell(line("tray.out_of_turn", who=due.who))
            self._dialogue.repeat_prompt()
            return
        ask_next = partial(self._ask_about_shortcuts, sighting, due, shortcuts[1:])
        self._ask_about_shortcut(sighting, shortcuts[0], ask_next)

    def _ask_about_shortcut(self, sighting: Sighting, shortcut: Shortcut, if_not: Callable[[], None]) -> None:
        asking = shortcut.asking.filled(dice=len(sighting.reading.dice))
        take = partial(self._count_after, shortcut, sighting)
        self._dialogue.ask(Question(asking, take, if_not, seconds=None, is_about_a_throw=True))

    def _count_as_due(self, sighting: Sighting) -> None:
        self._early_press = None
        self._answer(sighting, self._likeliest)

    def _count_after(self, shortcut: Shortcut, sighting: Sighting) -> None:
        self._take_shortcut(shortcut, line("tray.then_it_counts"))
        self._dialogue.skip_preamble()
        self._answer(sighting, self._likeliest)

    def _take_shortcut(self, shortcut: Shortcut, telling: Line) -> None:
        """While `telling` is said, the prompt for a throw that has been made already gives way unspoken."""
        self._dialogue.tell(telling)
        self._table.submit(shortcut.move)

    def _hint(self, usual: Line | None) -> Line | None:
        """A small child would press anything, so the grown-up is asked."""
        grown_up = self._table.step.grown_up
        return line("hint.grown_up", who=grown_up) if grown_up else usual

    def _offer_counting(self, asking: Line) -> None:
        count = partial(count_by_buttons, self._table)
        self._dialogue.ask(Question(asking, count, hint=self._hint(None), is_about_a_throw=True))

    def _ask_about(self, sighting: Sighting, due: Due, seen: Line) -> None:
        photo = self._kept(sighting)
        score = partial(self._table.submit, Throw(tuple(sighting.reading.faces)), photo)
        if sighting.concern:
            asking = line(f"tray.ask.{sighting.concern}", who=due.who, seen=seen)
            instead = line("tray.again") if sighting.concern is Concern.ASKEW else line("tray.all_again")
        else:
            asking = line("tray.doubt", seen=seen)
            instead = line("tray.again")
        offer_counting = partial(self._offer_counting, instead)
        question = Question(asking, score, offer_counting, self._hint(YES_OR_NO), seconds=None, is_about_a_throw=True)
        self._doubt = _Doubt(question, photo, sighting.ticket, tuple(sighting.reading.faces))
        self._dialogue.tell(*_advice(sighting.reading))
        self._dialogue.interrupt()
        self._dialogue.ask(question)

    def _kept(self, sighting: Sighting) -> Json | None:
        name = self._keep_photo(sighting.photo) if sighting.photo else None
        if name is None:
            return None
        width, height = sighting.shape
        dice = [
            {"x": die.x / width, "y": die.y / height, "size": die.size / width, "face": die.face, "sure": die.certain}
            for die in sighting.reading.dice
        ]
        return {"name": name, "aspect": width / height, "dice": dice}


def _to_confirm(reading: Reading, gist: Callable[[Faces], Line]) -> Line:
    """What matters in the throw, which is quicker to check. Or every face, if that would leave out all the doubt."""
    seen = gist(tuple(reading.faces))
    throws = list(islice(product(*(die.could_be for die in reading.dice)), MOST_POSSIBLE_THROWS))
    if 1 < len(throws) < MOST_POSSIBLE_THROWS and all(gist(tuple(sorted(throw))) == seen for throw in throws):
        return line("gist.faces", faces=reading.faces)
    return seen


def _advice(reading: Reading) -> list[Line]:
    return [line(f"tray.advice.{reading.trouble}")] if reading.trouble else []


def _miscount(sighting: Sighting, due: Due) -> Line:
    who = due.who
    seen = len(sighting.reading.dice)
    missing = due.count - seen
    if missing < 0 and due.is_roll:
        return line("tray.only_one", who=who)
    if missing < 0:
        return line("tray.too_many", who=who, seen=seen, due=due.count)
    if sighting.reading.unexplained or sighting.reading.trouble:
        return line("tray.unscored.unread", who=who)
    if sighting.concern is Concern.ASKEW:
        return line("tray.askew", who=who)
    if not seen:
        return line("tray.none", who=who, due=due.count)
    if missing <= due.given:
        return line("tray.passed", who=who, giver=due.giver, missing=missing)
    if sighting.beside_old:
        return line("tray.too_few_new", who=who, missing=missing)
    return line("tray.too_few", who=who, seen=seen, missing=missing)
