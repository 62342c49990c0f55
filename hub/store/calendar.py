"""The date, on a computer that may have no battery for its clock and no network to ask."""

from collections.abc import Callable
from datetime import datetime, timedelta

EARLIEST = datetime(2025, 1, 1)  # a clock that shows less has never been set
LATEST = datetime(2200, 1, 1)
AGREEMENT = timedelta(minutes=2)


class Calendar:
    """Goes by the system's clock, unless the host's differs. `uptime` gives seconds, and never jumps."""

    def __init__(self, uptime: Callable[[], float] = lambda: 0.0) -> None:
        self.uptime = uptime
        self.has_heard_the_host = False
        self._began: datetime | None = None  # the local time at which `uptime` was 0, by the host's clock

    @property
    def goes_by_the_host(self) -> bool:
        return self._began is not None

    def set(self, hosts_time: datetime) -> None:
        self.has_heard_the_host = True
        is_system_right = abs(hosts_time - datetime.now()) < AGREEMENT
        self._began = None if is_system_right else hosts_time - timedelta(seconds=self.uptime())

    def now(self) -> datetime:
        return datetime.now() if self._began is None else self._began + timedelta(seconds=self.uptime())

    def day(self, seconds_ago: float = 0) -> str:
        """As a game is dated, in local time. It is empty if the date is not known."""
        then = self.now() - timedelta(seconds=seconds_ago)
        return then.isoformat(" ", "minutes") if then > EARLIEST else ""
