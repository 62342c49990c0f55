import os
import sqlite3
import stat
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.errors import HubError, StorageError
from hub.store.calibration import CalibrationFile
from hub.store.folder import KEPT_PHOTOS, Folder
from hub.store.journal import Journal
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


def test_the_journal_is_private_and_synchronous(tmp_path):
    journal = dice_table(journal=Journal(tmp_path / "j")).journal
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()} == {0o600}
    assert journal.db.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize(
    ("break_it", "mend_it"), [("query_only = 1", "query_only = 0"), ("max_page_count = 1", "max_page_count = 9999")]
)
def test_a_read_only_or_full_disk_refuses_says_so_and_goes_on(tmp_path, break_it, mend_it):
    play = dice_table(journal=Journal(tmp_path / "j"))
    play.journal.db.execute(f"PRAGMA {break_it}")
    for throws in range(20):
        play.heard()
        try:
            play.throw(2, 2, 2, 2, 2)
        except StorageError:
            assert play.state["throws"] == throws
            break
    assert play.heard() == "I cannot save the game. Please make room on my disk."
    play.journal.db.execute(f"PRAGMA {mend_it}")
    assert play.throw(1, 1, 2, 2, 2).state == Play(Journal(tmp_path / "j")).state and not play.table.storage_fault


def test_a_pick_that_cannot_be_saved_shows_nothing_and_the_roll_call_is_repeated():
    play = mafia_table().to("roll_call", called=6)
    play.journal.db.execute("PRAGMA query_only = 1")
    since = len(play.trace)
    play.yes(1)
    assert play.trace[since:] == []
    play.journal.db.execute("PRAGMA query_only = 0")
    play.until({"paused": True})
    assert 6 not in play.act("resume").night({1: 6}).living


def test_a_night_pauses_when_the_disk_fails():
    play = mafia_table().to("night", calling="mafia")
    play.journal.db.execute("PRAGMA query_only = 1")
    play.until({"paused": True})
    assert play.lit == {} and "cannot save" in play.heard()


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"not a database" * 99,
        lambda whole: whole[:6000],
        lambda whole: whole.replace(b'"phase"', b'\xff"hase"'),
    ],
)
def test_a_damaged_journal_is_kept_aside_and_named(tmp_path, damage):
    path = tmp_path / "journal.sqlite"
    for number in (1, 2):
        mafia_table(journal=Journal(path)).journal.close()
        path.write_bytes(damaged := damage(path.read_bytes()))
        with closing(Journal(path)) as journal:
            assert f"journal.damaged-{number}.sqlite" in ENGLISH.show(journal.notice) and journal.last().game is None
            assert "mafia" not in ENGLISH.show(journal.notice)
        assert (tmp_path / f"journal.damaged-{number}.sqlite").read_bytes() == damaged


def test_a_journal_from_a_newer_release_is_left_alone(tmp_path):
    dice_table(journal=Journal(path := tmp_path / "j")).journal.close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(HubError, match="newer release"):
        Journal(path)
    assert path.read_bytes() == before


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


@pytest.mark.parametrize("damaged", [b"", bytes(16), b"\xff\xfe\xfd"])
def test_a_damaged_key_is_made_anew(tmp_path, monkeypatch, damaged):
    monkeypatch.delenv("MAFIA_HUB_KEY", raising=False)
    (tmp_path / "key").write_bytes(damaged)
    key = Folder(tmp_path).key()
    assert len(key) == 16 and key.isprintable() and Folder(tmp_path).key() == key
