"""Run by an installed hub's own Python: read a photo, follow a throw, and play a game. Usage: smoke.py FIXTURES"""

import platform
import sys
from pathlib import Path

import cv2
import numpy as np

import hub.commands.serve
from hub.scripting.script import play
from hub.scripting.scripted_table import ScriptedTable
from vision.capture.pictures import open_picture
from vision.reader.reader import Reader
from vision.render.tray import FPS, Tray

fixtures = Path(sys.argv[1])
assert not Path(hub.__file__).is_relative_to(fixtures.parents[1]), "this is the checkout, not an installed hub"
reading = Reader().read(open_picture(fixtures / "throw.jpg").frame)
assert (reading.faces, reading.sure()) == ([1, 2, 3, 3, 6], True), reading
tray = Tray.of_the_demo()
table = ScriptedTable(lambda _: None)
table.submit({"type": "start", "game": "dice", "players": ["Ana", "Ben"], "options": {"first_seat": 1}})
frames = [*[tray.empty] * FPS, *tray.film([1, 2, 3, 4, 6], np.random.default_rng(0))]
table.film((frame.copy, at / FPS) for at, frame in enumerate(frames + frames[-1:] * 2 * FPS))
table.wait(10)
assert sorted(table.state["last"]["faces"]) == [1, 2, 3, 4, 6], table.state
trace = []
play(fixtures / "game.jsonl", trace.append)
last = [line["state"] for line in trace if "state" in line][-1]
assert (last["phase"], last["winners"]) == ("over", [1]), last
print(f"{platform.machine()}, OpenCV {cv2.__version__}, numpy {np.__version__}: read, watched and played")
