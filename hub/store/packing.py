"""Make JSON into a ledger's value, and back."""

import base64
import zlib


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
