"""The manual must stay true to the code."""

import json
import re

import pytest

from docs.draw import FOLDER, drawings
from hub import settings
from hub.commands import COMMANDS
from hub.games import GAMES
from hub.scripting.script import play
from hub.table.orders import action_types
from tests.support.hubs import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def example(text, language):
    return re.search(f"```{language}\n(.*?)```", text, re.S)[1]


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    links = re.findall(r'(?:\]\(|src=")([^)#"]+)', file.read_text())
    assert [link for link in links if not (file.parent / link).exists()] == []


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
