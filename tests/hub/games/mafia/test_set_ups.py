"""The ready set-ups, and the warning of a lopsided one."""

from random import Random
from statistics import mean

import pytest

from hub.games import GAMES
from hub.games.mafia import balance, cast
from hub.games.mafia.roles import ROLES
from hub.games.mafia.state import TableRules
from hub.games.ways import ways_for
from tests.support.evenings import choose, sit_down
from tests.support.simulated_town import any_set_up, towns_share, wins
from tests.support.tables import NAMES, Play

MAFIA = GAMES["mafia"]


def ready_ways(players, settings=None):
    return [way for way in ways_for(MAFIA, players, settings or {}) if way.about]


@pytest.mark.parametrize("players", range(5, 17))
def test_every_table_is_offered_the_usual_game_first_and_ready_ones_and_none_is_lopsided(players):
    ways = ways_for(MAFIA, players, {})
    assert ways[0].title.key == "mafia.way.usual" and len(ready_ways(players)) >= 4
    assert [way.title.key for way in ways if MAFIA.warning(players, way.options)] == []


@pytest.mark.parametrize("players", [8, 12])
def test_from_eight_players_the_ready_set_ups_have_the_new_roles_between_them(players):
    dealt = {name for way in ready_ways(players) for name in cast.role_counts(players, way.options)}
    assert dealt >= set(ROLES) - {"medic"}


def test_a_ready_set_up_keeps_the_settings_rules_but_not_their_roles():
    jester = ready_ways(8, {"mafia": 3, "hunter": True, "wording": "gentle"})[0].options
    assert jester["wording"] == "gentle"
    assert cast.role_counts(8, jester) == {"mafia": 2, "police": 2, "jester": 1, "town": 3}


def test_a_ready_set_up_is_chosen_by_ear():
    play = Play()
    sit_down(play, 9)
    for words in ("Mafia?", "a godfather, who fools the police"):
        choose(play, words)
    play.no(1)  # to the hood check
    assert play.state["setup"] == {"mafia": 1, "godfather": 1, "police": 2, "mason": 2, "town": 3}


@pytest.mark.parametrize(
    ("options", "favoured"),
    [({}, []), ({"mafia": 4}, ["the mafia"]), ({"mafia": 1, "medic": True}, ["the town"])],
)
def test_a_lopsided_set_up_is_played_after_a_warning(options, favoured):
    play = Play().act("start", game="mafia", players=NAMES[:10], options=options)
    heard = play.heard()
    assert [side for side in ("the mafia", "the town") if f"strongly favour {side}" in heard] == favoured
    assert play.state["phase"] == "deal"


@pytest.mark.parametrize(("mafia", "players", "chance"), [(1, 7, 3 / 8), (2, 8, 8 / 35), (2, 12, 244 / 693)])
def test_the_guess_starts_from_the_known_chances_of_random_play(mafia, players, chance):
    assert balance._by_random_play(mafia, players - mafia, "one_left", is_day=False) == pytest.approx(chance)


@pytest.mark.slow
def test_the_guess_agrees_with_simulated_games():
    rng = Random(0)
    errors = []
    for _ in range(20):
        players, options = any_set_up(rng)
        guess = balance.towns_chance(cast.role_counts(players, options), TableRules.among(options))
        errors.append(abs(guess - towns_share(wins(players, options, 100))))
    assert mean(errors) < 0.08 and max(errors) < 0.25
