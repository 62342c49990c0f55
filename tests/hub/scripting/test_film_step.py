"""The `film` step of a table script."""

import json
import re
import subprocess

import pytest

from hub.errors import HubError
from hub.scripting.script import play
from tests.support.films import FPS, Film
from vision.capture.clips import Clip

START = {"type": "start", "game": "dice", "players": ["Ana", "Ben"], "options": {"first_seat": 1, "dice": 2}}
FILM = {"type": "film", "file": "throw.mp4"}


def wait(seconds):
    return {"type": "wait", "seconds": seconds}


def played(folder, *steps):
    (folder / "script").write_text("\n".join(map(json.dumps, (START, wait(30), *steps))))
    trace = []
    play(folder / "script", trace.append)
    return trace


def scores(trace):
    return [(line["t"], line["state"]["last"]["faces"]) for line in trace if line.get("state", {}).get("last")]


def test_frames_pass_only_as_later_steps_move_the_clock(tmp_path):
    film = Film().rest(1).throw(2, 5, rest=1)
    film.save(tmp_path / "throw.mp4")
    assert scores(played(tmp_path, FILM, wait(1))) == []
    ((at, faces),) = scores(played(tmp_path, FILM, {"type": "until", "throws": 1}))
    assert faces == [2, 5] and 0 < at - 30 - film.rests[0] / FPS < 0.4


def test_the_same_film_twice_is_two_throws(tmp_path):
    Film().rest().throw(2, 5).save(tmp_path / "throw.mp4")
    assert len(scores(played(tmp_path, FILM, wait(9), FILM, wait(9)))) == 2


def test_dice_in_the_first_frame_are_no_throw_even_when_asked_for_after_the_end(tmp_path):
    film = Film().lay(1, 6)
    film.rest(1).save(tmp_path / "throw.mp4")
    trace = played(tmp_path, FILM, wait(5), {"type": "press", "seat": 1, "button": "yes"}, wait(9))
    assert scores(trace) == [] and any("lying there before" in line.get("say", "") for line in trace)
    assert any("I did not see that throw" in line.get("say", "") and line["t"] < 35 for line in trace)


def test_a_film_with_no_time_to_play_is_named_with_its_line(tmp_path, caplog):
    Film().rest(0.2).save(tmp_path / "throw.mp4")
    played(tmp_path, FILM, FILM, wait(1), FILM, {"type": "undo"})
    assert re.findall(r"line (\d+): the film was not shown", caplog.text) == ["3", "6"]


def test_a_missing_film_is_named_with_its_line(tmp_path):
    with pytest.raises(HubError, match=r"line 3: There is no video file .*throw\.mp4"):
        played(tmp_path, FILM)


def test_a_clip_is_timed_by_its_own_stamps(tmp_path, program):
    Film().rest(1).save(tmp_path / "even.mp4")
    slower = ["-vf", "setpts='if(lt(N,15),N,3*N-30)/30/TB'", "-fps_mode", "vfr"]
    command = [program("ffmpeg"), "-v", "error", "-i", "even.mp4", *slower, "uneven.mp4"]
    subprocess.run(command, cwd=tmp_path, check=True)
    times = [now for _, now in Clip(tmp_path / "uneven.mp4").on_demand()]
    assert (times[10], times[25]) == pytest.approx((10 / 30, 45 / 30), abs=0.01)
