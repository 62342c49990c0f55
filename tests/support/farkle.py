"""Games of Farkle, and computer players to play them out."""

from hub.games import GAMES
from hub.games.moves import Setup, Throw
from hub.games.seating import Who
from tests.support.tables import NAMES, Play

FARKLE = GAMES["farkle"]
BLANK = (2, 2, 3, 3, 4, 6)
SIX_HUNDRED = (6, 6, 6, 2, 3, 4)  # with only one keep


def farkle_table(players=3, **options):
    return Play().act("start", game="farkle", players=NAMES[:players], options={"first_seat": 1} | options)


def opening(players, **options):
    return FARKLE.start(Setup(tuple(Who(seat) for seat in range(1, players + 1)), options)).state


def computers_move(state, rng):
    view = FARKLE.view(state)
    action = FARKLE.bot(view, view.turn, FARKLE.seat(state, view.turn), 0).move
    if action.type == "throw":
        return Throw(tuple(rng.choices(range(1, 7), k=FARKLE.due(state).count)))
    return action


def played_out(state, rng):
    """Each state on the way to the end, with the action that was taken in it."""
    while state.phase != "over":
        action = computers_move(state, rng)
        yield state, action
        state = FARKLE.apply(state, action).state


def play_by_ear(play, rng, throw_seconds=0):
    """To the end, from the seats. Everyone hears each line out, and chooses as a computer player would."""
    while play.state["phase"] != "over":
        play.heard()
        seat = play.state["turn"]
        action = computers_move(play.table.step.state, rng)
        if action.type == "throw":
            play.wait(throw_seconds)
            play.throw(*action.faces)
        elif action.type == "keep" and list(action.faces) == play.state["keeps"][0]:
            play.yes(seat)
        else:
            play.no(seat)
    play.heard()
    return play
