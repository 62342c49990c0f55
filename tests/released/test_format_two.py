"""Data folders in format 2 must open whole in every later release. Never make these fixtures again."""

import json
import shutil
from dataclasses import asdict

import pytest

from hub.store.entries import STEP, step_text, under
from hub.store.journal import Journal, copies
from hub.store.ledger import Ledger
from hub.store.past import Past
from tests.support.hubs import ROOT
from tests.support.subsets import lost, lost_from_state
from tests.support.tables import Play

STORED = ROOT / "tests/fixtures/format-2"


@pytest.fixture
def opened(tmp_path):
    def open_game(name):
        play = Play(Journal(shutil.copytree(STORED / name, tmp_path / name) / "journal.sqlite"))
        assert play.journal.notice is None
        assert lost_from_state(json.loads((STORED / name / "state.json").read_text("utf-8")), play.state) == []
        return play

    return open_game


@pytest.mark.parametrize("name", ["farkle", "every-role"])
def test_every_stored_step_comes_back_with_every_key_and_value(opened, name):
    path = STORED / name / "journal.sqlite"
    entries = Ledger(copies(path)).entries
    numbers = sorted(map(int, under(STEP, entries)))
    stored = [step_text(entries, number) for number in numbers]
    stored += [game.last_step for game in Past(copies(path, "-past")).newest_first()]
    journal = opened(name).journal
    steps = [journal.step(number) for number in numbers] + [game.step for game in journal.games(9)[1:]]
    assert len(stored) > 5
    assert lost(list(map(json.loads, stored)), [json.loads(json.dumps(asdict(step))) for step in steps]) == []


def test_farkle_goes_on_from_its_keep_with_its_past_games_notes_and_ids(opened):
    play = opened("farkle")
    assert [game.step.game for game in play.journal.games(9)] == ["farkle", "dice", "drop_dead"]
    assert play.referee.volume.percent == 65 and play.journal.has("last")
    assert play.act("keep", faces=[1, 5]).state["at_stake"] == 150
    assert play.act("undo").act("undo").act("undo").column("points") == [0, 0]


def test_the_vigilantes_shot_is_still_to_come(opened):
    play = opened("every-role").act("resume")
    assert {1, 6, 10}.isdisjoint(play.to("day").living)
