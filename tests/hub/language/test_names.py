"""Every name can be said and told from the others, and nothing is spelt out."""

import re
from random import Random

import pytest

from hardware.audio.synthesisers import phonemes
from hub.games.lines import Line
from hub.games.seating import Who
from hub.language import names
from hub.language.catalogue import Telling
from tests.support.keys import keys_used
from tests.support.tables import ENGLISH, Play, dice_table
from tests.support.transcripts import GUESTS, evening_of_both


@pytest.fixture(autouse=True)
def _with_espeak(program):
    program("espeak-ng")


def spoken(play):
    play.heard()
    return [said.spoken for said in play.lines]


def calls(*players):
    play = Play().act("start", game="practice", players=list(players)).to("lobby")
    assert play.column("name") == list(players)
    return [said.spoken for said in play.lines if said.key == "name"]


def is_spelt_out(word):
    by_letters = phonemes(" ".join(f"{letter}," for letter in word.upper()), "en")
    return len(word) > 1 and _bare(phonemes(word, "en")) == _bare(by_letters)


def _bare(sound):
    return re.sub(r"[\u02c8\u02cc\s]", "", sound)


def test_a_word_in_capitals_would_be_found():
    assert is_spelt_out("QR") and not is_spelt_out("yes")


@pytest.mark.slow
def test_no_word_of_an_evening_is_spelt_out():
    play = Play()
    evening_of_both(play, Random(1), GUESTS)
    words = {word for text in spoken(play) for word in re.findall(r"[A-Za-z']+", text)}
    assert "yes" in words and [word for word in words if is_spelt_out(word)] == []


def test_no_wording_reaches_the_voice_in_capitals():
    for key, gaps in keys_used(ENGLISH).items():
        for manners in ((), ("on_phones",), ("some_phones",), ("no_camera",)):
            for times in range(12):
                text = ENGLISH.tell(Line(key, dict.fromkeys(gaps, "")), Telling({key: times}, manners, lambda _: ""))
                assert not re.search(r"\b[A-Z]{2,}\b", text), key


def test_captions_keep_the_written_form():
    play = dice_table(["BOB", "Дима"])
    assert "press YES" in play.heard() and "Your turn, BOB. Throw five dice." in play.said()
    assert "Your turn, Bob. Throw five dice." in spoken(play)


@pytest.mark.parametrize(
    ("name", "called"),
    [("Zoë", "Zoë"), ("Дмитрий", "Dmitriy"), ("Νίκος", "Nikos"), ("さくら", "Sakura"), ("Nguyễn", "Nguyen")]  # noqa: RUF005
    + [
        ("Ana 🎲", "Ana"),
        ("O'Neil", "O'Neil"),
        ("TJ", "TJ"),
        ("Henry VIII", "Henry VIII"),
        ("Mum & Dad", "Mum & Dad"),
        ("<b>Al</b>", "b Al b"),
    ],
)
def test_a_name_is_made_sayable(name, called):
    assert calls(name, "Ben")[0] == f"{called}, Fox."


@pytest.mark.parametrize("name", ["...", "?", "🎲", "李明", "محمد"])
def test_a_name_that_cannot_be_said_gives_way_to_the_animal_and_its_player_is_told(name):
    assert calls("Ben", name) == ["Ben, Fox.", "Dolphin, number two."]
    assert "I cannot say the name at seat two, so I will call you Dolphin." in spoken(dice_table(["Ben", name]))


@pytest.mark.parametrize("pair", [("Jon", "John"), ("Sean", "Shawn"), ("Steven", "Stephen"), ("Ana!", "Ana?")])
def test_the_second_of_two_names_that_sound_alike_gives_way(pair):
    assert calls(*pair, "Tim", "Tom")[1:] == ["Dolphin, number two.", "Tim, Lion.", "Tom, Chicken."]
    assert spoken(dice_table(list(pair)))[0].endswith("I will call the one at seat two Dolphin.")


def test_whoever_came_first_keeps_the_name_and_the_other_is_told_when_it_is_free():
    play = Play().act("sit", seat=2, name="Jon").act("sit", seat=1, name="John")
    assert "at seat one Fox." in play.heard()
    assert "I will call you John now." in play.act("stand", seat=2).heard()


def test_a_word_of_the_game_is_no_name():
    assert calls("Nobody", "Ben")[0] == "Fox, number one."


def test_a_name_that_sounds_like_another_seats_animal_gives_way():
    assert calls("Dolfin", "Ben", "Cy")[0] == "Fox, number one."


def test_with_no_espeak_names_are_compared_by_their_letters(monkeypatch):
    monkeypatch.setattr(names, "phonemes", lambda *_: "")
    sound_of = names._sound_of.__wrapped__
    assert sound_of("John", "en") == sound_of("Jon", "en") != sound_of("Jan", "en")


def test_a_spelling_is_heard_at_once_and_kept_and_the_name_stays():
    play = Play().act("sit", seat=1, name="李明")
    play.table.respell(Who(1, "李明"), "Lee Ming")
    assert spoken(play)[-1] == "Fox, I will call you Lee Ming now."
    again = Play(play.journal).act("start", game="dice", players=["李明", "Ben"], options={"first_seat": 1})
    assert "Your turn, Lee Ming. Throw five dice." in spoken(again) and again.column("name")[0] == "李明"
