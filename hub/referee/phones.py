"""Phones that serve as seats. Each holds its seat's token; only a digest of it is stored."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from hub.errors import StorageError
from hub.games.actions import Action
from hub.games.lines import line
from hub.games.refusals import Refused
from hub.games.seating import MOST_SEATS, SEATS, Who, sitter
from hub.store.journal import Journal
from hub.table.dialogue import Question
from hub.table.table import Table

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another when typed
TOKEN_LENGTH = 12


def digest(token: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, token.upper())).encode()).hexdigest()


@dataclass(frozen=True)
class _Petition:
    """A phone that waits for a YES at the seat that it has asked for."""

    digest: str
    question: Question


class Phones:
    """Which phone holds which seat."""

    def __init__(self, table: Table, journal: Journal) -> None:
        self._table = table
        self._journal = journal
        self._held = {key: Who(*who) for key, who in journal.note("phones").items()}
        self._petition: _Petition | None = None
        self._game_announced = table.step.game_number
        self._was_benched = self.benched

    @property
    def seats(self) -> dict[str, int]:
        """The seat of each digest. A token opens it only while its player sits there."""
        return {key: who.seat for key, who in self._held.items() if who in self._table.step.seating}

    @property
    def waiting(self) -> str | None:
        """The digest of a phone that has asked for a seat, and has no answer yet."""
        if self._petition and self._petition.question is self._table.dialogue.question:
            return self._petition.digest
        return None

    @property
    def benched(self) -> list[str]:
        """The digests of players who have left a game. An undo would give them their seats again."""
        return [key for key in self._held if key not in self.seats]

    def advance(self) -> None:
        self._drop_lapsed()
        self._table.on_phones = tuple(sorted(self.seats.values()))
        if self._game_announced != self._table.step.game_number:
            self._game_announced = self._table.step.game_number
            self._announce()

    def _drop_lapsed(self) -> None:
        step = self._table.step
        is_another_game = step.game_number != self._game_announced
        lapsed = [key for key in self._was_benched if is_another_game]
        for key, who in self._held.items():
            is_theirs = step.action.seat == who.seat
            is_retaken = key in self._was_benched and is_theirs and step.action.type in ("sit", "join")
            if is_retaken or (who not in step.seating and (is_another_game or not self._can_come_back(key, who))):
                lapsed.append(key)
        if lapsed:
            self._held = {key: who for key, who in self._held.items() if key not in lapsed}
            with suppress(StorageError):  # they have lapsed all the same
                self._save(self._held)
        self._was_benched = self.benched

    def _can_come_back(self, key: str, who: Who) -> bool:
        step = self._table.step
        has_left = key in self._was_benched or step.action.type == "leave"
        return has_left and step.undoes is not None and sitter(step.seating, who.seat) is None

    def claim(self, seat: int | None, name: str, kept_free: Collection[int] = ()) -> tuple[int, str]:
        """Take `seat`, else that of `name`, else an empty one, those `kept_free` last. Gives the seat and its token."""
        step = self._table.step
        token = "".join(secrets.choice(LETTERS) for _ in range(TOKEN_LENGTH))
        seat = seat or self._seat_for(name, kept_free)
        sitting = sitter(step.seating, seat)
        if sitting is None:
            self._table.submit(Action("join" if step.is_under_way else "sit", seat, name=name))
            self._give(token, sitter(self._table.step.seating, seat) or Who(seat, name))
        elif step.is_under_way and step.rules and step.rules.has_secrets:
            self._ask(token, sitting)
        else:
            self._give(token, sitting)
            self._table.dialogue.tell(line("phone.took", who=sitting))
        return seat, token

    def _seat_for(self, name: str, kept_free: Collection[int]) -> int:
        seating = self._table.step.seating
        for who in seating:
            if name and who.is_namesake_of(Who(0, name)):
                if who.seat in self.seats.values():
                    raise Refused(line("refused.has_a_phone", who=who))
                return who.seat
        empty = [seat for seat in SEATS if sitter(seating, seat) is None]
        if not empty:
            raise Refused(line("refused.table_full", most=MOST_SEATS))
        return next((seat for seat in empty if seat not in kept_free), empty[0])

    def _announce(self) -> None:
        """So that nobody's secrets are shown on a phone without their knowing."""
        step = self._table.step
        on_phones = [who for who in step.seating if who.seat in self.seats.values()]
        if on_phones and step.rules and step.rules.has_secrets:
            self._table.dialogue.tell(line("phone.playing", players=on_phones))
            self._table.dialogue.repeat_prompt()

    def _ask(self, token: str, who: Who) -> None:
        """The secrets are dealt, so only a press at the seat itself may hand it over."""
        if self._table.is_secret:
            raise Refused(line("refused.seat_in_secret"))
        if self.waiting:
            raise Refused(line("refused.phone_waiting"))
        question = Question(line("ask.phone", who=who), partial(self._give, token, who), hint=None, seat=who.seat)
        self._petition = _Petition(digest(token), question)
        self._table.dialogue.ask(question)

    def _give(self, token: str, who: Who) -> None:
        others = {key: holder for key, holder in self._held.items() if holder.seat != who.seat}
        self._save(others | {digest(token): who})

    def _save(self, held: dict[str, Who]) -> None:
        self._journal.keep_note("phones", {key: [who.seat, who.name] for key, who in held.items()})
        self._held = held
