"""Scripts must play as they did in the first release, whose traces lie beside them. Never record those again.

Wording and default durations are free to change, so it is the states and the lights that are compared, in order.
"""

import gzip
import json
from itertools import groupby

import pytest

from hub.scripting.script import play
from tests.support.hubs import ROOT
from tests.support.subsets import lost_from_state

TRACES = ROOT / "tests/fixtures/traces"
OLD_DEFAULTS = {"dice": {"tie_roll": False}, "mafia": {"answer": "names", "phone_pick": False, "overtime": False}}


def states(trace):
    return [line["state"] for line in trace if "state" in line]


def phases(trace):
    return [phase for phase, _ in groupby(state["phase"] for state in states(trace))]


def lights(trace):
    """Those that acknowledge a press came later. They are left out, with the lobby's, into which they may run."""
    shown = []
    for line in trace:
        if "state" in line:
            state = line["state"]
            is_claim = state["phase"] == "deal" and state["options"]["deal"] == "cards"
            is_left_out = is_claim or (state["phase"] in ("roll_call", "lobby") and state["game"] != "hoods")
        elif line.get("light", "off") != "off" and not is_left_out:
            shown.append((line["seat"], line["light"]))
    return shown


def upgraded(script):
    """By the steps in CHANGELOG.md."""
    steps = [json.loads(text) for text in script.read_text("utf-8").splitlines()]
    for step in steps:
        if step["type"] == "start":
            step["options"] = OLD_DEFAULTS.get(step["game"], {}) | step.get("options", {})
        elif step["type"] == "done":  # each vote in these scripts is waited for already
            step["type"] = "end_speech"
    return "\n".join(map(json.dumps, steps))


@pytest.mark.parametrize("script", sorted(TRACES.glob("*.jsonl")), ids=lambda script: script.stem)
def test_a_script_gives_its_released_trace(script, tmp_path):
    with gzip.open(script.with_suffix(".trace.gz"), "rt", encoding="utf-8") as file:
        then = [json.loads(line) for line in file]
    now = []
    (tmp_path / "script").write_text(upgraded(script))
    play(tmp_path / "script", lambda line: now.append(json.loads(json.dumps(line))))
    assert phases(now) == phases(then)
    assert lights(now) == lights(then)
    assert sum("refused" in line for line in now) == sum("refused" in line for line in then)
    still_to_come = iter(states(now))
    for state in states(then):
        assert any(lost_from_state(state, later) == [] for later in still_to_come), state
