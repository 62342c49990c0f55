"""What every day has: talk, naming somebody, a second, speeches, and asking for night."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

from hub.games.game import Timer
from hub.games.lines import Line, News, line
from hub.games.mafia import cast, night, places, scenes
from hub.games.mafia.cast import check_living
from hub.games.mafia.days import clock
from hub.games.mafia.moves import (
    Accuse,
    AskDrop,
    AskNight,
    AskTime,
    EndSpeech,
    NextName,
    Second,
    StepForward,
    TakeFloor,
    Withdraw,
)
from hub.games.mafia.state import FLOOR, SPEECHES, MafiaState, Phase
from hub.games.moves import Move, Resume, SeatMove, Timeout
from hub.games.refusals import Refused
from hub.games.seating import clockwise
from hub.games.view import Button, Choice, Headline, Light, Mark, Menu, Scene

OVERTIME_SECONDS = 6.0  # in which to ask for it
NO_NAME = line("mafia.no_name")
NOT_NOW: dict[type[Move], Line] = {
    Second: line("mafia.refused.nothing_to_second"),
    AskTime: line("mafia.refused.nothing_to_extend"),
    EndSpeech: line("mafia.refused.nobody_speaks"),
    Withdraw: line("mafia.refused.nothing_to_withdraw"),
    AskDrop: line("mafia.refused.nothing_to_drop"),
}


class DayProcedure(ABC):
    """How the town gets from talk to a verdict. It has the game from dawn until it calls `night.fall`.

    A subclass says what comes of a seconded accusation, and adds the steps that follow from it.
    """

    phases_of: ClassVar[dict[type[Move], tuple[Phase, ...]]] = {
        TakeFloor: ("day",),
        AskNight: ("day",),
        AskTime: ("day", *SPEECHES),
        Accuse: ("day", "naming"),
        NextName: ("naming",),
        StepForward: ("naming",),
        Second: ("second",),
        EndSpeech: SPEECHES,
        Withdraw: ("naming", "second"),
    }

    @abstractmethod
    def what_it_takes(self, state: MafiaState) -> Line:
        """To put somebody out. It is said each morning."""

    @abstractmethod
    def seconded(self, state: MafiaState, news: News) -> MafiaState: ...

    @abstractmethod
    def after_the_talk(self, state: MafiaState, why: Line, news: News) -> MafiaState:
        """The day's time is up, or most have asked for night."""

    @abstractmethod
    def apply_secret(self, state: MafiaState, move: Move) -> MafiaState:
        """A living player's move in a vote."""

    @abstractmethod
    def hold_vote_again(self, state: MafiaState) -> MafiaState:
        """After a pause, in which a press may have been lost."""

    def allowed(self, state: MafiaState) -> list[type[Move]]:
        """The open moves that can be made now."""
        moves = [move for move, phases in self.phases_of.items() if state.phase in phases]
        if not state.closing:
            return moves
        still_open = (AskTime, AskNight) if state.phase == "day" else (Withdraw, AskDrop)
        return [move for move in moves if move in still_open]

    def apply(self, state: MafiaState, move: Move, news: News) -> MafiaState:
        """An open move, Resume, or a Timeout. Raises Refused."""
        match move:
            case Timeout("day"):
                state = replace(state, dusk=True)
                return self.reopen(state, news) if state.phase in FLOOR else state
            case Timeout():
                return self.time_up(state, news)
            case Resume() if state.is_voting:
                news.append(line("mafia.vote_again"))
                return self.hold_vote_again(state)
            case Resume():
                return state
        if type(move) not in self.allowed(state):
            raise Refused(NOT_NOW.get(type(move), line("mafia.refused.floor_closed")))
        if isinstance(move, SeatMove):
            check_living(state, move.seat)
        return self.act(replace(state, stirred=True), move, news)

    def act(self, state: MafiaState, move: Move, news: News) -> MafiaState:
        match move:
            case AskNight(seat):
                return self._ask_night(state, seat, news)
            case AskTime(seat):
                return clock.ask_time(state, seat, news)
            case TakeFloor(seat):
                return self._offer_name(replace(state, accuser=seat), news)
            case NextName() if state.accused:
                return self._offer_name(replace(state, declined=(*state.declined, state.accused)), news)
            case StepForward(seat):
                return _step_forward(state, seat)
            case Accuse(seat, target):
                return _accuse(state, seat, target, news)
            case Second(seat) if seat in (state.accuser, state.accused):
                raise Refused(line("mafia.refused.not_a_third"))
            case Second(seat):
                news.append(line("mafia.seconded", who=state.who(seat)))
                return self.seconded(replace(state, seconder=seat), news)
            case EndSpeech():
                return self.time_up(state, news)
        is_anyone_accused = state.phase != "naming"
        news.append(line("mafia.withdrawn", who=state.who(state.accuser)) if is_anyone_accused else NO_NAME)
        return self.reopen(state, news)

    def time_up(self, state: MafiaState, news: News) -> MafiaState:
        """The step under way is done, or out of time."""
        if state.phase == "day":
            return self.after_the_talk(state, line("mafia.day_over"), news)
        if state.phase == "last_words":
            return night.fall(state)
        news.append(line("mafia.no_second") if state.phase == "second" else NO_NAME)
        return self.reopen(state, news)

    def reopen(self, state: MafiaState, news: News) -> MafiaState:
        """Open the floor again, unless the talk is over."""
        state = state.with_the_floor_clear()
        if len(state.sleepy) >= state.majority:
            return self.after_the_talk(state, line("mafia.night_asked"), news)
        if state.dusk and not state.rules.overtime:
            return self.after_the_talk(state, line("mafia.day_over"), news)
        state = state.moved_to("day")
        return state.closed() if state.dusk else state

    def put_out(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        who = state.who(seat)
        news += places.voted_out(state, who)
        news.append(line(f"mafia.{state.rules.wording}.convicted", who=who).decisive())
        state = cast.eliminate(state, [seat], cast.Cause.VOTED_OUT, news)
        if state.phase == "over":
            return state
        if state.rules.last_words:
            return replace(state.with_the_floor_clear().moved_to("last_words"), accused=seat)
        news.append(line("mafia.lesson.keep_quiet"))
        return night.fall(state)

    def go_on_without(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        """A player has left, and the game is not over."""
        if state.phase == "last_words":
            return state
        if state.phase == "naming" and seat == state.accused:
            return self._offer_name(state, news)
        if seat == state.accused or (seat == state.accuser and not state.is_voting):
            news.append(line("mafia.dropped"))
            return self.reopen(state, news)
        if state.phase == "day" and len(state.sleepy) >= state.majority:
            return self.reopen(state, news)
        news.append(self.what_it_takes(state))
        return state

    def timers(self, state: MafiaState) -> list[Timer]:
        """All but the day's own."""
        if state.phase != "day":
            return [clock.step_timer(state)]
        return [Timer("step", state.beat, OVERTIME_SECONDS)] if state.closing else []

    def prompt(self, state: MafiaState) -> tuple[Line, ...]:
        accuser = state.who(state.accuser) if state.accuser else None
        accused = state.who(state.accused) if state.accused else None
        if state.phase == "day" and state.closing:
            return line("mafia.overtime"), line("mafia.hint.overtime")
        if state.is_naming_by_phone:
            return (line("mafia.whom", accuser=accuser),)
        point = line(f"mafia.prompt.{state.phase}", accuser=accuser, accused=accused)
        return point, line(f"mafia.hint.{state.phase}", accuser=accuser, needed=state.majority)

    def headline(self, state: MafiaState) -> Headline:
        today = line("mafia.heading.day", day=state.night_number)
        if state.phase == "day":
            return Headline(today, line("mafia.headline.overtime") if state.closing else line("mafia.headline.talk"))
        accused = state.who(state.accused)
        if state.phase in SPEECHES:
            speaks = line("mafia.headline.speaks", who=state.who(state.speaker))
            return Headline(line(f"mafia.heading.{state.phase}", who=accused), speaks)
        accuser = state.who(state.accuser)
        if state.phase == "second":
            return Headline(line("mafia.heading.accuses", who=accuser), accused, line("mafia.headline.second"))
        choosing = line("mafia.headline.choosing", who=accuser)
        if state.is_naming_by_phone:
            return Headline(today, choosing)
        return Headline(today, line("mafia.headline.offered", who=accused), choosing)

    def scene(self, state: MafiaState) -> Scene:
        if state.phase in ("day", "last_words"):
            return scenes.by_day(state)
        accuser = state.accuser, line("mafia.badge.accuser"), Mark.ACTIVE
        accused = None if state.phase == "naming" else state.accused, line("mafia.badge.accused"), Mark.ACCUSED
        return Scene("trial", scenes.portraits(state, accuser, accused))

    def buttons(self, state: MafiaState, seat: int) -> tuple[Button, Button]:
        allowed = self.allowed(state)

        def first_allowed(*buttons: tuple[bool, Line, Move]) -> Button:
            usable = (Button(label, move) for is_ours, label, move in buttons if is_ours and type(move) in allowed)
            return next(usable, Button())

        is_accuser = seat == state.accuser
        is_asked_names = is_accuser and not state.is_naming_by_phone
        yes = first_allowed(
            (True, line("mafia.button.accuse"), TakeFloor(seat)),
            (is_asked_names, line("mafia.button.this_name"), Accuse(seat, state.accused or 0)),
            (_may_step_forward(state, seat), line("mafia.button.step_forward"), StepForward(seat)),
            (seat not in (state.accuser, state.accused), line("mafia.button.second"), Second(seat)),
            (seat == state.speaker, line("mafia.button.done"), EndSpeech()),
            (seat not in state.want_time, line("mafia.button.more_time"), AskTime(seat)),
        )
        no = first_allowed(
            (seat not in state.sleepy, line(f"mafia.button.end_talk.{state.rules.day}"), AskNight(seat)),
            (is_asked_names, line("mafia.button.next_name"), NextName()),
            (is_accuser and not state.closing, line("mafia.button.withdraw"), Withdraw()),
            (seat not in state.want_drop and not state.closing, line("mafia.button.no_vote"), AskDrop(seat)),
        )
        return yes, no

    def menu(self, state: MafiaState, seat: int) -> Menu | None:
        names = tuple(Choice(state.who(other), Accuse(seat, other)) for other in state.accusable if other != seat)
        if state.is_naming_by_phone and seat == state.accuser:
            nobody = Choice(line("mafia.menu.nobody"), Withdraw())
            return Menu(line("mafia.menu.whom"), (*names, nobody), replaces_buttons=True)
        return Menu(line("mafia.menu.accuse"), names) if state.phase == "day" and names and not state.closing else None

    def lights(self, state: MafiaState) -> dict[int, Light]:
        return {seat: "on" for seat in (state.speaker, *state.want_time, *state.want_drop) if seat}

    def _ask_night(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        who = state.who(seat)
        if seat in state.sleepy:
            raise Refused(line("mafia.refused.asked_already", who=who))
        state = replace(state, sleepy=(*state.sleepy, seat))
        if (more := state.majority - len(state.sleepy)) <= 0:
            return self.reopen(state, news)
        news.append(line(f"mafia.asks_to_end.{state.rules.day}", who=who, more=more).aside())
        return state

    def _offer_name(self, state: MafiaState, news: News) -> MafiaState:
        assert state.accuser is not None
        others = clockwise([who.seat for who in state.players], state.accuser)[:-1]
        offered = next((seat for seat in others if seat in state.accusable and seat not in state.declined), None)
        if offered is None:
            news.append(NO_NAME)
            return self.reopen(state, news)
        if state.phase == "day" and state.accuser not in state.on_phones:
            news.append(line("mafia.floor", who=state.who(state.accuser)))
        return replace(state.moved_to("naming"), accused=offered)


def _may_step_forward(state: MafiaState, seat: int) -> bool:
    """Once only, so that nobody can keep the accuser from the other names."""
    has_had_a_turn = seat in (state.accuser, state.accused, *state.declined, *state.stepped)
    return seat in state.accusable and not has_had_a_turn and not state.is_naming_by_phone


def _step_forward(state: MafiaState, seat: int) -> MafiaState:
    if not _may_step_forward(state, seat):
        raise Refused(line("mafia.refused.not_on_offer", who=state.who(seat)))
    return replace(state.moved_to("naming"), accused=seat, stepped=(*state.stepped, seat))


def _accuse(state: MafiaState, seat: int, target: int, news: News) -> MafiaState:
    if state.accuser not in (None, seat):
        raise Refused(line("mafia.refused.floor_taken", who=state.who(state.accuser)))
    check_living(state, target)
    if target == seat:
        raise Refused(line("mafia.refused.accusing_oneself"))
    if target not in state.accusable:
        raise Refused(line(f"mafia.refused.once_a_day.{state.rules.day}", who=state.who(target)))
    news.append(line("mafia.accused", who=state.who(seat), accused=state.who(target)))
    return replace(state.moved_to("second"), accuser=seat, accused=target)
