import gzip

import pytest

from hub.records import backup
from hub.records.backup import BadBackup
from tests.support.disks import contents
from tests.support.hubs import KEY, command
from tests.support.records import records, won_by
from tests.support.tables import NAMES


@pytest.fixture
def hub(local_hub):
    hub = local_hub()
    for winner in ("Ana", "Dan", "Daniel"):
        won_by(hub, winner, "Ben")
    hub.ok("/api/strike", {"number": 1, "is_struck": True})
    hub.ok("/api/merge", {"player": "dan", "into": "daniel"})
    hub.ok("/api/settings", {"language": "de", "game": "dice", "options": {"tie_roll": False}})
    return hub


def test_a_backup_of_a_running_hub_brings_games_records_and_choices_to_a_new_folder(hub, local_hub, tmp_path):
    assert "Saved 3 games" in command("backup", tmp_path / "file", "--data", hub.data).stdout
    for added in (3, 0):
        assert f": {added}. " in command("restore", tmp_path / "file", "--data", tmp_path / "new").stdout
    new = local_hub(tmp_path / "new")
    assert new.ok("/api/past") == hub.ok("/api/past") and new.ok("/api/past/2") == hub.ok("/api/past/2")
    assert (new.live()["language"], new.live()["usual_options"]) == ("de", {"dice": {"tie_roll": False}})
    assert "host's page" in command("restore", tmp_path / "file", "--data", new.data).stderr


def test_names_that_were_parted_after_a_backup_stay_parted(hub):
    content = hub.open("/api/backup").read()
    hub.ok("/api/merge", {"player": "dan", "into": None})
    hub.ok("/api/restore", content)
    assert records(hub)["Dan"] == (1, 1) and hub.ok("/api/past")["merged"] == []


def test_a_hub_with_games_of_its_own_keeps_them_and_its_choices(hub, local_hub):
    other = local_hub()
    other.ok("/api/settings", {"game": "dice", "options": {"coach": True}})
    won_by(other, "Cy", "Ben")
    content = hub.open("/api/backup").read()
    assert [other.ok("/api/restore", content)["added"] for _ in range(2)] == [3, 0]
    won_by(other, "Cy", "Ben")
    assert records(other) == {"Cy": (2, 2), "Daniel": (2, 2), "Ben": (4, 0)}
    assert sorted(game["number"] for game in other.ok("/api/past")["games"]) == [1, 2, 3, 4, 5]
    assert (other.live()["language"], other.live()["usual_options"]) == ("de", {"dice": {"coach": True}})
    assert hub.ok("/api/restore", content)["added"] == 0


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_a_backup_holds_no_key_and_no_role_of_an_unfinished_game(hub, is_abandoned):
    token = hub.ok("/api/seats", {"name": "Eve"})["token"]
    hub.act("start", game="mafia", players=NAMES[:6])
    hub.until(phase="day")
    if is_abandoned:
        hub.act("abandon")
    content = hub.open("/api/backup").read()
    games = [game.opened() for game, _ in backup.unpack(content).games]
    text = gzip.decompress(content).decode()
    assert len(games) == 3 + is_abandoned and KEY not in text and token not in text
    assert text.count('"roles\\":') == text.count('"roles\\":[]') == is_abandoned


BAD = {
    "cut short": lambda whole: whole[:-1],
    "empty": lambda _: b"",
    "not a Mafia Hub backup": lambda _: gzip.compress(b"dear diary"),
    "damaged": lambda whole: gzip.compress(gzip.decompress(whole).replace(b"false}}", b"7}}")),
    "newer release": lambda whole: gzip.compress(gzip.decompress(whole).replace(b'backup": 1', b'backup": 2')),
    "more than 128 MB": lambda whole: whole + gzip.compress(bytes(2**20)) * 2000,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_the_cause_and_changes_nothing(hub, local_hub, cause):
    other = local_hub()
    before = contents(other.data)
    status, answer = other.send("/api/restore", BAD[cause](hub.open("/api/backup").read()))
    assert status == 400 and cause in answer["error"] and contents(other.data) == before


def test_a_backup_that_is_cut_anywhere_is_refused(hub):
    whole = hub.open("/api/backup").read()
    for at in range(len(whole)):
        with pytest.raises(BadBackup):
            backup.unpack(whole[:at])


def test_a_backup_that_is_changed_anywhere_is_refused_unless_it_still_holds_the_same(hub):
    """Some bits carry nothing: the time of packing, padding, and which of two like phrases is repeated."""
    whole = hub.open("/api/backup").read()
    held = backup.unpack(whole)
    refused = 0
    for at in range(len(whole)):
        try:
            assert backup.unpack(whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :]) == held
        except BadBackup:
            refused += 1
    assert refused > 0.9 * len(whole)


def test_the_commands_overwrite_nothing_else_and_leave_no_folder_behind(hub, tmp_path):
    (tmp_path / "diary").write_text("dear diary")
    assert "is no backup" in command("backup", tmp_path / "diary", "--data", hub.data).stderr
    assert "not a Mafia Hub backup" in command("restore", tmp_path / "diary", "--data", tmp_path / "new").stderr
    assert (tmp_path / "diary").read_text() == "dear diary" and not (tmp_path / "new").exists()
