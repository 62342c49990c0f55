"""Answer the web app's requests about the voice."""

from hardware.audio import music, tunes
from hub.api import requests
from hub.api.answering import Denied
from hub.devices.speaker import SpeakerSupervisor, is_playing
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import sitter
from hub.games.view import Json
from hub.referee.referee import Referee
from web.hub import Allowed, Download, Problem, Rank, route


class VoiceApi:
    """The routes for the speaking page, a narrator, the volume and how names are said."""

    def __init__(self, voice: SpeakerSupervisor) -> None:
        self._voice = voice

    @route("POST", "/api/voice", Allowed.EVERYONE_PRESENT)
    def choose(self, referee: Referee, rank: Rank | None, body: requests.VoiceChoice) -> None:
        """A guest may step in only when nobody can hear the voice."""
        if rank is not Rank.HOST and not self._voice.is_unheard:
            raise Denied(401, line("refused.needs_key"))
        self._voice.page.choose(body.page, by_captions=body.by_captions)

    @route("POST", "/api/heard", Allowed.EVERYONE_PRESENT)
    def heard(self, referee: Referee, body: requests.Heard) -> None:
        self._voice.page.acknowledge(body.page, can_speak=body.can_speak)
        if body.is_reloaded and body.page == self._voice.page.chosen:
            self._voice.note_reload()

    @route("POST", "/api/narrator", Allowed.EVERYONE_PRESENT)
    def narrate(self, referee: Referee, rank: Rank | None, sender: str, body: requests.Narrating) -> None:
        """Only the narrator or a host can end it, and nobody can take it from them."""
        narrator = self._voice.narrator
        is_anothers = narrator.sender not in (None, sender)
        if is_anothers and (body.page or rank is not Rank.HOST):
            raise Refused(line("refused.narrator_taken"))
        if body.page is None:
            narrator.step_down()
        elif is_playing(referee, sender):
            raise Refused(line("refused.narrator_plays"))
        else:
            narrator.take_over(body.page, sender)

    @route("POST", "/api/narrator/said", Allowed.EVERYONE_PRESENT)
    def said(self, referee: Referee, sender: str, body: requests.Narrated) -> None:
        if sender != self._voice.narrator.sender:
            raise Refused(line("refused.narrator_taken"))
        self._voice.narrator.has_said(body.line)

    @route("POST", "/api/volume", Allowed.HOSTS)
    def turn_volume(self, referee: Referee, body: requests.VolumeChange) -> Json:
        referee.volume.turn(body.way)
        table = referee.table
        if table.dialogue.is_quiet and not table.is_secret:
            table.dialogue.tell(line("voice.this_loud").aside())
        return {"percent": referee.volume.percent}

    @route("POST", "/api/spelling", Allowed.HOSTS)
    def respell(self, referee: Referee, body: requests.Spelling) -> None:
        step = referee.table.step
        who = sitter(step.seating, body.seat)
        if who is None or not who.name:
            raise Refused(line("refused.no_name", seat=body.seat))
        if step.is_under_way:
            raise Refused(line("refused.under_way"))
        if body.spelling and not referee.table.announcer.names.can_say(body.spelling):
            raise Refused(line("refused.spelling"))
        referee.table.respell(who, body.spelling or "")

    @route("GET", "/sounds/<name>.wav", Allowed.ANYONE)
    def sound(self, name: str) -> Download:
        if name in music.PIECES:
            return Download(music.piece(name).wav(), "audio/wav")
        wav = tunes.tune(name).wav() if name in tunes.NAMES else self._voice.page.clip(name)
        if wav is None:
            raise Problem(404, "There is no such sound.")
        return Download(wav, "audio/wav")
