"""Run by an installed hub's own Python: read a photo, and play a game. Usage: smoke.py FIXTURES"""

import platform
import sys
from pathlib import Path

import cv2
import numpy as np

import hub.commands.serve
from hub.scripting.script import play
from vision.capture.pictures import open_picture
from vision.reader.reader import Reader

fixtures = Path(sys.argv[1])
assert not Path(hub.__file__).is_relative_to(fixtures.parents[1]), "this is the checkout, not an installed hub"
reading = Reader().read(open_picture(fixtures / "throw.jpg").frame)
assert (reading.faces, reading.sure()) == ([1, 2, 3, 3, 6], True), reading
trace = []
play(fixtures / "game.jsonl", trace.append)
last = [line["state"] for line in trace if "state" in line][-1]
assert (last["phase"], last["winners"]) == ("over", [1]), last
print(f"{platform.machine()}, OpenCV {cv2.__version__}, numpy {np.__version__}: read {reading.faces} and played a game")
