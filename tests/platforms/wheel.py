"""Install from a wheel and from a git URL, each with the newest OpenCV, and let the demo play a game."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.platforms.common import SMOKE, build_wheel, run
from tests.support.hubs import ROOT, Hub

with TemporaryDirectory() as name:
    work = Path(name)
    for label, source in (("wheel", build_wheel(work)), ("git", f"git+{ROOT.as_uri()}")):
        programs = work / label / "bin"
        run(sys.executable, "-m", "venv", programs.parent)
        run(programs / "pip", "install", "--quiet", source)
        run(programs / "python", *SMOKE, cwd=work)
        with Hub(work / f"{label}-data", verb="demo", program=[programs / "mafia-hub"], cwd=work) as hub:
            hub.ok("/api/virtual", {"type": "fill", "players": 2})
            options = {"scoring": "most_wins", "rounds": 1, "dice": 2}
            hub.act("start", game="dice", players=["Bolt", "Cog"], options=options)
            state = hub.until(600, phase="over")
        print(f"From {label}: the demo read {state['throws']} rendered throws, and seat {state['winners'][0]} won.")
