"""Answer the web app's requests about the voice."""

from hardware.tunes import TUNES, night_sound, tune
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import sitter
from hub.games.view import Json
from hub.live import requests
from hub.live.calls import Calls
from hub.live.voice import VoiceSupervisor
from hub.referee.referee import Referee
from hub.table.orders import valid


class VoiceApi:
    """The voice as `web.hub.Voice` describes it."""

    def __init__(self, calls: Calls, voice: VoiceSupervisor) -> None:
        self._calls = calls
        self._voice = voice

    def choose(self, body: Json) -> None:
        def choose(_: Referee) -> None:
            asked = valid(requests.Voice, body)
            self._voice.page.choose(asked.page, by_captions=asked.by_captions)

        self._calls.call(choose)

    def heard(self, body: Json) -> None:
        def acknowledge(_: Referee) -> None:
            told = valid(requests.Heard, body)
            self._voice.page.acknowledge(told.page, can_speak=told.can_speak)
            if told.is_reloaded and told.page == self._voice.page.chosen:
                self._voice.note_reload()

        self._calls.call(acknowledge)

    def turn_volume(self, body: Json) -> Json:
        def turn(referee: Referee) -> Json:
            referee.volume.turn(valid(requests.VolumeChange, body).way)
            table = referee.table
            if table.dialogue.is_quiet and not table.is_secret:
                table.dialogue.tell(line("voice.this_loud").aside())
            return {"percent": referee.volume.percent}

        return self._calls.call(turn)

    def respell(self, body: Json) -> None:
        def respell(referee: Referee) -> None:
            asked = valid(requests.Spelling, body)
            step = referee.table.step
            who = sitter(step.seating, asked.seat)
            if who is None or not who.name:
                raise Refused(line("refused.no_name", seat=asked.seat))
            if step.is_under_way:
                raise Refused(line("refused.under_way"))
            if asked.spelling and not referee.table.announcer.names.can_say(asked.spelling):
                raise Refused(line("refused.spelling"))
            referee.table.respell(who, asked.spelling or "")

        self._calls.call(respell)

    def sound(self, name: str) -> bytes | None:
        if name == "night":
            return night_sound().wav()
        return tune(name).wav() if name in TUNES else self._voice.page.clip(name)
