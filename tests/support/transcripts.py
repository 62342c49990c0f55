"""Evenings at an ordinary pace, for reading and hearing what the hub says."""

from itertools import groupby

from hub.language.announcer import speaking_time
from tests.support.evenings import choose, sit_down

GUESTS = ["Grace", "Ben", "Lucy", "David", "Sophie", "Oliver", "Maria", "Tom", "Helen", "Peter"]
LITTLE_ONES = {"scoring": "first_to", "coach": True, "coached": [2, 3]}
SHORT_GAME = {"scoring": "most_wins", "rounds": 3, "tie_roll": True}


def throw_once(play, rng):
    play.throw(*(rng.randint(1, 6) for _ in range(play.state["due"]["count"])))


def move_once(play, rng):
    """As a computer player would."""
    step = play.table.step
    move = step.rules.bot(step.view, step.view.turn, play.table.seat(step.view.turn), 0).move
    if move.type == "throw":
        throw_once(play, rng)
    else:
        play.table.submit(move)
        play.wait(0)


def play_dice_out(play, rng):
    while play.state["phase"] != "over":
        play.heard()
        play.wait(2)
        move_once(play, rng)
    play.heard()


def speech_and_throws(play, length_of=speaking_time):
    """Seconds of speech, and throws, after the first round. In a game of one round, after each player's first turn."""
    states = [line for line in play.trace if line.get("state", {}).get("phase") == "throw"]
    turns = [next(same) for _, same in groupby(states, lambda line: line["state"]["turn"])]
    begun = next((line for line in states if line["state"]["round"] == 2), None) or turns[len(play.seated)]
    seconds = sum(length_of(said) for said in play.lines if said.at >= begun["t"])
    return seconds, play.state["throws"] - begun["state"]["throws"] + 1


def play_mafia_out(play, rng):
    """Every trial convicts, so the game is short."""
    while play.state["phase"] != "over":
        play.night({seat: rng.choice(play.living) for seat in play.living}).heard()
        if play.state["phase"] == "day":
            accuser, accused, seconder = rng.sample(play.living, 3)
            for action in ({"seat": accuser, "target": accused}, {"seat": seconder}):
                play.act("accuse" if "target" in action else "second", **action).heard()
            play.act("end_speech").heard()
            play.act("end_speech").to("vote").heard()
            play.yes(*play.living)
            play.wait(3)
    play.heard()


def evening_of_both(play, rng, names):
    """Four play a short game of dice, chosen by ear. Then four more come, for Mafia. A name may be empty."""
    for seat, name in enumerate(names[:4], 1):
        play.act("sit", seat=seat, name=name).heard()
    sit_down(play, 0)
    choose(play, "Mafia Dice?")
    choose(play, "short game")
    play_dice_out(play, rng)
    for seat, name in enumerate(names[4:8], 5):
        play.act("sit", seat=seat, name=name).heard()
    sit_down(play, 0)
    choose(play, "Mafia?")
    choose(play, "usual game")
    play.no(1)  # to the hood check
    play_mafia_out(play, rng)


def play_with_little_ones(play, rng, handling_seconds=4):
    """To the end. A child thinks for two seconds, and taps the right number two times in three."""
    while True:
        play.wait(0)
        while not play.table.dialogue.is_quiet:
            if (riddle := play.table.dialogue.coach.riddle) and not riddle.taps:
                play.wait(2)
                for yes in [True] * (riddle.answer + (rng.random() < 1 / 3)) or [False]:
                    play.press([riddle.who.seat], yes)
                    play.wait(0.5)
            play.wait(0.25)
        if play.state["phase"] == "over":
            return
        play.wait(handling_seconds)
        throw_once(play, rng)


def evening_of_dice(play, rng, names):
    """The game for little ones, and a short one of each other kind."""
    play.act("start", game="dice", players=names, options=LITTLE_ONES, grown_up=1)
    play_with_little_ones(play, rng)
    others = {"sevens": {"rounds": 3}, "buck": {}, "drop_dead": {"rounds": 1}, "farkle": {"target": 1000, "opening": 0}}
    for game, options in others.items():
        play_dice_out(play.act("start", game=game, players=names, options=options), rng)
