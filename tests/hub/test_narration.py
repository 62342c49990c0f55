import re
from string import Formatter

import pytest

from hub.games.game import line
from hub.games.seating import Who
from hub.narration import Narrator, languages
from tests.support.hubs import ROOT
from tests.support.tables import dice_table


def gaps(entry):
    if isinstance(entry, dict):
        return gaps(entry["first"]) | gaps(entry["then"])
    return {
        name for text in ([entry] if isinstance(entry, str) else entry) for _, name, _, _ in Formatter().parse(text)
    }


@pytest.mark.parametrize("language", languages())
def test_each_catalogue_has_every_line_that_the_code_names(language):
    entries, english = Narrator(language).entries, Narrator().entries
    code = "".join(file.read_text() for file in (ROOT / "hub").rglob("*.py"))
    assert set(re.findall(r'\b[lL]ine\("(\w[\w.]+)"', code)) <= entries.keys() == english.keys()
    assert all(gaps(entries[key]) <= gaps(english[key]) | {None} for key in entries)


def test_names_stay_text():
    assert Narrator().words(line("left", who=Who(1, "{who.__class__} %s"))) == "{who.__class__} %s has left the game."


def test_buttons_are_explained_until_the_table_knows_and_lines_vary():
    play = dice_table(2)
    prompts = [play.heard()] + [play.throw(2, 2, 2, 2, 2).heard() for _ in range(4)]
    assert ["press YES" in prompt for prompt in prompts] == [True, False, False, False, False]
    assert prompts[1] != prompts[3]


def test_a_correction_drops_lines_that_it_has_outdated():
    play = dice_table(2, dice=1)
    words = play.throw(1).act("correct", faces=[2]).heard()
    assert "All gone" not in words and "has no dice left" not in words and "Corrected." in words
