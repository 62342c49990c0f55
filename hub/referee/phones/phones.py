"""Phones that serve as seats. Each holds its seat's token; only a digest of it is stored."""

import hashlib
import secrets
from math import inf

from hub.games.lines import line
from hub.games.moves import Arrival, Leave, Sit, Undo
from hub.games.seating import Who, sitter
from hub.games.view import Json
from hub.store.journal import Journal
from hub.table.table import Table

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another when typed
TOKEN_LENGTH = 12
AWAY_SECONDS = 30  # a page that is on show reports every ten


def digest(token: str) -> str:
    return hashlib.sha256("".join(filter(str.isalnum, token.upper())).encode()).hexdigest()


def new_token() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(TOKEN_LENGTH))


class Phones:
    """Which phone holds which seat."""

    def __init__(self, table: Table, journal: Journal) -> None:
        self._table = table
        self._journal = journal
        self._by_buttons = {key: Who(*who) for key, who in journal.note("phones").items()}
        self._heard_at: dict[int, float] = {}  # by the number of the buttons, which reseating does not change
        self._seating = table.step.seating
        self._game_announced = table.step.game_number
        self._was_benched = self.benched

    @property
    def _held(self) -> dict[str, Who]:
        return {key: self._table.step.seated(who) for key, who in self._by_buttons.items()}

    @property
    def seats(self) -> dict[str, int]:
        """The seat of each digest. A token opens it only while its player sits there."""
        return {key: who.seat for key, who in self._held.items() if who in self._table.step.seating}

    @property
    def present(self) -> list[int]:
        """The seats whose phones have been heard from lately."""
        heard_at = {seat: self._heard_at.get(self._table.step.buttons_at(seat), 0) for seat in self.seats.values()}
        return [seat for seat, at in heard_at.items() if self._table.now - at < AWAY_SECONDS]

    @property
    def away(self) -> list[int]:
        return sorted(set(self.seats.values()) - set(self.present))

    @property
    def benched(self) -> list[str]:
        """The digests of players who have left a game. An undo would give them their seats again."""
        return [key for key in self._held if key not in self.seats]

    def advance(self) -> None:
        self._follow_players()
        self._drop_lapsed()
        if self._game_announced != self._table.step.game_number:
            self._game_announced = self._table.step.game_number
            self._announce()

    def _follow_players(self) -> None:
        """A player keeps their phone when they are renamed, or join the game again in another seat."""
        step = self._table.step
        before = self._seating
        self._seating = step.seating
        if before == step.seating or not isinstance(step.move, Arrival | Undo):
            return
        for key, who in self._held.items():
            if isinstance(step.move, Sit):
                successor = sitter(step.seating, who.seat)
            else:
                successor = next((other for other in step.seating if other.is_namesake_of(who)), None)
            if who in before and successor and successor not in self._held.values():
                self._hold(self._held | {key: successor})

    def _drop_lapsed(self) -> None:
        step = self._table.step
        is_another_game = step.game_number != self._game_announced
        lapsed = [key for key in self._was_benched if is_another_game]
        for key, who in self._held.items():
            is_theirs = isinstance(step.move, Arrival) and step.move.seat == who.seat
            is_retaken = key in self._was_benched and is_theirs
            if is_retaken or (who not in step.seating and (is_another_game or not self._can_come_back(key, who))):
                lapsed.append(key)
        if lapsed:
            self._hold({key: who for key, who in self._held.items() if key not in lapsed})
        self._was_benched = self.benched

    def _can_come_back(self, key: str, who: Who) -> bool:
        step = self._table.step
        has_left = key in self._was_benched or isinstance(step.move, Leave)
        return has_left and step.undoes is not None and sitter(step.seating, who.seat) is None

    def note_here(self, seat: int) -> None:
        self._heard_at[self._table.step.buttons_at(seat)] = self._table.now

    def was_heard_since(self, seat: int, time: float) -> bool:
        return self._heard_at.get(self._table.step.buttons_at(seat), -inf) >= time

    def note_gone(self, seat: int) -> None:
        self._heard_at[self._table.step.buttons_at(seat)] = -inf

    def renew(self, seat: int) -> str:
        token = new_token()
        self.give(token, next(who for who in self._table.step.seating if who.seat == seat))
        return token

    def _announce(self) -> None:
        """So that nobody's secrets are shown on a phone without their knowing."""
        step = self._table.step
        on_phones = [who for who in step.seating if who.seat in self.seats.values()]
        if on_phones and step.rules and step.rules.has_secrets:
            self._table.dialogue.tell(line("phone.playing", players=on_phones))
            self._table.dialogue.repeat_prompt()

    def give(self, token: str, who: Who) -> None:
        self.note_here(who.seat)
        others = {key: holder for key, holder in self._held.items() if holder.seat != who.seat}
        held = others | {digest(token): who}
        self._journal.keep_note("phones", self._note_of(held))
        self._by_buttons = self._with_buttons(held)

    def _hold(self, held: dict[str, Who]) -> None:
        """The table has moved on, so this holds whether or not it can be saved yet."""
        self._journal.keep_note_when_possible("phones", self._note_of(held))
        self._by_buttons = self._with_buttons(held)

    def _with_buttons(self, held: dict[str, Who]) -> dict[str, Who]:
        return {key: self._table.step.by_buttons(who) for key, who in held.items()}

    def _note_of(self, held: dict[str, Who]) -> Json:
        return {key: [who.seat, who.name] for key, who in self._with_buttons(held).items()}
