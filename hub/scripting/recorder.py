"""Write each line of a table script into a WAV file, as the speaker would play it."""

from pathlib import Path

from hardware.audio.music import DUCKED, MusicLoop, piece
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.sounds import RATE, SoundClip, joined
from hub.errors import HubError
from hub.language.announcer import Said


class Recorder:
    """Saves what a script's table hears as sound files. The files are numbered in the order of saying."""

    def __init__(self, renderer: SpeechRenderer, folder: Path, volume: int) -> None:
        self._renderer = renderer
        self._folder = folder
        self._volume = volume
        self._recorded = 0
        self._reported = 0

    def record(self, said: Said, music: str | None) -> float:
        """Gives its length."""
        clip = joined(list(self._renderer.parts(said.spoken, said.sound)))
        if music:
            speech = clip.at_rate(RATE).samples
            loop = MusicLoop(piece(music), seconds_in=said.at, level=DUCKED)
            clip = SoundClip(speech + loop.take(len(speech), DUCKED))
        self._recorded += 1
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file(self._recorded).write_bytes(clip.wav(self._volume))
        except OSError as error:
            raise HubError(f"Cannot write in {self._folder}: {error.strerror}. Choose another --sound.") from error
        return round(clip.seconds, 3)

    def next_file(self) -> Path:
        self._reported += 1
        return self._file(self._reported)

    def _file(self, number: int) -> Path:
        return self._folder.absolute() / f"{number:05}.wav"
