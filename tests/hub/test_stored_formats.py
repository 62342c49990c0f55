"""What format 1 stored must open whole in every release. Never make these fixtures again."""

import json
import shutil

import pytest

from hub.folder import Folder
from hub.journal import Journal
from hub.settings import load
from tests.support.hubs import ROOT
from tests.support.tables import Play

STORED = ROOT / "tests/fixtures/format-1"


@pytest.fixture
def opened(tmp_path):
    def open_game(name):
        journal = Journal(shutil.copyfile(STORED / f"{name}.sqlite", tmp_path / "journal.sqlite"))
        play, then = Play(journal), json.loads((STORED / f"{name}.json").read_text("utf-8"))
        assert journal.notice is None and {key: play.state[key] for key in then} == then
        return play

    return open_game


def test_a_dice_game_opens_and_can_be_undone_and_played_on(opened):
    play = opened("dice")
    assert play.act("undo").column("dice") == [2, 7, 5]
    assert play.throw(6, 6, 6, 6, 6, 6, 6).state["phase"] == "chip_roll"
    assert [step.state.winners for _, step in play.table.journal.games(9)] == [(), (1,)]


def test_a_mafia_game_opens_in_mid_roll_call_with_its_roles_and_picks(opened):
    play = opened("mafia").act("resume")
    assert play.to("answer", called=2).lit == {3: "on", 4: "on"}
    assert play.to("day").living == [1, 2, 3, 4, 5]


def test_settings_and_calibration_open():
    settings, calibration = load(STORED / "settings.toml"), Folder(STORED).calibration()
    assert (settings.seats.pins.light, settings.speaker.volume) == ((5, 6, 7, 13, 15), 80)
    assert settings.options["mafia"] == {"day_seconds": 240}
    assert (calibration.die_share, calibration.area) == (0.0592, (0.1, 0.05, 0.9, 0.95)) and calibration.scene
