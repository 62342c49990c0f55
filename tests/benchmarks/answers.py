"""Time the answer to each throw on a real clock, with the neural voice slowed sixfold and an empty cache.

Usage: answers [ROUNDS [SEED]]. The baseline is the same game with nothing rendered ahead. A script stands in for aplay.
"""

import os
import resource
import sys
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hardware.audio.renderer import SpeechRenderer
from hardware.audio.synthesisers import Piper
from hub.devices import synthesisers as studios
from hub.inbox import Inbox
from tests.support.hubs import KEY
from tests.support.local_hubs import LocalHub
from tests.support.transcripts import GUESTS
from tests.support.voices import data_with_the_voice

SLOWER = 6
PLAYERS = 4
THROWING_SECONDS = (1.5, 4)  # from the end of the prompt
APLAY = """#!/bin/sh
date +%s.%N >>"$(dirname "$0")/starts"
exec sleep "$(awk "BEGIN { print $(wc -c <"$4") / 44100 }")"
"""


class SlowPiper(Piper):
    peak_megabytes = 0

    def __init__(self, model):
        super().__init__(model)
        self._interrupted = threading.Event()

    def render(self, text):
        self._interrupted.clear()
        began = time.monotonic()
        wav = super().render(text)
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        SlowPiper.peak_megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024
        return None if self._interrupted.wait((SLOWER - 1) * (time.monotonic() - began)) else wav

    def interrupt(self):
        self._interrupted.set()
        super().interrupt()


def listen(hub):
    while not hub.ask(lambda referee: referee.table.dialogue.is_quiet):
        time.sleep(0.02)


def play(folder, rounds, rng):
    """From the second round on: the seconds to each throw's sound, to its first words, and of speech after it."""
    (folder / "aplay").write_text(APLAY)
    (folder / "aplay").chmod(0o755)
    os.environ |= {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}", "MAFIA_HUB_KEY": KEY}
    devices = {"speaker_kind": "auto", "speaker_device": "script", "camera_source": "rendered", "seats_kind": "mock"}
    answers = []
    with closing(LocalHub(data_with_the_voice(folder / "data"), inbox=Inbox(), **devices)) as hub:
        state = hub.act(
            "start", game="dice", players=GUESTS[:PLAYERS], options={"scoring": "most_wins", "rounds": rounds}
        )
        listen(hub)
        while state["phase"] != "over":
            time.sleep(rng.uniform(*THROWING_SECONDS))
            is_counted = state["round"] > 1
            thrown_at = time.time()
            state = hub.act("throw", faces=[rng.randint(1, 6) for _ in range(state["due"]["count"])])
            listen(hub)
            starts = [float(start) - thrown_at for start in (folder / "starts").read_text().split()]
            sound, words, *_ = (start for start in starts if start > 0)
            if is_counted:
                answers.append((sound, words, time.time() - thrown_at))
    return answers


def main(rounds=4, seed=100):
    for title, is_ahead in (("as it is", True), ("nothing rendered ahead", False)):
        with TemporaryDirectory() as folder, ExitStack() as patches:
            patches.enter_context(patch.object(studios, "Piper", SlowPiper))
            for method in () if is_ahead else ("prepare", "guess"):
                patches.enter_context(patch.object(SpeechRenderer, method, lambda *_: None))
            sounds, words, ends = zip(*play(Path(folder), rounds, Random(seed)), strict=True)
        print(
            f"{title}: of {len(sounds)} throws, {sum(wait <= 0.1 for wait in sounds)} had a sound within 0.1 s",
            f"and {sum(wait <= 1 for wait in words)} speech within 1 s;",
            f"quiet again after {sum(ends) / len(ends):.1f} s",
            flush=True,
        )
        if is_ahead:
            hub = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"peak memory: hub {hub:.0f} MB, voice {SlowPiper.peak_megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
