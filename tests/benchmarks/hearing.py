"""Have whisper-base transcribe two evenings of both games, line by line, clean and in babble, in each voice.

Usage: hearing [SEED [VOICE...]], where a voice is piper or espeak. One evening's players have names, and the other's go
by their animals. It also calls the roll at tables of 16, and takes the player whose call is most like what was heard.
Last, it hears a game of Mafia for 16 in each place, with the music under it, and the other dice games.
"""

import sys
from collections import Counter
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import transformers
from tqdm import tqdm

from hardware.audio.sounds import SoundClip, joined
from hub.devices.synthesisers import open_renderer
from hub.games.mafia.state import PLACES
from hub.scripting.recorder import Recorder
from hub.settings import Settings
from tests.support.tables import ENGLISH, Play
from tests.support.transcripts import GUESTS, evening_of_both, evening_of_dice, play_mafia_out
from tests.support.voices import data_with_the_voice

MODEL = "openai/whisper-base"
RATE = 16000
BATCH = 8
BABBLE_DECIBELS = 10
TALKERS = 8
MOST_CALLS = 30  # of one game: its first two nights
ROLL_CALLS = 2  # of each table, in different babble
RESULTS = ("mafia.classic.", "mafia.totals", "mafia.unanimous", "mafia.won.")
SIXTEEN = [*GUESTS, "Ana", "Sam", "Noah", "Emma", "Jack", "Rosa"]


class Whisper:
    def __init__(self):
        transformers.logging.set_verbosity_error()
        self._processor = transformers.WhisperProcessor.from_pretrained(MODEL)
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(MODEL).eval()

    def words(self, text):
        """By Whisper's own rules for English, which make "two" and "2" one word, but not "to"."""
        return self._processor.tokenizer.normalize(text.replace(",", " ;")).split()

    def transcribe(self, sounds):
        heard = []
        for start in tqdm(range(0, len(sounds), BATCH), leave=False, disable=None):
            features = self._processor(sounds[start : start + BATCH], sampling_rate=RATE, return_tensors="pt")
            tokens = self._model.generate(features.input_features, language="en", max_new_tokens=60)
            heard += self._processor.batch_decode(tokens, skip_special_tokens=True)
        return heard


def words_wrong(said, heard):
    """Substitutions, deletions and insertions."""
    row = list(range(len(heard) + 1))
    for word in said:
        above = row
        row = [above[0] + 1]
        for at, other in enumerate(heard):
            row.append(min(above[at] + (word != other), above[at + 1] + 1, row[at] + 1))
    return row[-1]


def samples_of(file):
    return joined([SoundClip.of_wav(Path(file).read_bytes()), SoundClip(np.zeros(RATE // 10), RATE)]).samples


def in_babble(sound, talk, rng):
    """Several talkers at once, each a stretch of the evening's own speech at another pitch."""
    babble = np.zeros_like(sound)
    for _ in range(TALKERS):
        times = rng.uniform(0, len(talk) / 2) + np.arange(len(sound)) * rng.uniform(0.7, 1.15)
        babble += np.interp(times, np.arange(len(talk)), talk)
    return sound + babble * sound.std() / babble.std() / 10 ** (BABBLE_DECIBELS / 20)


def lines_of(play):
    return [(line["say"], line["file"]) for line in play.trace if "say" in line]


def report_words(title, whisper, lines, spoil):
    """A line that is said twice sounds the same twice, so it is transcribed once."""
    files = dict(lines)
    heard = dict(zip(files, whisper.transcribe([spoil(samples_of(file)) for file in files.values()]), strict=True))
    wrong = Counter()
    for text, _ in lines:
        wrong[text] += words_wrong(whisper.words(text), whisper.words(heard[text]))
    words = sum(len(whisper.words(text)) for text, _ in lines)
    print(f"{title}: {wrong.total() / words:.1%} of {words} words wrong, in {len(lines)} lines", flush=True)
    return [(count, text, heard[text]) for text, count in wrong.most_common() if count]


def report_roll_calls(title, whisper, play, spoil, times=ROLL_CALLS):
    calls = [(text, file) for (text, file), said in zip(lines_of(play), play.lines, strict=True) if said.key == "name"]
    calls = calls[:MOST_CALLS]
    heard = whisper.transcribe([spoil(samples_of(file)) for _, file in calls * times])

    def likeness(one, other):
        return SequenceMatcher(None, " ".join(whisper.words(one)), " ".join(whisper.words(other))).ratio()

    taken = [max(calls, key=lambda call: likeness(call[0], text))[0] for text in heard]
    missed = [(call[0], text) for call, text, one in zip(calls * times, heard, taken, strict=True) if one != call[0]]
    print(f"{title}: the right player for {len(heard) - len(missed)} of {len(heard)} calls", *missed, flush=True)


def mafia_in(place, recorder, rng):
    players = SIXTEEN if place != "station" else [""] * 16
    play = Play(recorder=recorder).act("start", game="mafia", players=players, options={"place": place, "medic": True})
    play_mafia_out(play, rng)
    return play


def report_music(voice, whisper, plays):
    """What decides a game is all that is said in the dark but its stories, and each result."""
    deciding = []
    for play in plays:
        said = [line for line in play.trace if "say" in line]
        for line, key in zip(said, (one.key for one in play.lines), strict=True):
            if key.startswith(RESULTS) or ("music" in line and not key.startswith("place.")):
                deciding.append((line["say"], line["file"]))
        report_roll_calls(f"{voice}, roll calls over music", whisper, play, lambda sound: sound, times=1)
    for count, text, heard in report_words(f"{voice}, deciding lines", whisper, deciding, lambda sound: sound)[:15]:
        print(f"  {count:3}  {text}  ->{heard}")


def measure(voice, seed, whisper, scratch):
    data = data_with_the_voice(scratch / "data") if voice == "piper" else scratch / "data"
    rng = Random(seed)
    with closing(open_renderer(Settings(data=str(data)), ENGLISH)) as studio:
        plays = [Play(recorder=Recorder(studio, scratch / str(number), 100)) for number in range(5)]
        evening_of_both(plays[0], rng, GUESTS)
        evening_of_both(plays[1], rng, [""] * 8)
        plays[2].act("start", game="practice", players=SIXTEEN).to("lobby")
        plays[3].act("start", game="practice", players=[""] * 16).to("lobby")
        nights = [mafia_in(place, Recorder(studio, scratch / place, 100), rng) for place in PLACES]
        evening_of_dice(plays[4], Random(seed), GUESTS[:3])
    lines = lines_of(plays[0]) + lines_of(plays[1])
    talk = np.concatenate([samples_of(file) for _, file in lines])

    def babbling(sound):
        return in_babble(sound, talk, rng)

    report_music(voice, whisper, nights)
    misheard = report_words(f"{voice}, clean", whisper, lines, lambda sound: sound)
    for count, text, heard in misheard[:15]:
        print(f"  {count:3}  {text}  ->{heard}")
    for title, play in (("names", plays[2]), ("animals", plays[3])):
        report_roll_calls(f"{voice}, roll calls of {title} in babble", whisper, play, babbling)
    report_words(f"{voice}, in babble", whisper, lines, babbling)
    report_words(f"{voice}, the other dice games, clean", whisper, lines_of(plays[4]), lambda sound: sound)


def main(seed=100, *voices):
    whisper = Whisper()
    for voice in voices or ("piper", "espeak"):
        with TemporaryDirectory() as scratch:
            measure(voice, int(seed), whisper, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
