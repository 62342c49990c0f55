"""Phones that serve as seats. Each holds its seat's token; only a digest of it is stored."""

import hashlib
import secrets
from collections.abc import Iterable

from hub.games.errors import Refused
from hub.games.game import Action, Json, line
from hub.games.seating import MOST_SEATS, Who
from hub.table import Question, Table

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another when typed
TOKEN_LENGTH = 12


def digest(token: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, token.upper())).encode()).hexdigest()


class Phones:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._held = {key: Who(*who) for key, who in table.journal.note("phones").items()}
        self._asking: tuple[str, Question] | None = None

    @property
    def seats(self) -> dict[str, int]:
        """The seat of each digest. A token lapses when its player leaves the seat."""
        return {key: who.seat for key, who in self._held.items() if who in self._table.step.seating}

    @property
    def asking(self) -> str | None:
        return self._asking[0] if self._asking and self._asking[1] is self._table.question else None

    def forget_leavers(self) -> None:
        if len(self.seats) < len(self._held):
            self._held = {key: self._held[key] for key in self.seats}
            self._save(self._held)

    def claim(self, seat: int | None, name: str, kept_free: Iterable[int] = ()) -> Json:
        """Take a seat: that of `seat`, else that of `name`, else the first empty one after `kept_free`."""
        table, token = self._table, "".join(secrets.choice(LETTERS) for _ in range(TOKEN_LENGTH))
        sitters = {who.seat: who for who in table.step.seating}
        if seat is None:
            namesake = next(
                (who.seat for who in sitters.values() if name and who.name.casefold() == name.casefold()), None
            )
            if namesake in self.seats.values():
                raise Refused(f"{name} already has a phone. Use another name, or choose that seat to take it over.")
            empty = sorted(set(range(1, MOST_SEATS + 1)) - sitters.keys(), key=lambda s: (s in kept_free, s))
            if not (seat := namesake or next(iter(empty), None)):
                raise Refused(f"All {MOST_SEATS} seats are taken.")
        if seat not in sitters:
            table.submit(Action("join" if table.under_way else "sit", seat, name=name))
            self._give(token, Who(seat, name))
        elif table.under_way and table.game and table.game.has_secrets:
            self._ask(token, sitters[seat])
        else:
            self._give(token, sitters[seat])
            table.say(line("phone.took", who=sitters[seat]))
        return {"seat": seat, "token": token}

    def _ask(self, token: str, who: Who) -> None:
        """The roles are dealt, so only a press at the seat itself may hand it over."""
        table = self._table
        if table.secret:
            raise Refused("A seat cannot change hands at night or in a vote. Wait for day, or pause the game.")
        if self.asking:
            raise Refused("Another phone is waiting for its seat. Try again in a moment.")
        self._asking = (
            digest(token),
            Question(line("ask.phone", who=who), lambda: self._give(token, who), seat=who.seat),
        )
        table.ask(self._asking[1])

    def _give(self, token: str, who: Who) -> None:
        self._save({key: held for key, held in self._held.items() if held.seat != who.seat} | {digest(token): who})

    def _save(self, held: dict[str, Who]) -> None:
        self._table.journal.keep_note("phones", {key: [who.seat, who.name] for key, who in held.items()})
        self._held = held
