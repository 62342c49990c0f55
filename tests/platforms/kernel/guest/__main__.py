"""Take these steps in turn. What one gives is printed, for the host to keep. Usage: guest STEP[=KEPT]..."""

import sys
import time

from tests.platforms.kernel.guest.system import sh

sh("modprobe -a uhid uinput")

from tests.platforms.kernel.guest import steps  # noqa: E402

for word in sys.argv[1:]:
    name, *kept = word.split("=", 1)
    step = getattr(steps, name)
    began = time.monotonic()
    try:
        to_keep = step(*kept)
    except Exception:
        print(f"FAIL  {name}\n{sh('journalctl -u mafia-hub -n 15 --output cat')}", flush=True)
        raise
    print(f"ok    {name} ({time.monotonic() - began:.0f} s): {step.__doc__}", flush=True)
    if to_keep:
        print(f"keep {to_keep}", flush=True)
