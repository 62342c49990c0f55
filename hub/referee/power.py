"""Switch off from the seats or the page, once the game is safe and the table has been told."""

import logging
from collections.abc import Callable
from enum import Enum, auto

from hardware.errors import HardwareError
from hub.games.lines import line
from hub.table.dialogue import Question
from hub.table.table import Table

LAST_WORDS_SECONDS = 20  # it goes off by then, even if somebody keeps it talking


class PowerState(Enum):
    """How far switching off has got."""

    ON = auto()
    SAYING_GOODBYE = auto()
    GOING_OFF = auto()


class Power:
    """Switches the hub off.

    Only a hub that was installed as an appliance is given `cut`, so that nobody's laptop is switched off.
    """

    def __init__(self, table: Table, cut: Callable[[], None] | None) -> None:
        self.stage = PowerState.ON
        self._table = table
        self._dialogue = table.dialogue
        self._cut = cut
        self._deadline = 0.0

    @property
    def can_switch_off(self) -> bool:
        return self._cut is not None

    def confirm(self, *, is_alone: bool) -> None:
        """The seat that has just answered wants it. Where there is another, that one must agree."""
        if is_alone:
            self._dialogue.ask(Question(line("power.sure"), self.switch_off))
        else:
            asker = self._dialogue.answerer
            self._dialogue.ask(
                Question(line("power.let"), self.switch_off, hint=line("hint.another_seat"), asker=asker)
            )

    def switch_off(self) -> None:
        if self.stage is not PowerState.ON:
            return
        self._table.halt()
        self._dialogue.drop_all()
        self._dialogue.advise(line("power.goodbye").decisive())
        self.stage = PowerState.SAYING_GOODBYE
        self._deadline = self._table.now + LAST_WORDS_SECONDS

    def advance(self, now: float) -> None:
        if self.stage is PowerState.SAYING_GOODBYE and self._cut and (self._dialogue.is_quiet or now >= self._deadline):
            try:
                self._cut()
                self.stage = PowerState.GOING_OFF
            except HardwareError as error:
                logging.warning("%s", error)
                self._dialogue.tell(line("power.failed"))
                self.stage = PowerState.ON
