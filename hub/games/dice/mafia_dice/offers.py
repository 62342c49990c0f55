"""The ways to play Mafia Dice that the lobby offers."""

from collections.abc import Mapping
from typing import Any

from hub.games.dice.mafia_dice.state import Options
from hub.games.game import Ask, Offer
from hub.games.lines import line

WAYS: dict[str, dict[str, Any]] = {
    "short": {"scoring": "most_wins", "rounds": 3},
    "coached": {"scoring": "most_wins", "rounds": 2, "coach": True},
    "chips": {"scoring": "most_chips", "rounds": 5},
    "payout": {"scoring": "payout", "rounds": 5},
    "full": {"scoring": "last_chip"},
}
SCORINGS = ("most_wins", "most_chips", "payout")  # those with a number of rounds
ROUNDS = (3, 5, 10, 1, 2)


def offers(settings: Mapping[str, Any]) -> tuple[Offer, ...]:
    ways = [Offer(line(f"dice.way.{way}"), line(f"dice.offer.{way}"), own) for way, own in WAYS.items()]
    if "scoring" in settings:
        ways.insert(0, Offer(line("dice.way.own"), line("dice.offer.own")))
    return *ways, Offer(line("dice.way.chosen"), line("dice.offer.chosen"), asks=_asks(Options(**settings)))


def _asks(usual: Options) -> tuple[Ask, ...]:
    scoring = usual.scoring if usual.scoring in SCORINGS else SCORINGS[0]
    rounds = dict.fromkeys([usual.rounds or ROUNDS[0], *ROUNDS])
    return (
        Ask.among("scoring", SCORINGS, scoring),
        Ask("rounds", tuple((count, line("ask.rounds", count=count)) for count in rounds)),
        Ask.among("coach", (False, True), usual.coach),
    )
