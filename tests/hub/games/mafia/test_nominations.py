"""Days by nomination."""

from collections import Counter
from random import Random

import pytest

from hub.games import GAMES
from hub.games.mafia.moves import Pick, SecretPress
from hub.games.refusals import Refused
from hub.referee.press import Press
from hub.store.journal import Journal
from tests.support.ballot_referee import BallotReferee
from tests.support.tables import NAMES, Play, mafia_start, mafia_table, refused


def listed(*nominees, cast="MMPTTTTT", play=None, **options):
    play = (play or mafia_table(cast, day="nominations", **options)).to("day")
    for nominee in nominees:
        accuser, seconder = [seat for seat in play.living if seat != nominee][:2]
        play.act("accuse", seat=accuser, target=nominee).act("second", seat=seconder)
    return play


def end_the_day(play):
    for seat in play.living[: play.state["needed"]]:
        play.act("ask_night", seat=seat)
    return play


def cast_votes(play, votes):
    """`votes` gives each nominee's voters."""
    counted = len(play.state["ballots"])
    for nominee in play.to("ballot").state["nominees"]:
        play.to("ballot", called=nominee).yes(*votes.get(nominee, ()))
    while len(play.state["ballots"]) == counted:
        play.wait(0.5)
    return play


def test_a_seconded_name_goes_on_the_list_once_and_the_day_goes_on():
    play = listed(5, 3)
    assert (play.state["phase"], play.state["nominees"]) == ("day", [5, 3])
    with refused("already on the list"):
        play.act("accuse", seat=1, target=5)


def test_each_nominee_defends_in_the_order_of_the_list_when_time_is_up():
    play = listed(5, 3)
    assert play.to("defence").state["accused"] == 5
    with refused("Only a trial can be dropped"):
        play.act("ask_drop", seat=1)
    play.yes(5)
    assert (play.state["phase"], play.state["accused"]) == ("defence", 3)
    assert play.act("end_speech").state["phase"] == "ballot"


def test_with_nobody_on_the_list_night_falls_at_once():
    assert end_the_day(listed()).state["phase"] == "night"


def test_the_most_votes_put_a_player_out_and_a_last_yes_is_the_vote():
    play = cast_votes(end_the_day(listed(5, 3)), {5: [1, 2, 4], 3: [4, 6, 7]})
    assert play.state["phase"] == "night" and 3 not in play.living
    assert "The count is two votes for Ed and three votes for Cy." in play.heard()
    assert "By day, Cy (police) was voted out." in str(play.act("leave", seat=1).act("leave", seat=2).recap())


def test_yes_and_no_light_a_seat_alike():
    play = end_the_day(listed(5, 3)).to("ballot", called=5)
    play.yes(1)
    play.no(2)
    assert play.lit == {1: "on", 2: "on"} and play.to("ballot", called=3).lit == {}


@pytest.mark.parametrize("votes", [{}, {5: [1]}, {5: [1], 3: [2]}])
def test_it_takes_two_votes(votes):
    play = cast_votes(end_the_day(listed(5, 3)), votes)
    assert play.state["phase"] == "night" and len(play.living) == 8


@pytest.mark.parametrize(("second_ballot", "out"), [({5: [1, 2], 6: [3, 4]}, []), ({6: [1, 2]}, [6])])
def test_a_tie_has_one_run_off_with_no_speeches(second_ballot, out):
    play = cast_votes(end_the_day(listed(5, 3, 6)), {5: [1, 2], 3: [7], 6: [3, 4]})
    assert (play.state["phase"], play.state["nominees"], play.state["called"]) == ("ballot", [5, 6], None)
    assert "undo" not in play.state["actions"]
    cast_votes(play, second_ballot)
    assert play.state["phase"] == "night" and list(play.table.step.state.out) == out


def test_the_jester_wins_by_ballot_and_the_hunter_takes_someone_along():
    play = cast_votes(end_the_day(listed(3, cast="MMJTTTTT")), {3: [1, 2]})
    assert play.state["side"] == "jester"
    play = mafia_table("MMHTTTTT", day="nominations", open_vote=True).night({3: 8})
    play = cast_votes(end_the_day(listed(3, play=play)), {3: [1, 2]})
    assert play.living == [1, 2, 4, 5, 6, 7] and "Voting for Cy: Ana and Ben." in play.heard()


def test_on_phones_everyone_taps_and_the_ballot_closes_once_all_have():
    play = Play()
    for seat in range(1, 6):
        play.referee.claims.claim(seat, NAMES[seat - 1])
    play.wait(0)
    play.act("start", **mafia_start("MPTTT", day="nominations"))
    end_the_day(listed(4, 5, play=play)).to("ballot").heard()
    assert [choice["label"] for choice in play.phone(2)["menu"]["choices"]] == ["Di", "Ed", "Nobody"]
    for seat, nominee in {1: 4, 2: 4, 3: 5, 4: 0, 5: 0}.items():
        play.referee.buttons.take(Press(seat, choice=f"pick {nominee}"))
    play.wait(2.5)
    assert play.living == [1, 2, 3, 5]


def test_a_large_table_is_offered_it():
    offered = [[offer.options.get("day") for offer in GAMES["mafia"].offers(players, {})] for players in (10, 11)]
    assert ["nominations" in days for days in offered] == [False, True]


class RandomGame:
    """The hub and the other referee are given the same game, with stray presses, leavers and restarts."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        players = rng.randint(5, 12)
        mafia = rng.sample(range(1, players + 1), 1 + players // 8)
        self.other = BallotReferee(players, mafia)
        self.seen = Counter()
        cast = "".join("M" if seat in mafia else "T" for seat in self.other.living)
        self.play = mafia_table(cast, Journal(), seed, day="nominations", story=False)
        while not self.other.winner:
            self._night()
            if not self.other.winner:
                self._day()
            assert self.play.living == self.other.living
        assert self.play.state["side"] == self.other.winner

    def _night(self):
        other = self.other
        victim = self.rng.choice([seat for seat in other.living if seat not in other.mafia])
        self.play.to("roll_call").table.submit_secret(Pick(min(other.mafia & set(other.living)), victim))
        other.remove(victim)
        self.play.until({"dark": False})

    def _day(self):
        play, other, rng = self.play, self.other, self.rng
        for _ in range(rng.randint(0, 6)):
            accuser, target, seconder = rng.choices([*other.living, rng.randint(1, 12)], k=3)
            try:
                play.act("accuse", seat=accuser, target=target).act("second", seat=seconder)
            except Refused:
                play.to("day")
            other.nominate(accuser, target, seconder)
            assert play.state["nominees"] == other.listed
        end_the_day(play)
        spoken = []
        while play.state["phase"] == "defence":
            spoken.append(play.state["accused"])
            if not self._someone_leaves():
                play.act("end_speech")
        assert other.winner or [seat for seat in dict.fromkeys(spoken) if seat in other.living] == other.listed
        other.has_tied = False
        while other.listed and not other.winner:
            self._ballot()
        other.listed = []

    def _someone_leaves(self):
        if self.rng.random() > 0.05:
            return False
        seat = self.rng.choice(self.other.living)
        self.seen["nominee left" if seat in self.other.listed else "voter left", self.play.state["phase"]] += 1
        self.play.act("leave", seat=seat)
        self.other.remove(seat)
        return True

    def _ballot(self):
        other, rng = self.other, self.rng
        counted = len(self.play.state["ballots"])
        while len(self.play.state["ballots"]) == counted and self.play.state["phase"] == "ballot":
            called = self.play.state["called"]
            for seat in rng.sample(range(1, 14), 2):  # the dead and empty seats too
                is_yes = rng.random() < 0.6
                self.play.table.submit_secret(SecretPress(seat, is_yes))
                if is_yes and called:
                    other.mark(seat, called)
            if rng.random() < 0.02:
                self.seen["restart"] += 1
                self.play = Play(self.play.journal).act("resume")
            elif rng.random() > 0.3 or not self._someone_leaves():
                self.play.wait(1.1)
        if len(self.play.state["ballots"]) == counted:
            assert other.winner or not other.listed
            return
        was_run_off = other.has_tied
        totals = other.count()
        assert [(one["seat"], one["votes"]) for one in self.play.state["ballots"][-1]["totals"]] == totals
        assert self.play.state["nominees"] == other.listed
        self.seen["run-off" if was_run_off else "ballot"] += 1


def test_a_few_random_games_agree_with_another_referee():
    assert sum(RandomGame(seed).seen["ballot"] for seed in range(6)) > 5


@pytest.mark.slow
def test_500_random_games_agree_with_another_referee():
    seen = sum((RandomGame(seed).seen for seed in range(100, 600)), Counter())
    upsets = [(who, phase) for who in ("nominee left", "voter left") for phase in ("defence", "ballot")]
    assert min(seen[one] for one in ("run-off", "restart", *upsets)) >= 10
