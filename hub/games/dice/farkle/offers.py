"""The ways to play Farkle that the lobby offers, and how long each takes."""

from collections.abc import Mapping
from math import log
from typing import Any

from hub.games.dice.farkle.state import FarkleOptions
from hub.games.game import Offer
from hub.games.lines import line

SHORT_TARGET = 3000
# Fitted to `bench farkle`.
POINTS_A_THROW = 195
LEADERS_LUCK = 30  # the more who play, the faster the luckiest of them scores
THROW_SECONDS = 13  # by ear, with four to pick the dice up and throw


def offers(settings: Mapping[str, Any]) -> tuple[Offer, ...]:
    target = FarkleOptions(**settings).target
    full = Offer(line("farkle.way.full", target=target), line("farkle.offer.full", target=target))
    if target <= SHORT_TARGET:
        return (full,)
    title = line("farkle.way.short", target=SHORT_TARGET)
    options = {"target": SHORT_TARGET, "opening": settings.get("opening", 0)}
    return Offer(title, line("farkle.offer.short", target=SHORT_TARGET), options), full


def expected_minutes(players: int, options: FarkleOptions) -> int:
    throws_each = 1 + max(options.target, options.opening) / (POINTS_A_THROW + LEADERS_LUCK * log(players))
    minutes = players * throws_each * THROW_SECONDS / 60
    return max(1, round(minutes)) if minutes < 20 else 5 * round(minutes / 5)
