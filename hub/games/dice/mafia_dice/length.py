"""Estimate how long a game of Mafia Dice takes."""

from hub.games.dice.mafia_dice.state import Options

TURN_SECONDS = 12
COACHED_TURN_SECONDS = 18
ROLL_SECONDS = 6
PLAY_ON = 2.0  # about how many times longer a round is when all but one must finish
ROLLS_EACH = 1.25  # with ties


def expected_minutes(players: int, options: Options) -> int:
    minutes = sum(_round_seconds(still_in, options) for still_in in _players_by_round(players, options)) / 60
    if minutes < 20:
        return max(1, round(minutes))
    return 5 * round(minutes / 5)


def _players_by_round(players: int, options: Options) -> list[int]:
    rounds = options.rounds_for(players)
    if not options.with_chips:
        return [players] * (rounds or 0)
    chips = players * options.chips
    # A game ends when all but the winner's last couple of chips are gone.
    rounds = min(rounds or chips, max(1, chips - 2))
    return [max(2, min(players, round((chips - lost) / 2))) for lost in range(rounds)]


def _round_seconds(players: int, options: Options) -> float:
    turns = (8 + 2.4 * players) * (options.dice / 5) ** 0.7  # fitted to simulated rounds
    if options.play_on and players > 2:
        turns *= PLAY_ON
    seconds = turns * (COACHED_TURN_SECONDS if options.coach else TURN_SECONDS)
    if not options.play_on and options.scoring != "most_wins":
        seconds += ROLLS_EACH * (players - 1) * ROLL_SECONDS
    return float(seconds)
