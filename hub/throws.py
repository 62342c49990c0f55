"""Score what the camera saw, or ask."""

from collections.abc import Callable
from dataclasses import replace

from hub.games.game import Action, Due, Json, Line, line
from hub.games.seating import Who
from hub.table import Question, Table
from vision.reading import Awaited, Concern, Die, Fault, FaultKind, Reading, Sighting

# With these there is nothing to ask about.
UNSCORED = (
    Concern.NOT_THROWN,
    Concern.ROLLING,
    Concern.SHAKEN,
    Concern.HAND,
    Concern.MISSED,
)
BLINDING = ("unplugged", "frozen", "dark", "covered")  # the table is told when one of these has passed


class Throws:
    """Turns each sighting into a score, a question, or a line that says what to do."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.keep_photo: Callable[[bytes], str | None] = lambda photo: None
        self.look_now: Callable[[], bool] = lambda: False  # whether there is a camera to do it
        self._doubt: tuple[Question, Json | None] | None = None
        self._fault_said: FaultKind | None = None

    @property
    def awaited(self) -> Awaited | None:
        """In a pause any dice are watched for, so that whoever throws them can be told."""
        table = self._table
        if table.due:
            return Awaited(table.turns, table.due.count)
        if table.step.paused and table.game and table.game.due(table.step.state):
            return Awaited(table.turns, None)
        return None

    @property
    def photo(self) -> Json | None:
        """That of the throw in doubt, or else of the last one scored."""
        if self._doubt and self._doubt[0] is self._table.question:
            return self._doubt[1] and self._doubt[1] | {"in_doubt": True}
        return self._table.step.photo

    def sighted(self, sighting: Sighting) -> None:
        table, due = self._table, self._table.due
        if sighting.ticket != table.turns:
            return
        if due is None:
            if table.question is None:
                self._tell([line("tray.paused")])
        elif sighting.concern is Concern.UNCHANGED:
            self._ask(Question(line("tray.unchanged"), self.count_by_buttons))
        elif sighting.concern in UNSCORED:
            self._tell([line(f"tray.{sighting.concern}", who=due.who, due=due.count), *_advice(sighting.reading)])
        elif len(sighting.reading.dice) != due.count:
            self._tell([*self._miscount(sighting, due), *_advice(sighting.reading)])
        elif sighting.concern or needs_a_question(sighting.reading, due.exact):
            self._ask_about(sighting, due)
        else:
            table.submit(Action("throw", faces=tuple(sighting.reading.faces)), self._kept(sighting))

    def mind_camera(self, fault: Fault | None) -> None:
        """Say what is wrong with the camera, once, and only when a throw is due."""
        kind = fault.kind if fault else None
        if self._table.due is None or kind == self._fault_said:
            return
        if kind or self._fault_said in BLINDING:
            self._table.say(line(f"fault.camera.{kind or 'back'}"))
        self._fault_said = kind

    def _tell(self, lines: list[Line]) -> None:
        table = self._table
        table.question = None
        table.announcer.cut_prompt()
        table.announcer.prompt(lines)
        table.announcer.advance(table.now)

    def _ask(self, question: Question) -> None:
        self._table.announcer.cut_prompt()
        self._table.ask(question)

    def _ask_about(self, sighting: Sighting, due: Due) -> None:
        table = self._table
        faces, photo = tuple(sighting.reading.faces), self._kept(sighting)
        again = Question(line("tray.all_again" if sighting.concern else "tray.again"), self.count_by_buttons)
        question = Question(
            line(f"tray.{sighting.concern or 'doubt'}", who=due.who, seen=_seen(faces, due)),
            yes=lambda: table.submit(Action("throw", faces=faces), photo),
            no=lambda: table.ask(again),
            seconds=None,
        )
        self._doubt = question, photo
        table.announcer.tell(_advice(sighting.reading))
        self._ask(question)

    def read_now(self) -> None:
        if not self.look_now():
            self._table.ask(Question(line("tray.no_camera"), self.count_by_buttons))

    def count_by_buttons(self) -> None:
        """Enter the throw by answering questions, for when the camera cannot."""
        due = self._table.due
        if due is None:
            return

        def faces(known: tuple[int, ...]) -> None:
            if len(known) == due.count:
                self._table.submit(Action("throw", faces=known))
            else:
                key = "count.face" if due.count == 1 else "count.nth_face"
                self._which(line(key, nth=len(known) + 1), range(1, 7), lambda face: faces((*known, face)))

        def ones(sixes: int) -> None:
            self._which(
                line("count.ones"),
                range(due.count - sixes + 1),
                lambda count: self._table.submit(Action("throw", ones=count, sixes=sixes)),
            )

        if due.exact:
            faces(())
        else:
            self._which(line("count.sixes"), range(due.count + 1), ones)

    def _which(self, asking: Line, numbers: range, then: Callable[[int], None], at: int = 0) -> None:
        number = numbers[at % len(numbers)]
        question = replace(asking, values={**asking.values, "number": number})
        self._table.ask(Question(question, lambda: then(number), lambda: self._which(asking, numbers, then, at + 1)))

    def _miscount(self, sighting: Sighting, due: Due) -> list[Line]:
        seen = len(sighting.reading.dice)
        missing = due.count - seen
        if missing < 0:
            return [line("tray.only_one" if due.roll else "tray.too_many", who=due.who, seen=seen, due=due.count)]
        if sighting.reading.unexplained or sighting.reading.trouble:
            return [line("tray.unread", who=due.who)]
        giver, passed = self._just_passed(due)
        if seen and giver and missing <= passed:
            key = "tray.passed_one" if missing == 1 else "tray.passed"
            return [line(key, who=due.who, giver=giver, missing=missing)]
        if not seen:
            return [line("tray.none", who=due.who, due=due.count)]
        key = "tray.too_few_new" if sighting.beside_old else "tray.too_few"
        return [line(key, who=due.who, seen=seen, missing=missing)]

    def _just_passed(self, due: Due) -> tuple[Who | None, int]:
        """Who has just given dice to the thrower, and how many."""
        last = self._table.state.get("last")
        if due.exact or not last or last["passed_to"] != due.who.seat:
            return None, 0
        giver = next((who for who in self._table.step.seating if who.seat == last["seat"]), None)
        return giver, last["faces"].count(6)

    def _kept(self, sighting: Sighting) -> Json | None:
        name = self.keep_photo(sighting.photo) if sighting.photo else None
        if name is None:
            return None
        width, height = sighting.shape
        dice = [
            {"x": die.x / width, "y": die.y / height, "size": die.size / width, "face": die.face, "sure": die.certain}
            for die in sighting.reading.dice
        ]
        return {"name": name, "aspect": width / height, "dice": dice}


def needs_a_question(reading: Reading, exact: bool) -> bool:
    return bool(reading.unexplained or reading.trouble or any(_matters(die, exact) for die in reading.dice))


def _matters(die: Die, exact: bool) -> bool:
    """On a turn only 1, 6 or neither matters."""
    return not die.certain and (exact or bool({1, 6} & set(die.could_be)))


def _advice(reading: Reading) -> list[Line]:
    return [line(f"tray.{reading.trouble}")] if reading.trouble else []


def _seen(faces: tuple[int, ...], due: Due) -> Line:
    if due.exact:
        return line("tray.faces", faces=list(faces))
    return line("tray.ones_and_sixes", ones=faces.count(1), sixes=faces.count(6))
