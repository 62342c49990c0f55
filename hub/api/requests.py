"""The bodies of the page's own requests. Actions are checked by the table's orders."""

from typing import Annotated, Any, Literal

from pydantic import Field, NaiveDatetime

from hub.checking import Strict
from hub.games.moves import SEAT_HINT
from hub.games.refusals import Malformed
from hub.games.seating import MOST_SEATS
from hub.referee.press import Press
from hub.settings import Mains
from hub.store.calendar import EARLIEST, LATEST
from hub.table.orders import Name, Seat

Share = Annotated[float, Field(ge=0, le=1)]
PageId = Annotated[str, Field(pattern="^[A-Za-z0-9]{1,32}$")]


class Estimate(Strict):
    """How long would this game take?"""

    game: str = Field(description="It is a game's name, in quotes.")
    options: dict[str, Any] = Field({})


class Claim(Strict):
    """A phone asks for a seat: this one, or any."""

    seat: Seat | None = Field(None, description=SEAT_HINT)
    name: Name = ""


class FromSeat(Strict):
    """A button, or a choice from the seat's menu."""

    button: Literal["yes", "no"] | None = None
    hold: bool = False
    choice: str | None = None
    occasion: str | None = None
    id: PageId | None = None  # a press that is sent again with the same one counts once

    def at(self, seat: int) -> Press:
        if self.button is None and self.choice is None:
            raise Malformed('Send "button" ("yes" or "no") or "choice".')
        return Press(seat, self.button == "yes", self.hold, self.choice, shown=self.occasion)


class Virtual(FromSeat):
    """A request at the virtual table: to press at a seat, throw in the rendered tray, or seat computer players."""

    type: Literal["press", "throw", "fill"] = Field(description="Use press, throw or fill.")
    seat: Seat = 1
    players: int = Field(0, ge=0, le=MOST_SEATS)


class YesOrNo(Strict):
    """An answer to the question that the table has been asked."""

    yes: bool = Field(description="Use true or false.")
    occasion: str | None = None


class VoiceChoice(Strict):
    """The page that is to speak, or null for the speaker, or for no voice at all."""

    page: PageId | None = None
    by_captions: bool = False


class Heard(Strict):
    """The speaking page is there. It sends this for each line, and when it has been loaded."""

    page: PageId
    can_speak: bool = True
    is_reloaded: bool = False


class Narrating(Strict):
    """The page from which a person is to narrate, or null for the voice again."""

    page: PageId | None = None


class Narrated(Strict):
    """The narrator has said a line."""

    line: int = Field(description="It is the line's number.")


class VolumeChange(Strict):
    """One level up or down."""

    way: Literal[1, -1] = Field(description="Use 1 for louder, or -1 for softer.")


class Spelling(Strict):
    """What to speak a seated player's name by. With none, it is spoken as it is written."""

    seat: Seat = Field(description=SEAT_HINT)
    spelling: Name = ""


class Marking(Strict):
    """The tray's left, top, right and bottom, as shares of the picture, or null for all of it."""

    area: list[Share] | None = Field(None, min_length=4, max_length=4)


class CameraChoice(Strict):
    """Which camera watches the tray."""

    camera: Literal["own", "phone", "none"] = Field(description="Use own, phone or none.")
    sender: PageId | None = None  # the page that is to take over from any other phone


class Showing(Strict):
    """Whether pages that only watch, such as a TV, show the invitation."""

    is_shown: bool = Field(description="Use true or false.")


class SettingsChange(Strict):
    """Settings to change. `options` are to be the usual ones of `game`."""

    language: str | None = Field(None, description='It is a code in quotes, such as "de".')
    mains: Mains = Field(None, description="Use 50, 60 or null.")
    game: str | None = None
    options: dict[str, Any] = Field({})


class Wifi(Strict):
    """A network that the hub knows by its `id`, or another by its name."""

    id: str | None = None
    name: str = ""
    password: str = ""


class Date(Strict):
    """What the host's clock shows."""

    now: NaiveDatetime = Field(
        strict=False, gt=EARLIEST, lt=LATEST, description='It is the local time, such as "2026-03-14T19:30:00".'
    )


class Strike(Strict):
    """Take a game out of the records, or put it back."""

    number: int = Field(description="It is the game's number.")
    is_struck: bool = Field(description="Use true or false.")


class Merge(Strict):
    """Count one player as another, or with null as themselves again."""

    player: str = Field(description="It is a record's player.")
    into: str | None = Field(description="It is another record's player, or null.")
