"""Know who speaks: a person, a page, the speaker, or nobody. A game with secrets never goes on unheard."""

from collections.abc import Iterable
from contextlib import suppress

from hardware.audio.speaker import Music, Output, Speaker
from hardware.audio.synthesisers import WithFallback
from hardware.errors import HardwareError
from hub.devices.narrator import Narrator
from hub.devices.speaker_search import SpeakerSearch
from hub.devices.speaking_page import SpeakingPage
from hub.devices.synthesisers import how_to_do_better, open_renderer
from hub.errors import StorageError
from hub.games.lines import Line, Sound, line
from hub.games.moves import Resume
from hub.language.catalogue import Catalogue
from hub.referee.phones.phones import digest
from hub.referee.referee import Referee
from hub.settings import Settings
from hub.store.journal import Journal
from hub.table.table import Table


def is_playing(referee: Referee, sender: str) -> bool:
    """Whether that phone's player is still in the game under way."""
    seat = referee.phones.seats.get(digest(sender))
    return seat is not None and referee.table.step.is_under_way and referee.table.has_a_say(seat)


class SpeakerSupervisor:
    """Sends each line to the speaker, the speaking page or a narrator.

    A page plays the hub's own clips if the voice is a neural one, and otherwise speaks with its browser's.
    """

    def __init__(self, settings: Settings, catalogue: Catalogue, journal: Journal) -> None:
        self.page = SpeakingPage(journal)
        self.narrator = Narrator()
        self._settings = settings
        self._catalogue = catalogue
        self._language = catalogue.language  # that the speaker was opened for
        self._search = SpeakerSearch(settings.speaker)
        self._speaker: Speaker | None = None
        self._why_no_voice: str | None = None
        self._failures_seen = 0
        self._was_on_the_page = False
        self._has_missed_lines = False
        self._has_excused_itself = False

    @property
    def has_speaker(self) -> bool:
        return self._speaker is not None and self._search.found is not None

    @property
    def has_clips(self) -> bool:
        synthesiser = self._speaker and self._speaker.renderer.synthesiser
        return isinstance(synthesiser, WithFallback) and synthesiser.fault is None

    @property
    def is_unheard(self) -> bool:
        """With the speaker turned off in the settings and no page chosen, the table goes by the captions."""
        wants_a_voice = self._settings.speaker.kind == "auto" or self.page.chosen is not None
        is_heard = self.has_speaker or self.page.is_there or self.narrator.is_on
        return wants_a_voice and not (is_heard or self.page.is_by_captions)

    @property
    def is_speaking_for_the_table(self) -> bool:
        return self.narrator.is_on or self._output is not None

    @property
    def busy(self) -> bool:
        return self.narrator.is_reading or (self._speaker is not None and self._speaker.busy)

    @property
    def has_begun(self) -> bool:
        """A narrator may speak as soon as they are shown the line."""
        return self.narrator.is_on or (self._speaker is not None and self._speaker.has_begun)

    @property
    def notice(self) -> Line | None:
        if self._settings.speaker.kind == "none" or self.page.is_there or self.page.is_by_captions:
            return None
        fault = self._search.why_missing or self._why_no_voice
        return line("notice.speaker", detail=fault) if fault else None

    @property
    def advice(self) -> Line | None:
        return None if self.has_clips else line("notice.plain_voice", detail=how_to_do_better())

    @property
    def _output(self) -> Output | None:
        if self.page.is_there:
            return self.page if self.has_clips else None
        return self._search.found if self._speaker else None

    def prepare(self, text: str) -> None:
        self._follow_language()
        if self._speaker:
            self._speaker.renderer.prepare(text)

    def guess(self, texts: Iterable[str]) -> None:
        if self._speaker:
            self._speaker.renderer.guess(texts)

    def say(self, text: str, sound: Sound | None) -> None:
        output = self._output
        if self.narrator.is_on:
            self.narrator.give(text)
        if self._speaker and output:
            self._speaker.say("" if self.narrator.is_on else text, sound, output)

    def stop(self) -> None:
        self.narrator.is_reading = False
        if self._speaker:
            self._speaker.stop()

    def note_reload(self) -> None:
        self._has_missed_lines = True

    def start(self) -> None:
        self._open()
        if self._settings.speaker.kind == "auto":
            self._search.start()

    def close(self) -> None:
        self._search.close()
        if self._speaker:
            self._speaker.close()

    def update(self, referee: Referee, now: float) -> None:
        table = referee.table
        self._follow_language()
        if self._speaker is None and self._search.found:
            self._open()
        self.page.advance(now)
        self._follow_narrator(referee, now)
        if self._speaker:
            self._update_speaker(self._speaker, referee)
        has_changed_hands = self._was_on_the_page != self.page.is_there
        if self.is_unheard and table.playing and table.playing.has_secrets:
            self.stop()
            table.dialogue.drop_all()
            table.halt(line("fault.unheard"))
        elif (has_changed_hands or self._has_missed_lines) and not self.is_unheard:
            self._catch_up(table)
        self._was_on_the_page = self.page.is_there
        self._has_missed_lines = self.is_unheard

    def _follow_narrator(self, referee: Referee, now: float) -> None:
        """They narrate games with secrets, to the last line. A line that changes hands is said afresh."""
        table = referee.table
        narrator = self.narrator
        game = table.step.rules
        narrator.advance(now)
        if narrator.sender and is_playing(referee, narrator.sender):
            narrator.step_down()
        is_ending = narrator.is_on and not table.dialogue.is_quiet
        is_on = bool(narrator.sender and game and game.has_secrets and (table.step.is_under_way or is_ending))
        if is_on != narrator.is_on:
            narrator.is_on = is_on
            table.announcer.say_afresh()

    def _follow_language(self) -> None:
        if self._language != self._catalogue.language:
            self._open()

    def _open(self) -> None:
        before = self._speaker
        self._speaker = None
        if before:
            before.close()
        self._language = self._catalogue.language
        self._failures_seen = 0
        try:
            self._speaker = Speaker(open_renderer(self._settings, self._catalogue))
            self._why_no_voice = None
        except HardwareError as error:
            self._why_no_voice = str(error)

    def _update_speaker(self, speaker: Speaker, referee: Referee) -> None:
        table = referee.table
        speaker.volume = referee.volume.percent
        if speaker.failures != self._failures_seen:
            self._failures_seen = speaker.failures
            self._search.lose(str(speaker.fault))
        device = None if self.page.is_there else self._search.found
        speaker.music = Music(table.music, device, self.narrator.is_reading) if table.music and device else None
        if self.has_speaker and not (self._has_excused_itself or table.step.is_under_way):
            self._has_excused_itself = True
            table.dialogue.tell((line("voice.ready") if self.has_clips else line("voice.plain")).aside())

    def _catch_up(self, table: Table) -> None:
        """Something may have gone unheard. In the dark the whole step is taken again, as after a pause."""
        if table.playing and table.step.view.is_dark:
            table.halt()
            with suppress(StorageError):
                table.submit(Resume())
        elif table.step.is_under_way:
            table.say_again()
