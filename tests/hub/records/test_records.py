import csv
import io
import shutil
import subprocess
import zipfile
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest

from hub.records.history import player_key
from hub.store.journal import Journal
from tests.support.records import records, won_by
from tests.support.tables import mafia_table

AWKWARD_NAMES = ["=1+1", "-Jo", "Zoë", "李", "007", 'O"Neil, Jr', "@Bo", "TRUE"]


def test_records_count_every_game_and_one_player_under_any_case_and_accent(local_hub):
    hub = local_hub()
    for number in range(70):
        won_by(hub, ["Bob", "bob"][number % 2], ["Zoe", "ZOË"][number % 2])
    assert records(hub) == {"bob": (70, 70), "ZOË": (70, 0)}


def test_the_marks_of_other_scripts_are_no_accents():
    assert player_key("Søren") == player_key("soren") and player_key("かな") != player_key("がな")


def test_a_leaver_keeps_their_game_and_a_joiner_with_no_turn_has_none(local_hub):
    hub = local_hub()
    options = {"first_seat": 1, "dice": 1, "scoring": "most_wins", "rounds": 1}
    hub.act("start", game="dice", players=["Ana", "Ben", "Cy", "Di"], options=options)
    hub.act("throw", faces=[2])
    for seat in (1, 4):
        hub.act("leave", seat=seat)
    hub.act("join", seat=1, name="Ed")
    hub.act("throw", faces=[1])
    assert records(hub) == {"Ben": (1, 1), "Ana": (1, 0), "Cy": (1, 0)}


def test_records_are_kept_by_game_by_side_and_for_tonight(tmp_path, local_hub):
    mafia_table("MPDTT", Journal(tmp_path / "journal.sqlite")).night({1: 4}).vote(1, [2, 3, 5])
    hub = local_hub(tmp_path)
    hub.ok("/api/date", {"now": (datetime.now() + timedelta(days=3)).isoformat()})
    won_by(hub, "Ana", "Ben")
    assert records(hub, "Tonight") == records(hub, "Mafia Dice") == {"Ana": (1, 1), "Ben": (1, 0)}
    assert records(hub, "Mafia, as Mafia") == {"Ana": (1, 0)}
    assert records(hub, "Mafia, as Town") == dict.fromkeys(["Ben", "Cy", "Di", "Ed"], (1, 1))
    assert records(hub)["Ana"] == (2, 1)


def test_a_game_can_be_struck_out_and_brought_back(local_hub):
    hub = local_hub()
    won_by(hub, "Ana", "Ben")
    hub.ok("/api/strike", {"number": 1, "is_struck": True})
    won_by(hub, "Ben", "Ana")
    hub.close()
    hub = local_hub(hub.data)
    assert records(hub) == {"Ben": (1, 1), "Ana": (1, 0)} and hub.ok("/api/past")["games"][1]["is_struck"]
    hub.ok("/api/strike", {"number": 1, "is_struck": False})
    assert records(hub)["Ana"] == (2, 1) and hub.send("/api/strike", {"number": 9, "is_struck": True})[0] == 409


def test_names_can_be_merged_in_any_order_and_parted(local_hub):
    hub = local_hub()
    for name in ("Dan", "Danny", "Daniel"):
        won_by(hub, name, "Ana")
    hub.ok("/api/merge", {"player": "dan", "into": "danny"})
    hub.ok("/api/merge", {"player": "danny", "into": "daniel"})
    hub.ok("/api/merge", {"player": "daniel", "into": "dan"})
    assert records(hub) == {"Daniel": (3, 3), "Ana": (3, 0)}
    hub.ok("/api/merge", {"player": "dan", "into": None})
    assert records(hub) == {"Daniel": (2, 2), "Dan": (1, 1), "Ana": (3, 0)}


def test_a_game_that_was_not_finished_says_so_and_counts_for_nothing(local_hub):
    hub = local_hub()
    hub.act("start", game="dice", players=["Ana", "Ben"])
    assert hub.send("/api/past/1")[0] == 404
    hub.act("abandon")
    assert "not finished" in hub.ok("/api/past/1")["note"] and records(hub) == {}


def test_the_csv_has_a_row_for_each_player_of_each_finished_game(local_hub):
    hub = local_hub()
    won_by(hub, "Zoë", "李")
    hub.act("start", game="dice", players=["Ana", "Ben"])
    rows = list(csv.DictReader(io.StringIO(hub.open("/api/past.csv", key=None).read().decode("utf-8-sig"))))
    assert [(row["number"], row["name"], row["won"], row["place"]) for row in rows] == [
        ("1", "Zoë", "1", "1"),
        ("1", "李", "0", "2"),
    ]


@pytest.mark.slow
def test_libreoffice_shows_names_as_they_were_typed_and_runs_no_formula(local_hub, tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    hub = local_hub()
    won_by(hub, *AWKWARD_NAMES)
    (tmp_path / "games.csv").write_bytes(hub.open("/api/past.csv").read())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    converting = ["--headless", "--infilter=CSV:44,34,76", "--convert-to", "ods"]  # commas, quotes and UTF-8
    subprocess.run(["soffice", profile, *converting, "games.csv"], cwd=tmp_path, check=True)
    content = zipfile.ZipFile(tmp_path / "games.ods").read("content.xml")
    shown = [text.replace("\u200b", "") for text in ElementTree.fromstring(content).itertext()]
    assert set(AWKWARD_NAMES) <= set(shown) and b"table:formula=" not in content
