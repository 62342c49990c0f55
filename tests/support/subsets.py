"""Compare JSON from a release with today's, to which keys may have been added."""

import json

from hub.store.migrations import migrate
from hub.store.step import packed


def lost(then, now, path=""):
    """The place of each key or value of `then` that `now` lacks."""
    if isinstance(then, dict) and isinstance(now, dict):
        missing = [f"{path}.{key} is gone" for key in then if key not in now]
        return missing + [loss for key in then if key in now for loss in lost(then[key], now[key], f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [loss for at, one in enumerate(then) for loss in lost(one, now[at], f"{path}[{at}]")]
    return [] if then == now else [f"{path} was {str(then)[:200]}, and is {str(now)[:200]}"]


def lost_from_steps(stored, opened):
    """What the migration moves is looked for in its new place."""
    for step in stored:
        migrate(step)
        for name in ("move", "undoes"):
            if step.get(name):
                step[name] = _own_fields(step[name])
        if last := (step["state"] or {}).get("last"):
            assert last.pop("seat") == last["who"]["seat"]
    return lost(stored, [json.loads(packed(step)) for step in opened])


def _own_fields(move):
    """Every move had every field, and the table's lot and phones. Some had the seat that made them."""
    unused = {"lot", "on_phones"}
    if move["type"] in ("start", "timeout"):
        unused.add("name")
    if move["type"] in ("throw", "next_name", "end_speech", "withdraw"):
        unused.add("seat")
    return {name: value for name, value in move.items() if value and name not in unused}


def lost_from_state(then, now):
    """More actions may be allowed now, and what a seat with no name is called is wording."""
    then = then | {"actions": [action for action in then.get("actions", ()) if action != "done"]}  # see CHANGELOG.md
    now = now | {"actions": [action for action in now["actions"] if action in then["actions"]]}
    players = [dict(player) for player in then["players"]]
    for player in players:
        if player["name"] == f"Seat {player['seat']}":
            del player["name"]
    durations = [name for name in then.get("options", {}) if name.endswith("_seconds")]
    if durations:
        now["options"] = now["options"] | {name: then["options"][name] for name in durations if name in now["options"]}
    return lost(then | {"players": players}, now)
