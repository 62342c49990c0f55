import io
import sys
import wave
from contextlib import closing

import numpy as np
import pytest

from hardware import speaker
from hardware.seats import HardwareError
from hardware.sounds import night_sound
from hardware.speaker import Speaker, find_device
from hardware.voices import Espeak, Piper
from tests.support.hubs import eventually
from tests.support.sound import fake_sound

PIPER = """
import shutil, sys, time
folder = sys.argv[sys.argv.index("--output-dir") + 1]
for line in sys.stdin:
    if "crash" in line:
        sys.exit(1)
    shutil.copy(sys.argv[sys.argv.index("--model") + 1], name := f"{folder}/{time.monotonic_ns()}.wav")
    print("INFO:__main__:Wrote", name, file=sys.stderr)
"""


def samples(wav):
    with wave.open(io.BytesIO(wav)) as clip:
        return np.frombuffer(clip.readframes(clip.getnframes()), "<i2").astype(float)


def said(voice, text):
    voice.say(text)
    eventually(lambda: not voice.busy)
    return voice.fault


@pytest.fixture
def voice(monkeypatch, tmp_path):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    monkeypatch.setenv("PATH", fake_sound(tmp_path))
    with closing(Speaker(Espeak("en", 160), find_device(), 50)) as opened:
        yield opened


def test_a_line_plays_on_the_usb_card_at_the_set_volume(voice, tmp_path):
    assert said(voice, "Hello") is None
    assert (tmp_path / "played").read_text().startswith("plughw:CARD=Device,DEV=0 ")
    assert set(samples((tmp_path / "played.wav").read_bytes())) == {0x0800}


def test_a_line_rendered_ahead_is_not_rendered_again(voice, tmp_path):
    voice.prepare("Ana, keep them all.")
    eventually((tmp_path / "spoken").exists)
    said(voice, "Ana, keep them all.")
    assert (tmp_path / "spoken").read_text() == "Ana, keep them all.\n"


def test_a_stuck_player_is_killed_and_the_next_line_plays(voice, tmp_path, monkeypatch):
    monkeypatch.setattr(speaker, "OVERRUN_SECONDS", 1.0)
    (tmp_path / "hang").touch()
    assert "is stuck" in said(voice, "One")
    (tmp_path / "hang").unlink()
    assert said(voice, "Two") is None


def test_the_nights_sound_gives_way_to_speech_and_comes_back(voice, tmp_path):
    def sizes(count):
        lines = (tmp_path / "played").read_text().splitlines() if (tmp_path / "played").exists() else []
        return len(lines) >= count and [int(line.split()[1]) for line in lines]

    voice.night = True
    eventually(lambda: sizes(1))
    assert said(voice, "Ana.") is None
    assert eventually(lambda: sizes(3)) == [len(night_sound()), 244, len(night_sound())]


def test_the_nights_sound_is_never_silent_and_never_clips():
    sound = samples(night_sound())
    assert np.abs(sound).max() < 32000 and sound.reshape(200, -1).std(axis=1).min() > 1000


def test_names_stay_text_in_real_speech(program, tmp_path):
    program("espeak-ng")

    def spoken(text):
        Espeak("en", 160).render(text, tmp_path / "line.wav")
        return samples((tmp_path / "line.wav").read_bytes())

    assert spoken(f"--version $(touch {tmp_path}/ran); Zoë").std() > 500 and not (tmp_path / "ran").exists()
    assert np.array_equal(spoken("[[h@loU]]"), spoken("  h@loU  "))


def test_piper_is_kept_running_and_started_again_if_it_dies(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", fake_sound(tmp_path))
    (piper := tmp_path / "piper").write_text(f"#!{sys.executable}{PIPER}")
    piper.chmod(0o755)
    with closing(Speaker(Piper("piper", tmp_path / "click.wav"), "default")) as voice:
        faults = [said(voice, text) for text in ("one", "two", "crash", "four")]
    assert [fault is None for fault in faults] == [True, True, False, True] and "speaker.piper_model" in faults[2]


def test_a_missing_player_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(HardwareError, match="apt install alsa-utils"):
        find_device()
