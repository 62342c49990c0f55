"""Keep the table in step with the USB seats."""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from hardware.seats.blinker import Blinker
from hardware.seats.usb.inputs import Input, Kind
from hardware.seats.usb.monitor import Plugged, UsbMonitor, Wanted
from hub.devices.usb_seats.roster import Known, Roster
from hub.devices.usb_seats.teacher import Teacher
from hub.devices.usb_seats.twins import TwinSorter
from hub.games.lines import Line, line
from hub.games.seating import Who
from hub.referee.referee import Referee
from hub.store.journal import Journal
from hub.table.table import Table

Post = Callable[[Callable[[Referee], None]], None]


def why_none(sources: Iterable[Input]) -> str:
    """What to do when none of these has a seat."""
    if pad := next((source for source in sources if source.kind is Kind.GAMEPAD), None):
        return f"{pad.name} has no seats yet. While the hub runs, between games, hold the button that is to be YES."
    return (
        "No USB seats were found. Plug in Buzz! handsets, a gamepad, an arcade encoder or a keypad. "
        "To teach a keypad, plug it in while the hub runs."
    )


class UsbSeats:
    """The seats on USB devices. Each is named by the number of its buttons, which follow those of the wired seats.

    All but `monitor` belongs to the table's thread.
    """

    def __init__(self, table: Table, journal: Journal, post: Post, now: Callable[[], float]) -> None:
        self.monitor = UsbMonitor(self._post_key, now)
        self.wired_count = 0
        self.here: frozenset[int] = frozenset()  # the seats whose buttons work
        self.notice: Line | None = None
        self._table = table
        self._post = post
        self._now = now
        self._roster = Roster(journal)
        self._teacher = Teacher(table, self._roster, self._renumber)
        self._twins = TwinSorter(table, self._roster)
        self._blinker = Blinker()
        self._plugged: dict[int, Plugged] = {}
        self._players: dict[int, Who] = {}
        self._situation: object = None  # when stock was last taken
        self._is_starting = True
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="usb seats", daemon=True)

    @property
    def numbers(self) -> set[int]:
        """Of every seat that it knows, plugged in or not."""
        return {number for known in self._roster.known for number in known.numbers}

    @property
    def none_found(self) -> Line:
        """For a table that has no other seats."""
        return line("notice.no_usb_seats", detail=why_none(plugged.source for plugged in self._plugged.values()))

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self.monitor.wake()
        if self._thread.is_alive():
            self._thread.join(2)
        if not self._thread.is_alive():
            self.monitor.close()

    def forget(self) -> None:
        """Keyboards are let go, and handsets are numbered afresh."""
        self._roster.forget()
        self._situation = None

    def update(self, referee: Referee, now: float) -> None:
        table = self._table
        situation = self.monitor.plugged, table.step.moment, table.equipment.on_phones, self.wired_count
        if situation != self._situation:
            self._take_stock(referee, situation[0], now)
            self._situation = situation
        self._teacher.advance(now)
        self.monitor.want(self._wanted(referee, now))

    def _take_stock(self, referee: Referee, plugged: Sequence[Plugged], now: float) -> None:
        before = self._plugged
        was_here = self.here
        self._plugged = {one.source.number: one for one in plugged}
        self._players = self._who_needs_buttons(referee)
        if self._is_starting and self._has_secrets:
            self._roster.distrust_ports()
        came = self._roster.match([one.source for one in plugged], self._players)
        for known in () if self._is_starting else came:
            self._roster.give_up(known, self._on_phones())  # or the handset would speak for somebody else
        self._renumber()
        self.here = frozenset(number for known in self._working() for number in known.numbers)
        if was_here - self.here:
            referee.gestures.forget()
        if not self._is_starting:
            self._follow_plugs(before, now)
            self._announce(came, was_here)
        self._guard_secrets()
        self._twins.follow(self._players)
        self.notice = self._notice()
        self._is_starting = False

    def _run(self) -> None:
        while not self._stopping.is_set():
            self.monitor.poll()

    def _post_key(self, device: int, key: int, is_down: bool) -> None:
        self._post(partial(self._take_key, device, key, is_down, self._now()))

    def _take_key(self, device: int, key: int, is_down: bool, at: float, referee: Referee) -> None:
        if device not in self._plugged:
            return
        source = self._plugged[device].source
        known = self._roster.owner(device)
        pair = next((pair for pair in known.pairs if key in (pair.yes, pair.no)), None) if known else None
        if source in self._roster.undecided:
            if is_down and (found := self._twins.pressed(source, key, at)):
                self._roster.give_up(self._roster.settle(found, source), self._on_phones())
                self._situation = None
        elif pair is None:
            self._teacher.key(source, key, is_down, at)
        elif pair.number:
            referee.gestures.edge(pair.number, key == pair.yes, is_down, at)
        elif is_down and self._table.playing is None and self._table.dialogue.is_quiet:
            self._table.dialogue.tell(line("usb.no_room"))

    @property
    def _has_secrets(self) -> bool:
        step = self._table.step
        return step.is_under_way and step.rules is not None and step.rules.has_secrets

    def _on_phones(self) -> set[int]:
        return {self._table.step.buttons_at(seat) for seat in self._table.equipment.on_phones}

    def _who_needs_buttons(self, referee: Referee) -> dict[int, Who]:
        """Those who have a say and no phone, by the numbers of their buttons."""
        table = self._table
        seated = table.step.seating if table.step.is_under_way else referee.presence.here
        players = (who for who in seated if who.seat not in table.equipment.on_phones)
        return {table.step.buttons_at(who.seat): who for who in players if table.has_a_say(who.seat)}

    def _players_at(self, numbers: Collection[int]) -> list[Who]:
        return [who for number, who in self._players.items() if number in numbers]

    def _working(self) -> list[Known]:
        return [known for known in self._roster.known if known.source and self._state_of(known.source).has_buttons]

    def _state_of(self, source: Input) -> Plugged:
        return self._plugged[source.number]

    def _signalled(self) -> set[int]:
        working = [known for known in self._working() if known.source and not self._state_of(known.source).fault]
        return {number for known in working if known.has_signal for number in known.numbers}

    def _renumber(self) -> None:
        """New buttons go to a player who has none, but never to a seat that holds a secret."""
        step = self._table.step
        wired = range(1, self.wired_count + 1)
        for known in self._roster.known:
            self._roster.give_up(known, wired)
        with_secrets = [step.buttons_at(who.seat) for who in step.seating] if self._has_secrets else []
        self._roster.number({*wired, *self._on_phones(), *with_secrets}, self._players)
        self._roster.save()
        self._situation = None

    def _follow_plugs(self, before: Collection[int], now: float) -> None:
        for device in before:
            if device not in self._plugged:
                self._teacher.forget(device)
        for device, plugged in self._plugged.items():
            is_stranger = self._roster.owner(device) is None and plugged.source not in self._roster.undecided
            if device not in before and is_stranger:
                self._teacher.greet(plugged.source, now)

    def _announce(self, came: Sequence[Known], was_here: frozenset[int]) -> None:
        table = self._table
        if self._has_secrets and table.playing:
            return  # it is about to pause, or else must not be disturbed
        if lost := self._players_at(was_here - self.here):
            table.dialogue.tell(line("usb.lost", players=lost))
        if back := self._players_at(self.here - was_here):
            table.dialogue.tell(line("usb.back", players=back))
        elif not table.playing and any(known.source and known.source.kind is Kind.HANDSETS for known in came):
            table.dialogue.tell(line("usb.found_handsets"), line("usb.colours"))

    def _missing(self) -> list[Who]:
        """A device that has not been seen since the hub started is missed only by a game that cannot do without."""
        missed = [known for known in self._roster.known if known.has_left or self._has_secrets]
        return self._players_at({number for known in missed for number in known.numbers} - self.here)

    def _unsignalled(self) -> list[Who]:
        return self._players_at(self.here - self._signalled()) if self._has_secrets else []

    def _guard_secrets(self) -> None:
        table = self._table
        if not self._has_secrets or table.playing is None:
            return
        if self._twins.asked:
            table.halt(line("usb.mixed_up"))
            self._twins.ask()
        elif missing := self._missing():
            table.halt(line("usb.lost", players=missing))
        elif unsignalled := self._unsignalled():
            table.halt(line("usb.need_phones", players=unsignalled))

    def _notice(self) -> Line | None:
        """Its `detail` goes into the log, so it names no player."""
        if fault := next((plugged.fault for plugged in self._plugged.values() if plugged.fault), None):
            return line("notice.usb_fault", detail=fault)
        if who := self._twins.asked:
            return line("notice.usb_which", who=who, detail="Two USB devices are alike.")
        if missing := self._missing():
            return line("notice.usb_lost", players=missing, detail="A USB seat is unplugged.")
        if unsignalled := self._unsignalled():
            return line("notice.need_phones", players=unsignalled, detail="A USB seat has no light or rumble.")
        return None

    def _wanted(self, referee: Referee, now: float) -> Wanted:
        sources = [plugged.source for plugged in self._plugged.values()]
        undecided = self._roster.undecided
        watched = {source.number for source in sources if source in undecided or self._teacher.listens_to(source)}
        taken = {known.source.number for known in self._roster.known if known.source}
        lit = self._blinker.lit(self._lights(referee), now)
        signals = {
            (known.source.number, signal)
            for known in self._roster.known
            for signal, pair in enumerate(known.pairs)
            if known.source and pair.number in lit
        }
        return Wanted(frozenset(watched), frozenset(taken), frozenset(signals))

    def _lights(self, referee: Referee) -> dict[int, str]:
        """A handset whose player has moved to a phone may be lying in the open. A rumble is kept for secrets."""
        shown = self._signalled() - (self._on_phones() if self._has_secrets else set())
        for known in self._roster.known:
            if known.source and known.source.claims_rumble and not self._table.is_secret:
                shown -= known.numbers
        modes = referee.wired_lights if shown else {}
        lights: dict[int, str] = {number: mode for number, mode in modes.items() if number in shown}
        if on_trial := self._teacher.on_trial:
            lights[on_trial] = "blink"
        return lights
