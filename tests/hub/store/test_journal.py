import errno
import json
import os
import shutil
import stat
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.api.presenter import Presenter
from hub.errors import HubError, StorageError
from hub.games import GAMES
from hub.store import ledger
from hub.store.calibration import CalibrationFile
from hub.store.entries import Key, step_text, under, unsqueezed
from hub.store.folder import KEPT_PHOTOS, Folder
from hub.store.journal import Journal
from hub.store.key import key_to_show, table_key
from tests.support.disks import contents, full_disk, last_steps, play_out, size_of
from tests.support.tables import ENGLISH, Play, dice_table, mafia_table
from vision.tray.calibration import Calibration

DAMAGED = "calibration.damaged-1.json"
EMPTY_AREA = '{"format": 1, "area": [0.5, 0, 0.5, 1]}'


@given(st.randoms(use_true_random=True))
def test_a_reopened_journal_gives_the_same_state(tmp_path_factory, rng):
    path = tmp_path_factory.mktemp("data") / "journal"
    play = dice_table(["Zoë", None, "美咲", "O'Neil\"; --"], Journal(path), dice=2, chips=1)
    for _ in range(rng.randint(0, 25)):
        faces = [rng.randint(1, 6) for _ in range((play.state["due"] or {"count": 1})["count"])]
        play.do({"type": rng.choice(["throw"] * 6 + ["undo", "correct", "pause", "resume"]), "faces": faces})
    again = Play(Journal(path))
    assert again.state == play.state
    if "undo" in play.state["actions"]:
        earlier = again.journal.step(again.table.step.undo_to)
        assert again.act("undo").table.step.state == earlier.state


def test_an_id_is_applied_once_even_after_a_restart(tmp_path):
    dice_table(journal=Journal(tmp_path / "j")).act("throw", faces=[1, 2, 2, 2, 2], id="a")
    again = Play(Journal(tmp_path / "j")).act("throw", faces=[1, 2, 2, 2, 2], id="a")
    assert again.column("dice") == [4, 5, 5]


def test_the_journal_is_private_and_a_step_is_flushed_to_both_copies(tmp_path, monkeypatch):
    play = dice_table(journal=Journal(tmp_path / "j"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(os.fstat(file).st_ino))
    play.throw(2, 2, 2, 2, 2)
    assert flushed == [(tmp_path / name).stat().st_ino for name in ("j.a", "j.b")]


@pytest.mark.parametrize("flushes", [0, 1], ids=["before the first copy", "between the two"])
def test_a_disk_that_fills_refuses_says_so_and_goes_on(tmp_path, flushes):
    play = dice_table(journal=Journal(tmp_path / "j"))
    play.heard()
    with full_disk(flushes), pytest.raises(StorageError):
        play.throw(2, 2, 2, 2, 2)
    assert play.heard() == "I cannot save the game. Please make room on my disk."
    assert play.state["throws"] == Play(Journal(tmp_path / "j")).state["throws"] == 0
    assert play.throw(1, 1, 2, 2, 2).state == Play(Journal(tmp_path / "j")).state and not play.table.storage_fault


def test_a_night_pauses_when_the_disk_fails(tmp_path):
    play = mafia_table(journal=Journal(tmp_path / "j")).to("night", calling="mafia")
    with full_disk():
        play.until({"paused": True})
    assert play.lit == {} and "cannot save" in play.heard()


def test_a_copy_that_is_deleted_during_play_is_made_again(tmp_path):
    play = dice_table(journal=Journal(tmp_path / "j"))
    (tmp_path / "j.a").unlink()
    play.throw(1, 2, 2, 2, 2)
    assert (tmp_path / "j.a").read_bytes() == (tmp_path / "j.b").read_bytes()


def test_a_journal_from_a_newer_release_is_left_alone(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(ledger, "FORMAT", ledger.FORMAT + 1)
        dice_table(journal=Journal(tmp_path / "j"))
    before = contents(tmp_path)
    with pytest.raises(HubError, match="newer release"):
        Journal(tmp_path / "j")
    assert contents(tmp_path) == before


def test_a_game_that_this_release_does_not_know_is_named_and_waits_for_one_that_does(tmp_path):
    state = dice_table(journal=Journal(tmp_path / "j")).throw(1, 2, 2, 2, 2).state
    before = contents(tmp_path)
    with patch.dict(GAMES):
        del GAMES["dice"]
        play = Play(Journal(tmp_path / "j"))
        assert (play.state["phase"], play.seated) == ("lobby", [1, 2, 3])
        assert "“dice”, which this release does not know" in ENGLISH.show(play.journal.notice)
    assert contents(tmp_path) == before and Play(Journal(tmp_path / "j")).state == state


def test_an_unknown_game_is_still_kept_after_another_has_been_played(tmp_path):
    dice_table(journal=Journal(tmp_path / "j")).throw(1, 2, 2, 2, 2)
    with patch.dict(GAMES):
        del GAMES["dice"]
        journal = mafia_table(journal=Journal(tmp_path / "j")).journal
        assert journal.notice is None and last_steps(journal)[1].name == "dice"
    assert last_steps(Journal(tmp_path / "j"))[1].state.throws == 1


def test_a_full_game_for_eight_is_small_and_smaller_once_it_cannot_be_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    play = dice_table(8, Journal(tmp_path / "j"))
    play_out(play, Random(0))
    assert play.state["throws"] > 1000 and size_of(tmp_path) < 1_000_000
    play_out(play.act("undo"), Random(1))
    recap = play.recap()
    play.act("start", game="dice", players=["Ana", "Ben"])
    assert size_of(tmp_path) < 50_000
    again = Play(Journal(tmp_path / "j"))
    step = last_steps(again.journal)[1]
    assert Presenter(ENGLISH).recap(step.rules.recap(step.state)) == recap and again.journal.has("1 7")


def test_an_ended_game_can_be_brought_back_after_a_restart(tmp_path):
    play = dice_table(journal=Journal(tmp_path / "j"))
    for _ in range(60):
        play.throw(2, 2, 2, 2, 2)
    play.act("abandon").act("sit", seat=5)
    assert Play(Journal(tmp_path / "j")).act("undo").act("undo").state["throws"] == 59


def test_kept_photos_have_a_cap(tmp_path):
    folder = Folder(tmp_path)
    folder.claim()
    names = [folder.keep_photo(bytes([number])) for number in range(KEPT_PHOTOS + 5)]
    assert len(os.listdir(tmp_path / "photos")) == KEPT_PHOTOS
    assert [folder.photo(name) for name in (names[4], names[5], "../hub.lock")] == [None, b"\x05", None]


@pytest.mark.parametrize(
    ("text", "kept_as"),
    [('{"format": 9}', "calibration.json"), ("{", DAMAGED), ("[" * 100_000, DAMAGED), (EMPTY_AREA, DAMAGED)],
    ids=range(4),
)
def test_a_calibration_that_cannot_be_used_is_never_overwritten(tmp_path, text, kept_as):
    (tmp_path / "calibration.json").write_text(text)
    stored = CalibrationFile(tmp_path / "calibration.json")
    assert stored.calibration == Calibration() and kept_as in ENGLISH.show(stored.notice)
    stored.keep(Calibration(0.05))
    assert (tmp_path / kept_as).read_text() == text


@pytest.mark.parametrize("figure", ["0.05", "0.1", "0.37"])
def test_a_calibration_with_one_figure_changed_is_not_believed(tmp_path, figure):
    file = tmp_path / "calibration.json"
    calibration = Calibration(0.05, (0, 0.1, 1, 1), lean=(0, -0.37))
    CalibrationFile(file).keep(calibration)
    assert CalibrationFile(file).calibration == calibration
    file.write_text(file.read_text().replace(figure, "0.09"))
    assert CalibrationFile(file).calibration == Calibration()


@pytest.fixture
def key_of(tmp_path, monkeypatch):
    monkeypatch.delenv("MAFIA_HUB_KEY", raising=False)
    return lambda: table_key(tmp_path / "key", Journal(tmp_path / "j"))


@pytest.mark.parametrize("ruin", [lambda _: b"", lambda _: bytes(16), lambda key: key[:3], lambda key: b"!" + key[1:]])
def test_a_damaged_key_comes_back(tmp_path, key_of, ruin):
    key = key_of()
    (tmp_path / "key").write_bytes(ruin(key.encode()))
    assert key_of() == key == (tmp_path / "key").read_text()


def test_the_key_that_is_shown_before_the_first_start_is_the_hubs(tmp_path, key_of):
    assert key_to_show(tmp_path / "key", tmp_path / "j") == key_of()


def test_a_key_can_be_chosen_or_renewed_and_one_of_zeros_is_never_taken(tmp_path, key_of):
    (tmp_path / "key").write_bytes(bytes(16))
    key = key_of()
    assert len(key) == 16 and key.isprintable()
    (tmp_path / "key").unlink()
    assert key_of() != key
    (tmp_path / "key").write_text("our own\n")
    assert key_of() == "our own"


def test_a_second_hub_is_refused_even_if_the_lock_file_has_been_deleted(local_hub):
    first = local_hub()
    (first.data / "hub.lock").unlink()
    with pytest.raises(HubError, match="Another hub"):
        local_hub(first.data)


def test_a_hub_that_began_on_a_read_only_disk_has_the_folder_to_itself(tmp_path, local_hub):
    with patch("filelock.FileLock.acquire", side_effect=OSError(errno.EROFS, "Read-only file system")):
        first = local_hub(tmp_path / "data")
    with pytest.raises(HubError, match="Another hub"):
        local_hub(tmp_path / "data")
    assert first.act("sit", seat=1)["seated"]


def test_a_hub_whose_folder_was_removed_does_not_write_in_another_hubs(local_hub):
    first = local_hub()
    first.state()
    shutil.rmtree(first.data)
    second = local_hub(first.data)
    second.act("sit", seat=2)
    assert first.send("/api/actions", {"type": "sit", "seat": 1})[0] == 503
    assert [who.seat for who in Journal(first.data / "journal.sqlite", only_look=True).last().seating] == [2]


def test_the_roles_of_an_abandoned_game_leave_the_disk_when_undo_cannot_bring_it_back(tmp_path):
    def stored_roles():
        texts = [step_text(entries_of("j"), int(number)) for number in under(Key.STEP, entries_of("j"))]
        texts += [unsqueezed(game).split("\n", 1)[1] for game in under("game:", entries_of("j-past")).values()]
        return [state["roles"] for text in texts if "roles" in (state := json.loads(text)["state"] or {})]

    def entries_of(name):
        return ledger.Ledger(tmp_path / name).entries

    play = mafia_table(journal=Journal(tmp_path / "j")).night({1: 6}).act("abandon")
    assert any(stored_roles())
    play.act("start", game="dice", players=["Ana", "Ben"])
    assert stored_roles() == [[]]
