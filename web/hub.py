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
    """Who may use a route. Each value lists them."""

    ANYONE = ("anyone",)
    OUR_PAGES = ("page",)  # anyone, but not through another site's page
    GUESTS = (Rank.HOST, Rank.GUEST)
    SEATS = ("seat",)
    HOSTS_AND_SEATS = (Rank.HOST, "seat")
    EVERYONE_PRESENT = (Rank.HOST, Rank.GUEST, "seat")
    HOSTS = (Rank.HOST,)
    CAMERAS = (Rank.CAMERA,)


@dataclass(frozen=True)
class Upload:
    """The limit on a route's body, and the catalogue's key for refusing more."""

    most_bytes: int
    refusal: str


@dataclass(frozen=True)
class Download:
    """An answer that is not JSON. With a `name`, the browser saves it."""

    content: bytes | None  # None if there is nothing to show just now
    kind: str
    name: str = ""


@dataclass(frozen=True)
class route:
    """A decorator which declares that a method answers a route, with JSON, a Download or nothing. It may raise Problem.

    The method's parameters name what it needs: a part of the path, one of `web.app.GIVEN`, or what `Hub.call` adds.
    """

    method: str
    path: str
    allowed: Allowed
    upload: Upload | None = None
    rate: tuple[int, float] | None = None  # requests at once from one address, and then each second

    def __call__(self, handler: Handler) -> Handler:
        vars(handler)["route"] = self
        return handler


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
