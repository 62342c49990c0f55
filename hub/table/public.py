"""The public state, as docs/reference.md has it. It is for programs outside: nothing in the hub reads it."""

from hub.games.view import Json
from hub.language.catalogue import Catalogue
from hub.store.step import Step


def allowed_actions(step: Step) -> list[str]:
    view = step.view
    actions = [move for move in view.moves if not step.paused or move in ("leave", "join")]
    if step.undoes:
        actions.append("undo")
        if view.last:
            actions.append("correct")
    if step.is_under_way:
        return [*actions, "resume" if step.paused else "pause", "abandon"]
    return [*actions, "start", "sit", "stand", "reseat"]


def public_state(step: Step, catalogue: Catalogue) -> Json:
    view = step.view
    players = [
        {"seat": player.who.seat, "name": catalogue.show(player.who), "in": player.is_in, **player.facts}
        for player in view.players
    ]
    state = {
        "moment": step.moment,
        "game": step.game,
        "phase": view.phase,
        "paused": step.paused,
        "turn": view.turn,
        "round": view.round,
        "winners": list(view.winners),
        "players": players,
        "seated": [{"seat": who.seat, "name": catalogue.show(who)} for who in step.seating],
        **view.facts,
        "actions": allowed_actions(step),
    }
    if view.options:
        state["options"] = dict(view.options)
    return state
