"""What the platform checks share."""

import shutil
import subprocess
import sys

from tests.support.hubs import ROOT

SMOKE = (ROOT / "tests/platforms/smoke.py", ROOT / "tests/fixtures")


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def build_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("mafia_hub-*.whl"))


def need(program, package):
    if not shutil.which(program):
        sys.exit(f"This check needs {program}: sudo apt install {package}")
