"""Build the guest's disk: Debian with a kernel, and since it has no network, the wheels for the installer."""

import hashlib
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tests.platforms.common import run
from tests.support.hubs import ROOT

SUITE = "bookworm"
SYSTEM = "linux-image-amd64 systemd-sysv udev dbus kmod procps iproute2 iw wireless-regdb tzdata busybox v4l-utils"
OF_THE_INSTALLER = (
    "python3-venv python3-numpy python3-evdev espeak-ng alsa-utils i2c-tools polkitd "
    "network-manager dnsmasq-base wpasupplicant"
)
CONSTRAINTS = ROOT / "systemd/constraints.txt"
WHEELS = ("hatchling", "opencv-python-headless==4.11.0.86", "numpy==1.24.2")
PLATFORMS = ("manylinux_2_34_x86_64", "manylinux_2_28_x86_64", "manylinux_2_27_x86_64", "manylinux2014_x86_64")
SHELL = """[Service]
ExecStart=/bin/sh -c 'stty raw -echo; echo READY; exec sh -s | cat'
StandardInput=tty
TTYPath=/dev/ttyS1
Environment=PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels LANG=C.UTF-8
"""
FILES = {
    "etc/systemd/system/check-shell.service": SHELL,
    "etc/fstab": "/dev/vda / ext4 defaults 0 1\nsource /src 9p trans=virtio,ro 0 0\n",
    "etc/hostname": "guest\n",
    "etc/hosts": "127.0.0.1 localhost guest\n",
    "etc/resolv.conf": "",
    "etc/apt/sources.list": "",
    "etc/this-is-the-guest": "",
}


def image():
    """The folder with `disk`, `vmlinuz` and `initrd.img`. It is built once for each recipe, and kept."""
    recipe = hashlib.sha256(Path(__file__).read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()[:12]
    cache = user_cache_path("mafia-hub") / "kernel-check"
    if not (cache / recipe).exists():
        print(f"Building the guest's disk in {cache}.", flush=True)
        shutil.rmtree(cache, ignore_errors=True)
        cache.mkdir(parents=True)
        with TemporaryDirectory(dir=cache) as scratch:
            _build(Path(scratch) / "root", Path(scratch) / "built")
            (Path(scratch) / "built").rename(cache / recipe)
    return cache / recipe


def _build(root, built):
    # mmdebstrap starts no service. Left to itself it would lend the new root this machine's /dev and /sys.
    apart = "--skip=chroot/mount/dev,chroot/mount/sys"
    packages = f"--include={SYSTEM} {OF_THE_INSTALLER}"
    run("mmdebstrap", "--quiet", "--mode=unshare", "--variant=apt", apart, packages, SUITE, root)
    for name, text in FILES.items():
        (root / name).unlink(missing_ok=True)
        (root / name).write_text(text)
    (root / "src").mkdir()
    (root / "etc/systemd/system/multi-user.target.wants/check-shell.service").symlink_to("../check-shell.service")
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--python-version=3.11"]
    download += [f"--platform={platform}" for platform in PLATFORMS]
    run(*download, "--dest", root / "wheels", "--requirement", CONSTRAINTS, *WHEELS)
    built.mkdir()
    for name in ("vmlinuz", "initrd.img"):
        shutil.copy(next((root / "boot").glob(f"{name}-*")), built / name)
    run("mkfs.ext4", "-q", "-d", root, built / "disk", "5G")
