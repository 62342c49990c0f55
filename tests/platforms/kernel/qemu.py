"""Run the guest in QEMU, by software emulation on one core. It has no network, and sees the source read-only."""

import selectors
import subprocess
import time

from tests.platforms.common import run

BOOT_SECONDS = 600
DONE = "=== status"


class GuestFailed(Exception):
    """A command in the guest has failed, or has not ended in time."""


def new_disk(image, folder):
    """Only what the guest changes is written to it."""
    run("qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", image / "disk", folder / "disk")


class Guest:
    """One boot of the guest. `folder` has its `disk` and `source`, and gets the log of its `console`."""

    def __init__(self, image, folder):
        command = ["qemu-system-x86_64", "-nodefaults", "-no-reboot", "-display", "none", "-nic", "none"]
        command += ["-accel", "tcg,thread=single", "-smp", "1", "-cpu", "Nehalem", "-m", "2G"]
        command += ["-kernel", image / "vmlinuz", "-initrd", image / "initrd.img"]
        command += ["-append", "root=/dev/vda console=ttyS0 mitigations=off net.ifnames=0 quiet"]
        command += ["-drive", f"file={folder / 'disk'},if=virtio", "-device", "virtio-rng-pci"]
        command += ["-virtfs", f"local,path={folder / 'source'},mount_tag=source,security_model=none,readonly=on"]
        command += ["-device", "qemu-xhci", "-audiodev", "none,id=nowhere", "-device", "usb-audio,audiodev=nowhere"]
        command += ["-serial", f"file:{folder / 'console'}", "-serial", "stdio"]
        self._qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def __enter__(self):
        try:
            self._read_until("READY", BOOT_SECONDS)
        except BaseException:
            self.cut_power()
            raise
        return self

    def __exit__(self, *_):
        self.cut_power()

    def begin(self, command):
        self._qemu.stdin.write(f'({command}) </dev/null 2>&1; echo "{DONE} $?"\n'.encode())

    def run(self, command, seconds, until=DONE):
        """As root, to its end or until it prints a line that starts so. Gives that line's rest."""
        self.begin(command)
        last = self._read_until((until, DONE), seconds)
        if last != f"{DONE} 0" if until == DONE else last.startswith(DONE):
            raise GuestFailed("A step has failed in the guest.")
        return last.removeprefix(until)

    def wait_until_off(self, seconds):
        try:
            self._qemu.wait(seconds)
        except subprocess.TimeoutExpired as error:
            raise GuestFailed("The guest has not switched itself off.") from error

    def cut_power(self):
        self._qemu.kill()
        self._qemu.wait()

    def _read_until(self, start, seconds):
        deadline = time.monotonic() + seconds
        line = b""
        with selectors.DefaultSelector() as waiting:
            waiting.register(self._qemu.stdout, selectors.EVENT_READ)
            while waiting.select(deadline - time.monotonic()) and (byte := self._qemu.stdout.read(1)):
                line += byte
                if byte == b"\n":
                    text = line.decode(errors="replace").rstrip()
                    if text.startswith(start):
                        return text
                    print(text, flush=True)
                    line = b""
        raise GuestFailed("The guest has stopped answering.")
