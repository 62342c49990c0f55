"""Both copies of a ledger damaged at once, and the first release's journal: killed while migrating, or damaged."""

import os
import shutil
import sqlite3
import ssl
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from random import Random

import pytest

from hub.errors import HubError
from hub.store.certificate import keep_fresh
from hub.store.format_one import has_lost_commits
from hub.store.journal import Journal
from tests.support.disks import contents, damage, full_disk, last_steps, mislay, play_out
from tests.support.hubs import ROOT
from tests.support.tables import ENGLISH, Play, dice_table, refused

FIRST_RELEASE = ROOT / "tests/fixtures/format-1/dice.sqlite"


class Killed(BaseException):
    pass


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return tmp_path / "journal.sqlite"


def forty_throws(path):
    """Gives each step, by its number."""
    play = dice_table(journal=Journal(path))
    return {play.throw(2, 3, 4, 5, number % 4 + 2).table.step.number: play.table.step for number in range(40)}


def spoil_both(path, part, line):
    for copy in path.parent.glob(f"journal{part}.[ab]"):
        lines = copy.read_bytes().splitlines(keepends=True)
        lines[line] = lines[line].replace(b"=", b"!")
        copy.write_bytes(b"".join(lines))


def test_a_step_that_is_in_neither_copy_is_told_aloud_until_the_next_game(path):
    forty_throws(path)
    spoil_both(path, "", -1)
    damaged = {copy.read_bytes() for copy in path.parent.glob("journal.[ab]")}
    for _ in range(2):
        play = Play(Journal(path))
        assert play.state["throws"] == 39 and "may have lost the last moves" in play.heard()
        assert "last moves may be lost" in ENGLISH.show(play.table.journal_notice)
    assert damaged <= set(contents(path.parent).values())
    play.act("abandon").act("start", game="dice", players=["Ana", "Ben"])
    assert "may be lost" not in str(play.table.journal_notice) and Journal(path).notice is None


def test_undo_stops_at_a_lost_step(path):
    forty_throws(path)
    spoil_both(path, "", -2)
    play = Play(Journal(path))
    assert play.state["throws"] == 40
    with refused("lost to damage"):
        play.act("undo")


def test_whatever_happens_to_any_two_files_the_game_is_whole_or_the_loss_is_told(path):
    play = dice_table(journal=Journal(path)).throw(2, 2, 2, 2, 2)
    older = {file.name: content for file, content in contents(path.parent).items()}
    for number in range(40):
        play.throw(2, 3, 4, 5, number % 4 + 2)
    whole = contents(path.parent)
    told = 0
    for seed in range(300):
        for file in path.parent.iterdir():
            file.unlink()
        for file, content in whole.items():
            file.write_bytes(content)
        rng = Random(seed)
        done = [
            mislay(file, older, rng) if rng.random() < 0.5 else damage(file, rng) for file in rng.sample([*whole], 2)
        ]
        journal = Journal(path)
        assert journal.last() == play.table.step or journal.has_lost_steps, done
        told += journal.has_lost_steps
        Play(Journal(path)).act("abandon" if journal.last().game else "sit", seat=1)
    assert 10 < told < 150


def test_past_games_stay_when_both_copies_of_the_present_one_are_deleted(path):
    def play_games(names):
        play = Play(Journal(path))
        for seed in range(3):
            play_out(play.act("start", game="dice", players=names, options={"chips": 1}), Random(seed))

    play_games(["Ana", "Ben"])
    for copy in path.parent.glob("journal.[ab]"):
        copy.unlink()
    assert "may have lost the last game" in Play(Journal(path)).heard()
    play_games(["Cy", "Di"])
    assert [step.seating[0].name for step in last_steps(Journal(path))] == ["Cy", "Cy", "Cy", "Ana", "Ana"]


def test_damage_in_an_old_game_costs_only_that_game(path):
    play = Play(Journal(path))
    for seed in range(4):
        play_out(play.act("start", game="dice", players=["Ana", "Ben"], options={"chips": 1}), Random(seed))
    spoil_both(path, "-past", 2)
    journal = Journal(path)
    assert [step.game_number for step in last_steps(journal)] == [4, 3, 1] and journal.past.has_lost_some
    assert Play(journal).state == play.state and not journal.has_lost_steps
    assert "past games were lost" in ENGLISH.show(journal.notice)


def all_of(journal):
    assert not journal.has_lost_steps and not journal.past.has_lost_some
    return journal.last(), last_steps(journal), journal.step(journal.last().undo_to or 0)


def kill_at(monkeypatch, moment):
    """Before the nth flush, rename or removal of a file."""
    calls = count()
    for owner, name in ((os, "fsync"), (Path, "replace"), (Path, "rename"), (Path, "unlink")):

        def mortal(*args, real=getattr(owner, name), **options):  # noqa: B008
            if next(calls) >= moment:
                raise Killed
            return real(*args, **options)

        monkeypatch.setattr(owner, name, mortal)


def as_killed_with_a_wal(path):
    """The first release's last step is only in its WAL."""
    source = shutil.copyfile(FIRST_RELEASE, path.parent.parent / f"{path.parent.name}.sqlite")
    with closing(sqlite3.connect(source)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        with db:
            last = db.execute("SELECT * FROM steps ORDER BY number DESC").fetchone()
            db.execute("DELETE FROM steps WHERE number = ?", last[:1])
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with db:
            db.execute("INSERT INTO steps VALUES (?, ?, ?)", last)
        for suffix in ("", "-wal", "-shm"):
            shutil.copyfile(f"{source}{suffix}", f"{path}{suffix}")


@pytest.mark.parametrize("seed", range(24))
def test_damage_to_the_first_releases_wal_is_told_and_the_files_are_kept(path, seed):
    as_killed_with_a_wal(path)
    wal = Path(f"{path}-wal")
    damage(wal, Random(seed))
    damaged = wal.read_bytes()
    journal = Journal(path)
    assert journal.has_lost_steps and (path.parent / "journal.damaged-1.sqlite-wal").read_bytes() == damaged


def test_a_wal_that_has_been_begun_again_is_not_taken_for_damaged(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 10; CREATE TABLE rows (one)")
        for _ in range(40):
            with db:
                db.execute("INSERT INTO rows VALUES (zeroblob(3000))")
            assert not has_lost_commits(Path(f"{path}-wal"), Path(f"{path}-shm"))


def test_a_copy_of_the_past_games_that_is_cut_short_is_mended_at_the_start(path):
    play_out(dice_table(2, Journal(path), chips=1), Random(0))
    dice_table(journal=Journal(path))
    (path.parent / "journal-past.a").write_bytes(b"")
    assert "journal-past.damaged-1.a" in ENGLISH.show(Journal(path).notice)
    assert Journal(path, only_look=True).damaged == []


def test_a_migration_that_is_killed_at_any_moment_loses_nothing(path, monkeypatch):
    expected = all_of(Journal(shutil.copyfile(FIRST_RELEASE, path)))
    for moment in count():
        for file in path.parent.iterdir():
            file.unlink()
        as_killed_with_a_wal(path)
        journal = None
        with monkeypatch.context() as mortal, suppress(Killed):
            kill_at(mortal, moment)
            journal = Journal(path)
        assert all_of(Journal(path)) == expected and Journal(path).notice is None
        assert sorted(file.suffix for file in path.parent.iterdir()) == [
            ".a",
            ".a",
            ".b",
            ".b",
            ".sqlite",
            ".witness",
            ".witness",
        ]
        if journal:
            break
    assert moment > 12


def test_a_kill_at_any_moment_of_putting_a_game_away_loses_nothing(path, monkeypatch):
    play_out(dice_table(2, Journal(path), chips=1), Random(0))
    finished = Journal(path).last()
    whole = contents(path.parent)
    for moment in count():
        for file in path.parent.iterdir():
            file.unlink()
        for file, content in whole.items():
            file.write_bytes(content)
        play = None
        with monkeypatch.context() as mortal, suppress(Killed):
            kill_at(mortal, moment)
            play = dice_table(journal=Journal(path))
        journal = Journal(path)
        assert all_of(journal)[1][1:] == [finished] and journal.notice is None
        if play:
            break
    assert moment > 12


def test_the_first_releases_game_opens_on_a_full_disk_and_is_migrated_when_there_is_room(path):
    shutil.copyfile(FIRST_RELEASE, path)
    with full_disk():
        play = Play(Journal(path))
        assert play.state["phase"] != "lobby" and "cannot save" in play.heard()
    assert path.read_bytes() == FIRST_RELEASE.read_bytes() and not list(path.parent.glob("*.[ab]"))
    assert play.act("undo").state == Play(Journal(path)).state and len(last_steps(Journal(path))) == 2


def test_an_earlier_release_is_told_that_the_games_are_newer(path):
    Journal(shutil.copyfile(FIRST_RELEASE, path))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def altered(path, statement):
    with closing(sqlite3.connect(shutil.copyfile(FIRST_RELEASE, path))) as db, db:
        db.execute(statement)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("statement", "games", "words"),
    [
        ("UPDATE steps SET body = '{' WHERE number = (SELECT min(last_step) FROM games)", 1, "damaged-1.sqlite"),
        ("UPDATE steps SET body = x'ff' WHERE number = (SELECT max(number) FROM steps)", 2, "may be lost"),
        ("""UPDATE steps SET body = replace(body, '"game":"dice"', '"game":"whist"')""", 2, "“whist”"),
    ],
    ids=["an old game", "the last step", "an unknown game"],
)
def test_a_first_release_journal_that_cannot_be_read_whole_is_kept_and_named(path, statement, games, words):
    before = altered(path, statement)
    journal = Journal(path)
    assert words in ENGLISH.show(journal.notice) and len(last_steps(journal)) == games
    assert (path.parent / "journal.damaged-1.sqlite").read_bytes() == before


@pytest.mark.parametrize("seed", range(20))
def test_a_hub_starts_whatever_has_happened_to_the_first_releases_journal(path, seed):
    damage(shutil.copyfile(FIRST_RELEASE, path), Random(seed))
    play = Play(Journal(path))
    assert play.act("abandon" if play.state["game"] else "sit", seat=1).state["phase"] == "lobby"


def test_a_database_from_a_newer_release_is_left_alone(path):
    before = altered(path, "PRAGMA user_version = 99")
    with pytest.raises(HubError, match="newer release"):
        Journal(path)
    assert contents(path.parent) == {path: before}


def test_a_certificate_with_any_one_letter_changed_is_made_anew_or_still_serves(path):
    keep_fresh(path, datetime.now())
    whole = path.read_bytes()
    keep_fresh(path, datetime.now())
    assert path.read_bytes() == whole
    for at in range(0, len(whole), 3):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :])
        keep_fresh(path, datetime.now())
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
