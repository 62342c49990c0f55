import os

from hardware.audio import alsa

AMIXER = """#!/bin/sh
[ "$3" = scontents ] || exec echo "$@" >>"${0%/*}/asked"
cat <<END
Simple mixer control 'Speaker',0
  Capabilities: pvolume pswitch pswitch-joined
Simple mixer control 'Mic',0
  Capabilities: pvolume cvolume pswitch cswitch
Simple mixer control 'Auto Gain Control',0
  Capabilities: pswitch pswitch-joined
END
"""


def test_only_a_usb_cards_speaker_is_turned_up(tmp_path, monkeypatch):
    (tmp_path / "amixer").write_text(AMIXER)
    (tmp_path / "amixer").chmod(0o755)
    (tmp_path / "Device").mkdir()
    (tmp_path / "Device/usbid").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(alsa, "CARDS", tmp_path)
    for device in ("default", "plughw:CARD=PCH,DEV=0", "plughw:CARD=Device,DEV=0"):
        alsa.turn_up(device)
    assert (tmp_path / "asked").read_text() == "-c Device sset 'Speaker',0 playback 0dB unmute\n"
