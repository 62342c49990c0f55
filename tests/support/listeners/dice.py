"""Listeners who play a dice game. Half of their tables have a camera, which is often unsure and sometimes wrong."""

from collections import Counter
from functools import partial

from hub.games.moves import UNNOTED
from tests.support.listeners.table import HOLD_SECONDS, ListeningTable
from tests.support.tables import ENGLISH
from vision.reading import Die, Reading, Sighting

GROWN_UP = 1
NUMBERS = {"no": 0, "a": 1, "the": 1} | {word: n for n, word in enumerate(ENGLISH.entries["words.numbers"])}


def numbers_in(text):
    words = "".join(letter if letter.isalpha() else " " for letter in text.lower()).split()
    return [NUMBERS[word] for word in words if word in NUMBERS]


class DiceListeners(ListeningTable):
    GAME = "Mafia Dice?"

    def __init__(self, rng):
        super().__init__(rng, rng.randint(2, 5))
        self.has_camera = rng.random() < 0.5
        self.way = rng.choice(["short game", "little ones", "rounds for chips", "for points"])
        self.has_a_grown_up = False
        self.thrower = None
        self.faces = ()
        self.read = ()
        self._thrown_at = None
        self._overhear(self.table, "submit", self._check_score)

    def _check_score(self, action, photo=None):
        if getattr(action, "type", None) == "throw":
            self.marks["throws"] += 1
            if UNNOTED not in action.faces:
                is_right = Counter(action.faces) == Counter(self.faces)
            else:
                is_right = all(action.faces.count(face) == self.faces.count(face) for face in (1, 6))
            if not is_right:
                self.mistaken.append((round(self.now, 2), self.faces, action))

    def on_lobby_game(self, text):
        self.choose(text, self.GAME, self.way)

    on_dice_offer_short = on_dice_offer_coached = on_dice_offer_chips = on_dice_offer_payout = on_lobby_game
    on_dice_offer_full = on_sevens_offer = on_buck_offer = on_lobby_game
    on_drop_dead_offer = on_farkle_offer_short = on_farkle_offer_full = on_lobby_game

    def on_rolls_prompt(self, text):
        (self.thrower,) = self.named(text) or [self.thrower]
        if self._thrown_at != self.table.prompt_number:
            self._thrown_at = self.table.prompt_number
            self.faces = tuple(self.rng.randint(1, 6) for _ in range(self.state["due"]["count"]))  # in their hand
        if self.state["throws"] and self.rng.random() < 0.03:
            self.push(self.rng.choice(self.everyone), False, None, HOLD_SECONDS)
            self.unless_interrupted(4, partial(self.on_rolls_prompt, text))
        elif self.has_camera:
            self.unless_interrupted(self.rng.uniform(1, 4), self._show_the_camera)
        else:
            self.insist(self.thrower, True, None)

    on_turn_prompt = on_turn_again = on_dice_prompt_payout = on_hint_throw = on_reminder = on_rolls_prompt

    def on_undone(self, text):
        (self.thrower,) = self.named(text) or [self.thrower]

    def on_lobby_grown_up(self, text):
        self.answer(True, [GROWN_UP])

    def on_lobby_is_grown_up(self, text):
        self.has_a_grown_up = True
        self.answer(True, [seat for seat in self.everyone if seat != GROWN_UP])

    def on_ask_each_coached(self, text):
        self.answer(self.rng.random() < 0.7, [GROWN_UP])

    def on_dice_riddle_sixes(self, text):
        self.react(self.thrower, self.rng.random() < 0.5, None)

    on_dice_riddle_ones = on_coach_teaching = on_dice_riddle_sixes

    @property
    def tellers(self):
        """Of a throw."""
        return [GROWN_UP] if self.has_a_grown_up else self.everyone

    def _show_the_camera(self):
        first, *others = self.faces
        could_be = (first,)
        if self.rng.random() < 0.4:
            could_be = tuple(self.rng.sample([first, 6 if first != 6 else 2], 2))
            could_be += (1, 2, 3)  # so that the doubt always matters
        self.read = (could_be[0], *others)
        dice = [Die(faces[0], 0, 0, 30, 1, faces) for faces in (could_be, *((face,) for face in others))]
        self.referee.throws.sighted(Sighting(self.table.prompt_number, Reading(tuple(dice))))

    def on_tray_doubt(self, text):
        self.answer(self.read == self.faces, self.tellers)

    def on_tray_no_camera(self, text):
        self.answer(True, [GROWN_UP if self.has_a_grown_up else self.thrower])

    on_tray_again = on_tray_no_camera

    def on_hint_grown_up(self, text):
        (self.on_tray_doubt if self.question.line.key == "tray.doubt" else self.on_tray_no_camera)(text)

    def on_dice_count_sixes(self, text):
        self.answer(numbers_in(text)[0] == self.faces.count(6), self.tellers)

    def on_dice_count_ones(self, text):
        self.answer(numbers_in(text)[0] == self.faces.count(1), self.tellers)

    def on_count_face(self, text):
        self.answer(numbers_in(text)[-1] == self.faces[0], self.tellers)

    def on_count_nth_face(self, text):
        nth, _, face = numbers_in(text)
        self.answer(face == self.faces[nth - 1], self.tellers)

    def on_ask_undo(self, text):
        others = [seat for seat in self.everyone if seat != self.question.asker]
        self.answer(self.rng.random() < 0.5, [GROWN_UP] if self.has_a_grown_up else others)


class DropDeadListeners(DiceListeners):
    GAME = "Drop Dead"

    def __init__(self, rng):
        super().__init__(rng)
        self.way = self.GAME


class BuckListeners(DropDeadListeners):
    GAME = "Buck Dice"


class SevensListeners(DropDeadListeners):
    GAME = "Sevens"
    _decided_at = None
    is_stopping = False

    def on_sevens_choose(self, text):
        if self._decided_at != self.state["throws"]:
            self._decided_at = self.state["throws"]
            self.is_stopping = self.rng.random() < 0.5
        if self.is_stopping:
            self.insist(self.thrower, False, ("stop",))
        else:
            self.on_rolls_prompt(text)

    on_sevens_hint_stop = on_sevens_hint_pass_on = on_sevens_reminder = on_sevens_choose
