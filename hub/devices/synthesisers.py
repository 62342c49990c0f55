"""Choose the best voice that this hub has."""

import os
import shutil
from functools import cache
from pathlib import Path

from hardware.audio.clip_cache import ClipCache
from hardware.audio.renderer import SpeechRenderer
from hardware.audio.synthesisers import Espeak, Piper, Synthesiser, WithFallback, has_piper
from hardware.errors import HardwareError
from hub.language.catalogue import Catalogue
from hub.settings import Settings
from hub.store.folder import Folder
from hub.store.voices import NeuralVoice

GET_PIPER = 'pip install ".[voice]"'


def neural_voice(catalogue: Catalogue) -> NeuralVoice | None:
    """The language's, installed or not."""
    fields = catalogue.own("words.voice.")
    return NeuralVoice(**fields) if fields else None


@cache
def how_to_do_better() -> str:
    steps = "mafia-hub voice install" if has_piper() else f"{GET_PIPER} && mafia-hub voice install"
    return f"For a clearer voice, run: {steps} (in a clone, python3 tasks.py voice does it all)"


def installed_model(folder: Folder, catalogue: Catalogue) -> Path | None:
    voice = neural_voice(catalogue)
    if voice is None or not has_piper():
        return None
    model = voice.model_in(folder.voices)
    return model if os.access(model, os.R_OK) else None


def neural_synthesiser(settings: Settings, catalogue: Catalogue) -> Synthesiser | None:
    speaker = settings.speaker
    if speaker.piper_model and catalogue.language == settings.language and has_piper():
        return Piper(Path(speaker.piper_model).expanduser())
    installed = installed_model(Folder(settings.data), catalogue)
    return Piper(installed) if installed else None


def open_renderer(settings: Settings, catalogue: Catalogue) -> SpeechRenderer:
    """espeak-ng is too quick for its clips to be worth keeping."""
    chosen = settings.speaker.voice if catalogue.language == settings.language else None
    espeak = Espeak(chosen or catalogue.language, settings.speaker.speed)
    if neural := neural_synthesiser(settings, catalogue):
        return SpeechRenderer(WithFallback(neural, espeak), ClipCache(Folder(settings.data).clips))
    if not shutil.which("espeak-ng"):
        raise HardwareError(f"The hub has no voice. Install one: sudo apt install espeak-ng. {how_to_do_better()}")
    return SpeechRenderer(espeak, ClipCache(None))
