"""The deal and the night. The order and length of their steps depend on nothing secret."""

from collections import Counter
from dataclasses import replace
from random import Random

from hub.games.game import line
from hub.games.mafia import cast
from hub.games.mafia.cast import News
from hub.games.mafia.state import Cue, Night, State


def begin_deal(state: State) -> State:
    cards = state.options.deal == "cards"
    agenda = [Cue("deal", "shuffle", "shuffle")] if cards else []
    agenda.append(Cue("deal", "cards" if cards else "lights", "deal"))
    agenda += [Cue("deal", "claim" if cards else "show", "deal", role) for role, _ in state.counts]
    return _follow(replace(state, claims=(), stirred=False), agenda)


def fall(state: State) -> State:
    # Every role in the set-up is called, alive or not: a skipped call would tell the table who is gone.
    agenda = [Cue("night", "dusk", "dusk")]
    for role, _ in state.counts:
        if role != "town":
            agenda += [Cue("night", "wake", role, role), Cue("night", "sleep", f"after {role}", role)]
    agenda.append(Cue("night", "roll_call", "roll call"))
    agenda += [Cue("roll_call", "call", "roll call", seat=seat) for seat in state.living]
    if state.nights and "police" in dict(state.counts):
        agenda.append(Cue("answer", "answers", "answer"))
        agenda += [Cue("answer", "answer", "answer", seat=seat) for seat in state.living]
    state = replace(state, accuser=None, accused=None, seconder=None, votes=(), sleepy=(), dusk=False)
    return _follow(replace(state, nights=(*state.nights, Night())), agenda)


def _follow(state: State, agenda: list[Cue]) -> State:
    return replace(state, agenda=tuple(agenda), at=0, phase=agenda[0].phase, beat=state.beat + 1)


def repeat(state: State) -> State:
    """After a pause: heads down, then the interrupted part from its start."""
    part = state.agenda[state.at].part
    rest = [cue for cue in state.agenda if cue.kind != "hush"]
    rest = rest[[cue.part for cue in rest].index(part) :]
    return _follow(state, rest if part in ("shuffle", "dusk") else [Cue(rest[0].phase, "hush", part), *rest])


def seconds(state: State, cue: Cue) -> float:
    options = state.options
    return {
        "shuffle": options.shuffle_seconds,
        "show": options.deal_seconds,
        "claim": options.deal_seconds,
        "wake": options.wake_seconds,
        "sleep": options.settle_seconds / 2,
        "roll_call": 1,
        "call": options.call_seconds,
        "answers": 1,
        "answer": options.answer_seconds,
    }.get(cue.kind, options.settle_seconds)


def claim(state: State, seat: int, yes: bool) -> State:
    mine = (seat, str(state.agenda[state.at].role))
    claims = tuple(claim for claim in state.claims if claim != mine)
    return replace(state, claims=(*claims, mine) if yes else claims, stirred=True)


def pick(state: State, seat: int, target: int | None) -> State:
    """`target` is None for a pass, which leaves an earlier pick standing."""
    picks = dict(state.nights[-1].picks) | ({seat: target} if target else {})
    return replace(_tonight(state, picks=tuple(sorted(picks.items()))), stirred=True)


def _tonight(state: State, **changes: object) -> State:
    return replace(state, nights=(*state.nights[:-1], replace(state.nights[-1], **changes)))  # type: ignore[arg-type]


def go_on(state: State, lot: int, news: News) -> tuple[State, bool]:
    """The next step, and whether the table seems to have been left alone."""
    ahead = (at for at in range(state.at + 1, len(state.agenda)) if state.agenda[at].seat not in state.out)
    at = next(ahead, None)
    if state.agenda[state.at].part == "roll call" and (at is None or state.agenda[at].part != "roll call"):
        state = _settle_picks(state, Random(lot))
    if at is not None:
        return replace(state, at=at, phase=state.agenda[at].phase, beat=state.beat + 1), False
    return _end_deal(state, news) if state.phase == "deal" else _dawn(state, news)


def _end_deal(state: State, news: News) -> tuple[State, bool]:
    if state.options.deal == "cards":
        roles = cast.claimed(state)
        if roles is None:
            news.append(line("mafia.misdeal"))
            return begin_deal(state), not state.stirred
        state = cast.checked_for_end(replace(state, roles=roles, claims=()), news)
    return state if state.phase == "over" else fall(state), False


def _settle_picks(state: State, lots: Random) -> State:
    def chosen_by(role: str) -> int | None:
        pickers = state.living_as(role)
        tally = Counter(picked for seat, picked in state.nights[-1].picks if seat in pickers and picked in state.living)
        most = max(tally.values(), default=0)
        return lots.choice(sorted(seat for seat in tally if tally[seat] == most)) if tally else None

    target, protected = chosen_by("mafia"), chosen_by("medic")
    checked = chosen_by("police") if len(state.nights) > 1 else None
    return _tonight(state, target=target, protected=protected, checked=checked)


def _dawn(state: State, news: News) -> tuple[State, bool]:
    night, wording = state.nights[-1], state.options.wording
    idle = not state.stirred and len(state.nights) > 1
    news.append(line("mafia.morning"))
    if night.target and night.target != night.protected and night.target in state.living:
        news.append(line(f"mafia.{wording}.victim", who=state.who(night.target)))
        state = cast.put_out(_tonight(state, victim=night.target), night.target, news)
    else:
        news.append(line(f"mafia.{wording}.nobody"))
    state = cast.checked_for_end(replace(state, phase="day", beat=state.beat + 1, stirred=False), news)
    if state.phase == "day":
        news.append(line("mafia.needed", needed=state.needed, living=len(state.living)))
    return state, idle
