import socket
import subprocess
import sys
import tomllib
import uuid
from configparser import ConfigParser

import pytest

from hardware.system import wifi
from tests.support.hubs import BARE, ROOT, Hub

INSTALLER = ROOT / "systemd/install.sh"
HANGS_ON_UNDO = """
import threading, hub.commands, hub.table.table
submit = hub.table.table.Table.submit
hang = threading.Event().wait
hub.table.table.Table.submit = lambda table, order, _: hang() if order.move.type == "undo" else submit(table, order)
hub.commands.main()
"""


def test_the_unit_verifies_and_a_misspelt_key_would_not(program, tmp_path):
    text = (ROOT / "systemd/mafia-hub.service").read_text().replace("/opt/mafia-hub/bin/mafia-hub", sys.executable)

    def verify(unit):
        (tmp_path / "mafia-hub.service").write_text(unit)
        check = [program("systemd-analyze"), "verify", "--recursive-errors=no", tmp_path / "mafia-hub.service"]
        return subprocess.run(check, capture_output=True).returncode

    assert verify(text) == 0
    assert verify(text.replace("WatchdogSec", "WatchdogSecs")) != 0


def test_the_watchdog_is_fed_until_the_tables_thread_hangs(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.bind("")
        notify.settimeout(30)
        env = {"NOTIFY_SOCKET": "@" + notify.getsockname()[1:].decode(), "WATCHDOG_USEC": "300000"}
        with Hub(tmp_path / "data", *BARE, program=[sys.executable, "-c", HANGS_ON_UNDO], env=env) as hub:
            assert [notify.recv(99) for _ in range(4)] == [b"READY=1"] + [b"WATCHDOG=1"] * 3
            with socket.create_connection(("127.0.0.1", hub.port)) as client:
                headers = "Host: hub\r\nAuthorization: Bearer a-test-table-key\r\nContent-Length: 16"
                client.sendall(f'POST /api/actions HTTP/1.1\r\n{headers}\r\n\r\n{{"type": "undo"}}'.encode())
                notify.settimeout(2)
                with pytest.raises(TimeoutError):
                    [notify.recv(99) for _ in range(200)]
            assert hub.state()["phase"] == "lobby"


def test_shell_scripts_pass_shellcheck(program):
    scripts = [ROOT / ".ci/run", *(ROOT / "systemd").glob("*.sh")]
    assert subprocess.run([program("shellcheck"), *scripts], capture_output=True, text=True).stdout == ""


def test_the_installer_has_a_dry_run_and_its_uninstall_keeps_games(program):
    program("apt-get")
    steps = subprocess.check_output([INSTALLER, "--dry-run"], text=True)
    assert "--system-site-packages" in steps and "would write: /etc/systemd/system/mafia-hub.service" in steps
    assert all(words in steps for words in ("--no-upgrade", "70-mafia-hub.rules", "audio,input", "conf.d/mafia-hub"))
    assert "count = 8" in subprocess.check_output([INSTALLER, "--dry-run", "--count", "8"], text=True)
    removed = subprocess.check_output([INSTALLER, "--dry-run", "--uninstall"], text=True).splitlines()[:-1]
    assert "would run: rm -rf /opt/mafia-hub /opt/mafia-hub.d" in removed and not any(
        "/var/lib" in step for step in removed
    )


@pytest.mark.parametrize(
    "before",
    [
        "",
        "language = 'de'",
        "[seats]\nkind = 'expander'\n[speaker]\nvolume = 3",
        "[ seats ] # ours\n  count=3\nbus = 2\n\n[options.x]\ncount = 3\n",
    ],
)
def test_an_option_that_is_given_again_changes_its_key_and_no_other(program, before):
    command = [program("awk"), "-v", "section=seats", "-v", "key=count", "-v", "value=8"]
    after = subprocess.check_output([*command, "-f", ROOT / "systemd/set-key.awk"], input=before, text=True)
    wanted = tomllib.loads(before)
    wanted.setdefault("seats", {})["count"] = 8
    assert tomllib.loads(after) == wanted


def test_the_installer_refuses_too_many_direct_seats():
    done = subprocess.run([INSTALLER, "--dry-run", "--count", "9"], capture_output=True, text=True)
    assert done.returncode == 1 and "--seats expander" in done.stderr


@pytest.mark.parametrize("options", [["--hotspot", "Britain"], ["--hotspot", ""], ["--language", "xx"]])
def test_the_installer_names_a_wrong_country_or_language(options):
    done = subprocess.run([INSTALLER, "--dry-run", *options], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "") and options[0][2:] in done.stderr


def test_the_real_nmcli_accepts_the_hotspot(program):
    program("nmcli")
    first, second = (ConfigParser() for _ in range(2))
    for profile in (first, second):
        profile.read_string(subprocess.check_output([ROOT / "systemd/hotspot.sh"], text=True))
    assert (first["connection"]["id"], first["connection"]["autoconnect-priority"]) == (wifi.HOTSPOT, "-999")
    assert (first["wifi"]["mode"], first["ipv4"]["method"]) == ("ap", "shared")
    assert first["ipv4"]["address1"].startswith(wifi.HOTSPOT_ADDRESS)
    assert first["wifi"]["ap-isolation"] == "1"
    assert first["wifi-security"]["psk"] != second["wifi-security"]["psk"]


@pytest.mark.parametrize(("name", "password"), [("Home", "correct horse"), ("--help me", "-; rm $x"), ("Cafe", "")])
def test_the_real_nmcli_accepts_a_network_to_join(program, name, password):
    adding = wifi.adding(wifi.Network(name, password), str(uuid.uuid4()))
    profile = ConfigParser(interpolation=None)
    profile.read_string(subprocess.check_output([program("nmcli"), "--offline", *adding], text=True))
    assert (profile["wifi"]["ssid"], profile.get("wifi-security", "psk", fallback="")) == (name, password)
