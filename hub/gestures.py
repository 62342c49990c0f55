"""Turn a button's edges into taps and holds."""

from dataclasses import dataclass
from typing import Protocol

HOLD_SECONDS = 1.5
DOUBLE_CLICK = 0.09  # a press this soon after a release is the same press


class Listener(Protocol):
    def down(self, seat: int, yes: bool) -> object | None:
        """The prompt in which the press begins, or None if the press is already spent."""

    def tap(self, seat: int, yes: bool, began: object) -> None: ...
    def hold(self, seat: int, yes: bool) -> None: ...


@dataclass(frozen=True)
class _Press:
    at: float
    began: object


class Gestures:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._down: dict[tuple[int, bool], _Press] = {}
        self._released: dict[tuple[int, bool], float] = {}

    def edge(self, seat: int, yes: bool, down: bool, now: float) -> None:
        button = seat, yes
        if not down:
            self._released[button] = now
            if press := self._down.pop(button, None):
                self._listener.tap(seat, yes, press.began)
        elif now - self._released.get(button, -1.0) >= DOUBLE_CLICK:
            began = self._listener.down(seat, yes)
            if began is not None:
                self._down[button] = _Press(now, began)

    def advance(self, now: float) -> None:
        for button, press in list(self._down.items()):
            if now >= press.at + HOLD_SECONDS:
                del self._down[button]
                self._listener.hold(*button)

    def forget(self) -> None:
        """The seats have failed: presses under way will never be released."""
        self._down.clear()

    @property
    def next_event(self) -> float | None:
        return min((press.at + HOLD_SECONDS for press in self._down.values()), default=None)
