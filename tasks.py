#!/usr/bin/env python3
"""The task runner. Each task first sets up .venv with what it needs.

python3 tasks.py demo [OPTIONS]   play in a browser, with no hardware
python3 tasks.py voice [OPTIONS]  install the neural voice, which the demo then speaks with
python3 tasks.py test [OPTIONS]   lint, check types and imports, and run the tests
python3 tasks.py slow [OPTIONS]   run the tests that are too slow for that
python3 tasks.py page [--write]   lint and format the page's files, and check them against Safari 15.4 (needs Node.js)
python3 tasks.py lock             choose the newest version of each library, for CI and for the Pi
python3 tasks.py bench NAME       one of tests/benchmarks, such as films; docs/figures.md says what each measures
python3 tasks.py kills            kill a hub 1,000 times in mid-game, and damage its files 1,000 times
python3 tasks.py check NAME       wheel, arm, installer or kernel (the last three need Debian and root)
python3 tasks.py train [OPTIONS]  make the nets' weights again
python3 tasks.py pictures         draw the wiring diagrams and take the screenshots again
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
LOCK = ROOT / "requirements.lock"
BIOME = "@biomejs/biome@2.6.11"
SUPPORT_CHECKERS = ("eslint@9.39.5", "eslint-plugin-compat@7.0.1", "doiuse@6.0.6")
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *args: str, **env: str) -> None:
    if status := subprocess.call([str(BIN / program), *args], cwd=ROOT, env=os.environ | env):
        sys.exit(status)


def set_up(extra: str = "") -> None:
    stamp = VENV / f"installed-{extra or 'hub'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; the first time takes a minute or two.", flush=True)
    try:
        if not (BIN / "pip").exists():  # making it again fails if it was made by hand
            venv.create(VENV, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    project = f".[{extra}]" if extra else "."
    run("python", "-m", "pip", "install", "--quiet", "--constraint", str(LOCK), "--editable", project)
    stamp.write_text(wanted)


def lock() -> None:
    """The Pi keeps its system's numpy, and the installer chooses an OpenCV to suit that."""
    set_up("lock")
    compile_ = ["pip", "compile", "pyproject.toml", "--quiet", "--universal", "--python-version", "3.11"]
    compile_ += ["--no-header", "--no-annotate"]
    run("uv", *compile_, "--extra", "dev", "--upgrade", "--output-file", str(LOCK))
    of_the_system = ["--no-emit-package", "numpy", "--no-emit-package", "opencv-python-headless"]
    run(
        "uv",
        *compile_,
        "--extra",
        "voice",
        *of_the_system,
        "--constraint",
        str(LOCK),
        "--output-file",
        "systemd/constraints.txt",
    )


def check_page(*args: str) -> None:
    if not (npx := shutil.which("npx")):
        sys.exit("This needs Node.js. On Debian or Ubuntu: sudo apt install npm")
    tools = VENV / "page"
    commands = (
        [npx, "--yes", BIOME, "check", "--error-on-warnings", *args],
        ["npm", "install", "--silent", "--no-audit", "--save-exact", "--prefix", str(tools), *SUPPORT_CHECKERS],
        ["node", str(ROOT / "tests/web/old_safari.cjs")],
    )
    for command in commands:
        if status := subprocess.call(
            command, cwd=ROOT / "web", env=os.environ | {"NODE_PATH": f"{tools}/node_modules"}
        ):
            sys.exit(status)


def main(task: str = "", *args: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Mafia Hub needs Python 3.11 or later.")
    if task == "lock":
        return lock()
    if task == "page":
        return check_page(*args)
    modules = {
        "demo": ("", "hub", "demo", *args),
        "voice": ("voice", "hub", "voice", "install", *args),
        "test": ("dev", "pytest", "-n", "2", "--dist", "worksteal", "-m", "not slow", *args),
        "slow": ("dev", "pytest", "-n", "2", "--dist", "worksteal", "-m", "slow", *args),
        "bench": (
            "dev,hearing" if args[:1] == ("hearing",) else "dev",
            f"tests.benchmarks.{args[0] if args else 'speed'}",
            *args[1:],
        ),
        "kills": ("dev", "pytest", "-n", "2", "tests/hub/runtime/test_kills.py", "--kills=1000", "--damages=1000"),
        "check": ("dev", f"tests.platforms.{args[0] if args else 'wheel'}", *args[1:]),
        "train": ("train", "vision.training", *args),
        "pictures": ("dev", "docs.shoot"),
    }
    if task not in modules:
        sys.exit(__doc__)
    extra, *command = modules[task]
    set_up(extra)
    if task == "pictures":
        run("python", "-m", "docs.draw")
    if task == "test" and not args:
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("mypy")
        run("lint-imports")
    return run("python", "-m", *command)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
