"""Evenings at an ordinary pace, for reading and hearing what the hub says."""

from tests.support.evenings import choose, sit_down

GUESTS = ["Grace", "Ben", "Lucy", "David", "Sophie", "Oliver", "Maria", "Tom", "Helen", "Peter"]
SHORT_GAME = {"scoring": "most_wins", "rounds": 3, "tie_roll": True}


def throw_once(play, rng):
    play.throw(*(rng.randint(1, 6) for _ in range(play.state["due"]["count"])))


def play_dice_out(play, rng):
    while play.state["phase"] != "over":
        play.heard()
        play.wait(2)
        throw_once(play, rng)
    play.heard()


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
