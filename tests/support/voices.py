"""The real neural voice, installed once for all tests and benchmarks."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from hardware.audio.sounds import joined
from hub.devices.synthesisers import neural_voice, open_renderer
from hub.settings import Settings
from hub.store.folder import Folder
from tests.support.hubs import ROOT
from tests.support.tables import ENGLISH

KEPT_IN = Folder(ROOT / ".venv/voice-for-tests")


def data_with_the_voice(folder):
    """Makes it a data folder that has the voice. Raises HubError if that cannot be downloaded."""
    voice = neural_voice(ENGLISH)
    KEPT_IN.path.mkdir(parents=True, exist_ok=True)
    with FileLock(KEPT_IN.path / "lock"):
        if not voice.model_in(KEPT_IN.voices).exists():
            voice.download(KEPT_IN.voices)
    folder.mkdir(parents=True, exist_ok=True)
    Folder(folder).voices.symlink_to(KEPT_IN.voices)
    return folder


@contextmanager
def lengths_in_the_voice():
    """Gives a function for how long a line that has been said lasts, with its tune."""
    with TemporaryDirectory() as scratch:
        data = data_with_the_voice(Path(scratch))
        with closing(open_renderer(Settings(data=str(data)), ENGLISH)) as renderer:
            yield lambda said: joined(list(renderer.parts(said.spoken, said.sound))).seconds
