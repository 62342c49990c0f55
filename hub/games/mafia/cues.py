"""What is said at each step in the dark, and how long it lasts. The set-up decides both, and never the living."""

from hub.games import calls
from hub.games.game import Timer
from hub.games.lines import Line, line
from hub.games.mafia import night
from hub.games.mafia.roles import ROLES
from hub.games.mafia.state import Cue, MafiaState

TAP_WARNING_SECONDS = 3
PEEK_SECONDS = 1.8  # to tap a card, and read it
MEETING = 0.6  # of a waking's time: there is nothing to agree on


def timer(state: MafiaState, cue: Cue) -> Timer:
    if state.closing:
        return calls.closing_timer(state.beat, is_last=night.announced(state) is None)
    if cue.kind == "tap":
        warning = line("mafia.warning.tap")
        return Timer("step", state.beat, seconds(state, cue), True, warning=warning, warns_within=TAP_WARNING_SECONDS)
    return Timer("step", state.beat, seconds(state, cue))


def seconds(state: MafiaState, cue: Cue) -> float:
    rules = state.rules
    if cue.kind == "wake" and _only_meets(state, cue):
        return rules.wake_seconds * MEETING
    by_kind = {
        "shuffle": rules.shuffle_seconds,
        "lights": rules.deal_seconds,
        "hush": rules.deal_seconds,
        "show": rules.deal_seconds,
        "claim": rules.deal_seconds,
        "wake": rules.wake_seconds,
        "roll_call": calls.BREATH_SECONDS,
        "call": rules.call_seconds,
        "tap": rules.pick_seconds,
        "answers": calls.BREATH_SECONDS,
        "answer": rules.answer_seconds,
        "signal": rules.answer_seconds + (PEEK_SECONDS if state.can_all_tap else 0),
    }
    return by_kind.get(cue.kind, rules.settle_seconds)


def prompt(state: MafiaState, cue: Cue) -> tuple[Line, ...]:
    if state.closing:
        following = night.announced(state)
        return _lines(state, following) if following else ()
    return () if cue.is_asked else _lines(state, cue)


def still_to_come(state: MafiaState) -> tuple[Line, ...]:
    """All that the agenda will say tonight, which depends on no secret."""
    return tuple(said for cue in state.agenda[state.at + 1 :] for said in _lines(state, cue))


def _lines(state: MafiaState, cue: Cue) -> tuple[Line, ...]:
    if cue.seat:
        return (calls.call(state.who(cue.seat)),)
    if cue.kind in ("roll_call", "tap"):
        guesses = (line("mafia.cue.guesses"),) if state.spectators else ()
        return line(f"mafia.cue.{cue.kind}"), line("mafia.cue.hunches"), *guesses
    if cue.kind in ("answers", "signal"):
        return tuple(line(f"role.{role.name}.{cue.kind}") for role in night.answered_roles(state))
    if cue.kind == "shuffle":
        return line("mafia.cue.shuffle"), *(line(f"role.{role.name}.card") for role in state.set_up)
    if cue.role is None:
        return (line(f"mafia.cue.{cue.kind}"),)
    if cue.kind != "wake":
        return (line(f"role.{cue.role}.{cue.kind}"),)
    if not _only_meets(state, cue):
        return line(f"role.{cue.role}.wake"), *ROLES[cue.role].reminders(state.night_number, state.options)
    dealt = sum(count for name, count in state.counts if ROLES[name].team == cue.role)
    return (line(f"role.{cue.role}.meet") if dealt > 1 else line(f"role.{cue.role}.alone"),)


def _only_meets(state: MafiaState, cue: Cue) -> bool:
    return state.is_quiet_night or not ROLES[str(cue.role)].picks_on(state.night_number)
