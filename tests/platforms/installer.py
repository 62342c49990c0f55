"""Run the installer twice in a clean Debian root, use the hub, and uninstall it. Usage: installer [bookworm|trixie]"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.platforms.common import need, run
from tests.support.hubs import ROOT, Hub

# The new root reaches packages in the same way as this machine.
NETWORK_FILES = ("/etc/hosts", "/etc/resolv.conf", "/etc/ssl/certs/ca-certificates.crt")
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

    def inside(*command):
        done = subprocess.run([*enter, *command], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout

    def hub():
        options = ("--camera", "none", "--speaker", "none")
        service = ["runuser", "-u", "mafia-hub", "--", "/opt/mafia-hub/bin/mafia-hub"]
        # The later --data wins, so the game is kept where the service keeps it.
        return Hub(root.parent / "hub", *options, "--data", "/var/lib/mafia-hub", program=[*enter, *service], env=env)

    assert "#key=" in inside("/src/systemd/install.sh", "--seats", "expander", "--count", "10")
    with hub() as first:
        started = first.act("start", game="dice", players=["Ana", "Ben"])
    settings = root / "etc/mafia-hub.toml"
    settings.write_text(edited := settings.read_text() + "\n[speaker]\nvolume = 70\n")
    assert "#key=" in inside("/src/systemd/install.sh")
    assert settings.read_text() == edited
    with hub() as second:
        assert second.state() == started
    assert inside("/opt/mafia-hub/bin/python", "-c", "import numpy; print(numpy.__file__)").startswith("/usr/lib/")
    inside("systemd-analyze", "verify", "--recursive-errors=no", "/etc/systemd/system/mafia-hub.service")
    print(inside("/opt/mafia-hub/bin/python", "/src/tests/platforms/smoke.py", "/src/tests/fixtures"), end="")
    inside("/src/systemd/install.sh", "--uninstall")
    assert not (root / "opt/mafia-hub").exists()
    assert (root / "var/lib/mafia-hub/journal.sqlite").exists() and settings.exists()
    print(f"{suite}: installed twice, kept a game and the settings, and uninstalled.")
