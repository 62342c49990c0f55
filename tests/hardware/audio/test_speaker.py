import time
from contextlib import closing

import numpy as np
import pytest

from hardware.audio import alsa
from hardware.audio.alsa import Alsa, find_device
from hardware.audio.clip_cache import ClipCache
from hardware.audio.music import DUCKED, PIECES, MusicLoop, piece
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.sounds import FULL_SCALE, RATE, SoundClip
from hardware.audio.speaker import Music, Speaker
from hardware.audio.synthesisers import Espeak
from hardware.audio.tunes import NAMES, tune
from hardware.errors import HardwareError
from hub.games.lines import Sound
from hub.games.mafia.state import PLACES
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


def streamed(folder):
    frames = (folder / "streamed").read_bytes() if (folder / "streamed").exists() else b""
    return np.frombuffer(frames[: len(frames) // 2 * 2], "<i2") / FULL_SCALE


def loudness(samples):
    """Of each tenth of a second."""
    tenth = RATE // 10
    return samples[: len(samples) // tenth * tenth].reshape(-1, tenth).std(axis=1)


def test_speech_goes_through_the_musics_stream_which_ducks_and_comes_back_and_ends(speaker, tmp_path):
    device = Alsa(find_device())
    speaker.music = Music("liner", device)
    full = eventually(lambda: (level := loudness(streamed(tmp_path))[-5:]).size and level.min() > 0.025 and level.min())
    before = len(streamed(tmp_path))
    assert said(speaker, "Ana.", output=device) is None
    eventually(
        lambda: loudness(streamed(tmp_path)[before:])[-1:].sum() > full and len(streamed(tmp_path)) > before + RATE
    )
    assert loudness(streamed(tmp_path)[before:]).min() < 2 * DUCKED * full
    assert (tmp_path / "played").read_text().split()[1:] == ["stream"]
    speaker.music = None
    eventually(
        lambda: said(speaker, "Morning.", output=device) or time.sleep(0.3) or (tmp_path / "played.wav").exists()
    )
    assert not streamed(tmp_path)[-100:].any()


@pytest.mark.parametrize(("fault", "words"), [("fail", "does not play"), ("hang", "is stuck")])
def test_a_speaker_that_fails_under_the_music_is_named(speaker, tmp_path, monkeypatch, fault, words):
    monkeypatch.setattr(alsa, "OVERRUN_SECONDS", 0.3 if fault == "hang" else 30)
    (tmp_path / fault).touch()
    speaker.music = Music("liner", Alsa(find_device()))
    assert words in eventually(lambda: speaker.fault)


@pytest.mark.parametrize("place", PLACES)
def test_each_places_music_is_never_silent_never_clips_and_loops_with_no_click(place):
    sound = piece(place).samples
    assert np.abs(sound).max() < 0.8 and loudness(sound).min() > 0.02
    across_the_seam = MusicLoop(piece(place), seconds_in=piece(place).seconds - 0.005, level=1).take(RATE // 100, 1)
    assert np.abs(np.diff(across_the_seam)).max() < np.quantile(np.abs(np.diff(sound)), 0.9999)
    assert set(PIECES) == set(PLACES)


def test_every_sound_has_a_short_tune():
    assert set(NAMES) == set(Sound) and all(0.1 < tune(name).seconds < 2.5 for name in NAMES)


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
