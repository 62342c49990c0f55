"""How long Mafia keeps heads down, with stories and without. With `piper`, lines last as long as that voice takes."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hub.devices.synthesisers import open_renderer
from hub.games.mafia.state import PLACES
from hub.scripting.recorder import Recorder
from hub.settings import Settings
from tests.support.tables import ENGLISH, Play
from tests.support.transcripts import GUESTS
from tests.support.voices import data_with_the_voice

SEEDS = range(9)


def started(players, seed, story, on_phones, recorder):
    play = Play(recorder=recorder)
    for seat, name in enumerate(GUESTS[:players] if on_phones else (), 1):
        play.referee.claims.claim(seat, name)
    play.heard()
    options = {"story": story, "place": PLACES[seed % len(PLACES)]}
    return play.act("start", seed=seed, game="mafia", players=GUESTS[:players], options=options)


def first_night(*table):
    """From the first word until morning is announced."""
    play = started(10, *table)
    began = play.now
    return play.to("day").now - began


def later_night(*table):
    """From the end of the day until morning is announced, with all eight still in."""
    play = started(8, *table).to("day")
    play.heard()
    for seat in range(1, 6):
        play.heard()
        play.act("ask_night", seat=seat)
    began = play.now
    return play.to("day").now - began


def main(voice=None):
    with ExitStack() as opened:
        recorder = None
        if voice:
            scratch = Path(opened.enter_context(TemporaryDirectory()))
            settings = Settings(data=str(data_with_the_voice(scratch / "data")))
            recorder = Recorder(opened.enter_context(closing(open_renderer(settings, ENGLISH))), scratch, 100)
        for measure in (first_night, later_night):
            for on_phones in (False, True):
                told, bare = (
                    max(measure(seed, story, on_phones, recorder) for seed in SEEDS) for story in (True, False)
                )
                where = "phones" if on_phones else "seats"
                print(f"{measure.__name__} on {where}: at most {told:.1f} s with stories, {bare:.1f} s without")


if __name__ == "__main__":
    main(*sys.argv[1:])
