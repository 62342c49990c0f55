from contextlib import closing

import numpy as np
import pytest

from hardware.audio import alsa
from hardware.audio.alsa import Alsa, find_device
from hardware.audio.clip_cache import ClipCache
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.sounds import SoundClip
from hardware.audio.speaker import Speaker
from hardware.audio.synthesisers import Espeak
from hardware.audio.tunes import TUNES, night_sound, tune
from hardware.errors import HardwareError
from hub.games.lines import Sound
from tests.support.hubs import eventually
from tests.support.sound import HDMI, JACK, USB, Ears, fake_sound


def said(speaker, text, sound=None, output=None):
    speaker.say(text, sound, output or Alsa(find_device()))
    eventually(lambda: not speaker.busy)
    return speaker.fault


@pytest.fixture
def speaker(monkeypatch, tmp_path):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    monkeypatch.setenv("PATH", fake_sound(tmp_path))
    monkeypatch.setattr(alsa, "DISPLAYS", tmp_path)
    with closing(Speaker(SpeechRenderer(Espeak("en", 160), ClipCache(None)), 50)) as opened:
        yield opened


def test_a_line_plays_on_the_usb_card_at_the_set_volume_after_a_moment_for_the_speaker_to_wake(speaker, tmp_path):
    assert said(speaker, "Hello") is None
    assert (tmp_path / "played").read_text().startswith("plughw:CARD=Device,DEV=0 ")
    samples = SoundClip.of_wav((tmp_path / "played.wav").read_bytes()).samples
    assert not samples[:2000].any() and samples[-100:] == pytest.approx(1 / 16, abs=1e-4)


def test_a_lines_sound_comes_first_and_then_each_sentence(speaker):
    ears = Ears()
    said(speaker, "All gone! Ana wins.", "round", ears)
    assert len(ears.wavs) == 3 and ears.wavs[0] == tune("round").wav(50)


def test_a_stuck_player_is_killed_and_the_next_line_plays(speaker, tmp_path, monkeypatch):
    monkeypatch.setattr(alsa, "OVERRUN_SECONDS", 1.0)
    (tmp_path / "hang").touch()
    assert "is stuck" in said(speaker, "One")
    (tmp_path / "hang").unlink()
    monkeypatch.setattr(alsa, "OVERRUN_SECONDS", 30)
    assert said(speaker, "Two") is None


def test_the_nights_sound_gives_way_to_speech_and_comes_back(speaker, tmp_path):
    def are_night(count):
        lines = (tmp_path / "played").read_text().splitlines() if (tmp_path / "played").exists() else []
        return len(lines) >= count and [int(line.split()[1]) == len(night_sound().wav()) for line in lines]

    speaker.night = Alsa(find_device())
    eventually(lambda: are_night(1))
    assert said(speaker, "Ana.") is None
    assert eventually(lambda: are_night(3)) == [True, False, True]


def test_the_nights_sound_is_never_silent_and_never_clips():
    sound = night_sound().samples
    assert np.abs(sound).max() < 0.97 and sound.reshape(200, -1).std(axis=1).min() > 0.03


def test_every_sound_has_a_short_tune():
    assert set(TUNES) == set(Sound) and all(0.1 < tune(name).seconds < 1.2 for name in TUNES)


def test_a_voice_at_full_scale_does_not_clip_at_the_highest_volume():
    voice = SoundClip(np.sin(np.arange(5000) / 9)).trimmed()
    assert np.abs(SoundClip.of_wav(voice.wav(200)).samples).max() < 1


@pytest.mark.parametrize(("cards", "advice"), [(HDMI, "Plug in a USB speaker"), (HDMI + JACK, "CARD=Headphones")])
def test_no_speaker_is_imagined_in_an_empty_socket(speaker, tmp_path, cards, advice):
    (tmp_path / "cards").write_text(cards)
    with pytest.raises(HardwareError, match=advice):
        find_device()


def test_hdmi_is_used_if_it_has_a_display_and_nothing_better_is_there(speaker, tmp_path):
    (tmp_path / "card1-HDMI-A-1").mkdir()
    (tmp_path / "card1-HDMI-A-1/status").write_text("connected\n")
    (tmp_path / "cards").write_text(HDMI + JACK)
    assert find_device() == "sysdefault:CARD=vc4hdmi0"
    (tmp_path / "cards").write_text(HDMI + JACK + USB)
    assert find_device() == "plughw:CARD=Device,DEV=0"


def test_a_missing_player_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HardwareError, match="apt install alsa-utils"):
        find_device()
