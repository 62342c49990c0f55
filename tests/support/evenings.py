"""Whole games played from the seats alone, by players who know only what they hear and what their light shows."""

from collections import Counter

from hub.referee.lobby.lobby import GATHERING_SECONDS
from tests.support.tables import Play


class Recorded(Play):
    """Keeps the steps taken, as a table script."""

    def __init__(self, **options):
        self.script = []
        super().__init__(**options)
        self._depth = 0

    def _record(self, step, take):
        self.script += [] if self._depth else [step]
        self._depth += 1
        take()
        self._depth -= 1

    def press(self, seats, yes, seconds=0.1):
        step = {"type": "press", "seat": seats, "button": "yes" if yes else "no", "hold": seconds}
        self._record(step, lambda: Play.press(self, seats, yes, seconds))

    def wait(self, seconds):
        self._record({"type": "wait", "seconds": seconds}, lambda: Play.wait(self, seconds))

    def until(self, wanted):
        self._record({"type": "until", **wanted}, lambda: Play.until(self, wanted))


def choose(play, words, seat=1):
    """Press NO until the narrator says these words, and then YES."""
    for _ in range(16):
        if words.lower() in play.heard().lower():
            return play.yes(seat)
        play.no(seat)
    raise AssertionError(f"never offered: {words}")


def sit_down(play, players):
    play.yes(*range(1, players + 1))
    play.heard()
    play.wait(GATHERING_SECONDS)


def dice_evening(play, players, rng):
    """With no camera, each throw is told to the hub by its questions."""
    sit_down(play, players)
    choose(play, "play Mafia Dice?")
    choose(play, "short game")
    while play.state["phase"] != "over":
        seat, due, before = play.state["turn"], play.state["due"], play.state["throws"]
        faces = [rng.randint(1, 6) for _ in range(due["count"])]
        play.yes(seat)
        play.yes(seat)
        for noes in [face - 1 for face in faces] if due["exact"] else [faces.count(6), faces.count(1)]:
            for _ in range(noes):
                play.no(seat)
            play.yes(seat)
        assert play.state["throws"] == before + 1
        assert Counter(f for f in play.state["last"]["faces"] if f in (1, 6)) == Counter(
            f for f in faces if f in (1, 6)
        )


def mafia_evening(play, players, rng, *, police, medic, deal):
    """Gives each seat's role as its player learnt it."""
    sit_down(play, players)
    choose(play, "play Mafia?")
    choose(play, "roles and rules")
    play.yes(1)
    choose(play, "police" if police else "no police")
    choose(play, "with a medic" if medic else "no medic")
    play.no(1)  # to other roles
    for _ in ("the length of the day", "trials", "when the mafia win", "the first night"):
        play.yes(1)
    choose(play, "by your lights" if deal == "lights" else "playing cards")
    for _ in ("the roles of the dead", "the wording", "the story", "the place"):
        play.yes(1)
    play.no(1)  # to the hood check
    pack = list(Counter(play.state["setup"]).elements())
    rng.shuffle(pack)
    roles = dict(enumerate(pack, 1)) if deal == "cards" else {}
    for role in play.state["setup"]:
        play.to("deal", calling=role)
        roles |= dict.fromkeys(play.lit, role)
        if deal == "cards":
            play.yes(*(seat for seat in roles if roles[seat] == role))
            play.no(*(seat for seat in roles if roles[seat] != role))
    while play.state["phase"] != "over":
        victim = rng.choice([seat for seat in play.living if roles[seat] != "mafia"])
        play.night({seat: victim if roles[seat] == "mafia" else rng.choice(play.living) for seat in play.living})
        assert medic or victim not in play.living
        if play.state["phase"] == "day":
            _trial(play, *rng.sample(play.living, 3))
    return roles


def _trial(play, accuser, accused, seconder):
    play.yes(accuser)
    while play.state["offered"] != accused:
        play.no(accuser)
    for seat in (accuser, seconder, accuser, accused):
        play.yes(seat)
    play.to("vote").yes(*play.living)
    play.wait(3)
    assert accused not in play.living


def little_ones_game(play, players=3, grown_up=1, coached=(2, 3)):
    """Chosen from the seats, by people who have sat down."""
    choose(play, "play Mafia Dice?")
    choose(play, "little ones")
    children = [seat for seat in range(1, players + 1) if seat != grown_up]
    play.yes(grown_up)
    play.yes(children[0])
    for seat in children:
        (play.yes if seat in coached else play.no)(grown_up)
    return play
