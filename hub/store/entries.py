"""What the journal's ledger holds. docs/reference.md lists these names as the stored format."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Mapping
from enum import StrEnum

WHOLE_EVERY = 32  # steps; each of the others is stored by its likeness to such a one
MOST_IDS = 10_000
ID_BYTES = 9
ID_LENGTH = 12  # in base 64


class Key(StrEnum):
    """The name of an entry or, with a colon, the start of one."""

    STEP = "step:"
    NOTE = "note:"
    DAY = "day:"  # of each game that is not yet among the past ones
    LAST = "last:"  # the number of that game's last step
    UID = "uid:"  # and what tells that game from every other hub's
    TRIAL = "trial:"  # set if it has had computer players or rendered dice
    ID = "id:"
    OLDER_IDS = "ids"
    HEAD = "head"  # the number of the present step
    FIRST = "first"  # and that of its game's first
    MIGRATED = "migrated"  # the digest of the format 1 file from which all this was taken


def step_text(entries: Mapping[str, str], number: int) -> str:
    """Raises KeyError or ValueError if it has been lost."""
    model, value = entries[f"{Key.STEP}{number}"].split(",")
    like = unsqueezed(entries[f"{Key.STEP}{model}"].split(",")[1]) if model else ""
    return unsqueezed(value, like)


class StepWriter:
    """Remembers the last step that it stored whole."""

    def __init__(self) -> None:
        self._model: tuple[int, str] | None = None

    def entry(self, number: int, text: str) -> dict[str, str]:
        if self._model is None or not 0 < number - self._model[0] < WHOLE_EVERY:
            self._model = number, text
            return {f"{Key.STEP}{number}": f",{squeezed(text)}"}
        model, like = self._model
        return {f"{Key.STEP}{number}": f"{model},{squeezed(text, like)}"}


def under(prefix: str, entries: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in entries.items() if name.startswith(prefix)}


def id_digest(action_id: str) -> str:
    return base64.b64encode(hashlib.sha256(action_id.encode(errors="surrogatepass")).digest()[:ID_BYTES]).decode()


def newest_ids(digests: Iterable[str]) -> str:
    return "".join(digests)[-MOST_IDS * ID_LENGTH :]


def squeezed(text: str, like: str = "") -> str:
    """Text that is much `like` another takes little room, and needs that other to be read again."""
    packer = zlib.compressobj(zdict=_raw(like))
    return base64.b64encode(packer.compress(_raw(text)) + packer.flush()).decode()


def unsqueezed(value: str, like: str = "") -> str:
    """Raises ValueError."""
    try:
        unpacker = zlib.decompressobj(zdict=_raw(like))
        return unpacker.decompress(base64.b64decode(value)).decode(errors="surrogatepass")
    except zlib.error as error:
        raise ValueError("it was squeezed like another text") from error


def _raw(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
