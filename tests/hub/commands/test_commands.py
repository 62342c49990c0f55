import json
import os
import shutil
import socket
import subprocess

import cv2
import pytest

from tests.support.films import Film
from tests.support.hubs import BARE, ROOT, Hub, command, eventually
from tests.support.sound import fake_sound

FIXTURES = ROOT / "tests/fixtures"
REAL = ROOT.parent / "shared" / "dice"


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(*args):
    done = command(*args)
    assert done.returncode != 0 and "Traceback" not in done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    file = tmp_path_factory.mktemp("clip") / "throw.mp4"
    return Film().rest().throw(1, 6, 6, 3, 2).take(0, 1, 2).clear().save(file)


def test_read_goes_on_past_a_bad_file(tmp_path):
    done = command("read", "nowhere.jpg", FIXTURES / "throw.jpg", FIXTURES / "empty.jpg", "--json", "--expect", 5)
    missing, throw, empty = lines(done)
    assert done.returncode == 1 and missing.keys() == {"file", "error"}
    assert (throw["faces"], throw["sure"], empty["faces"], empty["sure"]) == ([1, 2, 3, 3, 6], True, [], False)
    assert throw["dice"][0].keys() == {"face", "x", "y", "size", "confidence"} and throw["ms"] > 0


def test_annotating_never_overwrites_a_picture(tmp_path):
    original = shutil.copy(FIXTURES / "throw.jpg", tmp_path)
    assert command("read", original, "--annotate", tmp_path).stdout.endswith(": 1 2 3 3 6\n")
    assert (tmp_path / "throw.jpg").read_bytes() == (FIXTURES / "throw.jpg").read_bytes()
    assert cv2.imread(str(tmp_path / "throw-2.jpg")).shape == (300, 440, 3)


def test_watch_prints_each_throw(clip):
    (throw,) = lines(command("watch", clip, "--json"))
    assert (throw["faces"], throw["sure"]) == ([1, 2, 3, 6, 6], True)


def test_watch_says_why_a_throw_is_not_sure(clip, program, tmp_path):
    dimmed = [program("ffmpeg"), "-v", "error", "-i", clip, "-vf", "colorchannelmixer=rr=0.17:gg=0.17:bb=0.17"]
    subprocess.run([*dimmed, tmp_path / "dim.mp4"], check=True)
    finished = command("watch", tmp_path / "dim.mp4", "--json")
    assert [set(throw) for throw in lines(finished)] == [{"frame", "faces", "sure"}]
    assert "too dark" in finished.stderr


def test_an_unreadable_video_is_named(tmp_path):
    (file := tmp_path / "clip.mp4").write_text("no")
    assert refusal("watch", file).startswith(f"Error: {file} is not a video")
    assert "no video file" in refusal("serve", "--camera", "nowhere.mp4", "--data", tmp_path / "data", "--port", 0)
    assert not (tmp_path / "data").exists()


def test_play_reads_a_script_however_it_was_saved(tmp_path):
    shutil.copy(FIXTURES / "throw.jpg", tmp_path)
    text = (FIXTURES / "game.jsonl").read_text()
    (script := tmp_path / "game.jsonl").write_bytes(text.replace("\n", "\r\n \r\n").encode("utf-8-sig"))
    trace = lines(command("play", script))
    assert trace == lines(command("play", FIXTURES / "game.jsonl"))
    assert [line["state"] for line in trace if "state" in line][-1]["winners"] == [1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('{"type": "wait", "seconds": 1', "not JSON"),
        ('{"type": "wiat"}', "Did you mean 'wait'"),
        ('{"type": "wait", "seconds": -1}', "from 0 to"),
        ('{"type": "press", "seat": 17, "button": "yes"}', "from 1 to 16"),
        ('{"type": "photo", "file": "gone.jpg"}', "No such file"),
        ('{"type": "until", "phase": "over"}', "within an hour"),
    ],
)
def test_a_broken_script_line_is_named(tmp_path, line, words):
    (script := tmp_path / "s.jsonl").write_text(f"\n{line}\n")
    assert f"{script}, line 2: " in (error := refusal("play", script)) and words in error


def test_a_port_in_use_and_a_folder_in_use_are_named(tmp_path):
    with Hub(tmp_path / "data", *BARE) as hub:
        options = ("serve", "--host", "127.0.0.1", *BARE, "--data")
        assert f"Port {hub.port} is in use" in refusal(*options, tmp_path / "other", "--port", hub.port)
        assert "Another hub is using" in refusal(*options, tmp_path / "data", "--port", 0)


def serve_clip(data, file, tray_ends="empty"):
    with Hub(data, "--camera", file, "--seats", "none", "--speaker", "none") as hub:
        hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1})
        hub.until(throws=1)
        eventually(lambda: hub.live()["tray"] == tray_ends)
        eventually(lambda: any("video has ended" in notice["text"] for notice in hub.live()["notices"]))
        photo = hub.live("tray")["photo"]
        assert hub.open(f"/api/photos/{photo['name']}").read(2) == b"\xff\xd8"
        return hub.state()


def test_serve_scores_a_filmed_throw(tmp_path, clip):
    assert [player["dice"] for player in serve_clip(tmp_path / "data", clip)["players"]] == [2, 7]


@pytest.mark.slow
@pytest.mark.skipif(not REAL.is_dir(), reason="the real clips are not part of the project, and are not beside it")
@pytest.mark.parametrize(
    ("name", "dice", "tray_ends"),
    [("tirada_1", [3, 5], "empty"), ("tirada_2", [4, 5], "empty"), ("tirada_4", [5, 5], "waiting to be cleared")],
)
def test_serve_moves_a_game_by_one_turn_on_real_film(tmp_path, name, dice, tray_ends):
    state = serve_clip(tmp_path / "data", REAL / f"clips/{name}.mp4", tray_ends)
    assert ([player["dice"] for player in state["players"]], state["turn"], state["throws"]) == (dice, 2, 1)


def test_doctor_passes_what_works_and_names_the_fix_for_what_does_not(tmp_path, clip):
    env = os.environ | {"PATH": fake_sound(tmp_path / "bin")}
    options = ("doctor", "--json", "--host", "127.0.0.1", "--data", tmp_path / "data")
    good = command(*options, "--port", 0, "--camera", clip, "--seats", "mock", env=env)
    assert good.returncode == 0 and " ms" in lines(good)[1]["detail"]
    (tmp_path / "bin/fail").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bad = command(*options, "--port", taken.getsockname()[1], "--camera", "/dev/video99", env=env)
    failed = [line["check"] for line in lines(bad) if not line["ok"]]
    assert bad.returncode == 1 and {"camera", "speaker", "network"} <= set(failed) and "storage" not in failed


def test_a_video_that_breaks_off_before_any_throw_is_an_error(program, tmp_path):
    file = tmp_path / "clip.mp4"
    film = ["-f", "lavfi", "-i", "color=gray:size=160x120:duration=4,noise=alls=4:allf=t"]
    subprocess.run([program("ffmpeg"), "-v", "error", *film, "-crf", "5", "-movflags", "faststart", file], check=True)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    finished = command("watch", file)
    assert finished.returncode == 1 and "cut short" in finished.stderr
