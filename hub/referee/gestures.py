"""Turn a wired button's edges into presses."""

from dataclasses import dataclass

from hub.referee.buttons import Buttons
from hub.referee.press import Gesture, Press

HOLD_SECONDS = 1.5
DOUBLE_CLICK = 0.09  # a press this soon after a release is the same press


@dataclass(frozen=True)
class _Down:
    """A button that is down, and may yet be a tap or a hold."""

    at: float
    occasion: object


class Gestures:
    """A tap counts as it is released, and only if nothing has moved on under the finger."""

    def __init__(self, buttons: Buttons) -> None:
        self._buttons = buttons
        self._down: dict[tuple[int, bool], _Down] = {}
        self._released: dict[tuple[int, bool], float] = {}

    @property
    def next_event(self) -> float | None:
        return min((down.at + HOLD_SECONDS for down in self._down.values()), default=None)

    def edge(self, seat: int, yes: bool, is_down: bool, now: float) -> None:
        button = seat, yes
        if not is_down:
            self._released[button] = now
            down = self._down.pop(button, None)
            if down and down.occasion == self._buttons.occasion(seat):
                self._buttons.take(Press(seat, yes))
        elif now - self._released.get(button, -1.0) < DOUBLE_CLICK:
            return
        elif self._buttons.count_at_once:
            self._buttons.take(Press(seat, yes))
        elif self._buttons.are_listening:
            self._down[button] = _Down(now, self._buttons.occasion(seat))

    def advance(self, now: float) -> None:
        for (seat, yes), down in list(self._down.items()):
            if now >= down.at + HOLD_SECONDS:
                del self._down[seat, yes]
                if not self._buttons.count_at_once:
                    self._buttons.take(Press(seat, yes, Gesture.HOLD))

    def forget(self) -> None:
        """The seats have failed: presses under way will never be released."""
        self._down.clear()
