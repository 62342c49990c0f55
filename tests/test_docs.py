"""The manual must stay true to the code."""

import json
import re
from collections import Counter

import pytest

from docs.draw import FOLDER, drawings
from hub import settings
from hub.commands import COMMANDS
from hub.games import GAMES
from hub.language.catalogue import ROOT as LANGUAGES
from hub.language.catalogue import Catalogue
from hub.scripting.script import play
from hub.table.orders import action_types
from tests.support.hubs import ROOT, command
from tests.support.tables import Play

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def example(text, language):
    return re.search(f"```{language}\n(.*?)```", text, re.S)[1]


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    links = re.findall(r'(?:\]\(|src=")([^)#"]+)', file.read_text())
    assert [link for link in links if "://" not in link and not (file.parent / link).exists()] == []


def anchors(file):
    headings = re.findall(r"^#+ (.*)", file.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_name_headings_that_exist(file):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", file.read_text())
    assert [(name, anchor) for name, anchor in links if anchor not in anchors(file.parent / (name or file))] == []


def test_the_architecture_names_files_that_exist():
    paths = re.findall(r"`((?:hub|vision|hardware|web|tests)/[\w/.-]+)`", page("architecture"))
    assert [path for path in paths if "high_roll" not in path and not (ROOT / path).exists()] == []


def test_the_diagrams_are_those_of_the_pin_maps():
    assert {name: (FOLDER / f"{name}.svg").read_text() for name in drawings()} == drawings()
    assert all(words in drawings()["wiring-10"] for words in ("seat 10 light", "0x21"))


def test_every_command_action_option_and_setting_is_listed():
    assert [name for name in (*COMMANDS, *action_types()) if f"`{name}" not in page("reference")] == []
    for game in GAMES.values():
        if not game.is_drill:
            assert [name for name in game.options if f"`{name}`" not in page(game.name.replace("_", "-"))] == []
    for name, value in settings.Settings():
        keys = [f"{name}.{key}" for key, _ in value] if isinstance(value, settings.Section) else [name]
        assert [key for key in keys if f"`{key}" not in page("settings")] == []


def test_the_examples_work(tmp_path):
    (tmp_path / "settings").write_text(example(page("settings"), "toml"))
    assert settings.load(tmp_path / "settings").speaker.volume == 80
    (tmp_path / "script").write_text(example(page("reference"), "jsonl"))
    trace = []
    play(tmp_path / "script", trace.append)
    assert "D was murdered" in json.dumps(trace)
    typed, shown = example(PAGES[0].read_text(), "console").split("\n", 1)
    assert command(*typed.split()[2:]).stdout == shown


def test_the_recipe_for_a_game_works(tmp_path, monkeypatch):
    recipe = {}
    exec(example(page("architecture"), "python"), recipe)
    monkeypatch.setitem(GAMES, "high_roll", recipe["HighRoll"]())
    (tmp_path / "en").mkdir()
    (tmp_path / "en/high_roll.toml").write_text(example(page("architecture"), "toml"))
    table = Play(catalogue=Catalogue("en", (LANGUAGES, tmp_path)))
    table.act("start", game="high_roll", players=["Ana", "Ben"], options={"first_seat": 1})
    assert "That makes" in table.throw(6, 5).heard()
    assert "Ana wins" in table.throw(1, 2).heard()


def test_no_class_name_is_used_twice():
    files = (file for package in ("hub", "vision", "web", "hardware") for file in (ROOT / package).rglob("*.py"))
    names = Counter(name for file in files for name in re.findall(r"^class ([A-Z]\w*)", file.read_text(), re.M))
    assert [name for name, count in names.items() if count > 1] == []
