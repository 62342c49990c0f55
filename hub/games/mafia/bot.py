"""A computer player for Mafia. It knows what a person in its seat would, and trusts only its fellows and its checks."""

from random import Random

from hub.games.game import Intent
from hub.games.mafia.moves import Accuse, AskTime, Pick
from hub.games.mafia.seats import MafiaSeat
from hub.games.mafia.views import MafiaView
from hub.games.moves import Move
from hub.games.view import Button

GUILTY_CHANCE = 0.72  # on no evidence
ONLY_PICK_CHANCE = 0.35  # that a role with one pick in a game uses it tonight
THINKING = {"roll_call": 0.3, "day": 9.0, "second": 3.0, "case": 2.0, "defence": 2.0, "vote": 1.5, "last_words": 2.0}
THINKING["ballot"] = THINKING["roll_call"]
ENOUGH_NOMINEES = 3


def intent(view: MafiaView, seat: int, own: MafiaSeat, lots: Random) -> Intent | None:
    if view.phase not in THINKING or own.is_spectator:
        return None
    move = _decide(view, seat, own, lots)
    # A little apart, so that it is not always the first seat that speaks up.
    return Intent(move, THINKING[view.phase] * lots.uniform(1, 1.2)) if move else None


def _decide(view: MafiaView, seat: int, own: MafiaSeat, lots: Random) -> Move | None:
    choices = own.menu.choices if own.menu else ()
    naming = [choice.move for choice in choices if isinstance(choice.move, Pick | Accuse)]
    offered: dict[int, Move] = {move.target: move for move in naming if move.target not in (0, seat)}
    if view.phase == "roll_call":
        has_picked = any(choice.is_chosen for choice in choices)
        return None if has_picked or not offered else _pick(seat, own, offered, lots)
    if view.phase == "ballot":
        has_voted = any(choice.is_chosen for choice in choices)
        suspects = _suspects(own, list(offered))
        return None if has_voted else Pick(seat, lots.choice(suspects or [0]))
    if view.phase == "day":
        suspects = _suspects(own, list(offered)) if len(view.nominees) < ENOUGH_NOMINEES else []
        return offered[lots.choice(suspects)] if suspects else _of(own.no)
    if view.phase == "vote":
        return _of(own.yes if _finds_guilty(view, seat, own, lots) else own.no)
    move = _of(own.yes)
    return None if isinstance(move, AskTime) else move


def _pick(seat: int, own: MafiaSeat, offered: dict[int, Move], lots: Random) -> Move:
    role = own.role
    if role and role.picks_once and not role.may_pick_self and lots.random() > ONLY_PICK_CHANCE:
        return Pick(seat, seat)  # unlike no pick, this is not thought over again at the next name
    strangers = [other for other in offered if other not in (*own.fellows, *own.findings)]
    return offered[lots.choice(strangers or list(offered))]


def _finds_guilty(view: MafiaView, seat: int, own: MafiaSeat, lots: Random) -> bool:
    if view.accused == seat:
        return own.role is not None and own.role.wins_if_voted_out
    if view.accused is None or view.accused in own.fellows:
        return False
    on_a_hunch = seat == view.accuser or lots.random() < GUILTY_CHANCE
    return own.findings.get(view.accused, on_a_hunch)


def _suspects(own: MafiaSeat, among: list[int]) -> list[int]:
    found_out = [seat for seat in among if own.findings.get(seat)]
    return found_out or [seat for seat in among if seat not in (*own.fellows, *own.findings)]


def _of(button: Button) -> Move | None:
    return button.does if isinstance(button.does, Move) else None
