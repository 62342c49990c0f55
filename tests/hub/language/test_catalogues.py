import tomllib
from collections import Counter
from random import Random
from string import Formatter

import pytest

from hub.games.lines import line
from hub.games.mafia import ending
from hub.games.mafia.roles import ROLES
from hub.games.seating import Who
from hub.language.catalogue import ROOT, SEAT_FORM, SIGNS_FORM, Catalogue, Telling, _flattened, languages
from tests.support.keys import gaps_given, keys_made
from tests.support.languages import wordings
from tests.support.simulated_town import Town
from tests.support.tables import ENGLISH, NAMES, Play, dice_table

MANNERS = ("on_phones", "some_phones", "no_camera", "no_buttons")


def own_keys(language):
    """Not those that it takes from English."""
    files = (tomllib.loads(file.read_text()) for file in (ROOT / language).rglob("*.toml"))
    return {key for file in files for key, _ in _flattened(file) if not key.startswith(("words.", "nouns."))}


def faults(catalogue):
    lines = {key: entry for key, entry in catalogue.entries.items() if not key.startswith(("words.", "nouns."))}
    made = keys_made()
    spelt_out = {key for key in made if "*" not in key}
    found = [f"{key} is missing" for key in spelt_out - lines.keys()]
    for key in lines:
        manner, _, rest = key.partition(".")
        given = gaps_given(rest if manner in MANNERS and rest else key, made)
        if given is None:
            found.append(f"{key} is never used")
            continue
        for _, gap, form, _ in (part for text in wordings(lines[key]) for part in Formatter().parse(text)):
            noun = (form or "").lstrip("^")
            if gap is not None and gap not in given:
                found.append(f"{key} is not given {gap}")
            if noun not in ("", SEAT_FORM, SIGNS_FORM) and f"nouns.{noun}.other" not in catalogue.entries:
                found.append(f"{key} has no noun {noun}")
    return sorted(found)


@pytest.mark.parametrize("language", languages())
def test_each_language_has_every_key_that_the_code_can_make_and_no_other(language):
    assert faults(Catalogue(language)) == []
    assert own_keys("en") - own_keys(language) == set()


@pytest.mark.parametrize("language", languages())
def test_no_two_files_give_one_key(language):
    files = (tomllib.loads(file.read_text()) for file in (ROOT / language).rglob("*.toml"))
    keys = Counter(key for file in files for key, _ in _flattened(file))
    assert [key for key, times in keys.items() if times > 1] == []


def test_a_missing_key_a_wrong_gap_and_a_wrong_noun_are_found():
    catalogue = Catalogue()
    del catalogue.entries["resumed"], catalogue.entries["page.close"]
    catalogue.entries["left"] = "{whom:goose} has left."
    assert faults(catalogue) == [
        "left has no noun goose",
        "left is not given whom",
        "page.close is missing",
        "resumed is missing",
    ]


@pytest.mark.parametrize("role", [name for name, role in ROLES.items() if role.option])
def test_each_role_has_the_words_for_all_that_can_befall_it(role):
    """A key that is missing raises KeyError, which names it."""
    asked = {ROLES[role].option_name: 2 if ROLES[role].can_be_several else True, "reveal_roles": True}
    for seed in range(30):
        town = Town(9, asked, Random(seed))
        town.winning_side()
        chapters = ending.recap(town.state).chapters
        lines = [*ending.told(town.state), *(one for chapter in chapters for one in chapter.lines)]
        assert all(ENGLISH.show(one) for one in lines)
    for deal in ("lights", "cards"):
        play = Play().act("start", game="mafia", players=NAMES[:9], options=asked | {"deal": deal})
        play.wait(150)
        assert ENGLISH.show(ROLES[role].title).lower()[:5] in play.heard().lower()


def test_plurals_and_lists_follow_the_language_and_english_fills_in_key_by_key(tmp_path):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl/words.toml").write_text("""
        words = { locale = "pl", numbers = ["zero", "jedna", "dwie"] }
        nouns.die = { one = "# kostka", few = "# kostki", many = "# kostek", other = "# kostki" }
        tally.dice = "{count:^die}"
        phone.playing = "{players}"
        animal.3 = "Miś"
    """)
    polish = Catalogue("pl", (ROOT, tmp_path))
    shown = [polish.show(line("tally.dice", count=count)) for count in (1, 3, 5, 22)]
    assert shown == ["1 kostka", "3 kostki", "5 kostek", "22 kostki"]
    assert polish.tell(line("tally.dice", count=2), Telling({})) == "Dwie kostki"
    assert polish.show(line("phone.playing", players=[Who(1, "Ala"), Who(2, "Ola"), Who(3)])) == "Ala, Ola i Miś"
    assert polish.show(line("entry.title", who=Who(3), dice=5)) == "Miś's throw: 5 dice"
    assert polish.labels("page.")["close"] == "Close"


def test_names_stay_text():
    assert ENGLISH.show(line("left", who=Who(1, "{who.__class__} %s"))) == "{who.__class__} %s has left the game."


def test_buttons_are_explained_until_the_table_knows_and_lines_vary():
    play = dice_table(2)
    prompts = [play.heard()] + [play.throw(2, 2, 2, 2, 2).heard() for _ in range(4)]
    assert ["press YES" in prompt for prompt in prompts] == [True, False, False, False, False]
    assert prompts[1] != prompts[3]


def test_a_correction_drops_lines_that_it_has_outdated():
    play = dice_table(2, dice=1)
    words = play.throw(1).act("correct", faces=[2]).heard()
    assert "All gone" not in words and "has no dice left" not in words and "Corrected." in words
