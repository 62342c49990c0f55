"""In a clean Debian root: install twice, and upgrade from the first release. Usage: installer [bookworm|trixie]"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.platforms.common import need, run
from tests.support.hubs import ROOT, Hub
from tests.support.subsets import lost_from_state

# The new root reaches packages in the same way as this machine.
NETWORK_FILES = ("/etc/hosts", "/etc/resolv.conf", "/etc/ssl/certs/ca-certificates.crt")
FIRST_RELEASE = "2c6ca2b"
HOTSPOT = "etc/NetworkManager/system-connections/mafia-hub-hotspot.nmconnection"
# No systemd runs in that root. With this in its place the installer believes in one, whose restart fails.
FAILING_SYSTEMCTL = """#!/bin/sh
echo "$1" >>/systemctl.log
[ "$1" = restart ] || exit 0
timeout 15 runuser -u mafia-hub -- /opt/mafia-hub/bin/mafia-hub serve --config /etc/mafia-hub.toml --port 0
exit 1
"""
MOUNTED = 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"'

need("debootstrap", "debootstrap")
suite = sys.argv[1] if len(sys.argv) > 1 else "bookworm"
with TemporaryDirectory() as name:
    root = Path(name) / "root"
    run("debootstrap", "--variant=minbase", "--include=systemd,ca-certificates", suite, root, stdout=subprocess.DEVNULL)
    for file in NETWORK_FILES:
        shutil.copy(file, root / file[1:])
    shutil.copytree(ROOT, root / "src", ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))
    env = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
    env |= {key: value for key, value in os.environ.items() if key in ("PIP_CERT", "PIP_INDEX_URL", "https_proxy")}
    enter = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", "-c", MOUNTED, str(root)]

    def inside(*command, fails=False):
        done = subprocess.run([*enter, *command], env=env, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout + done.stderr

    def hub():
        options = ("--camera", "none", "--speaker", "none")
        service = ["runuser", "-u", "mafia-hub", "--", "/opt/mafia-hub/bin/mafia-hub"]
        # The later --data wins, so the game is kept where the service keeps it.
        return Hub(root.parent / "hub", *options, "--data", "/var/lib/mafia-hub", program=[*enter, *service], env=env)

    def play(running, throws):
        rng = Random(throws)
        state = running.act("start", game="dice", players=["Ana", "Ben"], options={"chips": 1 if throws > 99 else 5})
        while state["phase"] != "over" and state["throws"] < throws:
            state = running.act("throw", faces=[rng.randint(1, 6) for _ in range(state["due"]["count"])])
        return state

    def install_twice():
        options = ("--seats", "expander", "--count", "10", "--hotspot", "GB")
        assert "#key=" in inside("/src/systemd/install.sh", *options)
        with hub() as first:
            started = play(first, 3)
        settings.write_text(edited := settings.read_text() + "\n[speaker]\nvolume = 70\n")
        hotspot = (root / HOTSPOT).read_text()
        assert "#key=" in inside("/src/systemd/install.sh", "--hotspot", "GB")
        assert settings.read_text() == edited and (root / HOTSPOT).read_text() == hotspot
        assert (root / HOTSPOT).stat().st_mode & 0o777 == 0o600 and len(list(releases.iterdir())) == 1
        with hub() as second:
            assert second.state() == started
        assert "count = 8" in inside("/src/systemd/install.sh", "--count", "8")
        assert settings.read_text() == edited.replace("count = 10", "count = 8")
        inside("sh", "-c", f"nmcli --offline connection modify connection.autoconnect yes </{HOTSPOT}")
        inside("systemd-analyze", "verify", "--recursive-errors=no", "/etc/systemd/system/mafia-hub.service")

    def check_versions():
        python = "/opt/mafia-hub/bin/python"
        assert inside(python, "-c", "import numpy; print(numpy.__file__)").startswith("/usr/lib/")
        locked = dict(re.findall(r"(?m)^([\w-]+)==([\w.]+)$", (ROOT / "systemd/constraints.txt").read_text()))
        frozen = inside(python, "-m", "pip", "list", "--format=freeze").lower().replace("_", "-")
        assert len(locked) > 20 and locked.items() <= dict(re.findall(r"(?m)^([\w-]+)==([\w.]+)$", frozen)).items()
        print(inside(python, "/src/tests/platforms/smoke.py", "/src/tests/fixtures"), end="")

    def uninstall():
        inside("/src/systemd/install.sh", "--uninstall")
        assert not list((root / "opt").iterdir()) and (data / "journal.a").exists() and settings.exists()
        shutil.rmtree(data)
        settings.unlink()

    def fail_to_upgrade(before):
        """First with a release that does not start at all, and then with one that fails only as a service."""
        shutil.copytree(root / "src", root / "broken")
        (root / "broken/hub/runtime/app.py").write_text("raise SystemExit('broken')")
        assert "as it was before" in inside("/broken/systemd/install.sh", fails=True)
        (root / "run/systemd/system").mkdir(parents=True)
        (fake := root / "usr/local/bin/systemctl").write_text(FAILING_SYSTEMCTL)
        fake.chmod(0o755)
        (udevadm := fake.with_name("udevadm")).symlink_to("/bin/true")  # nor does udev run there
        assert "as it was before" in inside("/src/systemd/install.sh", fails=True)
        asked = (root / "systemctl.log").read_text().split()
        assert asked[-4:] == ["restart", "stop", "daemon-reload", "start"], asked
        fake.unlink()
        udevadm.unlink()
        (root / "run/systemd/system").rmdir()
        with hub() as old:
            assert old.state() == before

    def upgrade():
        run("git", "clone", "--quiet", ROOT, root / "first")
        run("git", "-C", root / "first", "checkout", "--quiet", FIRST_RELEASE)
        inside("/first/systemd/install.sh", "--seats", "none")
        with hub() as old:
            play(old, 1000)
            before = play(old, 9)
        fail_to_upgrade(before)
        assert "#key=" in inside("/src/systemd/install.sh")
        with hub() as new:
            assert lost_from_state(before, new.state()) == [] and len(new.ok("/api/past")["games"]) == 1
            assert new.act("undo")["throws"] == 8

    settings, data, releases = root / "etc/mafia-hub.toml", root / "var/lib/mafia-hub", root / "opt/mafia-hub.d"
    install_twice()
    check_versions()
    uninstall()
    upgrade()
    check_versions()
    print(f"{suite}: installed twice, uninstalled, survived two failed upgrades, and upgraded from {FIRST_RELEASE}.")
