"""`play --sound` and `voice install`."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from hardware.audio.sounds import SoundClip
from tests.support.hubs import command
from tests.support.tables import mafia_start


def sounded(folder, steps, *options):
    folder.mkdir(exist_ok=True)
    (folder / "script").write_text("\n".join(map(json.dumps, steps)))
    printed = command("play", folder / "script", "--sound", folder / "sound", *options).stdout
    return [line for line in map(json.loads, printed.splitlines()) if "say" in line]


def first_night(cast, murderer):
    return [
        {"type": "start", **mafia_start(cast)},
        {"type": "until", "phase": "roll_call", "called": 3},
        {"type": "press", "seat": murderer, "button": "yes"},
        {"type": "until", "phase": "day"},
        {"type": "wait", "seconds": 12},
    ]


def heard(lines):
    return [(line["t"], line["say"], line.get("sound"), Path(line["file"]).read_bytes()) for line in lines]


def test_with_no_neural_voice_each_line_is_recorded_by_espeak_and_timed_by_its_length(program, tmp_path):
    program("espeak-ng")
    lines = sounded(tmp_path, first_night("MPTTT", 1), "--data", tmp_path / "data")
    lengths = [SoundClip.of_wav(Path(line["file"]).read_bytes()).seconds for line in lines]
    assert len(lines) > 15 and min(lengths) > 0.5 and not (tmp_path / "data").exists()
    assert all(later["t"] > line["t"] + length for (line, later), length in zip(pairwise(lines), lengths, strict=False))


@pytest.mark.slow
def test_two_deals_sound_alike_clip_for_clip_with_a_cold_cache_and_a_warm_one(data_with_voice, tmp_path):
    assert "is installed" in command("voice", "install", "--data", data_with_voice).stdout
    cold = sounded(tmp_path / "cold", first_night("MPTTT", 1), "--data", data_with_voice)
    rendered = set((data_with_voice / "clips").iterdir())
    warm = sounded(tmp_path / "warm", first_night("TTPTM", 5), "--data", data_with_voice)
    assert heard(cold) == heard(warm) and "dawn" in [line.get("sound") for line in cold]
    assert len(rendered) > 15 and set((data_with_voice / "clips").iterdir()) == rendered
    assert sorted(path.name for path in data_with_voice.iterdir()) == ["clips", "voices"]
