"""Fail the disk at every write of a game. People go by what the hub asks, and try again what it has refused."""

import errno
import os
from itertools import count
from random import Random

import pytest

from hub.errors import StorageError
from hub.store.journal import Journal
from tests.support.disks import full_disk
from tests.support.tables import NAMES, Play, mafia_start

DICE = {
    "dice": {"dice": 2, "chips": 1},
    "farkle": {"target": 500, "opening": 0},
    "drop_dead": {"rounds": 1},
}


class Evening:
    """After each failure, the disk must hold all that the table has been told."""

    def __init__(self, path):
        self.path = path
        self.play = Play(Journal(path))

    def insist(self, kind, **fields):
        try:
            self.play.act(kind, **fields)
        except StorageError:
            assert Journal(self.path, only_look=True).last().state == self.play.table.step.state
            if self.play.table.step.paused and kind != "resume":
                self.insist("resume")
            self.play.wait(5)
            self.insist(kind, **fields)

    def dice(self, game):
        rng = Random(3)
        self.insist("start", game=game, players=NAMES[:3], options=DICE[game])
        while (state := self.play.state)["phase"] != "over":
            if state["phase"] == "keep":
                self.insist("keep_and_bank", faces=state["keeps"][0])
            else:
                self.insist("throw", faces=[rng.randint(1, 6) for _ in range(state["due"]["count"])])
        return self.play.position

    def mafia(self, _):
        """Ed is murdered. Ben is acquitted by one vote, and Ana is convicted by one."""
        play = self.play
        self.insist("start", **mafia_start("MPTTTT"))
        answered = None
        while (state := play.state)["phase"] != "over":
            is_new_prompt = answered != play.table.prompt_number
            answered = play.table.prompt_number
            if state["paused"]:
                self.insist("resume")
            elif is_new_prompt:
                self._answer(state)
            else:
                play.wait(0.5)
        return state["verdicts"], state["winners"], play.living

    def _answer(self, state):
        if state["phase"] == "roll_call" and state["called"] == 5:
            self.play.press([1], True)
        elif state["phase"] == "day":
            self.insist("accuse", seat=3, target=1 if state["verdicts"] else 2)
        elif state["phase"] == "second":
            self.insist("second", seat=4)
        elif "end_speech" in state["actions"]:
            self.insist("end_speech")
        elif state["phase"] == "vote":
            for seat in self.play.living:
                if not self.play.state["paused"]:
                    self.play.press([seat], seat in (3, 4) or (seat == 6 and state["accused"] == 1))


@pytest.mark.parametrize("game", [*DICE, pytest.param("mafia", marks=pytest.mark.slow)])
def test_a_game_comes_out_the_same_whichever_write_fails(tmp_path, monkeypatch, game):
    def outcome(failing):
        flushes = count()

        def flush(_):
            if next(flushes) == failing:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(os, "fsync", flush)
        evening = Evening(tmp_path / f"journal-{failing}")
        ended = evening.mafia(game) if game == "mafia" else evening.dice(game)
        assert Journal(evening.path, only_look=True).last() == evening.play.table.step
        return ended, next(flushes)

    expected, flushes = outcome(None)
    assert flushes > 20
    for failing in range(flushes):
        assert outcome(failing)[0] == expected, failing


def test_no_vote_is_acknowledged_while_the_disk_is_full_and_the_vote_is_held_again(local_hub):
    hub = local_hub()
    tokens = [hub.ok("/api/seats", {"name": name})["token"] for name in NAMES[:5]]
    hub.act("start", game="mafia", players=NAMES[:5])
    hub.until(phase="day")
    hub.act("accuse", seat=1, target=2)
    for action in ({"type": "second", "seat": 3}, {"type": "end_speech"}, {"type": "end_speech"}):
        hub.ok("/api/actions", action)
    hub.until(phase="vote")

    def vote(seats):
        return [hub.send("/api/seat", {"button": "yes"}, token=tokens[seat - 1])[0] for seat in seats]

    assert vote([1]) == [200]
    with full_disk():
        assert vote([3, 4]) == [503, 503] and hub.state()["paused"]
        hub.wait(60)
    hub.act("resume")
    assert vote([3, 4]) == [200, 200]
    assert hub.until(accused=None)["verdicts"][0]["guilty"] == 3
