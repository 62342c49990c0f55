"""Children who hear only the spoken text, and do just as it says with real counts of dice.

They know a few words of each language, and nothing of the catalogue or its keys.
What they cannot make out, they leave undone.
"""

import re
from collections import Counter
from dataclasses import dataclass

from tests.support.tables import NAMES, Play

DICE, CHIPS = "dice", "chips"
MISREAD = 0.05  # of turns in Mafia Dice
SHARED_DICE = {"drop_dead": 5, "farkle": 6, "sevens": 6, "buck": 3}


@dataclass
class Tongue:
    """Each is a list of words, with spaces between."""

    numbers: str  # from one
    faces: str  # in the plural
    a: str  # or "your": one of what follows
    dice: str
    chips: str
    box: str
    aside: str
    to: str
    take: str
    throw: str
    stop: str
    everyone: str
    should: str
    how_many: str
    run: str  # of one to six


TONGUES = {
    "en": Tongue(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen",
        "ones twos threes fours fives sixes", "a your", "die dice", "chip chips", "box away", "aside", "to",
        "take takes", "throw roll", "stop bank", "everyone", "should", "many", "run",
    ),
    "de": Tongue(
        "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn",
        "einsen zweien dreien vieren fünfen sechsen", "eine einen deine deinen", "würfel", "chip chips", "schachtel",
        "seite", "an", "nimm nehmen", "wirf", "bleib sichere", "alle", "solltest", "viele", "straße",
    ),
    "es": Tongue(
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis",
        "unos doses treses cuatros cincos seises", "un una tu", "dado dados", "ficha fichas", "caja",
        "aparta apartas", "a para", "toma recoge", "tira", "plántate", "cual quien", "deberías", "cuántos", "escalera",
    ),
}  # fmt: skip


class Sentence:
    def __init__(self, text, tongue, names):
        self.text = text
        self.words = re.findall(r"\w+", text.lower())
        self.names = [name for word in self.words for name in names if name.lower() == word]
        self.things = Counter()  # so many dice, chips, or dice of a face
        self._tongue = tongue
        numbers = tongue.numbers.split()
        nouns = {word: face for face, word in enumerate(tongue.faces.split(), 1)}
        nouns |= dict.fromkeys(tongue.dice.split(), DICE) | dict.fromkeys(tongue.chips.split(), CHIPS)
        self.nouns = [nouns[word] for word in self.words if word in nouns]
        for word, following, third in zip(self.words, self.words[1:], [*self.words[2:], ""], strict=False):
            is_one = word in tongue.a.split()
            if following in nouns and (is_one or word in numbers):
                self.things[nouns[following]] += 1 if is_one else numbers.index(word) + 1
            elif is_one and following in numbers[:6] and third not in nouns:
                self.things[numbers.index(following) + 1] += 1
        if self.has("run"):
            self.things = Counter(range(1, 7))

    def has(self, meaning):
        return any(word in getattr(self._tongue, meaning).split() for word in self.words)

    @property
    def faces(self):
        return Counter({face: count for face, count in self.things.items() if face not in (DICE, CHIPS)})


class Children:
    """`hands` and `chips` are what each holds. In a game with dice between them, `aside` are out of the turn."""

    def __init__(self, play, game, rng):
        self.play = play
        self.rng = rng
        self.shared = SHARED_DICE.get(game)
        self.names = play.column("name")
        self.hands = dict.fromkeys(self.names, 0)
        self.chips = dict.fromkeys(self.names, 0)
        self.aside = Counter()
        self.tray = Counter()  # the last throw, less what has been moved
        self.thrower = None
        self.throws = 0
        self._tongue = TONGUES[play.catalogue.language]
        self._lines_heard = 0
        self._forget_orders()

    def play_game(self):
        while True:
            self.listen()
            if self.play.state["phase"] == "over":
                return self
            if self._offered:
                self._answer_the_offer()
            elif self._may_stop and self.rng.random() < 0.4:
                self._press(self.thrower, yes=False)
            else:
                self._throw()

    def listen(self):
        play = self.play
        play.wait(0)
        while self._lines_heard < len(play.lines) or not play.table.dialogue.is_quiet:
            if self._lines_heard == len(play.lines):
                play.wait(play.table.announcer.until - play.now + 0.001)
                continue
            self._lines_heard += 1
            self._hear(play.lines[self._lines_heard - 1].spoken)

    def _forget_orders(self):
        self._ordered = None  # who is to throw, and how many
        self._offered = None
        self._may_stop = False

    def _hear(self, text):
        named = None
        for words in re.split(r"(?<=[.!?])\s+", text):
            sentence = Sentence(words, self._tongue, self.names)
            named = sentence.names[0] if sentence.names else named
            self._obey(sentence, named or self.thrower)
        asking = Sentence(text, self._tongue, self.names)
        if asking.has("how_many") and self.tray and asking.nouns:
            self._count(self.tray[asking.nouns[0]])

    def _obey(self, said, addressed):
        dice, chips = said.things[DICE], said.things[CHIPS]
        if said.faces and said.has("aside") and "?" in said.text:
            self._offered = said.faces
        elif said.faces and said.has("aside"):
            self.aside += self._pick_up(said.faces)
        elif said.faces and said.has("box") and not said.names:
            self.hands[self.thrower] -= self._pick_up(said.faces).total()
        elif said.faces and said.names and said.has("to") and not self.shared and "," not in said.text:
            given = self._pick_up(said.faces).total()
            self.hands[self.thrower] -= given
            self.hands[said.names[0]] += given
        elif said.has("box") and said.nouns in ([DICE], [CHIPS]) and not dice:
            self._put_in_the_box(said, addressed)
        elif said.has("should"):
            (self.chips if CHIPS in said.nouns else self.hands)[addressed] = dice or chips
        elif said.has("take") and (dice or chips):
            self._take(said, addressed)
        elif dice and (said.has("throw") or (said.names and len(said.words) <= 5)):
            self._ordered = addressed, dice
            self._may_stop = self._may_stop or said.has("stop")

    def _put_in_the_box(self, said, addressed):
        if said.nouns == [CHIPS]:
            self.chips[addressed] -= 1
        else:
            self.hands = dict.fromkeys(self.names, 0)

    def _take(self, said, addressed):
        dice = said.things[DICE]
        if self.shared:
            self.aside = Counter()
            return
        for name in self.names if said.has("everyone") else [addressed]:
            if not dice:
                self.chips[name] += said.things[CHIPS]
            elif self.chips[name] or CHIPS not in said.nouns:
                self.hands[name] += dice

    def _pick_up(self, faces):
        assert faces <= self.tray, f"Told to move {faces}, but the tray has {self.tray}."
        self.tray -= faces
        return faces

    def _count(self, count):
        """Now and then one too many, or not at all."""
        self.play.wait(2)
        count = self.rng.choice([count, count, count + 1, None])
        seat = self.names.index(self.thrower) + 1
        for yes in [] if count is None else [True] * count or [False]:
            self.play.press([seat], yes)

    def _answer_the_offer(self):
        is_taken = self.rng.random() < 0.7
        if is_taken:
            self.aside += self._pick_up(self._offered)
        self._press(self.thrower, is_taken)

    def _press(self, name, yes):
        self._forget_orders()
        (self.play.yes if yes else self.play.no)(self.names.index(name) + 1)

    def _throw(self):
        assert self._ordered, f"Nobody was told how many dice to throw: {self.play.said()[-3:]}"
        name, count = self._ordered
        self._forget_orders()
        if count == self.shared:
            self.aside = Counter()
        self._check(name, count)
        self.thrower = name
        self.throws += 1
        faces = self.rng.choices(range(1, 7), k=count)
        self.tray = Counter(faces)
        if self.play.state["due"]["exact"] or self.rng.random() > MISREAD:
            self.play.throw(*faces)
        else:
            self._put_right(faces)

    def _put_right(self, faces):
        """The hub misreads a die. They do as it says all the same, until a grown-up corrects it."""
        misread = [self.rng.choice([face for face in (1, 4, 6) if face != faces[0]]), *faces[1:]]
        self.tray = Counter(misread)
        self.play.throw(*misread)
        self.listen()
        self._forget_orders()
        self.tray = Counter(faces)
        self.play.act("correct", faces=faces)

    def _check(self, name, count):
        """The only place at which the hub's own idea of the table is looked at."""
        state = self.play.state
        heard = self.play.said()[-6:]
        assert (name, count) == (self.names[state["turn"] - 1], state["due"]["count"]), heard
        if not self.shared:
            assert list(self.chips.values()) == self.play.column("chips"), heard
        if not self.shared and state["phase"] != "opening_roll":
            assert list(self.hands.values()) == self.play.column("dice"), heard
        if self.shared and state["phase"] == "throw":
            assert count == self.shared - self.aside.total(), heard
            assert self.aside == Counter(state.get("kept", state.get("aside", self.aside))), heard


WAYS = {
    "dice": [
        {"scoring": "most_wins", "rounds": 3},
        {"scoring": "last_chip", "chips": 2},
        {"scoring": "first_to", "coach": True},
        {"scoring": "most_chips", "rounds": 3, "chips": 1, "play_on": True},
        {"scoring": "payout", "rounds": 2, "coached": [2]},
    ],
    "drop_dead": [{"rounds": 2}],
    "farkle": [{"target": 1500, "opening": 0}, {"target": 2000}],
    "sevens": [{"rounds": 3}],
    "buck": [{}],
}


def game_by_children(game, number, rng, catalogue):
    """Raises AssertionError as soon as they hold other dice than the hub thinks."""
    options = WAYS[game][number % len(WAYS[game])]
    play = Play(catalogue=catalogue).act("start", game=game, players=NAMES[: rng.randint(2, 4)], options=options)
    return Children(play, game, rng).play_game()
