"""What the web app needs from the hub, and how the hub declares its routes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Protocol, TypeAlias, TypeVar

from web.feed import Feed

Json: TypeAlias = dict[str, Any]
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Problem(Exception):
    """A request that changed nothing, with its HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Rank(StrEnum):
    """What a key opens."""

    HOST = auto()
    GUEST = auto()
    CAMERA = auto()


class Allowed(Enum):
    """Who may use a route."""

    ANYONE = auto()
    OUR_PAGES = auto()  # anyone, but not through another site's page
    GUESTS = auto()  # and hosts
    SEATS = auto()
    HOSTS_AND_SEATS = auto()
    EVERYONE_PRESENT = auto()  # hosts, guests and seats
    HOSTS = auto()
    CAMERAS = auto()


@dataclass(frozen=True)
class Upload:
    """The limit on a route's body, and the catalogue's key for refusing more."""

    most_bytes: int
    refusal: str


@dataclass(frozen=True)
class Route:
    """One method of one path."""

    method: str
    path: str
    allowed: Allowed
    upload: Upload | None = None
    rate: tuple[int, float] | None = None  # requests at once from one address, and then each second


@dataclass(frozen=True)
class Download:
    """An answer that is not JSON. With a `name`, the browser saves it."""

    content: bytes | None  # None if there is nothing to show just now
    kind: str
    name: str = ""


def route(
    method: str, path: str, allowed: Allowed, upload: Upload | None = None, rate: tuple[int, float] | None = None
) -> Callable[[Handler], Handler]:
    """Declare that a method answers a route, with JSON, a Download or nothing. It may raise Problem.

    Its parameters name what it needs: a part of the path, one of `web.app.GIVEN`, or what `Hub.call` adds.
    """

    def declare(handler: Handler) -> Handler:
        vars(handler)["route"] = Route(method, path, allowed, upload, rate)
        return handler

    return declare


class Access(Protocol):
    """The part of the hub that knows keys and seats' tokens."""

    def rank_of(self, key: str) -> Rank | None: ...
    def seat_channel(self, token: str) -> str | None: ...
    def live_channel(self, seat_channel: str | None, accepted_languages: str) -> str: ...


class Wording(Protocol):
    """The part of the hub that knows the page's words."""

    @property
    def language(self) -> str: ...
    def language_for(self, accepted: str) -> str: ...
    def words(self, key: str, **values: Any) -> str: ...
    def labels(self, language: str) -> Json: ...


@dataclass(frozen=True)
class Hub:
    """A running hub, as the web app sees it."""

    feed: Feed
    access: Access
    wording: Wording
    now: Callable[[], float]
    call: Callable[[Callable[..., Any], Json], Any]  # a handler, with the parameters that the request gives
    apis: Sequence[object]  # whose methods declare routes
