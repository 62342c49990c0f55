"""The moves of Mafia: the open ones of the day, and the secret ones that only a seat's buttons or phone can make."""

from dataclasses import dataclass

from hub.games.lines import line
from hub.games.moves import Move, Seat, SeatMove


class AskNight(SeatMove):
    type = "ask_night"
    deed = line("mafia.deed.ask_night")


class AskTime(SeatMove):
    type = "ask_time"


class TakeFloor(SeatMove):
    type = "take_floor"
    deed = line("mafia.deed.take_floor")


class NextName(Move):
    type = "next_name"
    deed = line("mafia.deed.next_name")


class StepForward(SeatMove):
    """Whoever the accuser points at puts their own name on offer, so that no others need be read."""

    type = "step_forward"
    deed = line("mafia.deed.next_name")


@dataclass(frozen=True)
class Accuse(SeatMove):
    type = "accuse"
    deed = line("mafia.deed.accuse")
    target: Seat


class Second(SeatMove):
    type = "second"
    deed = line("mafia.deed.second")


class EndSpeech(Move):
    type = "end_speech"
    deed = line("mafia.deed.done")
    host_label = line("mafia.host.done")


class Withdraw(Move):
    type = "withdraw"
    deed = line("mafia.deed.withdraw")
    host_label = line("mafia.button.withdraw")


class AskDrop(SeatMove):
    type = "ask_drop"
    deed = line("mafia.deed.ask_drop")


@dataclass(frozen=True)
class SecretPress(SeatMove):
    """A button in the dark or in a vote. What it means depends on what is being asked."""

    type = "press"
    yes: bool


@dataclass(frozen=True)
class Pick(SeatMove):
    """Tonight's pick or a ballot's nominee, by its seat, or 0 for nobody."""

    type = "pick"
    target: int = 0


class Unvote(SeatMove):
    """Takes back a first vote that was only the start of a hold."""

    type = "unvote"


OPEN_MOVES = (TakeFloor, AskNight, AskTime, Accuse, NextName, StepForward, Second, EndSpeech, Withdraw, AskDrop)
SECRET_MOVES = (SecretPress, Pick, Unvote)
