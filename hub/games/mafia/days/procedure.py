"""What the game needs from a way of holding the day, and what all days share: their time, and asking for night."""

from abc import ABC, abstractmethod
from dataclasses import replace

from hub.games.game import Timer
from hub.games.lines import Line, News, line
from hub.games.mafia import night
from hub.games.mafia.state import TRIAL, MafiaState
from hub.games.moves import Move
from hub.games.refusals import Refused
from hub.games.view import Button, Headline, Light, Menu, Scene

WARNING_SECONDS = 60


class DayProcedure(ABC):
    """How the town gets from talk to a verdict. It has the game from dawn until it calls `night.fall`."""

    @abstractmethod
    def allowed(self, state: MafiaState) -> list[type[Move]]:
        """The open moves that can be made now."""

    @abstractmethod
    def apply(self, state: MafiaState, move: Move, news: News) -> MafiaState:
        """An open move, Resume, or the Timeout of one of its `timers`. Raises Refused."""

    @abstractmethod
    def apply_secret(self, state: MafiaState, move: Move) -> MafiaState:
        """A living player's move while `is_secret`."""

    @abstractmethod
    def go_on_without(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        """A player has left, and the game is not over."""

    @abstractmethod
    def is_secret(self, state: MafiaState) -> bool: ...

    @abstractmethod
    def timers(self, state: MafiaState) -> list[Timer]:
        """All but the day's own."""

    @abstractmethod
    def prompt(self, state: MafiaState) -> tuple[Line, ...]: ...

    @abstractmethod
    def headline(self, state: MafiaState) -> Headline: ...

    @abstractmethod
    def scene(self, state: MafiaState) -> Scene: ...

    @abstractmethod
    def buttons(self, state: MafiaState, seat: int) -> tuple[Button, Button]: ...

    @abstractmethod
    def menu(self, state: MafiaState, seat: int) -> Menu | None: ...

    @abstractmethod
    def lights(self, state: MafiaState) -> dict[int, Light]: ...


def day_timer(state: MafiaState) -> Timer:
    """Its warning does not break in on a trial."""
    warning = None if state.phase in TRIAL else line("mafia.warning.day")
    return Timer("day", state.night_number, _day_length(state), True, warning=warning, warns_within=WARNING_SECONDS)


def check_living(state: MafiaState, seat: int) -> None:
    if seat in state.out:
        raise Refused(line("mafia.refused.out", who=state.who(seat)))
    if seat not in state.living:
        raise Refused(line("refused.not_playing", seat=seat))


def ask_night(state: MafiaState, seat: int, news: News) -> MafiaState:
    if seat in state.sleepy:
        raise Refused(line("mafia.refused.asked_already", who=state.who(seat)))
    state = replace(state, sleepy=(*state.sleepy, seat))
    if is_night_wanted(state):
        return reopen(state, news)
    news.append(line("mafia.asks_for_night", who=state.who(seat), more=state.majority - len(state.sleepy)).aside())
    return state


def ask_time(state: MafiaState, seat: int, news: News) -> MafiaState:
    check_living(state, seat)
    if seat in state.want_time:
        raise Refused(line("mafia.refused.asked_for_time", who=state.who(seat)))
    asking = (*state.want_time, seat)
    if len(asking) < state.majority:
        return replace(state, want_time=asking)
    extra = state.rules.extra_seconds
    news.append(line("mafia.more_time", seconds=round(extra)))
    if state.phase != "day":
        return replace(state, want_time=(), speech_extra=state.speech_extra + extra)
    if state.dusk:
        return replace(state.moved_to("day"), dusk=False, day_length=extra)
    return replace(state, want_time=(), day_length=_day_length(state) + extra)


def _day_length(state: MafiaState) -> float:
    return state.day_length or state.rules.day_seconds


def is_night_wanted(state: MafiaState) -> bool:
    return len(state.sleepy) >= state.majority


def reopen(state: MafiaState, news: News) -> MafiaState:
    """Open the floor again, unless night is due."""
    if is_night_wanted(state):
        news.append(line("mafia.night_asked"))
        return night.fall(state)
    if state.dusk and not state.rules.overtime:
        return end_day(state, news)
    state = replace(state.moved_to("day"), accuser=None, accused=None, seconder=None, votes=())
    return state.closed() if state.dusk else state


def end_day(state: MafiaState, news: News) -> MafiaState:
    news.append(line("mafia.day_over"))
    return night.fall(state)


def day_ends(state: MafiaState, news: News) -> MafiaState:
    state = replace(state, dusk=True)
    return state if state.phase in TRIAL else reopen(state, news)
