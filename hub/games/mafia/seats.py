"""What each seat has: its buttons, its light, and what its player alone may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from hub.games.actions import Action
from hub.games.lines import Line, line
from hub.games.mafia import day, views
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Role, Waking
from hub.games.mafia.state import DARK, Cue, MafiaState, Night
from hub.games.view import Button, Choice, Light, Menu, SeatView


@dataclass(frozen=True, kw_only=True)
class MafiaSeat(SeatView):
    """With what a computer player needs of its secrets."""

    role: Role | None
    fellows: tuple[int, ...]
    findings: Mapping[int, bool]  # whether each seat that was checked seemed mafia


def is_secret(state: MafiaState) -> bool:
    return state.phase in DARK or state.phase == "vote"


def seat_view(state: MafiaState, seat: int) -> MafiaSeat | None:
    if seat not in state.living and seat != state.speaker:
        return None
    yes, no = _secret_buttons(state, seat) if is_secret(state) else _open_buttons(state, seat)
    findings = _findings(state, seat)
    fellows = _fellows(state, seat)
    secrets = _secrets(state, seat, fellows, findings)
    return MafiaSeat(yes, no, _menu(state, seat), secrets, role=state.role(seat), fellows=fellows, findings=findings)


def _secret_buttons(state: MafiaState, seat: int) -> tuple[Button, Button]:
    yes = Action("press", seat, yes=True)
    no = Action("press", seat, yes=False)
    if state.phase == "vote":
        cast = dict(state.votes).get(seat)
        as_before = Action("unvote", seat) if cast is None else Action("press", seat, yes=cast)
        guilty = Button(line("mafia.button.guilty"), yes, as_before)
        return guilty, Button(line("mafia.button.not_guilty"), no, as_before)
    if state.phase == "roll_call":
        as_before = Action("pick", seat, _pick(state, seat))
        return Button(line("button.pick"), yes, as_before), Button(line("button.pass"), no)
    if state.cue and state.cue.kind == "claim":
        return Button(line("mafia.button.my_card"), yes), Button(line("mafia.button.not_my_card"), no)
    return Button(None, yes), Button(None, no)  # they show only that somebody is there


def _open_buttons(state: MafiaState, seat: int) -> tuple[Button, Button]:
    allowed = day.allowed(state)

    def first_allowed(*buttons: tuple[bool, Line, Action]) -> Button:
        usable = (Button(label, action) for is_ours, label, action in buttons if is_ours and action.type in allowed)
        return next(usable, Button())

    is_accuser = seat == state.accuser
    is_third = seat not in (state.accuser, state.accused)
    yes = first_allowed(
        (True, line("mafia.button.accuse"), Action("take_floor", seat)),
        (is_accuser, line("mafia.button.this_name"), Action("accuse", seat, state.accused or 0)),
        (is_third, line("mafia.button.second"), Action("second", seat)),
        (seat == state.speaker, line("mafia.button.done"), Action("end_speech", seat)),
        (seat not in state.want_time, line("mafia.button.more_time"), Action("ask_time", seat)),
    )
    no = first_allowed(
        (seat not in state.sleepy, line("mafia.button.ask_night"), Action("ask_night", seat)),
        (is_accuser, line("mafia.button.next_name"), Action("next_name", seat)),
        (is_accuser and not state.closing, line("mafia.button.withdraw"), Action("withdraw", seat)),
    )
    return yes, no


def _pick(state: MafiaState, seat: int) -> int:
    """Tonight's, or 0 for nobody."""
    return dict(state.nights[-1].picks).get(seat, 0)


def _menu(state: MafiaState, seat: int) -> Menu | None:
    if state.phase == "roll_call":
        picked = _pick(state, seat)
        names = [Choice(state.who(other), Action("pick", seat, other), other == picked) for other in state.living]
        nobody = Choice(line("mafia.menu.nobody"), Action("pick", seat))
        return Menu(line("mafia.menu.pick"), (*names, nobody), replaces_buttons=True)
    suspects = [other for other in state.accusable if other != seat]
    if state.phase == "day" and suspects and not state.closing:
        names = [Choice(state.who(other), Action("accuse", seat, other)) for other in suspects]
        return Menu(line("mafia.menu.accuse"), tuple(names))
    return None


def _checks(state: MafiaState, night: Night, seat: int) -> list[int]:
    """Those that this player is told of. A single signal can answer only whoever picked the name."""
    by = state.team(seat)
    checked = [effect.seat for role, effect in night.effects if role is by and effect.deed is Deed.CHECK]
    return [suspect for suspect in checked if state.rules.answer == "names" or (seat, suspect) in night.picks]


def _findings(state: MafiaState, seat: int) -> dict[int, bool]:
    answered = state.nights[:-1] if state.phase in ("night", "roll_call") else state.nights
    return {suspect: state.seems_mafia(suspect) for night in answered for suspect in _checks(state, night, seat)}


def _fellows(state: MafiaState, seat: int) -> tuple[int, ...]:
    """Those whom this player sees on waking, alive or not."""
    team = state.team(seat)
    if team is None or team.wakes is Waking.NEVER:
        return ()
    return tuple(other for other, name in state.roles if ROLES[name].team == team.name and other != seat)


def _purpose(state: MafiaState, team: Role) -> tuple[Line, ...]:
    """Of tonight's pick."""
    night = state.night_number
    if state.has_a_pick(team, night):
        return line(f"role.{team.name}.purpose"), *team.reminders(night, state.options)
    if team.picks_on(night):
        return line(f"role.{team.name}.spent"), line("mafia.secret.hunch")
    return (line("mafia.secret.hunch"),)


def _secrets(state: MafiaState, seat: int, fellows: tuple[int, ...], findings: Mapping[int, bool]) -> tuple[Line, ...]:
    role = state.role(seat)
    secrets = [line("mafia.secret.role", role=role.title) if role else line("mafia.secret.on_your_card")]
    if fellows:
        secrets.append(line("mafia.secret.fellows", fellows=[state.who(other) for other in fellows]))
    if role and state.phase in ("night", "roll_call") and not state.is_quiet_night:
        secrets += _purpose(state, ROLES[role.team])
    if state.nights and state.phase not in DARK:
        secrets += [line("mafia.secret.would_take", who=state.who(other)) for other in state.would_take_along(seat)]
    if (vote := dict(state.votes).get(seat)) is not None:
        secrets.append(line("mafia.secret.voted_guilty") if vote else line("mafia.secret.voted_not_guilty"))
    for suspect, is_mafia in findings.items():
        who = state.who(suspect)
        secrets.append(line("mafia.secret.is_mafia", who=who) if is_mafia else line("mafia.secret.not_mafia", who=who))
    return tuple(secrets)


def lights(state: MafiaState) -> dict[int, Light]:
    if state.cue:
        return _lights_in_the_dark(state, state.cue)
    if state.phase == "over":
        return dict.fromkeys(views.winners(state), "blink")
    if state.phase == "vote":
        return {seat: "on" for seat, _ in state.votes if seat in state.living}
    return {seat: "on" for seat in (state.speaker, *state.want_time) if seat}


def _lights_in_the_dark(state: MafiaState, cue: Cue) -> dict[int, Light]:
    if cue.kind == "show":  # each light comes on for one role only, so that nobody is left in doubt
        return dict.fromkeys(state.living_as(cue.role), "on")
    if cue.kind == "wake":
        return dict.fromkeys(state.living_in(cue.role), "on")
    if cue.kind == "call":  # a light shows its player that this name is their pick, whatever their role
        return {seat: "on" for seat in state.living if _pick(state, seat) == cue.seat}
    if cue.kind == "tap":
        return {seat: "on" for seat in state.living if _pick(state, seat)}
    if cue.kind not in ("answer", "signal"):
        return {}
    told = [(seat, suspect) for seat in state.living for suspect in _checks(state, state.nights[-1], seat)]
    now = [(seat, suspect) for seat, suspect in told if cue.kind == "signal" or suspect == cue.seat]
    return {seat: "on" if state.seems_mafia(suspect) else "blink" for seat, suspect in now}
