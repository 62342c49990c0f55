"""The one road for every press: decide what it means, and do that."""

from collections.abc import Callable
from functools import partial

from hub.errors import StorageError
from hub.games.actions import Action
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.games.seating import Who, sitter
from hub.games.view import Button, Menu, Request
from hub.referee.lobby import Lobby
from hub.referee.press import NO_MEANINGS, Gesture, Meaning, Meanings, Press
from hub.referee.throws import Throws
from hub.table.dialogue import Question
from hub.table.plan import last_deed
from hub.table.table import Table


class Buttons:
    """`address` gives the page's address as it is spoken, or None with no network."""

    def __init__(self, table: Table, lobby: Lobby, throws: Throws, address: Callable[[], str | None]) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._lobby = lobby
        self._throws = throws
        self._address = address

    @property
    def count_at_once(self) -> bool:
        """A secret press counts as the button goes down, which ties it to the name that was being called."""
        return self._table.is_secret

    @property
    def are_listening(self) -> bool:
        """A question for one seat must be heard to its end."""
        question = self._dialogue.question
        return question is None or question.seat is None or self._dialogue.is_quiet

    def occasion(self, seat: int) -> object:
        """Changes whenever the seat's buttons may have changed their meaning."""
        is_seated = sitter(self._table.step.seating, seat) is not None
        return self._table.prompt_number, self._dialogue.question, self._lobby.offer if is_seated else None

    def meanings(self, seat: int) -> Meanings:
        """Their labels are public."""
        table = self._table
        if self._dialogue.question:
            return self._answers(seat, self._dialogue.question)
        if not table.step.is_under_way:
            return self._lobby.meanings(seat)
        own = table.seat(seat)
        if own is None or not self._has_a_say(seat):
            if "join" not in table.step.view.moves:
                return NO_MEANINGS
            return Meaning(line("button.join"), partial(self._ask_to_join, seat)), Meaning()
        if table.step.paused:
            ways_out = Meaning(line("button.ways_out"), partial(self._offer_ways_out, seat))
            return Meaning(line("button.say_again"), self._dialogue.repeat_prompt), ways_out
        return self._in_game(own.yes), self._in_game(own.no)

    def menu(self, seat: int) -> Menu | None:
        own = self._table.seat(seat) if self._table.playing else None
        return own.menu if own else None

    def take(self, press: Press) -> None:
        """Only a choice from a menu can raise, since only a phone has anywhere to show why."""
        if press.choice is not None:
            self._choose(press.seat, press.choice)
            return
        if not self.are_listening:
            return
        try:
            if press.gesture is Gesture.HOLD and not self.count_at_once:
                self._hold(press)
            else:
                self._tap(press)
        except Refused:
            self._dialogue.tell(line("cannot"))
        except StorageError:
            pass  # the table has said so

    def _tap(self, press: Press) -> None:
        yes, no = self.meanings(press.seat)
        meaning = yes if press.yes else no
        if meaning.do:
            meaning.do()

    def _hold(self, press: Press) -> None:
        step = self._table.step
        if step.is_under_way and not self._has_a_say(press.seat):
            return
        if press.yes and step.is_under_way:
            self._table.submit(Action("resume" if step.paused else "pause"))
        elif press.yes:
            address = self._address()
            self._dialogue.tell(line("address", address=address) if address else line("no_address"))
        elif step.undoes:
            self._dialogue.ask(self._question(line("ask.undo", deed=last_deed(step)), Action("undo")))
        else:
            self._dialogue.prompt(line("nothing_to_undo"))

    def _choose(self, seat: int, chosen: str) -> None:
        menu = self.menu(seat)
        choice = next((choice for choice in menu.choices if choice.id == chosen), None) if menu else None
        if choice is None:
            raise Refused(line("refused.moved_on"))
        self._act(choice.action)

    def _act(self, action: Action) -> None:
        if self._table.is_secret:
            self._table.whisper(action)
        else:
            self._table.submit(action)

    def _in_game(self, button: Button) -> Meaning:
        if isinstance(button.does, Action):
            return Meaning(button.label, partial(self._act, button.does))
        if button.does is Request.READ_TRAY:
            return Meaning(button.label, self._throws.read_now)
        if button.does is Request.SAY_AGAIN:
            return Meaning(button.label, self._dialogue.repeat_prompt)
        return Meaning(button.label)

    def _answers(self, seat: int, question: Question) -> Meanings:
        may_answer = seat == question.seat if question.seat else self._has_a_say(seat)
        if not may_answer:
            return NO_MEANINGS
        answer = self._dialogue.answer
        return Meaning(line("button.yes"), partial(answer, True)), Meaning(line("button.no"), partial(answer, False))

    def _ask_to_join(self, seat: int) -> None:
        self._dialogue.ask(self._question(line("ask.join", who=Who(seat)), Action("join", seat), seat))

    def _offer_ways_out(self, seat: int) -> None:
        """In a pause, NO offers to leave, and then to end the game."""
        step = self._table.step
        ask_to_end = partial(self._dialogue.ask, self._question(line("ask.abandon"), Action("abandon"), seat))
        if "leave" not in step.view.moves:
            ask_to_end()
            return
        leave = partial(self._table.submit, Action("leave", seat))
        self._dialogue.ask(Question(line("ask.leave", who=sitter(step.seating, seat)), leave, ask_to_end, seat))

    def _question(self, asking: Line, action: Action, seat: int | None = None) -> Question:
        return Question(asking, partial(self._table.submit, action), seat=seat)

    def _has_a_say(self, seat: int) -> bool:
        step = self._table.step
        if sitter(step.seating, seat) is None:
            return False
        return not step.is_under_way or self._table.seat(seat) is not None
