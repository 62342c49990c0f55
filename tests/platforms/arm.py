"""Run the wheel on aarch64 under qemu, with the OpenCV and numpy of Pi OS bookworm. This says nothing of speed."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.platforms.common import SMOKE, build_wheel, need, run

QEMU = "qemu-aarch64-static"
TAGS = ("manylinux2014", "manylinux_2_17", "manylinux_2_27", "manylinux_2_28", "manylinux_2_34")

need(QEMU, "qemu-user-static")
with TemporaryDirectory() as name:
    work = Path(name)
    root, debs = work / "root", work / "archives"
    for folder in (debs / "partial", work / "lists/partial"):
        folder.mkdir(parents=True)
    (work / "status").touch()
    # Debian's own arm64 Python, fetched with apt's state kept apart from this machine's.
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "APT::Sandbox::User": "root",
        "Dir::State::lists": work / "lists",
        "Dir::State::status": work / "status",
        "Dir::Cache": work,
        "Dir::Cache::archives": debs,
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    run(*apt, "update")
    run(*apt, "install", "-y", "--download-only", "--no-install-recommends", "python3.11", "libstdc++6")
    for deb in debs.glob("*.deb"):
        run("dpkg-deb", "--extract", deb, root)
    platforms = [f"--platform={tag}_aarch64" for tag in TAGS]
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--only-binary=:all:",
        "--python-version=3.11",
        *platforms,
    ]
    run(*pip, "--target", work / "site", build_wheel(work), "numpy==1.24.2", "opencv-python-headless==4.11.0.86")
    python = [QEMU, "-cpu", "cortex-a72", "-L", root, root / "usr/bin/python3.11"]
    paths = {"PYTHONHOME": str(root / "usr"), "PYTHONPATH": str(work / "site"), "PATH": "/usr/bin"}
    run(*python, *SMOKE, cwd=work, env=paths)
