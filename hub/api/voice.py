"""Answer the web app's requests about the voice."""

from hardware.audio.tunes import TUNES, night_sound, tune
from hub.api import requests
from hub.api.table_thread import TableThread
from hub.devices.speaker import SpeakerSupervisor
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import sitter
from hub.games.view import Json
from hub.referee.referee import Referee
from hub.table.orders import valid
from web.hub import Allowed, Download, Problem, route


class VoiceApi:
    """The routes for the speaking page, the volume and how names are said."""

    def __init__(self, table: TableThread, voice: SpeakerSupervisor) -> None:
        self._table = table
        self._voice = voice

    @route("POST", "/api/voice", Allowed.HOSTS)
    def choose(self, body: Json) -> None:
        def choose(_: Referee) -> None:
            asked = valid(requests.VoiceChoice, body)
            self._voice.page.choose(asked.page, by_captions=asked.by_captions)

        self._table.call(choose)

    @route("POST", "/api/heard", Allowed.HOSTS)
    def heard(self, body: Json) -> None:
        def acknowledge(_: Referee) -> None:
            told = valid(requests.Heard, body)
            self._voice.page.acknowledge(told.page, can_speak=told.can_speak)
            if told.is_reloaded and told.page == self._voice.page.chosen:
                self._voice.note_reload()

        self._table.call(acknowledge)

    @route("POST", "/api/volume", Allowed.HOSTS)
    def turn_volume(self, body: Json) -> Json:
        def turn(referee: Referee) -> Json:
            referee.volume.turn(valid(requests.VolumeChange, body).way)
            table = referee.table
            if table.dialogue.is_quiet and not table.is_secret:
                table.dialogue.tell(line("voice.this_loud").aside())
            return {"percent": referee.volume.percent}

        return self._table.call(turn)

    @route("POST", "/api/spelling", Allowed.HOSTS)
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

        self._table.call(respell)

    @route("GET", "/sounds/<name>.wav", Allowed.ANYONE)
    def sound(self, name: str) -> Download:
        if name == "night":
            return Download(night_sound().wav(), "audio/wav")
        wav = tune(name).wav() if name in TUNES else self._voice.page.clip(name)
        if wav is None:
            raise Problem(404, "There is no such sound.")
        return Download(wav, "audio/wav")
