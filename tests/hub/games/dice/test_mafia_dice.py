import copy
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.games import GAMES
from hub.games.moves import Setup, Throw
from hub.games.seating import Who
from tests.support.tables import dice_table, refused

DICE = GAMES["dice"]


def test_sixes_go_left_past_empty_seats_and_ones_leave():
    play = dice_table(["Ana", None, "Ben", "Cy"]).throw(1, 6, 6, 3, 2)
    assert (play.column("dice"), play.state["turn"], play.lit) == ([2, 7, 5], 3, {3: "on"})
    assert "Give your two sixes to Ben. Put your one in the box." in play.heard()


def test_those_tied_for_highest_roll_again_to_start():
    play = dice_table(4, first_seat=None)
    play.rolls(5, 2, 1, 5, 3)
    assert (play.state["phase"], play.state["turn"]) == ("opening_roll", 4)
    play.rolls(4)
    assert (play.state["phase"], play.state["turn"]) == ("throw", 4)


def test_losers_roll_from_the_winners_left_and_the_start_moves_on():
    play = dice_table(4, dice=1).throw(2).throw(1)
    order = []
    for face in (6, 2, 6, 3, 3, 1, 4):
        order.append(play.state["turn"])
        play.throw(face)
    assert order == [3, 4, 1, 3, 1, 3, 1]
    assert (play.column("chips"), play.column("wins")) == ([4, 5, 5, 5], [0, 1, 0, 0])
    assert (play.state["round"], play.state["turn"], play.column("dice")) == (2, 2, [1] * 4)


def test_a_player_with_no_chips_is_skipped_and_places_follow_going_out():
    play = dice_table(3, dice=1, chips=1).throw(1)
    play.rolls(6, 1)
    assert (play.column("in"), play.state["turn"]) == ([True, False, True], 3)
    play.throw(2).throw(6)  # a lone loser pays without rolling
    assert (play.state["phase"], play.state["winners"]) == ("over", [1])
    assert play.column("place") == [1, 3, 2]
    assert [name["text"] for _, name, _ in play.recap()["rows"]] == ["Ana", "Cy", "Ben"]


def test_most_wins_has_no_chip_roll_and_a_tie_is_shared():
    play = dice_table(3, dice=1, scoring="most_wins", rounds=2, tie_roll=False).throw(1).throw(1)
    assert (play.state["phase"], play.state["winners"]) == ("over", [1, 2])
    assert "Ana and Ben share the win" in play.heard()


def test_most_chips_lasts_twice_as_many_rounds_as_players():
    play = dice_table(2, dice=1, scoring="most_chips").throw(2).throw(1)
    play.rolls(1, 1, 1)
    assert (play.state["round"], play.column("chips"), play.state["winners"]) == (4, [2, 4], [2])


def test_payout_losers_throw_all_they_hold():
    play = dice_table(3, dice=2, scoring="payout", rounds=1).throw(6, 1)
    assert (play.state["phase"], play.state["turn"]) == ("payout", 2)
    play.throw(1, 6, 4).throw(2, 2)
    assert (play.column("points"), play.state["winners"]) == ([15, -11, -4], [1])


def test_with_play_on_finishers_get_no_sixes_and_only_the_last_loses():
    play = dice_table(3, dice=1, play_on=True).throw(1).throw(3).throw(6)
    assert (play.column("chips"), play.column("wins"), play.state["round"]) == ([5, 4, 5], [1, 0, 0], 2)


def test_a_roll_off_goes_on_without_a_leaver():
    play = dice_table(4, dice=1).throw(1)
    play.rolls(6, 3)
    play.act("leave", seat=2).throw(2)
    assert (play.column("chips"), play.state["turn"]) == ([5, 0, 4, 5], 3)


def test_the_last_player_left_wins():
    assert dice_table(3).act("leave", seat=1).act("leave", seat=3).state["winners"] == [2]


def test_a_newcomer_joins_next_round_as_poor_as_the_poorest():
    play = dice_table(["Ana", None, "Cy"], dice=1).act("join", seat=2, name="Di").throw(6)
    assert (play.column("chips"), play.column("in"), play.state["turn"]) == ([5, 4, 4], [True] * 3, 2)


def test_correcting_a_throw_that_ended_the_round():
    play = dice_table(2, dice=1).throw(1)
    assert play.column("chips") == [5, 4]
    play.act("correct", faces=[3])
    assert play.position == dice_table(2, dice=1).throw(3).position


def test_a_correction_keeps_whoever_came_or_went_since():
    play = dice_table(4).throw(2, 2, 2, 2, 2).act("leave", seat=4).act("correct", faces=[6, 2, 2, 2, 2])
    assert play.column("dice") == [4, 6, 5, 0]


def test_lines_play_whole_once_and_in_order():
    play = dice_table(3, dice=1)
    play.heard()
    since = len(play.trace)
    play.throw(1).heard()
    lines = [line for line in play.trace[since:] if "say" in line]
    words = ("Put your one in the box", "wins the round", "the others roll", "Roll one die, Ben")
    assert [word in line["say"] for word, line in zip(words, lines, strict=True)] == [True] * 4
    assert all(after["t"] - line["t"] > len(line["say"]) / 20 for line, after in zip(lines, lines[1:], strict=False))  # noqa: RUF007


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"type": "throw", "faces": [7, 1, 1, 1, 1]}, "faces cannot be 7. List 1 to 320 faces from 1 to 6"),
        ({"type": "throw", "faces": [True, 1, 1, 1, 1]}, "cannot be true"),
        ({"type": "throw", "faces": [1, 1, 1, 1]}, "Ana has 5 dice, not 4"),
        ({"type": "throw", "face": [1]}, "Did you mean 'faces'"),
        ({"type": "throw", "ones": 3, "sixes": 3}, "only 5 dice"),
        ({"type": "correct", "faces": [1]}, "no throw to correct"),
        ({"type": "join", "seat": 2, "name": "Di"}, "Ben sits in seat 2"),
        ({"type": "join", "seat": 5, "name": " ANA "}, "both called"),
        ({"type": "leave", "seat": 9}, "Nobody is playing in seat 9"),
        ({"type": "second", "seat": 1}, "another game"),
        ({"type": "start", "game": "dice", "players": ["A", "B"]}, "under way"),
        ({"type": "undo"}, "nothing that can be undone"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(action, words):
    play = dice_table()
    before = play.journal.last()
    play.do(action)
    assert words in play.trace[-1]["refused"]
    assert play.journal.last() == before


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (["Sam", "Ben", "sam"], {}, "Seats 1 and 3 are both called"),
        (["Zoë", "Zoe\u0308"], {}, "both called"),
        (["Ana"], {}, "2 to 16 players"),
        (["Ana", "x" * 41], {}, "at most 40"),
        (["Ana", "B\x1b[2J"], {}, "control characters"),
        (["Ana", "Ben"], {"chip": 3}, "Did you mean 'chips'"),
        (["Ana", "Ben"], {"dice": 0}, "from 1 to 20"),
        (["Ana", "Ben"], {"scoring": ["x"]}, "last_chip or most_wins"),
        (["Ana", None, "Ben"], {"first_seat": 2}, "Nobody sits in seat 2"),
    ],
)
def test_bad_starts_are_named(players, options, words):
    with refused(words):
        dice_table(players, **options)


def test_a_seat_goes_by_its_number_if_a_player_has_its_animal_for_a_name():
    assert dice_table(["dolphin", "", ""]).column("name") == ["dolphin", "Seat 2", "Lion"]


@given(
    st.randoms(use_true_random=True),
    st.sets(st.integers(1, 16), min_size=2, max_size=7),
    st.sampled_from(["last_chip", "most_wins", "most_chips", "payout"]),
    st.booleans(),
)
def test_dice_and_chips_are_accounted_for_and_undo_restores(rng, seats, scoring, play_on):
    names = [f"P{seat}" if seat in seats else None for seat in range(1, 17)]
    play = dice_table(
        names, first_seat=None, scoring=scoring, play_on=play_on, dice=2, chips=2, rounds=3, tie_roll=False
    )
    while play.state["phase"] != "over":
        before, dice, chips = copy.deepcopy(play.position), sum(play.column("dice")), sum(play.column("chips"))
        faces, seat = [rng.randint(1, 6) for _ in range(before["due"]["count"])], rng.randint(1, 16)
        action = {"type": "throw", "faces": faces}
        if rng.random() < 0.06:
            action = {"type": "leave" if seat in seats else "join", "seat": seat}
        play.do(action)
        after = play.position
        assert after["phase"] == "over" or after["turn"] in play.living
        if action["type"] == "throw" and not any(player["joining"] for player in before["players"]):
            round_ended = after["round"] != before["round"] or after["phase"] == "over"
            assert chips - sum(play.column("chips")) == (round_ended and after["score"] == "chips")
            assert sum(play.column("points")) == sum(player["points"] for player in before["players"])
            if not round_ended:
                assert dice - sum(play.column("dice")) == faces.count(1) * (before["phase"] == "throw")
            else:
                assert after["phase"] == "over" or sum(play.column("dice")) == 2 * len(play.living)
        if after != before and rng.random() < 0.2:
            assert play.act("undo").position == before
    assert set(play.state["winners"]) <= set(play.living) and play.state["winners"]


def simulate(players, rng, *, one_round=False):
    state = DICE.start(Setup(tuple(Who(seat) for seat in range(1, players + 1)), {"first_seat": 1})).state
    phases = []
    while state.phase != "over" and not (one_round and state.history):
        phases.append(state.phase)
        faces = tuple(rng.choices(range(1, 7), k=DICE.due(state).count))
        state = DICE.apply(state, Throw(faces)).state
    return state, phases


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "games", "figures"),
    [(3, 500, (12.9, 186, 23.4)), (4, 300, (18.0, 297, 51.1)), (6, 130, (28.2, 567, 133)), (8, 80, (38.3, 898, 251))],
)
def test_whole_games_match_the_known_figures(players, games, figures):
    rng = Random(players)
    played = [simulate(players, rng) for _ in range(games)]
    counts = [(state.round, phases.count("throw"), phases.count("chip_roll")) for state, phases in played]
    assert [mean(column) for column in zip(*counts, strict=True)] == pytest.approx(figures, rel=0.02)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "throws"), [(3, 15.2), (6, 22.6), (8, 26.8)])
def test_rounds_match_the_known_length(players, throws):
    rng = Random(players)
    assert mean(len(simulate(players, rng, one_round=True)[1]) for _ in range(1500)) == pytest.approx(throws, rel=0.04)


@pytest.mark.slow
def test_the_starter_of_four_has_the_known_edge():
    rng = Random(4)
    rounds = [simulate(4, rng, one_round=True) for _ in range(10_000)]
    shares = [mean(state.finished[0] == seat for state, _ in rounds) for seat in range(1, 5)]
    assert shares == pytest.approx([0.284, 0.267, 0.237, 0.212], abs=0.013)  # three standard errors
    assert mean(len(phases) for _, phases in rounds) == pytest.approx(17.8, rel=0.02)


def test_the_lobby_expects_a_full_game_for_three_to_take_about_forty_minutes():
    assert DICE.minutes(3, {}) == 40
