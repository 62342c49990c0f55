"""Open the wired and USB seats, and report when they fail."""

import threading

from hardware.seats.poller import POLL_SECONDS, SeatPoller
from hub.devices.usb_seats.supervisor import UsbSeats
from hub.games.lines import Line, line
from hub.inbox import Inbox
from hub.referee.referee import Referee
from hub.settings import SeatSettings
from hub.store.journal import Journal
from hub.store.step import Step
from hub.table.table import Table


class SeatsSupervisor:
    """Polls the wired seats on a thread, and adds those on USB.

    If any fail, a game with secrets pauses while a player depends on them.
    """

    def __init__(self, settings: SeatSettings, table: Table, journal: Journal, inbox: Inbox) -> None:
        kind = settings.driver
        self.are_virtual = kind is not None and kind.is_virtual
        self.have_open_lights = kind is not None and not kind.has_private_light
        self.usb = UsbSeats(table, journal, inbox.post, inbox.now) if settings.are_real else None
        self._has_driver = kind is not None and kind.open is not None
        self._are_wires_expected = bool(settings.model_fields_set)
        self._wired_count = (settings.count or 0) if self._has_driver else 0  # it outlasts a fault
        self._inbox = inbox
        self._poller = SeatPoller(settings.open, self._post_edge, settings.longest_on)
        self._was_working = True
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._poll, name="seats", daemon=True)

    @property
    def real_buttons(self) -> set[int]:
        """The numbers of those that work just now."""
        seats = self._poller.seats
        wired = range(1, seats.count + 1) if seats else ()
        return {*wired, *self.usb.here} if self.usb else set()

    @property
    def stuck(self) -> list[int]:
        return sorted({seat for seat, _ in self._poller.stuck})

    @property
    def notice(self) -> Line | None:
        if self.usb and self.usb.notice:
            return self.usb.notice
        if self._fault:
            return line("notice.seats", detail=self._fault)
        return self.usb.none_found if self.usb and not self._has_driver and not self.usb.here else None

    @property
    def _fault(self) -> str | None:
        """Of the wires. On a laptop with USB seats and no settings, it is no fault that there are none."""
        has_no_wires = not self._are_wires_expected and not self._wired_count and self.usb and self.usb.numbers
        return None if has_no_wires else self._poller.fault

    def with_real_buttons(self, step: Step) -> list[int]:
        return sorted(step.seat_with(buttons) for buttons in self.real_buttons)

    def start(self) -> None:
        if self.usb:
            self.usb.start()
        if not self._has_driver:
            return
        self._poller.poll(self._inbox.now())
        if not self.are_virtual:  # the virtual table's presses come from the page
            self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(2)
        self._poller.close()
        if self.usb:
            self.usb.close()

    def update(self, referee: Referee, now: float) -> None:
        table = referee.table
        if seats := self._poller.seats:
            self._wired_count = seats.count
        if self.usb:
            self.usb.wired_count = self._wired_count
            self.usb.update(referee, now)
        is_working = self._fault is None
        if not is_working:
            if self._was_working:
                referee.gestures.forget()
                table.dialogue.tell(line("fault.seats"))
            on_wires = {who.seat for who in table.step.seating} - set(referee.phones.seats.values())
            on_wires -= {table.step.seat_with(buttons) for buttons in (self.usb.numbers if self.usb else ())}
            if on_wires and table.playing and table.playing.has_secrets:
                table.halt(line("fault.seats"))
        self._was_working = is_working
        self._poller.wanted = referee.wired_lights

    def _poll(self) -> None:
        while not self._stopping.wait(POLL_SECONDS):
            self._poller.poll(self._inbox.now())

    def _post_edge(self, seat: int, yes: bool, is_down: bool) -> None:
        at = self._inbox.now()
        self._inbox.post(lambda referee: referee.gestures.edge(seat, yes, is_down, at))
