"""Keep the open pages up to date, and the one snapshot that the web's threads may read."""

import logging
from collections import deque
from dataclasses import asdict, dataclass
from itertools import count

from hub.api.languages import PhoneLanguages
from hub.api.presenter import Presenter
from hub.devices.computer_players import ComputerPlayers
from hub.devices.health import Devices
from hub.games.lines import Line, line
from hub.games.seating import SEATS, Who, plain_name
from hub.games.view import Json
from hub.language.announcer import Said
from hub.language.catalogue import ENGLISH, Catalogue
from hub.referee.phones.phones import digest
from hub.referee.power import PowerState
from hub.referee.referee import Referee
from hub.store.step import Step
from hub.table.public import public_state
from hub.table.table import Table
from web.feed import Feed

CAPTIONS = 5
SEAT_CHANNEL = "seat "


@dataclass(frozen=True)
class Snapshot:
    """The table as the pages last saw it. It is replaced whole, and never changed."""

    step: Step
    seat_channels: frozenset[str] = frozenset()
    manners: tuple[str, ...] = ()


class Publisher:
    """Sends each change to the open pages."""

    def __init__(self, table: Table, catalogue: Catalogue, devices: Devices, computers: ComputerPlayers) -> None:
        self.feed = Feed()
        self.snapshot = Snapshot(table.step)
        self.invitation: Json | None = None  # while a host lets every page show it
        self.readers = PhoneLanguages(catalogue)
        self._catalogue = catalogue
        self._language = catalogue.language
        self._presenter = Presenter(catalogue)
        self._devices = devices
        self._computers = computers
        self._public_step = table.step  # a secret press does not renew it
        self._suspense: Step | None = None
        self._drawn: dict[str, Json] = {}  # the table, by language
        self._captions: deque[Json] = deque(maxlen=CAPTIONS)
        self._caption_numbers = count(1)
        self.has_virtual_seats = devices.seats.are_virtual
        self._logged: dict[str, Line] = {}
        self.feed.publish("state", public_state(table.step, catalogue))

    def update(self, referee: Referee, now: float) -> None:
        table = referee.table
        if self._language != self._catalogue.language:
            self._language = self._catalogue.language
            self._captions.clear()
            self._drawn.clear()
        if self._suspense is not table.in_suspense:
            self._suspense = table.in_suspense
            self._drawn.clear()
        for happening in table.happenings():
            if isinstance(happening, Said):
                forms = {"text": happening.text, "spoken": happening.spoken, "sound": happening.sound}
                self._captions.append({"number": next(self._caption_numbers), **forms})
                self._devices.voice.page.expect_answer(now)
            else:
                self.feed.publish("state", public_state(happening.step, self._catalogue))
                self._public_step = happening.step
                self._drawn.clear()
        if table.step.is_under_way:
            self.invitation = None
        seats = self._seat_channels(referee)
        self.snapshot = Snapshot(table.step, frozenset(seats), table.manners)
        live = self._live(referee)
        self.feed.publish("live", live)
        for language in self.readers.of_pages:
            self.feed.publish(f"live {language}", live | {"table": self._table_in(language)})
        camera = self._devices.camera.thread
        self.feed.publish("tray", {"photo": referee.throws.photo, "area": camera and camera.calibration.area})
        self.feed.publish_all(SEAT_CHANNEL, seats)
        if self.has_virtual_seats:
            off_phones = [seat for seat in SEATS if seat not in referee.phones.seats.values()]
            self.feed.publish("virtual", {"seats": [self._presenter.seat(referee, seat) for seat in off_phones]})

    def _table_in(self, language: str) -> Json:
        if language not in self._drawn:
            presenter = self.readers.presenter_in(language)
            if self._suspense:
                self._drawn[language] = presenter.in_suspense(self._suspense, self._public_step)
            else:
                self._drawn[language] = presenter.table(self._public_step)
        return self._drawn[language]

    def _seat_channels(self, referee: Referee) -> dict[str, Json]:
        phones = referee.phones
        seats = {SEAT_CHANNEL + key: seat for key, seat in phones.seats.items()}
        channels = {channel: self.readers.presenter_for(channel).seat(referee, seat) for channel, seat in seats.items()}
        channels |= {SEAT_CHANNEL + key: {"has_left": True} for key in phones.benched}
        if request := referee.claims.request:
            channels[SEAT_CHANNEL + digest(request.token)] = {"waiting": True}
        self.readers.forget_all_but(channels)
        return channels

    def _live(self, referee: Referee) -> Json:
        table = referee.table
        devices = self._devices
        show = self._catalogue.show
        question = table.dialogue.question
        camera = devices.camera.thread
        return {
            "table": self._table_in(self._language),
            "seating": [self._sitter(table, who) for who in table.step.seating],
            "language": self._language,
            "address": devices.wifi.link,
            "is_going_off": referee.power.stage is not PowerState.ON,
            "game_number": table.step.game_number,
            "captions": list(self._captions),
            "clock": asdict(table.countdown) if table.countdown and not table.in_suspense else None,
            "question": show(question.line)
            if question and not question.is_for_certain_seats and not question.is_menu
            else None,
            "occasion": referee.buttons.occasion,
            "volume": referee.volume.percent,
            "notices": self._notices(table),
            "tray": camera and camera.state,
            "phones": sorted(referee.phones.seats.values()),
            "away": referee.phones.away if table.playing is None and not table.in_suspense else [],
            "invitation": self.invitation,
            "camera": devices.camera.in_use,
            "wired": devices.seats.with_real_buttons(table.step),
            "usual_options": dict(table.defaults),
            "computers": self._computers.seats,
            "voice": self._voice(table),
            "narrator": self._narrator(table),
            "has": {
                "speaker": devices.voice.has_speaker,
                "own_camera": devices.camera.has_own,
                "rendered_tray": devices.camera.rendered_tray is not None,
                "appliance": referee.power.can_switch_off,
                "virtual_seats": self.has_virtual_seats,
                "open_lights": self._devices.seats.have_open_lights,
                "computers": self._computers.are_welcome,
            },
        }

    def _sitter(self, table: Table, who: Who) -> Json:
        spelling = table.announcer.names.spellings.get(plain_name(who.name), "")
        return {
            "seat": who.seat,
            "animal": who.animal,
            "name": who.name,
            "label": self._catalogue.show(who),
            "spelling": spelling,
        }

    def _voice(self, table: Table) -> Json:
        voice = self._devices.voice
        game = table.step.rules
        is_waited_for = voice.is_unheard and game is not None and game.has_secrets and table.step.is_under_way
        return {
            "page": voice.page.chosen,
            "is_there": voice.page.is_there,
            "playing": asdict(voice.page.playing) if voice.has_clips else None,
            "music": table.music,
            "is_waited_for": is_waited_for,
            "advice": voice.advice and self._catalogue.show(voice.advice),
        }

    def _narrator(self, table: Table) -> Json:
        narrator = self._devices.voice.narrator
        game = table.step.rules
        return {
            "page": narrator.page,
            "is_welcome": not table.step.is_under_way or (game is not None and game.has_secrets),
            "is_on": narrator.is_on,
            "line": narrator.line_number if narrator.is_reading else None,
        }

    def _notices(self, table: Table) -> list[Json]:
        """Each is logged as it first appears."""
        devices = self._devices
        lines = {
            "calibration": devices.camera.stored.notice,
            "journal": table.journal_notice,
            "seats": devices.seats.notice,
            "camera": devices.camera.notice,
            "speaker": devices.voice.notice,
            "wifi": devices.wifi.notice,
            "storage": line("refused.storage", detail=str(table.storage_fault)) if table.storage_fault else None,
        }
        notices = {about: notice for about, notice in lines.items() if notice}
        for about, notice in notices.items():
            if self._logged.get(about) != notice:
                discreet = notice.filled(network="(name left out)")  # the log goes into bug reports
                logging.warning("%s", notice.values.get("detail") or self._catalogue.of(ENGLISH).show(discreet))
        self._logged = notices
        return [{"about": about, "text": self._catalogue.show(notice)} for about, notice in notices.items()]
