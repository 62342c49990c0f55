"""Give a phone a seat. One that is somebody's changes hands only on the word of those at the table."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from hub.games.game import VOUCHERS
from hub.games.lines import Line, line
from hub.games.moves import Join, Sit
from hub.games.refusals import Refused
from hub.games.seating import MOST_SEATS, SEATS, Who, sitter
from hub.referee.phones.phones import Phones, new_token
from hub.table.dialogue import Question
from hub.table.table import Table

SIGN_OF_LIFE_SECONDS = 4.0  # a page reports at once when its seat is asked for


@dataclass(frozen=True)
class SeatRequest:
    """A phone that has asked for a player's seat, and waits for the answer."""

    token: str
    who: Who
    wired: Collection[int]


class SeatClaims:
    """Gives seats to phones. `wired` are the seats that have real buttons."""

    def __init__(self, table: Table, phones: Phones) -> None:
        self._table = table
        self._phones = phones
        self._request: SeatRequest | None = None
        self._question: Question | None = None  # about that request
        self._probed_at: float | None = None  # when it was put to the seat's own phone, which may have died

    @property
    def next_event(self) -> float | None:
        return None if self._probed_at is None else self._probed_at + SIGN_OF_LIFE_SECONDS

    def advance(self, now: float) -> None:
        """If the seat's own phone gives no sign of life, the others are asked instead."""
        since = self._probed_at
        if since is None or now < since + SIGN_OF_LIFE_SECONDS:
            return
        self._probed_at = None
        if (request := self.request) and not self._phones.was_heard_since(request.who.seat, since):
            self._phones.note_gone(request.who.seat)
            self._table.dialogue.withdraw_question()
            with suppress(Refused):
                self._ask(request)

    @property
    def request(self) -> SeatRequest | None:
        return self._request if self._question is self._table.dialogue.question else None

    def claim(self, seat: int | None, name: str, wired: Collection[int] = ()) -> tuple[int, str]:
        """Take `seat`, else that of `name`, else an empty one, wired ones last. Gives the seat and its token."""
        step = self._table.step
        token = new_token()
        seat = seat or self._seat_for(name, wired)
        sitting = sitter(step.seating, seat)
        if sitting is None:
            self._table.submit(Join(seat, name) if step.is_under_way else Sit(seat, name))
            self._phones.give(token, sitter(self._table.step.seating, seat) or Who(seat, name))
        elif self._has_secrets or seat in (*self._phones.seats.values(), *wired):
            self._ask(SeatRequest(token, sitting, wired))
        else:
            self._hand_over(token, sitting)
        return seat, token

    @property
    def _has_secrets(self) -> bool:
        step = self._table.step
        return step.is_under_way and step.rules is not None and step.rules.has_secrets

    def _seat_for(self, name: str, wired: Collection[int]) -> int:
        seating = self._table.step.seating
        for who in seating:
            if name and who.is_namesake_of(Who(0, name)):
                if who.seat in self._phones.present:
                    raise Refused(line("refused.has_a_phone", who=who))
                return who.seat
        empty = [seat for seat in SEATS if sitter(seating, seat) is None]
        if not empty:
            raise Refused(line("refused.table_full", most=MOST_SEATS))
        return next((seat for seat in empty if seat not in wired), empty[0])

    def _ask(self, request: SeatRequest) -> None:
        who = request.who
        if self._table.is_secret:
            raise Refused(line("refused.seat_in_secret"))
        question = self._table.dialogue.question
        if question and question.is_for_certain_seats:
            raise Refused(line("refused.phone_waiting"))
        able = {*self._phones.present, *(seat for seat in request.wired if seat not in self._phones.seats.values())}
        if who.seat in able:
            self._put(line("ask.phone", who=who), request, (), 1)
            self._probed_at = self._table.now if who.seat in self._phones.present else None
            return
        others = tuple(seat for seat in sorted(able) if self._table.has_a_say(seat))
        needed = self._vouchers_for(who) if self._has_secrets else min(VOUCHERS, len(others))
        if len(others) < needed:
            raise Refused(line("refused.no_vouchers", needed=needed))
        if others:
            self._put(line("ask.vouch", who=who), request, others, needed)
        else:
            self._hand_over(request.token, who)

    def _vouchers_for(self, who: Who) -> int:
        """In a game with secrets: more than could be in league, or else all the others."""
        step = self._table.step
        assert step.rules is not None
        others = [player for player in step.view.players if player.is_in and player.who != who]
        return min(step.rules.vouchers(step.state), len(others))

    def _put(self, asking: Line, request: SeatRequest, others: tuple[int, ...], needed: int) -> None:
        """The seat's own word is enough, either way, if it turns out to be there."""
        on_yes = partial(self._vouched, request, others, needed)
        self._request = request
        self._question = Question(asking, on_yes, hint=None, among=(request.who.seat, *others))
        self._probed_at = None  # that was of an earlier question
        self._table.dialogue.ask(self._question)

    def _vouched(self, request: SeatRequest, others: tuple[int, ...], needed: int) -> None:
        answerer = self._table.dialogue.answerer
        if answerer == request.who.seat or needed == 1:
            self._hand_over(request.token, request.who)
            return
        asking = line("ask.vouch_too", voucher=sitter(self._table.step.seating, answerer), who=request.who)
        self._put(asking, request, tuple(seat for seat in others if seat != answerer), needed - 1)

    def _hand_over(self, token: str, who: Who) -> None:
        self._phones.give(token, who)
        self._table.dialogue.tell(line("phone.took", who=who))
        self._table.dialogue.repeat_prompt()
