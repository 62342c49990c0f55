"""Bring a step that an earlier release stored to today's shape, so that the rules know no other."""

from hub.games.seating import clockwise
from hub.games.view import Json

FORMAT = 3  # of the journal; a step has had it in `format` since 3

# What a game that named no value was played under.
OLD_MAFIA_DEFAULTS = {"answer": "names", "phone_pick": False, "overtime": False}
OLD_DICE_DEFAULTS = {"tie_roll": False}
DICE_GAMES = ("dice", "farkle", "drop_dead")
OLD_NAME_FIELDS = {"start": "game", "timeout": "timer"}  # what `name` held, by the type of the move
FIRST_RELEASE_PICKS = {"target": "mafia", "protected": "medic", "checked": "police"}


def migrate(step: Json) -> None:
    """Change it in place. Raises LookupError or TypeError if it is no step of the game that it names."""
    if step.get("format", 2) < 3:
        _to_format_three(step)


def _to_format_three(step: Json) -> None:
    step["move"] = step.pop("action", None)
    step["mover"] = (step.get("undoes") or {}).get("seat", 0)
    for move in filter(None, (step["move"], step.get("undoes"))):
        _migrate_move(move)
    if step.get("game") == "mafia":
        _migrate_mafia(step["state"])
    elif step.get("game") in DICE_GAMES:
        _migrate_dice(step["state"])


def _migrate_move(move: Json) -> None:
    """Every move had every field. Those that are not its own are ignored."""
    if move["type"] == "done":
        move["type"] = "end_speech"
    if field := OLD_NAME_FIELDS.get(move["type"]):
        move[field] = move.get("name", "")


def _migrate_mafia(state: Json) -> None:
    state["options"] = OLD_MAFIA_DEFAULTS | state["options"]
    if state["phase"] == "naming":  # names were offered clockwise from the accuser
        others = clockwise([who["seat"] for who in state["players"]], state["accuser"])
        state["declined"] = list(others[: others.index(state["accused"])])
    for night in state["nights"]:
        picks = [(role, night.pop(field, None)) for field, role in FIRST_RELEASE_PICKS.items()]
        night["agreed"] = [*night.get("agreed", ()), *([role, seat] for role, seat in picks if seat)]
        if victim := night.pop("victim", None):
            night["dead"] = [victim]


def _migrate_dice(state: Json) -> None:
    state["options"] = OLD_DICE_DEFAULTS | state["options"]
    for player in (*state["players"], *state.get("unseated", ())):
        # It was not stored, so only a newcomer with nothing to show is taken to have had no turn.
        player["came_or_went"] = player["standing"] == "joining"
        player["has_thrown"] = not player["came_or_went"] or bool(player["wins"] or player["points"])
    last = state["last"]
    if last and not last.get("who"):
        sitters = (player["who"] for player in state["players"] if player["who"]["seat"] == last["seat"])
        last["who"] = next(sitters, {"seat": last["seat"]})
