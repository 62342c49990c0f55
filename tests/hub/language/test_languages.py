"""Each language other than English: its words, its sound, and choosing it."""

import re
from random import Random

import pytest

from hardware.audio.synthesisers import phonemes
from hub.games.lines import Line, line
from hub.games.refusals import Refused
from hub.language.catalogue import Catalogue, Telling
from hub.store.journal import Journal
from tests.support.evenings import choose, sit_down
from tests.support.hubs import ROOT, command
from tests.support.keys import keys_used
from tests.support.languages import OTHERS, english_in, shared_with_english, texts_of, words_in
from tests.support.tables import ENGLISH, NAMES, Play
from tests.support.transcripts import play_dice_out, play_mafia_out

NEVER_SPOKEN = ("page.", "card.", "check.", "notice.", "refused.", "option.", "choice.", "aim.", "shelf.")


@pytest.fixture(scope="module", params=OTHERS)
def catalogue(request):
    return Catalogue(request.param)


def test_no_wording_has_a_word_of_english_or_a_devices_own_message(catalogue):
    found = {key: english_in(" ".join(texts), catalogue) for key, texts in texts_of(catalogue).items()}
    assert {key: words for key, words in found.items() if words} == {}
    assert [key for key, texts in texts_of(catalogue).items() if "{detail}" in "".join(texts)] == []
    used = {word for texts in texts_of(catalogue).values() for text in texts for word in words_in(text)}
    assert shared_with_english(catalogue.language) <= used


def test_english_would_be_found(catalogue):
    assert {"game", "paused"} <= set(english_in(ENGLISH.show(line("paused")), catalogue))


def test_each_wording_for_phones_or_no_camera_has_its_own(catalogue):
    assert [key for key in texts_of(ENGLISH) if key not in catalogue.entries and not key.startswith("nouns.")] == []


def sounds_of(pieces, language):
    lines = phonemes(" ".join(f"{piece[0].upper()}{piece[1:]}!" for piece in pieces), language).split("\n")
    assert len(lines) == len(pieces)
    return [re.sub(r"[\u02c8\u02cc\u02d0\s]", "", sound).replace("\u025b", "e") for sound in lines]


def spelt_out(words, language):
    """Or read as another language, which espeak-ng marks with brackets."""
    found = []
    for start in range(0, len(words), 100):
        some = words[start : start + 100]
        plain, by_letters = (sounds_of(each, language) for each in (some, [" ".join(word.upper()) for word in some]))
        found += [word for word, one, other in zip(some, plain, by_letters, strict=True) if one == other or "(" in one]
    return found


def test_no_spoken_word_is_spelt_out(catalogue, program):
    program("espeak-ng")
    words = set()
    for key, gaps in keys_used(catalogue).items():
        for manners in () if key.startswith(NEVER_SPOKEN) else ((), ("on_phones",), ("some_phones",), ("no_camera",)):
            for times in range(8):
                telling = Telling({key: times}, manners, lambda _: "")
                words.update(re.findall(r"[^\W\d_]{2,}", catalogue.tell(Line(key, dict.fromkeys(gaps, "")), telling)))
    words.update(word for text in catalogue.own("nouns.").values() for word in re.findall(r"[^\W\d_]{2,}", text))
    assert len(words) > 400 and spelt_out(["PDF", *sorted(words)], catalogue.language) == ["PDF"]


def test_a_score_below_zero_is_spoken_so_and_spanish_has_its_other_and():
    spanish = Catalogue("es")
    assert spanish.tell(line("verbatim", text=-250), Telling({})) == "menos 250"
    lists = (["Ana", "Luis", last] for last in ("Inés", "Hiena"))
    assert [spanish.show(line("verbatim", text=one)) for one in lists] == ["Ana, Luis e Inés", "Ana, Luis y Hiena"]


def test_no_two_animals_sound_alike(catalogue, program):
    program("espeak-ng")
    sounds = sounds_of(list(catalogue.own("animal.").values()), catalogue.language)
    assert len({sound[:4] for sound in sounds}) == 16


def test_an_evening_is_spoken_with_no_english_and_no_gap_unfilled(catalogue, caplog):
    play, rng = Play(catalogue=catalogue), Random(0)
    play.act("start", game="dice", players=["Ana", "", ""], options={"chips": 1, "coach": True})
    play_dice_out(play, rng)
    play.act("start", game="mafia", players=[*NAMES[:4], "", "", "", ""], options={"medic": True})
    play_mafia_out(play, rng)
    spoken = " ".join(said.spoken for said in play.lines)
    assert len(play.lines) > 100 and english_in(spoken, catalogue) == [] and caplog.text == ""


def test_the_language_is_chosen_from_the_seats_and_kept_until_the_settings_change():
    play, spanish = Play(Journal()), Catalogue("es")
    sit_down(play, 3)
    choose(play, "Change the language?")
    choose(play, "speak Spanish?")
    assert spanish.show(line("language.chosen")) in play.heard() and ENGLISH.language == "en"
    assert play.state["players"][0]["name"] == spanish.show(line("animal.1"))
    assert Play(play.journal).catalogue.language == "es"
    assert Play(play.journal, catalogue=Catalogue("de")).catalogue.language == "de"


def test_an_unknown_language_or_a_change_in_mid_game_is_refused():
    play = Play().act("start", game="dice", players=NAMES[:2])
    for code, words in (("klingon", "no language “klingon”. The hub has de, en and es"), ("de", "Pause it first")):
        with pytest.raises(Refused) as refusal:
            play.referee.language.choose(code)
        assert words in ENGLISH.show(refusal.value.why) and play.catalogue.language == "en"


def test_play_speaks_the_language_of_the_settings_with_espeak(catalogue, program, tmp_path):
    program("espeak-ng")
    (settings := tmp_path / "settings").write_text(f'language = "{catalogue.language}"')
    done = command(
        "play", ROOT / "tests/fixtures/game.jsonl", "--config", settings, "--data", tmp_path, "--sound", tmp_path
    )
    said = re.findall(r'"say": "(.*?)"', done.stdout)
    assert 0 < len(said) == len(list(tmp_path.glob("*.wav"))) and english_in(" ".join(said), catalogue) == []
