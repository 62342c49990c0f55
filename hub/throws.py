"""Score what the camera saw, or ask."""

from collections.abc import Callable
from dataclasses import replace

from hub.games.game import Action, Due, Json, Line, line
from hub.table import Question, Table
from vision.reading import Die, Reading
from vision.tray.watcher import Awaited, Sighting


class Throws:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.keep_photo: Callable[[bytes], str | None] = lambda photo: None
        self.look_now: Callable[[], bool] = lambda: False  # whether there is a camera to do it
        self._doubt: tuple[Question, Json | None] | None = None

    @property
    def awaited(self) -> Awaited | None:
        due = self._table.due
        return Awaited(self._table.turns, due.count, due.roll) if due else None

    @property
    def photo(self) -> Json | None:
        """That of the throw in doubt, or else of the last one scored."""
        if self._doubt and self._doubt[0] is self._table.question:
            return self._doubt[1] and self._doubt[1] | {"in_doubt": True}
        return self._table.step.photo

    def sighted(self, sighting: Sighting) -> None:
        table, due, reading = self._table, self._table.due, sighting.reading
        if due is None or sighting.ticket != table.turns:
            return
        if sighting.catch == "unchanged":
            table.ask(Question(line("tray.unchanged"), self.count_by_buttons))
            return
        advice = [line(f"tray.{reading.trouble}")] if reading.trouble else []
        if len(reading.dice) != due.count:
            table.question = None
            table.announcer.prompt([*self._miscount(len(reading.dice), due), *advice])
            return
        faces = tuple(reading.faces)
        photo = self._kept(sighting)

        def score() -> None:
            table.submit(Action("throw", faces=faces), photo)

        if sighting.catch or needs_a_question(reading, due.exact):
            table.announcer.tell(advice)
            key = "tray.uncleared" if sighting.catch else "tray.doubt"
            refuse = Question(line("tray.again"), self.count_by_buttons)
            self._doubt = (
                Question(
                    line(key, who=due.who, seen=_seen(faces, due)), score, lambda: table.ask(refuse), seconds=None
                ),
                photo,
            )
            table.ask(self._doubt[0])
        else:
            score()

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

    def _miscount(self, seen: int, due: Due) -> list[Line]:
        lines = [line("tray.too_few" if seen < due.count else "tray.too_many", who=due.who, seen=seen, due=due.count)]
        if not seen:
            return [*lines, line("tray.none")]
        last = self._table.state.get("last")
        if seen < due.count and not due.exact and last and last["passed_to"] == due.who.seat and 6 in last["faces"]:
            lines.append(line("tray.passed", passed=last["faces"].count(6)))
        return lines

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


def _seen(faces: tuple[int, ...], due: Due) -> Line:
    if due.exact:
        return line("tray.faces", faces=list(faces))
    return line("tray.ones_and_sixes", ones=faces.count(1), sixes=faces.count(6))
