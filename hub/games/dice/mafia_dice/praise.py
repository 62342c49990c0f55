"""Something true and kind to say of each player, at the end of a game for little ones."""

from collections import Counter
from dataclasses import replace

from hub.games.dice.mafia_dice.state import Feats, MafiaDiceState
from hub.games.lines import Line, line
from hub.games.moves import Faces
from hub.games.seating import Who

A_GREAT_THROW = 3  # dice gone at once


def noted(state: MafiaDiceState, who: Who, faces: Faces) -> MafiaDiceState:
    """With a turn's throw added to its thrower's feats."""
    if state.feats is None:
        return state
    own = _feats_of(state, who)
    gone = faces.count(1) + faces.count(6)
    after = Feats(
        who,
        sixes=own.sixes + faces.count(6),
        ones=own.ones + faces.count(1),
        best=max(own.best, gone),
        came_close=own.came_close or len(faces) - gone == 1,
    )
    return replace(state, feats=(*(other for other in state.feats if other != own), after))


def kind_words(state: MafiaDiceState) -> list[Line]:
    """The winner comes last. No two players get the same praise, if that can be helped."""
    times_given: Counter[str] = Counter()
    words = []
    for seat in sorted(state.seats_in, key=lambda seat: seat in state.winners):
        truths = _truths(state, seat) or [line("dice.praise.thanks", who=state.who(seat))]
        chosen = min(truths, key=lambda truth: times_given[truth.key])
        times_given[chosen.key] += 1
        words.append(chosen)
    return words


def _truths(state: MafiaDiceState, seat: int) -> list[Line]:
    """The finest first."""
    player = state.at(seat)
    who = player.who
    own = _feats_of(state, who)
    others = [other for other in state.feats or () if other != own]
    truths = []
    if player.wins and seat not in state.winners:
        truths.append(line("dice.praise.rounds", who=who, wins=player.wins))
    if own.sixes > max([1, *(other.sixes for other in others)]):
        truths.append(line("dice.praise.most_sixes", who=who, sixes=own.sixes))
    if own.ones > max([1, *(other.ones for other in others)]):
        truths.append(line("dice.praise.most_ones", who=who, ones=own.ones))
    if own.best >= A_GREAT_THROW:
        truths.append(line("dice.praise.best", who=who, dice=own.best))
    if own.came_close and not player.wins:
        truths.append(line("dice.praise.close", who=who))
    if own.sixes:
        truths.append(line("dice.praise.sixes", who=who, sixes=own.sixes))
    if own.ones:
        truths.append(line("dice.praise.ones", who=who, ones=own.ones))
    return truths


def _feats_of(state: MafiaDiceState, who: Who) -> Feats:
    """They follow a player who leaves and joins again in another seat."""
    return next((feats for feats in state.feats or () if feats.who.is_namesake_of(who)), Feats(who))
