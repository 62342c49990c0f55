"""Stands in for nmcli and systemctl, by their documented output. The state is in the file that FAKE_SYSTEM names."""

import json
import os
import sys
from pathlib import Path

FAILED_TO_ACTIVATE = 4


def escaped(text):
    return text.replace("\\", "\\\\").replace(":", "\\:")


def nmcli(system, words):
    profiles = system["profiles"]
    if words[0] == "--terse":
        print("0000:802-3-ethernet:no:Wired connection 1")
        for key, profile in profiles.items():
            print(f"{key}:802-11-wireless:{'yes' if key == system['active'] else 'no'}:{escaped(profile['con-name'])}")
    elif "--get-values" in words:
        print(escaped(profiles[words[-1]]["ssid"]))
        if "--show-secrets" in words:
            print(escaped(profiles[words[-1]]["wifi-sec.psk"]))
    elif words[:2] == ["connection", "add"]:
        profile = dict(zip(words[2::2], words[3::2], strict=True))
        profiles[profile["connection.uuid"]] = profile
    elif words[:2] == ["connection", "delete"]:
        del profiles[words[-1]]
    else:
        profile = profiles[words[-1]]
        is_up = system["near"].get(profile["ssid"]) == profile.get("wifi-sec.psk", "")
        system["active"] = words[-1] if is_up else None
        return 0 if is_up else FAILED_TO_ACTIVATE
    return 0


if __name__ == "__main__":
    file = Path(os.environ["FAKE_SYSTEM"])
    state = json.loads(before := file.read_text())
    status = 0
    if sys.argv[1] == "nmcli":
        status = nmcli(state, sys.argv[2:])
    else:
        state["systemctl"] = sys.argv[-1]
    if json.dumps(state) != before:
        file.with_suffix(".new").write_text(json.dumps(state))
        file.with_suffix(".new").replace(file)
    sys.exit(status)
