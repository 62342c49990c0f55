"""The deal and the night. The order and length of their steps depend on nothing secret."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from hub.games.lines import Line, News, line
from hub.games.mafia import cast
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Role
from hub.games.mafia.state import Cue, Night, State

ROLL_CALL = "roll call"
BREATH_SECONDS = 1.0  # between an explanation and the first name


def begin_deal(state: State) -> State:
    if state.rules.deal == "cards":
        agenda = [Cue("deal", "shuffle", "shuffle"), Cue("deal", "cards", "deal")]
        agenda += [Cue("deal", "claim", "deal", role.name) for role in state.set_up]
    else:
        agenda = [Cue("deal", "lights", "deal")]
        agenda += [Cue("deal", "show", "deal", role.name) for role in state.set_up]
    return _follow(replace(state, claims=(), stirred=False), agenda)


def fall(state: State) -> State:
    state = replace(state, accuser=None, accused=None, seconder=None, votes=(), sleepy=(), dusk=False)
    state = replace(state, nights=(*state.nights, Night()))
    agenda = [Cue("night", "dusk", "dusk")]
    # Dead roles too: a skipped call would tell the table who is gone.
    for role in state.set_up:
        if role.is_woken_on(state.night_number):
            agenda.append(Cue("night", "wake", role.name, role.name))
            agenda.append(Cue("night", "sleep", f"after {role.name}", role.name))
    agenda.append(Cue("night", "roll_call", ROLL_CALL))
    agenda += [Cue("roll_call", "call", ROLL_CALL, seat=seat) for seat in state.living]
    if answered_roles(state):
        agenda.append(Cue("answer", "answers", "answer"))
        agenda += [Cue("answer", "answer", "answer", seat=seat) for seat in state.living]
    return _follow(state, agenda)


def answered_roles(state: State) -> list[Role]:
    return [role for role in state.set_up if role.is_answered and role.picks_on(state.night_number)]


def _follow(state: State, agenda: list[Cue]) -> State:
    return replace(state, agenda=tuple(agenda), at=0, phase=agenda[0].phase, beat=state.beat + 1)


def repeat(state: State) -> State:
    """After a pause: heads down, then the interrupted part from its start."""
    part = state.agenda[state.at].part
    cues = [cue for cue in state.agenda if cue.kind != "hush"]
    first = next(at for at, cue in enumerate(cues) if cue.part == part)
    rest = cues[first:]
    if part in ("shuffle", "dusk"):  # heads are not down yet
        return _follow(state, rest)
    return _follow(state, [Cue(rest[0].phase, "hush", part), *rest])


def seconds(state: State, cue: Cue) -> float:
    rules = state.rules
    by_kind = {
        "shuffle": rules.shuffle_seconds,
        "show": rules.deal_seconds,
        "claim": rules.deal_seconds,
        "wake": rules.wake_seconds,
        "sleep": rules.settle_seconds / 2,
        "roll_call": BREATH_SECONDS,
        "call": rules.call_seconds,
        "answers": BREATH_SECONDS,
        "answer": rules.answer_seconds,
    }
    return by_kind.get(cue.kind, rules.settle_seconds)


def prompt(state: State, cue: Cue) -> tuple[Line, ...]:
    """The set-up, and never the living, decides what is said."""
    night = state.night_number
    if cue.seat:
        return (line("name", who=state.who(cue.seat)),)
    if cue.kind == "roll_call":
        pickers = [role for role in state.set_up if role.picks_on(night)]
        hints = [line(f"role.{role.name}.picks") for role in pickers]
        return line("mafia.cue.roll_call"), *hints, line("mafia.cue.hunches")
    if cue.kind == "answers":
        return tuple(line(f"role.{role.name}.answers") for role in answered_roles(state))
    if cue.role is None:
        return (line(f"mafia.cue.{cue.kind}"),)
    only_meets = cue.kind == "wake" and not ROLES[cue.role].picks_on(night)
    return (line(f"role.{cue.role}.meet") if only_meets else line(f"role.{cue.role}.{cue.kind}"),)


def claim(state: State, seat: int, yes: bool) -> State:
    card = seat, str(state.agenda[state.at].role)
    others = tuple(other for other in state.claims if other != card)
    return replace(state, claims=(*others, card) if yes else others, stirred=True)


def pick(state: State, seat: int, target: int) -> State:
    picks = dict(state.nights[-1].picks) | {seat: target}
    return replace(_tonight(state, picks=tuple(sorted(picks.items()))), stirred=True)


def _tonight(state: State, **changes: Any) -> State:
    return replace(state, nights=(*state.nights[:-1], replace(state.nights[-1], **changes)))


def go_on(state: State, lot: int, news: News) -> State:
    """The cue under way is over."""
    ahead = [at for at in range(state.at + 1, len(state.agenda)) if state.agenda[at].seat not in state.out]
    parts_ahead = {state.agenda[at].part for at in ahead}
    if state.agenda[state.at].part == ROLL_CALL and ROLL_CALL not in parts_ahead:
        state = _agree_on_picks(state, Random(lot))
    if ahead:
        return replace(state, at=ahead[0], phase=state.agenda[ahead[0]].phase, beat=state.beat + 1)
    if state.phase == "deal":
        return _end_deal(state, news)
    return _dawn(state, news)


def is_deserted(before: State, after: State) -> bool:
    """Whether nobody has pressed in a whole deal of cards, or in a day and a night."""
    if before.stirred or before.cue is None or after.beat == before.beat:
        return False
    is_dealt_again = after.phase == "deal" and after.at == 0
    is_later_dawn = after.phase == "day" and after.night_number > 1
    return is_dealt_again or is_later_dawn


def _end_deal(state: State, news: News) -> State:
    if state.rules.deal == "cards":
        roles = cast.claimed(state)
        if roles is None:
            news.append(line("mafia.misdeal"))
            return begin_deal(state)
        state = cast.checked_for_end(replace(state, roles=roles, claims=()), news)
    return state if state.phase == "over" else fall(state)


def _agree_on_picks(state: State, lots: Random) -> State:
    """For each role the most-picked name stands, and a tie is drawn by lot."""
    picks = [(seat, picked) for seat, picked in state.nights[-1].picks if picked in state.living]
    agreed = []
    for role in state.set_up:
        pickers = state.living_as(role.name)
        tally = Counter(picked for seat, picked in picks if seat in pickers)
        if tally and role.picks_on(state.night_number):
            most_picked = [seat for seat in sorted(tally) if tally[seat] == max(tally.values())]
            agreed.append((role.name, lots.choice(most_picked)))
    return _tonight(state, agreed=tuple(agreed))


def _dawn(state: State, news: News) -> State:
    night = state.nights[-1]
    wording = state.rules.wording
    doomed = night.seats(Deed.KILL) - night.seats(Deed.PROTECT)
    dead = tuple(seat for seat in state.living if seat in doomed)
    news.append(line("mafia.morning"))
    for seat in dead:
        news.append(line(f"mafia.{wording}.victim", who=state.who(seat)))
        state = cast.put_out(state, seat, news)
    if not dead:
        news.append(line(f"mafia.{wording}.nobody"))
    state = replace(_tonight(state, dead=dead), phase="day", beat=state.beat + 1, stirred=False)
    state = cast.checked_for_end(state, news)
    if state.phase == "day":
        news.append(line("mafia.needed", needed=state.majority, living=len(state.living)))
    return state
