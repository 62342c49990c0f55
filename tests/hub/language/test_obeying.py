"""A few of the games of `bench children`, and proof that they can fail."""

from random import Random

import pytest

from hub.language.catalogue import Catalogue
from tests.support.children import TONGUES, WAYS, game_by_children

EVERY_WAY = [(game, way) for game, ways in WAYS.items() for way in range(len(ways))]


@pytest.mark.parametrize("language", ["en", *(pytest.param(one, marks=pytest.mark.slow) for one in ("de", "es"))])
@pytest.mark.parametrize(("game", "way"), EVERY_WAY)
def test_children_who_do_just_as_they_hear_hold_what_the_hub_thinks(game, way, language):
    assert game_by_children(game, way, Random(way), Catalogue(language)).throws > 5


def test_the_children_know_every_language():
    assert sorted(TONGUES) == Catalogue().languages


@pytest.mark.parametrize(
    ("game", "key", "wording"),
    [
        ("dice", "turn.prompt", "Your turn, {who}."),
        ("dice", "dice.move.sixes", "Pass {sixes}."),
        ("dice", "dice.move.ones", "Put {ones} away."),
        ("dice", "dice.take_dice.everyone", {"first": "Everyone takes {dice:die}.", "then": ""}),
        ("dice", "dice.take_dice.everyone", "Everyone takes {dice:die}."),
        ("drop_dead", "turn.aside", "Drop them."),
    ],
)
def test_they_go_astray_on_a_riddle(game, key, wording):
    catalogue = Catalogue()
    catalogue.entries[key] = wording
    with pytest.raises(AssertionError):
        game_by_children(game, 0, Random(1), catalogue)
