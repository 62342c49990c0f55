"""The game for little ones: a grown-up in charge, a winner by play, and a kind word for everyone."""

import re
from collections import Counter, defaultdict
from random import Random

import pytest

from hub.games.refusals import Malformed
from tests.support.evenings import choose, little_ones_game, sit_down
from tests.support.sightings import sees
from tests.support.tables import NAMES, Play

OPTIONS = {"scoring": "first_to", "coach": True}


def seated(players=3):
    play = Play()
    sit_down(play, players)
    return play


def table(players=3, **options):
    start = {"players": NAMES[:players], "options": OPTIONS | {"first_seat": 1} | options, "grown_up": 3}
    return Play().act("start", game="dice", **start)


def test_whoever_presses_first_is_not_in_charge_unless_another_agrees():
    play = seated()
    choose(play, "play Mafia Dice?", 3)
    choose(play, "little ones", 3)
    for _ in range(3):
        play.yes(3)
    assert "Is Lion the grown-up?" in play.heard() and play.state["game"] is None
    play.no(2)
    play.yes(2)
    play.yes(1)
    play.yes(3)
    play.no(2)
    play.yes(2)
    assert "Dolphin is in charge" in play.heard() and play.state["options"]["coached"] == [3]


def test_only_the_grown_up_can_pause():
    play = little_ones_game(seated(), grown_up=2)
    play.hold(1, "yes")
    assert not play.state["paused"]
    play.hold(2, "yes")
    assert play.state["paused"]


def test_only_the_grown_up_can_vouch_for_a_throw():
    play = table(dice=1)
    assert "That is for Cy to answer." in sees(play, (2, 6))
    play.yes(1, 2)
    assert play.state["throws"] == 0
    play.yes(3)
    assert play.state["throws"] == 1


def test_with_no_camera_the_grown_up_tells_a_childs_throw():
    play = table()
    for yes in (play.yes, play.yes, play.no, play.yes, play.yes):
        yes(3)
    assert play.column("dice") == [4, 6, 5]


def test_the_same_again_keeps_the_grown_up_and_asks_about_children_only_if_they_have_changed():
    play = table(dice=1, wins=1, coached=[2]).throw(1)
    play.heard()
    play.wait(3)
    choose(play, "same game again")
    assert "Cy is in charge" in play.heard() and play.state["options"]["coached"] == [2]
    play.rolls(6, 2, 2, 1)
    play.act("sit", seat=4, name="Di")
    sit_down(play, 0)
    choose(play, "same game again")
    assert "Shall I help Ana with counting?" in play.heard()


def test_the_grown_up_must_be_a_player():
    with pytest.raises(Malformed, match="grown_up"):
        table(2)


def test_the_finish_has_a_fanfare_and_no_scores():
    play = table(dice=1, wins=1)
    play.heard()
    words = play.throw(1).heard()
    assert [said.text for said in play.lines if said.sound == "fanfare"] == ["Hooray! Ana wins the game!"]
    assert "Ben, it was lovely to have you with us!" in words and "zero" not in words


@pytest.mark.parametrize("seed", range(12))
def test_the_first_to_win_two_rounds_wins_and_what_is_said_of_each_is_true(seed):
    rng = Random(seed)
    play = table()
    throws = defaultdict(list)
    while play.state["phase"] != "over":
        assert play.state["phase"] == "throw" and max(play.column("wins")) < 2
        faces = rng.choices(range(1, 7), k=play.state["due"]["count"])
        throws[NAMES[play.state["turn"] - 1]].append(faces)
        play.throw(*faces)
    assert play.state["winners"] == [play.column("wins").index(2) + 1]
    totals = {name: Counter(face for faces in own for face in faces) for name, own in throws.items()}
    kind_words = play.recap()["chapters"][0]["lines"]
    assert sorted(words.split(",")[0] for words in kind_words) == NAMES[:3]
    for words in kind_words:
        name = words.split(",")[0]
        (number,) = map(int, re.findall(r"\d+", words) or [1])
        gone = [(faces.count(1) + faces.count(6), len(faces)) for faces in throws[name]]
        face = 6 if "gave away" in words else 1
        if "you won" in words:
            assert play.column("wins")[NAMES.index(name)] == number
        elif "in one throw" in words:
            assert max(gone)[0] == number
        elif "just one die" in words:
            assert 1 in [had - went for went, had in gone]
        else:
            assert totals[name][face] == number
            assert "than anyone" not in words or sorted(total[face] for total in totals.values())[-2] < number
