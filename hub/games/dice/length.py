"""Estimate how long a game of Mafia Dice takes."""

from hub.games.dice.state import Options

TURN_SECONDS = 12
ROLL_SECONDS = 6
PLAY_ON = 2.0  # about how many times longer a round is when all but one must finish


def expected_minutes(players: int, options: Options) -> int:
    rounds, seconds = options.rounds_for(players), 0.0
    chips = players * options.chips
    # With chips a game ends when all but the winner's last couple are gone.
    for played in range(min(rounds or chips, max(1, chips - 2)) if options.with_chips else rounds or 0):
        still_in = max(2, min(players, round((chips - played) / 2))) if options.with_chips else players
        turns = (8 + 2.4 * still_in) * (options.dice / 5) ** 0.7 * (PLAY_ON if options.play_on and still_in > 2 else 1)
        extras = 0 if options.play_on or options.scoring == "most_wins" else 1.25 * (still_in - 1)
        seconds += turns * (TURN_SECONDS + 6 * options.coach) + extras * ROLL_SECONDS
    minutes = seconds / 60
    return max(1, round(minutes)) if minutes < 20 else 5 * round(minutes / 5)
