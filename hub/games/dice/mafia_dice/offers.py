"""The ready ways to play Mafia Dice, and how long each takes."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

from hub.games.dice.mafia_dice.state import MafiaDiceOptions
from hub.games.game import Ask, Offer
from hub.games.lines import line

TURN_SECONDS = 12
COACHED_TURN_SECONDS = 14
ROLL_SECONDS = 6
PLAY_ON = 2.0  # about how many times longer a round is when all but one must finish
ROLLS_EACH = 1.25  # with ties
WAYS: dict[str, dict[str, Any]] = {
    "short": {"scoring": "most_wins", "rounds": 3},
    "full": {"scoring": "last_chip"},
    "coached": {"scoring": "first_to", "wins": 2, "coach": True},
    "chips": {"scoring": "most_chips", "rounds": 5},
    "payout": {"scoring": "payout", "rounds": 5},
}
SCORINGS = ("most_wins", "last_chip", "most_chips", "payout")
ROUNDS = (3, 5, 10, 1, 2)


def expected_minutes(players: int, options: MafiaDiceOptions) -> int:
    minutes = sum(_round_seconds(still_in, options) for still_in in _players_by_round(players, options)) / 60
    if minutes < 20:
        return max(1, round(minutes))
    return 5 * round(minutes / 5)


def _players_by_round(players: int, options: MafiaDiceOptions) -> list[int]:
    rounds = options.rounds_for(players)
    if options.scoring == "first_to":
        rounds = round(1 + 1.1 * (options.wins - 1) * sqrt(players))  # fitted to simulated games
    if not options.with_chips:
        return [players] * (rounds or 0)
    chips = players * options.chips
    # A game ends when all but the winner's last couple of chips are gone.
    rounds = min(rounds or chips, max(1, chips - 2))
    return [max(2, min(players, round((chips - lost) / 2))) for lost in range(rounds)]


def _round_seconds(players: int, options: MafiaDiceOptions) -> float:
    turns = (8 + 2.4 * players) * (options.dice / 5) ** 0.7  # fitted to simulated rounds
    if options.play_on and players > 2:
        turns *= PLAY_ON
    seconds = turns * (COACHED_TURN_SECONDS if options.coach else TURN_SECONDS)
    if not options.play_on and options.score != "wins":
        seconds += ROLLS_EACH * (players - 1) * ROLL_SECONDS
    return float(seconds)


def offers(settings: Mapping[str, Any]) -> tuple[Offer, ...]:
    ways = [Offer(line(f"dice.way.{way}"), line(f"dice.offer.{way}"), own) for way, own in WAYS.items()]
    if "scoring" in settings:
        ways.insert(0, Offer(line("dice.way.own"), line("dice.offer.own")))
    return *ways, Offer(line("dice.way.chosen"), line("dice.offer.chosen"), asks=_asks(settings))


def _asks(settings: Mapping[str, Any]) -> tuple[Ask, ...]:
    scoring = settings["scoring"] if settings.get("scoring") in SCORINGS else SCORINGS[0]
    usual = MafiaDiceOptions(**settings)
    rounds = dict.fromkeys([usual.rounds or ROUNDS[0], *ROUNDS])
    return (
        Ask.among("scoring", SCORINGS, scoring),
        Ask("rounds", tuple((count, line("ask.rounds", count=count)) for count in rounds)),
        Ask.among("play_on", (False, True), usual.play_on),
        Ask("first_seat", ((None, line("ask.opening_roll")),), of_each_player=line("ask.first_seat")),
        Ask.among("coach", (False, True), usual.coach),
    )
