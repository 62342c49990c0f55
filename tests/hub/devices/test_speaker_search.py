import subprocess

from hardware.audio import alsa
from hub.devices import speaker_search
from hub.settings import SpeakerSettings
from tests.support.hubs import eventually
from tests.support.sound import fake_sound


def test_a_speaker_is_not_lost_because_the_list_of_cards_is_late(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    monkeypatch.setenv("PATH", fake_sound(tmp_path))
    monkeypatch.setattr(speaker_search, "RETRY_SECONDS", 0.01)
    search = speaker_search.SpeakerSearch(SpeakerSettings())
    search.start()
    seen = []

    def late(command, **options):
        seen.append(search.found)
        raise subprocess.TimeoutExpired(command, 3)

    monkeypatch.setattr(alsa.subprocess, "run", late)
    eventually(lambda: len(seen) > 2)
    search.close()
    assert all(seen)
