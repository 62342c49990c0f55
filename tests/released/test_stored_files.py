"""What the first release stored must open whole in every later one. Never make these fixtures again."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields, make_dataclass

import pytest

from hub.games import GAMES
from hub.settings import load
from hub.store.calibration import CalibrationFile
from hub.store.journal import Journal
from hub.store.step import Step
from tests.support.disks import last_steps
from tests.support.hubs import ROOT
from tests.support.subsets import lost_from_state, lost_from_steps
from tests.support.tables import Play

STORED = ROOT / "tests/fixtures/format-1"
JOURNALS = sorted(file.stem for file in STORED.glob("*.sqlite"))


@pytest.fixture
def copy_of(tmp_path):
    return lambda name: shutil.copyfile(STORED / f"{name}.sqlite", tmp_path / "journal.sqlite")


@pytest.fixture
def opened(copy_of):
    def open_game(name):
        journal = Journal(copy_of(name))
        play = Play(journal)
        assert not journal.notice
        assert lost_from_state(json.loads((STORED / f"{name}.json").read_text("utf-8")), play.state) == []
        return play

    return open_game


def losses(path):
    """Whatever is stored of the present game's steps, and of each game's last, that the opened ones do not hold."""
    with closing(sqlite3.connect(path)) as db:
        stored = {number: json.loads(body) for number, body in db.execute("SELECT number, body FROM steps")}
        lasts = [stored[number] for (number,) in db.execute("SELECT last_step FROM games ORDER BY number DESC")]
    present = [step for step in stored.values() if step["game_number"] == stored[max(stored)]["game_number"]]
    assert len(present) > 1
    Journal(path)
    journal = Journal(path)
    steps = [journal.step(step["number"]) for step in present] + last_steps(journal)
    return lost_from_steps(json.loads(json.dumps(present + lasts)), steps)


@pytest.mark.parametrize("name", JOURNALS)
def test_every_stored_step_comes_back_with_every_key_and_value(copy_of, name):
    assert losses(copy_of(name)) == []


@pytest.mark.parametrize("name", JOURNALS)
def test_every_stored_option_is_still_one(opened, name):
    step = opened(name).table.step
    assert step.view.options.keys() <= step.rules.options.keys()


def test_a_renamed_field_is_noticed(copy_of, monkeypatch):
    mafia = type(GAMES["mafia"])
    renamed = [(one.name.replace("votes", "hands"), one.type, None) for one in fields(mafia.state_type)]
    monkeypatch.setattr(mafia, "state_type", make_dataclass("State", renamed))
    monkeypatch.setattr(mafia, "view", lambda *_: Step().view)
    monkeypatch.setattr(mafia, "placings", lambda *_: ())
    assert "[0].state.votes is gone" in losses(copy_of("mid-vote"))


def test_a_dice_game_opens_and_can_be_undone_and_played_on(opened):
    play = opened("dice")
    assert play.act("undo").column("dice") == [2, 7, 5]
    assert play.throw(6, 6, 6, 6, 6, 6, 6).state["phase"] == "chip_roll"
    assert [step.state.winners for step in last_steps(play.journal)] == [(), (1,)]


def test_a_chip_roll_goes_on_with_the_roll_that_was_made(opened):
    play = opened("chip-roll")
    waiting = play.state["turn"]
    (rolled,) = (player["seat"] for player in play.state["players"] if player["roll"] == 5)
    while play.state["phase"] == "chip_roll":
        play.throw(4)
    assert rolled not in play.living and waiting in play.living


def test_a_roll_call_goes_on_with_its_roles_and_picks(opened):
    play = opened("mafia").act("resume")
    assert play.to("answer", called=2).lit == {3: "on", 4: "on"}
    assert play.to("day").living == [1, 2, 3, 4, 5]


def test_a_vote_goes_on_with_the_votes_that_were_cast(opened):
    play = opened("mid-vote").act("resume")
    assert set(play.lit) == {1, 2, 3, 4}
    play.yes(5)
    assert play.to("over").state["verdicts"] == [{"day": 1, "accused": 1, "guilty": 4, "voters": 6, "out": True}]
    assert "the medic saved Flo" in play.heard()


def test_a_naming_goes_on_from_the_name_on_offer(opened):
    play = opened("mid-naming").act("resume")
    assert play.act("next_name").state["offered"] == 1
    assert play.act("undo").act("undo").state["offered"] == 3


def test_a_card_deal_goes_on_with_the_cards_that_were_claimed(opened):
    play = opened("card-deal").act("resume")
    assert set(play.to("night", calling="mafia").lit) == {4, 6}
    assert set(play.to("night", calling="police").lit) == {2}


def test_settings_and_calibration_open():
    settings = load(STORED / "settings.toml")
    assert (settings.seats.pins.light, settings.speaker.volume) == ((5, 6, 7, 13, 15), 80)
    assert settings.options["mafia"] == {"day_seconds": 240}
    calibration = CalibrationFile(STORED / "calibration.json").calibration
    assert (calibration.die_share, calibration.area) == (0.0592, (0.1, 0.05, 0.9, 0.95)) and calibration.scene
