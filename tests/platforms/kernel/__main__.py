"""Install the hub in an emulated Debian guest, and use it there against the kernel's own test devices."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.platforms.common import need
from tests.platforms.kernel.image import image
from tests.platforms.kernel.qemu import Guest, GuestFailed, new_disk
from tests.support.hubs import ROOT

STEPS = "cd /src && python3 -B -m tests.platforms.kernel.guest"
SEATS = "expander handsets without_udev_rule without_input_group keypad gamepad"
FIRST_BOOT = f"install {SEATS} camera throw speaker wifi"
LONGEST_SECONDS = 3600

need("mmdebstrap", "mmdebstrap")
need("qemu-system-x86_64", "qemu-system-x86")
need("qemu-img", "qemu-utils")
if os.geteuid():
    sys.exit("This check needs root, to build the guest's disk. Run it with sudo.")
with TemporaryDirectory() as name:
    folder = Path(name)
    built = image()
    new_disk(built, folder)
    shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "__pycache__", "build"))
    try:
        print("Booting the guest. The installer alone takes some minutes there.", flush=True)
        with Guest(built, folder) as guest:  # its power is cut as the night ends
            for step in FIRST_BOOT.split():
                guest.run(f"{STEPS} {step}", LONGEST_SECONDS)
            kept = guest.run(f"{STEPS} night", LONGEST_SECONDS, until="keep ")
        with Guest(built, folder) as guest:
            guest.run(f"{STEPS} day={shlex.quote(kept)} log switch_off", LONGEST_SECONDS)
            guest.wait_until_off(300)
    except GuestFailed as error:
        sys.exit(str(error))
    assert "Power down" in (folder / "console").read_text(errors="replace"), (
        "the guest has stopped, but not switched off"
    )
    print("The guest has switched itself off. All has held.")
