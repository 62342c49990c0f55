import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import patch

import numpy as np
import pytest

from hardware.audio.clip_cache import ClipCache
from hardware.audio.renderer import SpeechRenderer, sentences
from hardware.audio.sounds import SoundClip
from hardware.audio.synthesisers import Espeak, Piper, WithFallback
from hardware.errors import HardwareError
from hub.devices.synthesisers import installed_model
from hub.store.folder import Folder
from tests.support.hubs import eventually
from tests.support.sound import Mumbler, fake_sound
from tests.support.tables import ENGLISH


def test_a_line_rendered_ahead_is_not_rendered_again_even_by_the_next_hub(tmp_path):
    first, second = Mumbler(), Mumbler()
    with closing(SpeechRenderer(first, ClipCache(tmp_path))) as renderer:
        renderer.prepare("Keep them. Now Ben.")
        eventually(lambda: len(first.begun) == 2)
        list(renderer.parts("Now Ben. Keep them."))
    with closing(SpeechRenderer(second, ClipCache(tmp_path))) as renderer:
        list(renderer.parts("Now Ben. Now Cy."))
    assert (first.begun, second.begun) == (["Keep them.", "Now Ben."], ["Now Cy."])


def test_the_line_that_is_due_does_not_wait_for_a_guess_which_is_taken_up_again():
    mumbler = Mumbler(slow=["A guess."])
    with closing(SpeechRenderer(mumbler, ClipCache(None))) as renderer:
        renderer.guess(["A guess."])
        eventually(lambda: mumbler.begun)
        assert len(list(renderer.parts("What is due."))) == 1
        eventually(lambda: len(mumbler.begun) == 3)
    assert mumbler.begun == ["A guess.", "What is due.", "A guess."]


def test_a_very_long_sentence_is_rendered_in_pieces():
    text = ", ".join(["Christopher has twelve"] * 16) + "."
    assert " ".join(sentences(text)) == text and max(map(len, sentences(text))) <= 120


def test_the_disk_stays_under_its_cap_and_loses_the_oldest(tmp_path):
    wav = SoundClip(np.ones(500) / 2).wav()
    for number in range(30):
        ClipCache(tmp_path, most_bytes=10 * len(wav)).put(str(number), wav)
    assert len(list(tmp_path.iterdir())) == 10 and ClipCache(tmp_path).get("29") and not ClipCache(tmp_path).get("0")


@pytest.mark.parametrize("kept", [0, 20, 300])
def test_a_clip_that_was_cut_short_on_disk_is_rendered_again(tmp_path, kept):
    ClipCache(tmp_path).put("line", SoundClip(np.ones(500) / 2).wav())
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert ClipCache(tmp_path).get("line") is None


def test_a_folder_that_cannot_be_written_costs_nothing_but_time(tmp_path):
    (tmp_path / "clips").touch()
    with closing(SpeechRenderer(Mumbler(), ClipCache(tmp_path / "clips"))) as renderer:
        assert len(list(renderer.parts("One. Two."))) == 2


def test_names_stay_text_in_real_speech(program, tmp_path):
    program("espeak-ng")
    espeak = Espeak("en", 160)
    assert SoundClip.of_wav(espeak.render(f"--version $(touch {tmp_path}/ran); Zoë")).samples.std() > 0.01
    assert espeak.render("[[h@loU]]") == espeak.render("  h@loU  ") and not (tmp_path / "ran").exists()


def test_a_damaged_model_gives_way_to_espeak_and_says_so(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("PATH", fake_sound(tmp_path))
    with closing(WithFallback(Piper(tmp_path / "click.wav"), Espeak("en", 160))) as voice:
        assert voice.render("Hello.") == (tmp_path / "click.wav").read_bytes()
    assert "voice install" in voice.fault and "espeak-ng speaks" in caplog.text


@pytest.mark.slow
def test_the_real_piper_says_a_line_the_same_each_time_gives_way_and_survives_its_death(data_with_voice):
    with closing(Piper(installed_model(Folder(data_with_voice), ENGLISH))) as piper:
        wav = piper.render("Your turn, Ben.")
        assert 0.6 < SoundClip.of_wav(wav).seconds < 2 and SoundClip.of_wav(wav).samples.std() > 0.05
        assert SoundClip.of_wav(piper.render("?")).seconds < 1
        with closing(SpeechRenderer(piper, ClipCache(None))) as renderer:
            assert list(renderer.parts("Now Ana."))
        assert piper.process is None and piper.render("Your turn, Ben.") == wav
        with ThreadPoolExecutor(1) as pool:
            long_one = pool.submit(piper.render, "and on " * 200)
            eventually(lambda: piper.interrupt() or long_one.done())
        assert long_one.result() is None and piper.render("Your turn, Ben.") == wav


def test_piper_is_started_with_telemetry_off(monkeypatch, tmp_path):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    with patch("subprocess.Popen", wraps=subprocess.Popen) as started, pytest.raises(HardwareError):
        Piper(tmp_path / "missing.onnx").render("Hello.")
    assert started.call_args.kwargs["env"]["ORT_DISABLE_TELEMETRY"] == "1"
