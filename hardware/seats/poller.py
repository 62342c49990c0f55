"""Poll the seats: debounce the buttons, blink the lights, and reopen the seats when they fail."""

from collections.abc import Callable, Mapping

from hardware.errors import HardwareError
from hardware.seats.blinker import Blinker
from hardware.seats.driver import Button, SeatDriver

POLL_SECONDS = 0.01
STEADY_SAMPLES = 3
RETRY_SECONDS = 2.0
MOST_BAD_SAMPLES = 5  # a single glitch on the bus is not a fault


class SeatPoller:
    """Polls a seat driver, and reopens it when it fails.

    `longest_on` limits each spell of an output, for seats that have a motor in place of a light.
    """

    def __init__(
        self,
        open_seats: Callable[[], SeatDriver],
        on_edge: Callable[[int, bool, bool], None],
        longest_on: float | None = None,
    ) -> None:
        self.wanted: Mapping[int, str] = {}
        self.fault: str | None = None
        self.seats: SeatDriver | None = None
        self._open = open_seats
        self._on_edge = on_edge
        self._blinker = Blinker(longest_on)
        self._retry_at = float("-inf")
        self._down: set[Button] | None = None
        self._ignored: set[Button] = set()  # down since the seats were opened
        self._changing: dict[Button, int] = {}
        self._lit: set[int] | None = None
        self._bad_samples = 0

    @property
    def stuck(self) -> set[Button]:
        """Those that have been down since the seats were opened. Any thread may ask."""
        return self._ignored.copy()

    def poll(self, now: float) -> None:
        if self.seats is None and now < self._retry_at:
            return
        try:
            if self.seats is None:
                self.seats, self._down, self._lit = self._open(), None, None
            self.light(now)
            sample = self.seats.sample()
            if sample is None:
                raise HardwareError("An expander keeps restarting. Check its power, and that RESET is tied to 3.3 V.")
        except HardwareError as error:
            self._lit = None
            self._bad_samples += 1
            if self.seats is None or self._bad_samples >= MOST_BAD_SAMPLES:
                self.close()
                self.fault, self._retry_at = str(error), now + RETRY_SECONDS
            return
        self.fault, self._bad_samples = None, 0
        self._debounce(sample)

    def close(self) -> None:
        seats, self.seats = self.seats, None
        if seats:
            seats.close()

    def light(self, now: float) -> None:
        lit = self._blinker.lit(self.wanted, now)
        if self.seats and lit != self._lit:
            self.seats.show(lit)
            self._lit = lit

    def _debounce(self, sample: set[Button]) -> None:
        if self._down is None:
            self._down, self._ignored, self._changing = set(sample), set(sample), {}
        self._changing = {button: self._changing.get(button, 0) + 1 for button in sorted(sample ^ self._down)}
        for button, samples in list(self._changing.items()):
            if samples >= STEADY_SAMPLES:
                del self._changing[button]
                self._down ^= {button}
                if button in self._ignored:
                    self._ignored.remove(button)
                else:
                    self._on_edge(*button, button in self._down)
