"""The table key, and the lesser ones that are made from it, so that a new table key renews them all."""

import hmac
import secrets

from web.hub import Rank

LENGTH = 20


class Keys:
    """A lesser key tells nothing of the table key."""

    def __init__(self, table_key: str) -> None:
        self._keys = {rank: hmac.new(table_key.encode(), rank.encode(), "sha256").hexdigest()[:LENGTH] for rank in Rank}
        self._keys[Rank.HOST] = table_key

    def of(self, rank: Rank) -> str:
        return self._keys[rank]

    def rank_of(self, key: str) -> Rank | None:
        given = key.encode(errors="replace")
        return next((rank for rank, own in self._keys.items() if secrets.compare_digest(given, own.encode())), None)
