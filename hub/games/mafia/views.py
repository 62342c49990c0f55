"""What everyone may know. The view names each of its fields, so a new field of the state starts out secret."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from hub.games.lines import Line, line
from hub.games.mafia import scenes
from hub.games.mafia.days import procedure_of
from hub.games.mafia.moves import Accuse
from hub.games.mafia.roles import ROLES
from hub.games.mafia.state import DARK, Ballot, Cue, MafiaState, Verdict
from hub.games.seating import Who
from hub.games.view import Badge, Headline, Mark, PlayerView, Scene, Suspense, View


@dataclass(frozen=True, kw_only=True)
class MafiaView(View):
    """The public view of Mafia, with what a computer player needs of the trial."""

    accuser: int | None
    accused: int | None
    nominees: tuple[int, ...]


def public(state: MafiaState) -> MafiaView:
    is_over = state.phase == "over"
    accused = None if state.phase == "naming" else state.accused
    moves = ("leave", *(move.type for move in procedure_of(state).allowed(state)))
    sky: Literal["day", "night"] = "night" if state.phase in DARK else "day"
    return MafiaView(
        phase=state.phase,
        players=tuple(_player(state, who) for who in state.players),
        headline=_night_headline(state, state.cue) if state.cue else _day_headline(state),
        moves=() if is_over else moves,
        round=max(1, state.night_number),
        winners=winners(state),
        sky=None if is_over else sky,
        music=state.setting if state.phase in DARK else None,
        scene=_scene(state),
        suspense=_suspense(state),
        options=state.options,
        facts=_facts(state, accused),
        accuser=state.accuser,
        accused=accused,
        nominees=state.nominees,
    )


def winners(state: MafiaState) -> tuple[int, ...]:
    leavers = dict(state.left)
    return tuple(seat for seat in state.on_side(state.side) if seat not in leavers)


def _scene(state: MafiaState) -> Scene:
    if state.phase == "over":
        return scenes.ending(state)
    return scenes.in_the_dark(state) if state.cue else procedure_of(state).scene(state)


def _suspense(state: MafiaState) -> Suspense | None:
    if state.cue:
        today = line("mafia.heading.day", day=max(1, state.night_number))
        return Suspense(Headline(today, line("mafia.headline.morning")), Scene("dawn"))
    if state.is_voting:
        counting = Headline(line("mafia.heading.vote"), line("mafia.headline.counting"))
        return Suspense(counting, Scene("verdict", _scene(state).portraits))
    return None


def _facts(state: MafiaState, accused: int | None) -> dict[str, Any]:
    cue = state.cue
    facts = {
        "setup": dict(state.counts),
        "dark": state.phase in DARK,
        "called": cue.seat if cue else state.called,
        "calling": _calling(cue),
        "accuser": state.accuser,
        "accused": accused,
        "offered": state.accused if state.phase == "naming" else None,
        "seconder": state.seconder,
        "accusable": list(state.accusable) if Accuse in procedure_of(state).allowed(state) else [],
        "needed": state.majority,
        "asking_for_night": sorted(state.sleepy),
        "asking_for_time": sorted(state.want_time),
        "asking_to_drop": sorted(state.want_drop),
        "nominees": list(state.nominees),
        "ballots": [_ballot(ballot) for ballot in state.ballots],
        "place": state.place,
        "verdicts": [_verdict(verdict) for verdict in state.verdicts],
    }
    if state.phase == "over":
        facts["side"] = state.side
    return facts


def _verdict(verdict: Verdict) -> dict[str, Any]:
    known = {name: value for name, value in asdict(verdict).items() if value is not None}
    return known | {"out": verdict.out}


def _ballot(ballot: Ballot) -> dict[str, Any]:
    totals = [{"seat": seat, "votes": votes} for seat, votes in ballot.totals]
    return {"day": ballot.day, "totals": totals, "out": ballot.out}


def _calling(cue: Cue | None) -> str | None:
    return cue.role if cue and cue.kind != "sleep" else None


def _player(state: MafiaState, who: Who) -> PlayerView:
    is_in = who.seat in state.living
    is_revealed = state.phase == "over" or (state.rules.reveal_roles and not is_in)
    if not is_revealed:
        return PlayerView(who, is_in, badge=_badge(state, who.seat))
    role = state.role(who.seat)
    return PlayerView(who, is_in, tag=role.tag if role else None, facts={"role": role.name if role else None})


def _badge(state: MafiaState, seat: int) -> Badge | None:
    is_on_offer = state.phase == "naming" and seat == state.accused and not state.is_naming_by_phone
    if is_on_offer or seat == (state.cue.seat if state.cue else state.called):
        return Badge(line("badge.named"), Mark.ACTIVE)
    if seat in state.nominees:
        return Badge(line("mafia.badge.nominee"), Mark.ACCUSED)
    if seat == state.accused and state.phase != "naming":
        return Badge(line("mafia.badge.accused"), Mark.ACCUSED)
    if seat == state.accuser:
        return Badge(line("mafia.badge.accuser"), Mark.ACTIVE)
    if seat in state.want_drop:
        return Badge(line("mafia.button.no_vote"))
    if seat == state.seconder:
        return Badge(line("mafia.badge.seconder"))
    if seat in state.want_time:
        return Badge(line("mafia.badge.for_time"))
    if seat in state.sleepy:
        return Badge(line(f"mafia.badge.to_end.{state.rules.day}"))
    return None


def role_counts(state: MafiaState) -> list[Line]:
    return [line(f"role.{name}.count", count=count) for name, count in state.counts]


def _night_headline(state: MafiaState, cue: Cue) -> Headline:
    night = state.night_number
    calling = _calling(cue)
    called = state.who(cue.seat) if cue.seat else None
    heads_down = line("mafia.headline.heads_down")
    if cue.phase == "deal":
        main = ROLES[calling].title if calling else heads_down
        return Headline(line("mafia.heading.deal"), main, line("verbatim", text=role_counts(state)))
    if cue.phase == "roll_call":
        return Headline(line("mafia.heading.roll_call", night=night), called or line("mafia.headline.tap"))
    if cue.phase == "answer":
        watch = line("mafia.headline.peek") if state.can_all_tap else line("mafia.headline.watch")
        return Headline(line("mafia.heading.answer", night=night), called or watch)
    main = line("mafia.headline.look_up", role=ROLES[calling].title) if calling else heads_down
    return Headline(line("mafia.heading.night", night=night), main)


def _day_headline(state: MafiaState) -> Headline:
    if state.phase == "over":
        main = line(f"mafia.headline.won.{state.side}") if state.side else line("headline.no_winner")
        return Headline(line("heading.over"), main)
    return procedure_of(state).headline(state)
