"""The deal and the night. The order and length of their steps depend on nothing secret."""

from dataclasses import replace
from random import Random

from hub.games.lines import News, line
from hub.games.mafia import cast, settling
from hub.games.mafia.roles.role import Role
from hub.games.mafia.state import Cue, MafiaState, Night

ROLL_CALL = "roll call"


def begin_deal(state: MafiaState) -> MafiaState:
    if state.rules.deal == "cards":
        agenda = [Cue("deal", "shuffle", "shuffle"), Cue("deal", "cards", "deal")]
        agenda += [Cue("deal", "claim", "deal", role.name) for role in state.set_up]
    else:
        agenda = [Cue("deal", "lights", "deal")]
        agenda += [Cue("deal", "show", "deal", role.name) for role in state.set_up]
    return _follow(replace(state, claims=(), stirred=False), agenda)


def fall(state: MafiaState) -> MafiaState:
    state = replace(state.with_the_floor_clear(), nominees=(), slips=(), sleepy=(), dusk=False, day_length=None)
    state = replace(state, nights=(*state.nights, Night(state.living)))
    agenda = [Cue("night", "dusk", "dusk")]
    # Dead roles too: a skipped call would tell the table who is gone.
    for role in state.teams:
        if role.is_woken_on(state.night_number) and (role.can_be_several or not state.is_quiet_night):
            agenda.append(Cue("night", "wake", role.name, role.name))
            agenda.append(Cue("night", "sleep", f"after {role.name}", role.name))
    if not state.is_quiet_night:
        agenda += _picking(state) + _answering(state)
    return _follow(state, agenda)


def _picking(state: MafiaState) -> list[Cue]:
    if state.can_all_tap:
        return [Cue("roll_call", "tap", ROLL_CALL)]
    calls = [Cue("roll_call", "call", ROLL_CALL, seat=seat) for seat in state.living]
    return [Cue("night", "roll_call", ROLL_CALL), *calls]


def _answering(state: MafiaState) -> list[Cue]:
    if not answered_roles(state):
        return []
    if state.rules.answer == "once":
        return [Cue("answer", "signal", "answer")]
    names = [Cue("answer", "answer", "answer", seat=seat) for seat in state.living]
    return [Cue("answer", "answers", "answer"), *names]


def answered_roles(state: MafiaState) -> list[Role]:
    return [role for role in state.teams if role.is_answered and role.picks_on(state.night_number)]


def _follow(state: MafiaState, agenda: list[Cue]) -> MafiaState:
    return replace(state.moved_to(agenda[0].phase), agenda=tuple(agenda), at=0)


def repeat(state: MafiaState) -> MafiaState:
    """After a pause: heads down, then the interrupted part from its start."""
    part = state.agenda[state.at].part
    cues = [cue for cue in state.agenda if cue.kind != "hush"]
    first = next(at for at, cue in enumerate(cues) if cue.part == part)
    rest = cues[first:]
    if part in ("shuffle", "dusk"):  # heads are not down yet
        return _follow(state, rest)
    return _follow(state, [Cue(rest[0].phase, "hush", part), *rest])


def ahead(state: MafiaState) -> int | None:
    """Where in the agenda the next cue is."""
    later = range(state.at + 1, len(state.agenda))
    return next((at for at in later if state.agenda[at].seat not in state.out), None)


def announced(state: MafiaState) -> Cue | None:
    """The next cue, if it is one that is spoken before it begins."""
    at = ahead(state)
    return state.agenda[at] if at is not None and state.agenda[at].is_asked else None


def claim(state: MafiaState, seat: int, yes: bool) -> MafiaState:
    card = seat, str(state.agenda[state.at].role)
    others = tuple(other for other in state.claims if other != card)
    answered = tuple(sorted({*state.answered, seat}))
    return replace(state, claims=(*others, card) if yes else others, answered=answered, stirred=True)


def pick(state: MafiaState, seat: int, target: int) -> MafiaState:
    """A target of 0 is nobody. From someone who is out, it is a sealed guess."""
    kind = "picks" if seat in state.living else "guesses"
    picks = dict(getattr(state.nights[-1], kind)) | {seat: target}
    kept = sorted((picker, picked) for picker, picked in picks.items() if picked)
    return replace(state.with_tonight(**{kind: tuple(kept)}), stirred=True)


def go_on(state: MafiaState, lot: int, news: News) -> MafiaState:
    """The time of the cue under way is up, or that of its closing."""
    cue = state.agenda[state.at]
    if not state.closing and (cue.is_asked or announced(state)):
        return state.closed()
    at = ahead(state)
    if cue.part == ROLL_CALL and (at is None or state.agenda[at].part != ROLL_CALL):
        state = settling.agree_on_picks(state, Random(lot))
    if at is not None:
        return replace(state.moved_to(state.agenda[at].phase), at=at)
    if state.phase == "deal":
        return _end_deal(state, news)
    return settling.dawn(state, news)


def is_deserted(before: MafiaState, after: MafiaState) -> bool:
    """Whether nobody has pressed in a whole deal of cards, or in a day and a night."""
    if before.stirred or before.cue is None or after.beat == before.beat:
        return False
    is_dealt_again = after.phase == "deal" and after.at == 0
    is_later_dawn = after.phase == "day" and after.night_number > 1
    return is_dealt_again or is_later_dawn


def _end_deal(state: MafiaState, news: News) -> MafiaState:
    if state.rules.deal == "cards":
        roles = cast.claimed(state)
        if roles is None:
            news.append(line("mafia.misdeal"))
            return begin_deal(state)
        state = cast.checked_for_end(replace(state, roles=roles, claims=()), news)
    return state if state.phase == "over" else fall(state)
