"""Switch the computer off. The installer's polkit rule lets the hub's user do so."""

import subprocess

from hardware.errors import HardwareError

ANSWER_SECONDS = 10


def power_off() -> None:
    command = ["systemctl", "--no-ask-password", "--no-block", "poweroff"]
    try:
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=ANSWER_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise HardwareError("The hub was not allowed to switch off. Run the installer again.") from error
