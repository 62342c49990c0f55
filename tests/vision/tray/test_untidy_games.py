"""A short run of the benchmark of whole untidy games, and the real clips where they lie beside the project."""

import json
from collections import Counter

import pytest

from tests.support.hubs import ROOT
from tests.support.untidy.games import play_game
from vision.capture.clips import Clip
from vision.tray.films import throws_in

REAL = ROOT.parent / "shared" / "dice"
pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [3, 7])
def test_a_whole_untidy_game_has_nothing_wrong_and_nothing_mute(reader, seed):
    marks = sum(play_game(seed, reader).values(), Counter())
    assert (marks["wrong"], marks["mute"]) == (0, 0) and marks["right"] >= 0.8 * marks["throws"] > 8


@pytest.mark.skipif(not REAL.is_dir(), reason="the real clips are not part of the project, and are not beside it")
@pytest.mark.parametrize("labels", ["clips.jsonl", "more-clips.jsonl"])
def test_real_filmed_throws(reader, labels):
    for clip in map(json.loads, (REAL / labels).read_text().splitlines()):
        throws = list(throws_in(Clip(REAL / clip["file"]).on_demand(), reader))
        assert [(throw.faces, throw.sure) for throw in throws] == [(throw["faces"], True) for throw in clip["throws"]]
