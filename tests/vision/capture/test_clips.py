"""Films that are damaged or absurd."""

import subprocess

import pytest

from tests.support.hubs import command
from vision.capture.clips import Clip
from vision.errors import VisionError
from vision.tray.films import throws_in


@pytest.fixture
def made(tmp_path, program):
    def make(size, *options, name="film.mkv"):
        source = ["-f", "lavfi", "-i", f"color=green:size={size}:rate=10:duration=0.5"]
        subprocess.run([program("ffmpeg"), "-v", "error", *source, *options, tmp_path / name], check=True)
        return tmp_path / name

    return make


@pytest.mark.parametrize(("size", "cause"), [("2x2", "too small"), ("4000x16", "too small"), ("5000x2400", "than 4K")])
def test_a_film_of_an_absurd_size_is_refused(made, size, cause):
    with pytest.raises(VisionError, match=cause):
        Clip(made(size, "-frames:v", "1"))


@pytest.mark.parametrize("size", ["64x64", "4000x64", "64x2000"])
def test_a_film_of_an_odd_shape_holds_no_throw(made, reader, size):
    assert list(throws_in(Clip(made(size)).on_demand(), reader)) == []


def test_a_film_with_hours_between_its_frames_is_refused(made):
    done = command("watch", made("320x240", "-vf", "setpts=N*7200/TB", "-fps_mode", "passthrough"))
    assert done.returncode and "120 minutes pass between two frames" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_film_that_was_cut_short_is_refused(made, kept):
    file = made("320x240", name="film.mp4")
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    with pytest.raises(VisionError, match="is damaged"):
        Clip(file)


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_trimmed_film_is_whole_unless_its_file_is_cut_short(program, tmp_path, caplog, is_cut_short):
    """Trimming without encoding again keeps the frames since the last key frame, and hides them."""
    whole, trimmed = tmp_path / "whole.mp4", tmp_path / "trimmed.mp4"
    ffmpeg = [program("ffmpeg"), "-v", "error"]
    subprocess.run([*ffmpeg, "-f", "lavfi", "-i", "testsrc2=size=160x120:duration=6", "-g", "250", whole], check=True)
    subprocess.run([*ffmpeg, "-ss", "3", "-i", whole, "-c", "copy", "-movflags", "faststart", trimmed], check=True)
    if is_cut_short:
        trimmed.write_bytes(trimmed.read_bytes()[: trimmed.stat().st_size * 3 // 4])
    assert list(Clip(trimmed)) and ("cut short" in caplog.text) == is_cut_short
