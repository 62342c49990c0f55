"""Scripts must play as they did in the first release, whose traces lie beside them. Never record those again."""

import gzip
import json

import pytest

from hub.commands.script import play
from tests.support.hubs import ROOT
from tests.support.subsets import lost

TRACES = ROOT / "tests/fixtures/traces"


@pytest.mark.parametrize("script", sorted(TRACES.glob("*.jsonl")), ids=lambda script: script.stem)
def test_a_script_gives_its_released_trace(script):
    with gzip.open(script.with_suffix(".trace.gz"), "rt", encoding="utf-8") as file:
        then = [json.loads(line) for line in file]
    now = []
    play(script, now.append)
    assert lost(then, json.loads(json.dumps(now))) == []
