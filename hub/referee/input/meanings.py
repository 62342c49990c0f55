"""What each seat's taps and holds mean just now."""

from collections.abc import Callable
from functools import partial

from hub.games.lines import Line, line
from hub.games.moves import Move, Pause, Resume, Stand
from hub.games.view import Button, Request
from hub.referee.input.interruptions import Interruptions
from hub.referee.lobby.lobby import Lobby
from hub.referee.power import Power
from hub.referee.press import NO_MEANINGS, Answers, Counts, Meaning, Meanings
from hub.referee.throws.throws import Throws
from hub.table.dialogue import Question
from hub.table.table import Table

# A grown-up may ask for that in any child's turn. Until its prompt, their presses are meant for the turn before.
READ_TRAY = Button(line("button.read_tray"), Request.READ_TRAY, waits_for_prompt=True)


class SeatMeanings:
    """Works out what each seat's taps and holds mean. `directions` tell how to find the page."""

    def __init__(
        self, table: Table, lobby: Lobby, throws: Throws, directions: Callable[[], list[Line]], power: Power
    ) -> None:
        self._table = table
        self._dialogue = table.dialogue
        self._lobby = lobby
        self._throws = throws
        self._interruptions = Interruptions(table, power)
        self._directions = directions

    def of_taps(self, seat: int) -> Meanings:
        """Their labels are public."""
        table = self._table
        question = self._dialogue.question
        if question and seat in (question.leaver, *question.among):
            return self._answers(seat, question)
        if not table.step.is_under_way and (question is None or not self._lobby.is_seated(seat)):
            return self._lobby.meanings(seat)
        if question:
            return self._answers(seat, question)
        coach = self._dialogue.coach
        if coach.riddle and coach.riddle.who.seat == seat:
            no_more = Meaning(line("button.no_more"), partial(coach.answer, coach.riddle.taps), Counts.ALWAYS)
            return Meaning(line("button.one_more"), coach.tap, Counts.EACH), no_more
        own = table.seat(seat)
        if table.step.paused and self._interruptions.may_ask(seat):
            return self._say_again(), Meaning(
                line("button.ways_out"), partial(self._interruptions.offer_ways_out, seat)
            )
        if own is None or not (table.has_a_say(seat) or own.is_spectator):
            if "join" not in table.step.view.moves:
                return NO_MEANINGS
            return Meaning(
                line("button.join"), partial(self._interruptions.ask_to_join, seat), Counts.ALWAYS
            ), Meaning()
        if not table.step.paused:
            is_in_charge = table.step.grown_up is not None and table.step.grown_up.seat == seat
            yes = READ_TRAY if is_in_charge and table.due and own.yes.does is None else own.yes
            return self._in_game(yes), self._in_game(own.no)
        return self._say_again(), Meaning()

    def answers_to_tap(self, seat: int) -> Answers | None:
        """What a phone shows in place of its buttons, when the hub wants more than a YES or a NO."""
        question = self._dialogue.question
        coach = self._dialogue.coach
        if question and question.alternatives and self._may_answer(seat, question):
            guesses = [(one.label, partial(self._dialogue.choose, one)) for one in question.alternatives]
            return Answers(line("mend.title"), (*guesses, (line("mend.none"), self._dialogue.withdraw_question)))
        if coach.riddle and coach.riddle.who.seat == seat:
            counts = range(coach.riddle.most + 1)
            numbers = tuple((line("verbatim", text=count), partial(coach.answer, count)) for count in counts)
            return Answers(coach.riddle.title, numbers)
        return None

    def of_hold(self, seat: int, yes: bool) -> Callable[[], None] | None:
        table = self._table
        step = table.step
        if not step.is_under_way:
            return self._held_between_games(seat, yes) if self._lobby.is_seated(seat) else None
        if not (table.has_a_say(seat) or table.is_spectator(seat) or self._interruptions.may_ask(seat)):
            return None
        if yes:
            may_hold = self._interruptions.may_resume(seat) if step.paused else self._interruptions.may_pause(seat)
            return partial(table.submit, Resume() if step.paused else Pause()) if may_hold else None
        if self._may_ask_to_undo(seat):
            return partial(self._interruptions.ask_to_undo, seat)
        return table.say_again

    def labels_of_holds(self, seat: int) -> dict[str, Line]:
        """By button, those holds of a game under way that a phone offers as buttons of their own."""
        step = self._table.step
        labels = {}
        if step.is_under_way and self.of_hold(seat, yes=True):
            labels["yes"] = line("host.resume") if step.paused else line("host.pause")
        if step.is_under_way and self._may_ask_to_undo(seat):
            labels["no"] = line("host.undo")
        return labels

    def _may_ask_to_undo(self, seat: int) -> bool:
        is_free = not self._dialogue.question and not self._table.is_secret
        return self._table.step.undoes is not None and is_free and self._interruptions.may_ask(seat)

    def _held_between_games(self, seat: int, yes: bool) -> Callable[[], None]:
        if yes:
            return self._say_address
        question = self._dialogue.question
        if question and not question.is_menu:
            return self._table.say_again
        if self._table.step.undoes and self._table.step.has_just_ended and self._interruptions.may_ask(seat):
            return partial(self._interruptions.ask_to_undo, seat, or_else=partial(self._lobby.ask_to_stand, seat))
        return partial(self._table.submit, Stand(seat))

    def _say_address(self) -> None:
        self._dialogue.tell(*self._directions())

    def _say_again(self) -> Meaning:
        return Meaning(line("button.say_again"), self._table.say_again, Counts.UNLESS_LATE)

    def _in_game(self, button: Button) -> Meaning:
        if isinstance(button.does, Move):
            act, note = partial(self._table.act, button.does), partial(self._throws.note_early_press, button.does)
            return Meaning(button.label, act, takes_back=button.takes_back, if_early=note)
        if button.does is Request.READ_TRAY:
            counts = Counts.ONCE_HEARD if button.waits_for_prompt else Counts.UNLESS_LATE
            return Meaning(button.label, self._throws.read_now, counts)
        if button.does is Request.SAY_AGAIN:
            return self._say_again()
        return Meaning(button.label)

    def _answers(self, seat: int, question: Question) -> Meanings:
        if not self._may_answer(seat, question):
            return NO_MEANINGS
        no = Meaning(line("button.no"), partial(self._dialogue.answer, False, seat))
        if seat == question.asker:
            return Meaning(None, self._table.say_again, Counts.UNLESS_LATE), no
        return Meaning(line("button.yes"), partial(self._dialogue.answer, True, seat)), no

    def _may_answer(self, seat: int, question: Question) -> bool:
        if question.is_for_certain_seats:
            return seat in (question.seat, *question.among)
        if question.is_about_a_throw and (grown_up := self._table.step.grown_up):
            return seat == grown_up.seat
        is_played_alone = question.asker is not None and len(self._table.step.seating) == 1
        return self._table.has_a_say(seat) or is_played_alone or seat in (question.asker, question.leaver)
