"""A running hub is never unheard."""

import pytest

from hardware.audio import alsa
from hub.devices import speaker_search as speakers
from hub.devices import synthesisers as studios
from hub.devices.speaking_page import ANSWER_SECONDS
from tests.support.hubs import eventually
from tests.support.sound import HDMI, USB, Mumbler, fake_sound
from tests.support.tables import NAMES

MAFIA = {"type": "start", "game": "mafia", "players": NAMES[:5]}
DICE = {"type": "start", "game": "dice", "players": NAMES[:2], "options": {"first_seat": 1}}


@pytest.fixture
def sound(tmp_path, monkeypatch):
    """The folder of the fake aplay."""
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    monkeypatch.setenv("PATH", fake_sound(tmp_path / "bin"))
    monkeypatch.setattr(alsa, "DISPLAYS", tmp_path)
    monkeypatch.setattr(speakers, "RETRY_SECONDS", 0.05)
    return tmp_path / "bin"


def notices(hub):
    return {notice["about"] for notice in hub.live()["notices"]}


def spoken(sound):
    return (sound / "spoken").read_text() if (sound / "spoken").exists() else ""


def listened_until(hub, page, **wanted):
    def is_met():
        hub.ok("/api/heard", {"page": page})
        return hub.state().items() >= wanted.items()

    hub.run(is_met)


def test_a_stuck_speaker_pauses_mafia_but_not_dice(local_hub, sound, monkeypatch):
    hub = local_hub(speaker_kind="auto")
    monkeypatch.setattr(alsa, "OVERRUN_SECONDS", 0.5)
    (sound / "hang").touch()
    hub.ok("/api/actions", DICE)
    eventually(lambda: hub.stride() or "speaker" in notices(hub))
    assert hub.act("throw", faces=[2] * 5)["turn"] == 2
    hub.act("abandon")
    hub.ok("/api/actions", MAFIA)
    assert hub.state()["paused"] and hub.live()["voice"]["is_waited_for"]
    monkeypatch.setattr(alsa, "OVERRUN_SECONDS", 60)
    (sound / "hang").unlink()
    eventually(lambda: "speaker" not in notices(hub))
    eventually(lambda: hub.stride() or "The game is paused." in spoken(sound))
    hub.act("resume")
    assert not hub.state()["paused"] and not hub.live()["voice"]["is_waited_for"]


def test_a_speaker_that_comes_later_is_found_and_says_that_its_voice_is_the_plain_one(local_hub, sound):
    (sound / "cards").write_text(HDMI)
    hub = local_hub(speaker_kind="auto")
    assert notices(hub) == {"speaker"} and not hub.live()["has"]["speaker"]
    (sound / "cards").write_text(HDMI + USB)
    eventually(lambda: hub.stride() or "This is my plain voice." in spoken(sound))
    assert notices(hub) == set() and "voice install" in hub.live()["voice"]["advice"]


def test_with_nobody_to_speak_mafia_waits_until_the_table_chooses_captions(local_hub, sound):
    (sound / "cards").write_text("")
    hub = local_hub(speaker_kind="auto")
    hub.ok("/api/actions", MAFIA)
    hub.act("resume")
    assert hub.state()["paused"]
    hub.ok("/api/voice", {"by_captions": True})
    hub.act("resume")
    assert hub.until(phase="day")


def test_mafia_waits_when_the_speaking_page_goes(local_hub):
    hub = local_hub()
    hub.ok("/api/voice", {"page": "a"})
    hub.ok("/api/actions", MAFIA)
    listened_until(hub, "a", phase="roll_call")
    assert hub.until(paused=True)["phase"] == "roll_call" and hub.live()["voice"]["is_waited_for"]
    hub.ok("/api/heard", {"page": "another"})
    assert hub.live()["voice"]["is_waited_for"]


def test_the_speaker_takes_over_from_a_page_that_goes_and_the_step_is_taken_again(local_hub, sound):
    hub = local_hub(speaker_kind="auto")
    hub.ok("/api/voice", {"page": "a"})
    hub.ok("/api/actions", MAFIA)
    listened_until(hub, "a", phase="roll_call", called=2)
    assert "Ana" not in spoken(sound)
    eventually(lambda: hub.stride() or "Ana, Fox." in spoken(sound))
    assert not hub.state()["paused"] and not hub.live()["voice"]["is_there"]


def test_a_page_keeps_the_voice_through_a_restart(local_hub):
    hub = local_hub()
    hub.ok("/api/voice", {"page": "a"})
    hub.ok("/api/actions", MAFIA)
    hub.close()
    hub = local_hub(data=hub.data)
    hub.act("resume")
    assert hub.state()["paused"] and hub.live()["voice"]["page"] == "a"
    hub.ok("/api/heard", {"page": "a", "is_reloaded": True})
    hub.act("resume")
    hub.wait(ANSWER_SECONDS / 2)
    assert not hub.state()["paused"]


def test_a_page_is_given_the_hubs_own_clips_where_the_voice_is_neural(local_hub, monkeypatch):
    monkeypatch.setattr(studios, "neural_synthesiser", lambda *_: Mumbler())
    hub = local_hub()
    hub.ok("/api/voice", {"page": "a"})
    hub.act("sit", seat=1, name="Ana")
    clip = eventually(lambda: hub.live()["voice"]["playing"]["clip"])
    with hub.open(f"/sounds/{clip}.wav") as reply:
        assert reply.read().startswith(b"RIFF")
    assert hub.live()["voice"]["advice"] is None and hub.send("/sounds/0123.wav")[0] == 404


def test_the_volume_and_a_spelling_are_set_from_the_page(local_hub):
    hub = local_hub()
    assert [hub.ok("/api/volume", {"way": 1})["percent"] for _ in range(3)] == [140, 200, 200]
    assert hub.send("/api/volume", {"way": 5})[0] == 400
    assert hub.send("/api/spelling", {"seat": 1, "spelling": "Neev"})[0] == 409
    hub.act("sit", seat=1, name="Niamh")
    assert hub.send("/api/spelling", {"seat": 1, "spelling": "🎲"})[0] == 409
    hub.ok("/api/spelling", {"seat": 1, "spelling": "Neev"})
    hub.listen()
    assert (
        hub.live()["captions"][-1]["spoken"] == "I will call you Neev." and hub.state()["seated"][0]["name"] == "Niamh"
    )
