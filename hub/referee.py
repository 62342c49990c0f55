"""Decide what each tap and hold means, and keep the table, lobby and throws in step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hub import steps
from hub.errors import StorageError
from hub.games.errors import Refused
from hub.games.game import Action, Json, Light, line
from hub.games.seating import Who
from hub.gestures import Gestures
from hub.lobby import Lobby
from hub.table import Question, Table
from hub.throws import Throws


class Referee:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.lobby, self.throws, self.gestures = Lobby(table), Throws(table), Gestures(self)
        self.address: Callable[[], str | None] = lambda: None

    def advance(self, now: float) -> None:
        self.table.advance(now)
        self.gestures.advance(now)
        self.lobby.advance(now)
        self.table.advance(now)

    @property
    def next_event(self) -> float | None:
        times = (self.table.next_event, self.gestures.next_event, self.lobby.next_event)
        return min((time for time in times if time is not None), default=None)

    def lights(self) -> dict[int, Light]:
        table = self.table
        if table.game is None or (not table.under_way and table.step.action.type in ("sit", "stand")):
            return {who.seat: "on" for who in table.step.seating}
        return table.lights()

    def buttons(self, seat: int) -> tuple[str, str]:
        """What a seat's buttons do now. This is public."""
        table = self.table
        if table.question:
            return ("Yes", "No") if self._may_answer(seat) else ("", "")
        if not table.under_way:
            return self.lobby.buttons(seat)
        return (table.playing and table.playing.buttons(table.step.state, seat)) or ("", "")

    def seat_view(self, seat: int) -> Json:
        """All that one seat's phone is sent."""
        table = self.table
        own = table.playing.seat_view(table.step.state, seat) if table.playing else {}
        return {"seat": seat, "light": self.lights().get(seat, "off"), "buttons": self.buttons(seat)} | own

    def press(self, seat: int, yes: bool, *, held: bool = False) -> None:
        """A whole press at once, from a phone or the virtual table."""
        began = self.down(seat, yes)
        if began is not None:
            self.hold(seat, yes) if held else self.tap(seat, yes, began)

    def down(self, seat: int, yes: bool) -> object | None:
        table = self.table
        if table.secret and table.playing:
            # Taken as the button goes down, so that it counts for the name that was being called.
            if action := table.playing.press(table.step.state, seat, yes):
                table.whisper(action)
            return None
        if table.question and table.question.seat and not table.announcer.quiet:
            return None
        return table.turns, table.question, self.lobby.offer

    def tap(self, seat: int, yes: bool, began: object) -> None:
        table = self.table
        assert isinstance(began, tuple)
        if began[:2] != (table.turns, table.question):
            return
        with self._politely():
            if table.question:
                if self._may_answer(seat):
                    table.answer(yes)
            elif not table.under_way:
                self.lobby.tap(seat, yes, began[2])
            else:
                self._tap_in_game(seat, yes)

    def hold(self, seat: int, yes: bool) -> None:
        table = self.table
        if table.secret or (table.under_way and not self._has_a_say(seat)):
            return
        with self._politely():
            if yes and table.under_way:
                table.submit(Action("resume" if table.step.paused else "pause"))
            elif yes:
                address = self.address()
                table.say(line("address", address=address) if address else line("no_address"))
            elif table.step.undoes:
                asking = line("ask.undo", deed=steps.described(table.step))
                table.ask(Question(asking, lambda: table.submit(Action("undo"))))
            else:
                table.announcer.prompt([line("nothing_to_undo")])

    def _tap_in_game(self, seat: int, yes: bool) -> None:
        table, due = self.table, self.table.due
        if not self._has_a_say(seat):
            if yes and "join" in table.state["actions"]:
                table.ask(
                    Question(line("ask.join", who=Who(seat)), lambda: table.submit(Action("join", seat)), seat=seat)
                )
        elif table.playing is None:
            self._offer_ways_out(seat) if not yes else table.repeat_prompt()
        elif action := table.playing.press(table.step.state, seat, yes):
            table.submit(action)
        elif due and not yes:
            table.repeat_prompt()
        elif due and due.who.seat == seat:
            self.throws.read_now()

    def _offer_ways_out(self, seat: int) -> None:
        """In a pause, NO offers to leave, and then to end the game."""
        table = self.table
        end = Question(line("ask.abandon"), lambda: table.submit(Action("abandon")), seat=seat)
        who = next((who for who in table.step.seating if who.seat == seat), Who(seat))
        leave = Question(
            line("ask.leave", who=who), lambda: table.submit(Action("leave", seat)), lambda: table.ask(end), seat
        )
        table.ask(leave if "leave" in table.state["actions"] else end)

    def _has_a_say(self, seat: int) -> bool:
        table = self.table
        seated = any(who.seat == seat for who in table.step.seating)
        return seated and not (table.under_way and table.game and table.game.buttons(table.step.state, seat) is None)

    def _may_answer(self, seat: int) -> bool:
        question = self.table.question
        return question is not None and (seat == question.seat if question.seat else self._has_a_say(seat))

    @contextmanager
    def _politely(self) -> Iterator[None]:
        """A button has no reply to carry an error."""
        try:
            yield
        except Refused:
            self.table.say(line("cannot"))
        except StorageError:
            pass  # the table has said so
