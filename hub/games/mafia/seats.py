"""What each seat has: its buttons, its light, and what its player alone may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from hub.games.actions import Action
from hub.games.lines import Line, line
from hub.games.mafia import views
from hub.games.mafia.roles.role import Deed, Role
from hub.games.mafia.state import DARK, Cue, Night, State
from hub.games.view import Button, Choice, Light, Menu, SeatView


@dataclass(frozen=True, kw_only=True)
class MafiaSeat(SeatView):
    """With what the player's checks have found: whether each seat seemed mafia."""

    findings: Mapping[int, bool]


def is_secret(state: State) -> bool:
    return state.phase in DARK or state.phase == "vote"


def seat_view(state: State, seat: int) -> MafiaSeat | None:
    if seat not in state.living:
        return None
    yes, no = _secret_buttons(state, seat) if is_secret(state) else _open_buttons(state, seat)
    findings = _findings(state, seat)
    return MafiaSeat(yes, no, _menu(state, seat), _secrets(state, seat, findings), findings=findings)


def _secret_buttons(state: State, seat: int) -> tuple[Button, Button]:
    yes = Action("press", seat, yes=True)
    no = Action("press", seat, yes=False)
    if state.phase == "vote":
        return Button(line("mafia.button.guilty"), yes), Button(line("mafia.button.not_guilty"), no)
    if state.phase == "roll_call":
        return Button(line("button.pick"), yes), Button(line("button.pass"), no)
    if state.cue and state.cue.kind == "claim":
        return Button(line("mafia.button.my_card"), yes), Button(line("mafia.button.not_my_card"), no)
    return Button(None, yes), Button(None, no)  # they show only that somebody is there


def _open_buttons(state: State, seat: int) -> tuple[Button, Button]:
    yes = no = Button()
    if state.phase == "day":
        yes = Button(line("mafia.button.accuse"), Action("take_floor", seat))
        if seat not in state.sleepy:
            no = Button(line("mafia.button.ask_night"), Action("ask_night", seat))
    elif state.phase == "naming":
        if seat == state.accuser:
            yes = Button(line("mafia.button.this_name"), Action("accuse", seat, state.accused or 0))
            no = Button(line("mafia.button.next_name"), Action("next_name", seat))
    else:
        if state.phase == "second" and seat not in (state.accuser, state.accused):
            yes = Button(line("mafia.button.second"), Action("second", seat))
        if seat == state.speaker:
            yes = Button(line("mafia.button.done"), Action("done", seat))
        if seat == state.accuser:
            no = Button(line("mafia.button.withdraw"), Action("withdraw", seat))
    return yes, no


def _menu(state: State, seat: int) -> Menu | None:
    if state.phase == "roll_call":
        picked = dict(state.nights[-1].picks).get(seat)
        names = (Choice(state.who(other), Action("pick", seat, other), other == picked) for other in state.living)
        return Menu(line("mafia.menu.pick"), tuple(names), replaces_buttons=True)
    suspects = [other for other in state.accusable if other != seat]
    if state.phase == "day" and suspects:
        names = (Choice(state.who(other), Action("accuse", seat, other)) for other in suspects)
        return Menu(line("mafia.menu.accuse"), tuple(names))
    return None


def _checks(night: Night, by: Role | None) -> list[int]:
    return [effect.seat for role, effect in night.effects if role is by and effect.deed is Deed.CHECK]


def _findings(state: State, seat: int) -> dict[int, bool]:
    answered = state.nights[:-1] if state.phase in ("night", "roll_call") else state.nights
    return {suspect: state.seems_mafia(suspect) for night in answered for suspect in _checks(night, state.role(seat))}


def _secrets(state: State, seat: int, findings: Mapping[int, bool]) -> tuple[Line, ...]:
    role = state.role(seat)
    secrets = [line("mafia.secret.role", role=role.title) if role else line("mafia.secret.on_your_card")]
    for suspect, is_mafia in findings.items():
        who = state.who(suspect)
        secrets.append(line("mafia.secret.is_mafia", who=who) if is_mafia else line("mafia.secret.not_mafia", who=who))
    return tuple(secrets)


def lights(state: State) -> dict[int, Light]:
    if state.cue:
        return _lights_in_the_dark(state, state.cue)
    if state.phase == "over":
        return dict.fromkeys(views.winners(state), "blink")
    if state.phase == "vote":
        return {seat: "on" for seat, _ in state.votes if seat in state.living}
    return {state.speaker: "on"} if state.speaker else {}


def _lights_in_the_dark(state: State, cue: Cue) -> dict[int, Light]:
    if cue.kind in ("show", "wake"):
        return dict.fromkeys(state.living_as(cue.role), "on")
    if cue.kind != "answer" or cue.seat is None:
        return {}
    checkers = [seat for seat in state.living if cue.seat in _checks(state.nights[-1], state.role(seat))]
    return dict.fromkeys(checkers, "on" if state.seems_mafia(cue.seat) else "blink")
