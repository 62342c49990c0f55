"""What may be known, and by whom. Each view names its fields, so a new field of the state starts out secret."""

from dataclasses import asdict

from hub.games.game import Json, Light, Line, line
from hub.games.mafia import day
from hub.games.mafia.state import DARK, State


def public(state: State) -> Json:
    over, cue = state.phase == "over", state.cue
    players = []
    for who in state.players:
        player = {"seat": who.seat, "name": who.label, "in": who.seat in state.living}
        if over or (state.options.reveal_roles and who.seat in state.out):
            player["role"] = state.role(who.seat)
        players.append(player)
    view = {
        "phase": state.phase,
        "round": max(1, len(state.nights)),
        "winners": winners(state),
        "options": asdict(state.options),
        "setup": dict(state.counts),
        "players": players,
        "dark": state.phase in DARK,
        "called": cue and cue.seat,
        "calling": cue.role if cue and cue.kind != "sleep" else None,
        "accuser": state.accuser,
        "accused": None if state.phase == "naming" else state.accused,
        "offered": state.accused if state.phase == "naming" else None,
        "seconder": state.seconder,
        "accusable": list(state.accusable) if state.phase in day.WHEN["accuse"] else [],
        "needed": state.needed,
        "asking_for_night": sorted(state.sleepy),
        "verdicts": [asdict(verdict) | {"out": verdict.out} for verdict in state.verdicts],
        "actions": [] if over else ["leave", *(name for name, when in day.WHEN.items() if state.phase in when)],
    }
    return view | {"side": state.side} if over else view


def winners(state: State) -> list[int]:
    if state.side is None:
        return []
    return sorted(seat for seat, role in state.roles if (role == "mafia") == (state.side == "mafia"))


def private(state: State, seat: int) -> Json:
    if seat not in state.living or state.phase == "over":
        return {}
    role, picking = state.role(seat), state.phase == "roll_call"
    answered = state.nights[:-1] if state.phase in ("night", "roll_call") else state.nights
    checked = [night.checked for night in answered if night.checked] if role == "police" else []
    return {
        "role": role,
        "checks": [{"seat": suspect, "mafia": state.role(suspect) == "mafia"} for suspect in checked],
        "choices": list(state.living) if picking else [],
        "picked": dict(state.nights[-1].picks).get(seat) if picking else None,
    }


def lights(state: State) -> dict[int, Light]:
    cue = state.cue
    if cue is None:
        if state.phase == "over":
            return dict.fromkeys(winners(state), "blink")
        if state.phase == "vote":
            return {seat: "on" for seat, _ in state.votes if seat in state.living}
        speaker = {"naming": state.accuser, "case": state.accuser, "defence": state.accused}.get(state.phase)
        return {speaker: "on"} if speaker else {}
    if cue.kind in ("show", "wake"):
        return dict.fromkeys(state.living_as(cue.role), "on")
    if cue.kind == "answer" and cue.seat == state.nights[-1].checked:
        return dict.fromkeys(state.living_as("police"), "on" if state.role(cue.seat) == "mafia" else "blink")
    return {}


def prompt(state: State) -> tuple[Line, ...]:
    cue = state.cue
    if state.phase == "over":
        return ()
    if cue and cue.seat:
        return (line("name", who=state.who(cue.seat)),)
    if cue and cue.kind == "roll_call":  # the set-up, not the living, decides what is explained
        roles = [role for role, _ in state.counts if role != "police" or len(state.nights) > 1]
        hints = (line(f"mafia.picks.{role}", role=role) for role in roles)
        return line("mafia.cue.roll_call"), *hints
    if cue and (cue.kind, cue.role, len(state.nights)) == ("wake", "police", 1):
        return (line("mafia.cue.meet"),)
    if cue:
        return (line(".".join(filter(None, ("mafia.cue", cue.kind, cue.role)))),)
    people = {name: state.who(seat) for name in ("accuser", "accused") if (seat := getattr(state, name))}
    return (line(f"mafia.prompt.{state.phase}", needed=state.needed, **people),)


def recap(state: State) -> Json:
    return {
        "nights": [
            {
                "picks": [{"seat": seat, "picked": picked} for seat, picked in night.picks],
                "target": night.target,
                "protected": night.protected,
                "checked": night.checked,
                "victim": night.victim,
                "left": [seat for seat, when in state.left if when == number],
            }
            for number, night in enumerate(state.nights, 1)
        ]
    }
