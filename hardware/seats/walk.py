"""Walk round the table: light each seat, ask for each button, and name wrong wires."""

import time
from collections.abc import Callable

from hardware.errors import HardwareError
from hardware.seats.driver import Button, SeatDriver
from hardware.seats.poller import POLL_SECONDS, SeatPoller

PATIENCE = 10.0


def _name(button: Button) -> str:
    return f"seat {button[0]} {'YES' if button[1] else 'NO'}"


def walk(seats: SeatDriver, tell: Callable[[str], None], pause: Callable[[float], None] = time.sleep) -> list[str]:
    """The faults found, each with its fix."""
    presses: list[Button] = []
    panel = SeatPoller(lambda: seats, lambda seat, yes, down: presses.append((seat, yes)) if down else None)
    stuck = seats.sample() or set()
    heard: dict[Button, Button | None] = {}

    def ask(words: str) -> Button | None:
        tell(words)
        presses.clear()
        for tick in range(int(PATIENCE / POLL_SECONDS)):
            panel.poll(tick * POLL_SECONDS)
            if panel.fault:
                raise HardwareError(panel.fault)
            if presses:
                return presses[0]
            pause(POLL_SECONDS)
        return None

    faults = [f"{_name(button)} is stuck down. Free it, or look for a short to ground." for button in sorted(stuck)]
    for seat in range(1, seats.count + 1):
        panel.wanted = {seat: "on"}
        for button in ((seat, True), (seat, False)):
            if button not in stuck:
                heard[button] = ask(f"Seat {seat} is lit. Press {'YES' if button[1] else 'NO'} at seat {seat}.")
        good = next((button for button in ((seat, True), (seat, False)) if heard.get(button) == button), None)
        if good and not ask(
            f"If the light at seat {seat}, and no other, is on, press {_name(good)} again. If not, wait."
        ):
            faults.append(
                f"The light of seat {seat} is dead or swapped. Check its pin, and which way round the LED is."
            )
    for wanted, got in heard.items():
        if got is None:
            faults.append(f"{_name(wanted)} is dead. Check its two wires.")
        elif got != wanted and heard.get(got) != wanted:
            faults.append(f"{_name(wanted)} arrives as {_name(got)}. Move its wire.")
        elif got < wanted:  # so that a swapped pair is named once
            faults.append(f"{_name(got)} and {_name(wanted)} are swapped. Exchange their wires.")
    return [fault[0].upper() + fault[1:] for fault in faults]
