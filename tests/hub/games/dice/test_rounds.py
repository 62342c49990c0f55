"""The rulings that every dice game shares."""

from hub.games import GAMES
from hub.games.ways import ways_for
from tests.support.tables import NAMES, Play, dice_table


def level_game(**options):
    """Ana and Ben have won a round each, and Cy none."""
    return dice_table(3, dice=1, scoring="most_wins", rounds=2, **options).throw(1).throw(1)


def test_a_shared_win_is_two_first_places():
    assert level_game(tie_roll=False).column("place") == [1, 1, 3]


def test_those_tied_for_the_game_roll_in_seat_order_until_one_is_highest():
    play = level_game(tie_roll=True)
    assert (play.state["phase"], play.state["turn"]) == ("tie_roll", 1) and "level between Ana and Ben" in play.heard()
    play.rolls(4, 4, 2)
    assert (play.state["phase"], play.state["turn"]) == ("tie_roll", 2)
    assert (play.throw(3).state["winners"], play.column("place")) == ([2], [2, 1, 3])


def test_a_tie_roll_goes_on_without_a_leaver():
    play = level_game(tie_roll=True).throw(6)
    assert play.act("leave", seat=3).state["turn"] == 2
    assert level_game(tie_roll=True).throw(6).act("leave", seat=1).state["winners"] == [2]


def test_playing_on_places_equal_scores_by_their_finishes():
    play = dice_table(4, dice=1, scoring="most_wins", rounds=3, play_on=True)
    while play.state["phase"] != "over":
        holders = [player["seat"] for player in play.state["players"] if player["dice"]]
        play.throw(1 if play.state["turn"] == holders[0] else 3)
    assert play.column("place") == [1, 2, 3, 4]
    assert play.recap()["chapters"][0]["lines"][0] == "Round 1: they finished in this order: Ana, Ben, Cy and Di."


def test_a_leaver_who_comes_back_in_any_seat_has_their_points():
    play = dice_table(3, dice=1, scoring="payout", rounds=3).throw(1).throw(6).throw(2)
    play.act("leave", seat=2).act("join", seat=2, name="Di").act("join", seat=5, name="BEN")
    assert list(zip(play.column("name"), play.column("points"), strict=True)) == [
        ("Ana", 8),
        ("Di", 0),
        ("Cy", -2),
        ("BEN", -6),
    ]


def test_whoever_joins_in_the_last_round_is_in_the_next_game():
    play = dice_table(2, dice=1, scoring="most_wins", rounds=1).act("join", seat=3, name="Cy")
    assert "Cy will play in the next game" in play.heard()
    assert play.throw(1).column("place") == [1, 2, None]
    assert play.act("abandon").column("name") == ["Ana", "Ben", "Cy"]


def test_a_leavers_throw_is_not_shown_as_the_newcomers():
    play = dice_table(3).throw(2, 2, 2, 2, 2).act("leave", seat=1).act("join", seat=1, name="Di")
    assert Play(play.journal).table.step.view.last.who.name == "Ana"


def test_a_missed_round_counts_as_one_place_below_the_last():
    """Cy comes last but one in both rounds. Di plays only the second, and comes last."""
    play = dice_table(3, dice=1, scoring="most_wins", rounds=2, play_on=True).act("join", seat=4, name="Di")
    play.throw(1).throw(1)
    play.throw(2).throw(2).throw(2).throw(1).throw(1).throw(1)
    assert play.column("place") == [1, 2, 3, 4]


def test_somebody_who_is_out_moves_when_they_join_in_another_seat():
    play = dice_table(3, dice=1, chips=1).throw(1).throw(6).throw(1).act("join", seat=5, name="ben")
    assert [sitter["name"] for sitter in play.state["seated"]] == ["Ana", "Cy", "ben"]
    assert play.act("undo").seated == [1, 2, 3]


def test_a_recap_has_the_tie_roll_and_each_payment():
    tie = level_game().throw(2).throw(5).recap()["chapters"][0]
    assert tie["lines"] == ["Ana rolled a 2.", "Ben rolled a 5."]
    payout = dice_table(2, dice=1, scoring="payout", rounds=1).throw(1).throw(4).recap()["chapters"][0]
    assert payout["lines"] == ["Round 1: Ana won.", "Ben paid Ana 4 points."]


def test_a_game_has_the_same_options_however_it_is_started():
    for name in ("dice", "farkle", "drop_dead", "mafia"):
        started = Play().act("start", game=name, players=NAMES[:8]).state["options"]
        offered = Play().act(
            "start", game=name, players=NAMES[:8], options=dict(ways_for(GAMES[name], 8, {})[0].options)
        )
        for option in started.keys() & {"tie_roll", "answer", "phone_pick", "overtime"}:
            assert started[option] == offered.state["options"][option] == ("once" if option == "answer" else True)
