"""What each seat has: its buttons, its light, and what its player alone may know."""

from collections.abc import Mapping
from dataclasses import dataclass

from hub.games.lines import Line, line
from hub.games.mafia import views
from hub.games.mafia.days import procedure_of
from hub.games.mafia.moves import Pick, SecretPress
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Role, Waking
from hub.games.mafia.state import DARK, Cue, MafiaState, Night
from hub.games.view import Button, Card, Choice, Light, Menu, Request, SeatView


@dataclass(frozen=True, kw_only=True)
class MafiaSeat(SeatView):
    """A seat's view of Mafia, with what a computer player needs of its secrets."""

    role: Role | None
    fellows: tuple[int, ...]
    findings: Mapping[int, bool]  # whether each seat that was checked seemed mafia


def seat_view(state: MafiaState, seat: int) -> MafiaSeat | None:
    if seat not in state.living and seat != state.speaker:
        return _spectator(state, seat) if seat in state.spectators else None
    yes, no = _buttons_in_the_dark(state, seat) if state.cue else procedure_of(state).buttons(state, seat)
    findings = _findings(state, seat)
    fellows = _fellows(state, seat)
    secrets = _secrets(state, seat, fellows, findings)
    role = state.role(seat)
    card = Card(role.name, line(f"role.{role.name}.aim")) if role else None
    return MafiaSeat(yes, no, _menu(state, seat), secrets, card, role=role, fellows=fellows, findings=findings)


def _spectator(state: MafiaState, seat: int) -> MafiaSeat:
    """They see only what is public, and their own guess."""
    yes = no = Button() if state.cue or state.is_voting else Button(line("button.say_again"), Request.SAY_AGAIN)
    menu = None
    if state.phase == "roll_call":
        yes, no = _buttons_in_the_dark(state, seat)
        menu = _names(state, seat, line("mafia.menu.guess"))
    return MafiaSeat(yes, no, menu, is_spectator=True, role=None, fellows=(), findings={})


def _buttons_in_the_dark(state: MafiaState, seat: int) -> tuple[Button, Button]:
    yes = SecretPress(seat, yes=True)
    no = SecretPress(seat, yes=False)
    if state.phase == "roll_call":
        as_before = Pick(seat, _pick(state, seat))
        return Button(line("button.pick"), yes, as_before), Button(line("button.pass"), no)
    if state.cue and state.cue.kind == "claim":
        return Button(line("mafia.button.my_card"), yes), Button(line("mafia.button.not_my_card"), no)
    return Button(None, yes), Button(None, no)  # they show only that somebody is there


def _pick(state: MafiaState, seat: int) -> int:
    """Tonight's pick or guess, or 0 for nobody."""
    tonight = state.nights[-1]
    return dict(tonight.picks + tonight.guesses).get(seat, 0)


def _names(state: MafiaState, seat: int, title: Line) -> Menu:
    picked = _pick(state, seat)
    names = [Choice(state.who(other), Pick(seat, other), other == picked) for other in state.living]
    nobody = Choice(line("mafia.menu.nobody"), Pick(seat))
    return Menu(title, (*names, nobody), replaces_buttons=True)


def _menu(state: MafiaState, seat: int) -> Menu | None:
    if state.phase == "roll_call":
        return _names(state, seat, line("mafia.menu.pick"))
    return None if state.cue else procedure_of(state).menu(state, seat)


def _checks(state: MafiaState, night: Night, seat: int) -> list[int]:
    """Those that this player is told of. A single signal can answer only whoever picked the name."""
    team = state.team(seat)
    if team is None or not team.is_answered:
        return []
    checks = [effect for effect in state.effects(night) if effect.deed is Deed.CHECK]
    if state.rules.answer == "names" and seat not in night.blocked:
        return [check.target for check in checks if state.team(check.actor) is team]
    return [check.target for check in checks if check.actor == seat]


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
    if nominee := dict(state.slips).get(seat):
        secrets.append(line("mafia.secret.voted_for", who=state.who(nominee)))
    if (vote := dict(state.votes).get(seat)) is not None:
        secrets.append(line("mafia.secret.voted_guilty") if vote else line("mafia.secret.voted_not_guilty"))
    for suspect, is_mafia in findings.items():
        who = state.who(suspect)
        secrets.append(line("mafia.secret.is_mafia", who=who) if is_mafia else line("mafia.secret.not_mafia", who=who))
    if unchecked := _unanswered(state, seat):
        secrets.append(line("mafia.secret.unanswered", who=state.who(unchecked)))
    return tuple(secrets)


def _unanswered(state: MafiaState, seat: int) -> int | None:
    """An officer's latest pick, if it was not checked. It reads the same whether they were outvoted or blocked."""
    team = state.team(seat)
    if state.phase in ("night", "roll_call") or not (team and team.is_answered and team.picks_on(state.night_number)):
        return None
    picked = _pick(state, seat)
    return picked if picked and picked not in _checks(state, state.nights[-1], seat) else None


def lights(state: MafiaState) -> dict[int, Light]:
    if state.cue:
        return _lights_in_the_dark(state, state.cue)
    if state.phase == "over":
        return dict.fromkeys(views.winners(state), "blink")
    return procedure_of(state).lights(state)


def _lights_in_the_dark(state: MafiaState, cue: Cue) -> dict[int, Light]:
    if cue.kind == "show":  # each light comes on for one role only, so that nobody is left in doubt
        return dict.fromkeys(state.living_as(cue.role), "on")
    if cue.kind == "claim":  # YES and NO alike
        return dict.fromkeys(state.answered, "on")
    if cue.kind == "wake":
        return dict.fromkeys(state.living_in(cue.role), "on")
    if cue.kind == "call":  # a light shows its player that this name is their pick, whatever their role
        return {seat: "on" for seat in state.living + state.spectators if _pick(state, seat) == cue.seat}
    if cue.kind == "tap":
        return {seat: "on" for seat in state.living + state.spectators if _pick(state, seat)}
    if cue.kind not in ("answer", "signal"):
        return {}
    told = [(seat, suspect) for seat in state.living for suspect in _checks(state, state.nights[-1], seat)]
    now = [(seat, suspect) for seat, suspect in told if cue.kind == "signal" or suspect == cue.seat]
    return {seat: "on" if state.seems_mafia(suspect) else "blink" for seat, suspect in now}
