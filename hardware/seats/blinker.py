"""Turn each light's mode into whether it is lit just now."""

from collections.abc import Mapping

BLINK_SECONDS = 0.2


class Blinker:
    """Times lights that are "on", "off" or "blink". `longest_on` limits each spell, for motors in place of lights."""

    def __init__(self, longest_on: float | None = None) -> None:
        self._longest_on = longest_on
        self._since: dict[int, tuple[str, float]] = {}

    def lit(self, modes: Mapping[int, str], now: float) -> set[int]:
        self._since = {
            seat: self._since[seat] if seat in self._since and self._since[seat][0] == mode else (mode, now)
            for seat, mode in modes.items()
            if mode != "off"
        }
        return {
            seat
            for seat, (mode, since) in self._since.items()
            if (mode == "on" or int((now - since) / BLINK_SECONDS) % 2 == 0)
            and (self._longest_on is None or now - since < self._longest_on)
        }
