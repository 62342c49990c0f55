"""The part of the check that runs in the guest, as root. It loads drivers and switches off, so it runs nowhere else."""

from pathlib import Path

if not Path("/etc/this-is-the-guest").exists():
    raise SystemExit("This runs only in the emulated guest. Use: python3 tasks.py check kernel")
