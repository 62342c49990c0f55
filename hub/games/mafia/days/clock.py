"""The time that a day and its steps have, and asking for more."""

from collections.abc import Iterable
from dataclasses import replace

from hub.games.game import Starts, Timer
from hub.games.lines import News, line
from hub.games.mafia.state import FLOOR, SPEECHES, MafiaState
from hub.games.refusals import Refused

DAY_WARNING_SECONDS = 60
SPEECH_WARNING_SECONDS = 10
STEP_WARNING_SECONDS = 5


def day_timer(state: MafiaState) -> Timer:
    """Its warning does not break in on a trial."""
    warning = line("mafia.warning.day") if state.phase in FLOOR else None
    return Timer("day", state.night_number, _day_length(state), True, warning=warning, warns_within=DAY_WARNING_SECONDS)


def step_timer(state: MafiaState) -> Timer:
    seconds = getattr(state.rules, f"{state.phase}_seconds") + state.speech_extra
    within = SPEECH_WARNING_SECONDS if state.phase in SPEECHES else STEP_WARNING_SECONDS
    return Timer("step", state.beat, seconds, True, warning=line(f"mafia.warning.{state.phase}"), warns_within=within)


def vote_timers(state: MafiaState, voters: Iterable[int]) -> list[Timer]:
    """A vote's own, and a last call once all of the living have voted since it was last opened."""
    rules = state.rules
    warning = line("mafia.warning.vote")
    timers = [Timer("step", state.beat, rules.vote_seconds, True, warning=warning, warns_within=STEP_WARNING_SECONDS)]
    if set(state.living) <= set(voters) - set(state.stale_votes):
        timers.append(Timer("last call", state.beat, rules.last_call_seconds, starts=Starts.AT_ONCE))
    return timers


def ask_time(state: MafiaState, seat: int, news: News) -> MafiaState:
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
