"""Data folders in format 2 must open whole in every later release. Never make these fixtures again."""

import json
import shutil

import pytest

from hub.settings import load
from hub.store.entries import Key, step_text, under, unsqueezed
from hub.store.journal import Journal
from hub.store.ledger import Ledger
from hub.table.public import public_state
from tests.support.disks import last_steps
from tests.support.hubs import ROOT
from tests.support.subsets import lost_from_state, lost_from_steps
from tests.support.tables import ENGLISH, Play

STORED = ROOT / "tests/fixtures/format-2"


@pytest.fixture
def opened(tmp_path):
    def open_game(name):
        play = Play(Journal(shutil.copytree(STORED / name, tmp_path / name) / "journal.sqlite"))
        assert play.journal.notice is None
        state = json.loads((STORED / name / "state.json").read_text("utf-8"))
        assert (
            lost_from_state(state, play.state if state["paused"] else public_state(play.journal.last(), ENGLISH)) == []
        )
        return play

    return open_game


@pytest.mark.parametrize("name", ["farkle", "every-role", "after-done"])
def test_every_stored_step_comes_back_with_every_key_and_value(opened, name):
    path = STORED / name / "journal.sqlite"
    entries = Ledger(path).entries
    numbers = sorted(map(int, under(Key.STEP, entries)))
    stored = [step_text(entries, number) for number in numbers]
    past = under("game:", Ledger(path.with_stem("journal-past")).entries)
    stored += [unsqueezed(past[number]).split("\n", 1)[1] for number in sorted(past, key=int, reverse=True)]
    journal = opened(name).journal
    steps = [journal.step(number) for number in numbers] + last_steps(journal)[1:]
    assert len(stored) > 5
    assert lost_from_steps(list(map(json.loads, stored)), steps) == []


def test_farkle_goes_on_from_its_keep_with_its_past_games_notes_and_ids(opened):
    play = opened("farkle")
    assert [step.game for step in last_steps(play.journal)] == ["farkle", "dice", "drop_dead"]
    assert play.referee.volume.percent == 65 and play.journal.has("last")
    assert play.act("keep", faces=[1, 5]).state["at_stake"] == 150
    assert play.act("undo").act("undo").act("undo").column("points") == [0, 0]


def test_the_vigilantes_shot_is_still_to_come(opened):
    play = opened("every-role").act("resume")
    assert {1, 6, 10}.isdisjoint(play.to("day").living)


def test_a_game_goes_on_under_the_defaults_that_it_began_with(opened):
    dice = opened("an-evening").throw(1)
    assert (dice.state["phase"], dice.state["winners"]) == ("over", [1, 2])
    mafia = opened("after-done").act("resume")
    assert [mafia.state["options"][name] for name in ("answer", "phone_pick", "overtime")] == ["names", False, False]


def test_a_speech_that_was_ended_by_done_can_be_taken_back(opened):
    play = opened("after-done").act("resume").act("undo")
    assert play.state["phase"] == "case" and "I took back" in play.heard()


def test_an_evening_keeps_its_real_games_and_choices_and_loses_the_roles_of_an_abandoned_one(tmp_path, local_hub):
    data = shutil.copytree(STORED / "an-evening", tmp_path / "data")
    hub = local_hub(data)
    past = hub.ok("/api/past")
    assert [(game["number"], game["is_finished"]) for game in past["games"]] == [(3, False), (2, True)]
    assert [(one["name"], one["played"], one["won"]) for one in past["records"]] == [("Ben", 1, 1), ("Ana", 1, 0)]
    assert hub.live()["usual_options"] == {"mafia": {"medic": True}}
    on_disk = unsqueezed(Ledger(data / "journal-past").entries["game:3"]).split("\n", 1)[1]
    assert json.loads(on_disk)["state"]["roles"] == []


def test_settings_that_name_a_piper_program_open_and_the_key_is_called_unused(caplog):
    settings = load(STORED / "settings.toml")
    assert (settings.speaker.piper_model, settings.options) == ("/opt/voices/other.onnx", {"dice": {"tie_roll": False}})
    assert "speaker.piper_program is unused" in caplog.text
