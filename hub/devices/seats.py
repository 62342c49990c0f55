"""Open the wired seats, poll them, and report when they fail."""

import threading
from functools import partial

from hardware.seats.driver import SeatDriver
from hardware.seats.poller import POLL_SECONDS, SeatPoller
from hardware.seats.registry import SEAT_KINDS
from hub.games.lines import Line, line
from hub.inbox import Inbox
from hub.referee.referee import Referee
from hub.settings import SeatSettings
from hub.store.step import Step


def open_seats(settings: SeatSettings) -> SeatDriver:
    return SEAT_KINDS[settings.kind].open(settings)


class SeatsSupervisor:
    """Polls the seats on a thread. If they fail, a game with secrets pauses while any player depends on them."""

    def __init__(self, settings: SeatSettings, inbox: Inbox) -> None:
        kind = settings.driver
        self.are_virtual = kind is not None and kind.is_virtual
        self.have_open_lights = kind is not None and not kind.has_private_light
        self._are_used = kind is not None
        self._inbox = inbox
        self._poller = SeatPoller(partial(open_seats, settings), self._post_edge, settings.longest_on)
        self._was_working = True
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._poll, name="seats", daemon=True)

    @property
    def count(self) -> int:
        """How many seats have buttons, real or virtual."""
        seats = self._poller.seats
        return seats.count if seats else 0

    @property
    def stuck(self) -> list[int]:
        return sorted({seat for seat, _ in self._poller.stuck})

    @property
    def notice(self) -> Line | None:
        fault = self._poller.fault
        return line("notice.seats", detail=fault) if fault else None

    def with_real_buttons(self, step: Step) -> list[int]:
        return [] if self.are_virtual else sorted(step.seat_with(buttons) for buttons in range(1, self.count + 1))

    def start(self) -> None:
        if not self._are_used:
            return
        self._poller.poll(self._inbox.now())
        if not self.are_virtual:  # the virtual table's presses come from the page
            self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(2)
        self._poller.close()

    def update(self, referee: Referee, now: float) -> None:
        table = referee.table
        is_working = self._poller.fault is None
        if not is_working:
            if self._was_working:
                referee.gestures.forget()
                table.dialogue.tell(line("fault.seats"))
            on_wires = {who.seat for who in table.step.seating} - set(referee.phones.seats.values())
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
