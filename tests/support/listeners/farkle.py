"""Listeners who play Farkle. With a camera, they often throw on without saying what they keep, or that they bank."""

from functools import partial

from hub.games.dice.farkle import scoring
from hub.games.dice.farkle.scoring import named
from tests.support.listeners.dice import DiceListeners
from tests.support.listeners.table import HOLD_SECONDS

HASTY = 0.4  # the chance that dice are thrown in place of a press


class FarkleListeners(DiceListeners):
    GAME = "Shall we play Farkle?"

    def __init__(self, rng):
        super().__init__(rng)
        self.way = "short game of Farkle"
        self.move = None  # what the thrower has made up their mind to do before the next throw
        self.is_hasty = False
        self._decided_for = None
        self._pressed_for = None
        self._overhear(self.table, "submit", self._check_move)

    def _check_move(self, action, photo=None):
        if getattr(action, "type", None) in ("keep", "bank", "keep_and_bank"):
            self.marks["hasty"] += self.is_hasty
            if (action.type, getattr(action, "faces", ())) != self.move:
                self.mistaken.append((round(self.now, 2), self.move, action))

    def _decide(self):
        state = self.table.step.state
        dice = state.dice_left
        self.thrower = state.turn
        self.move = None
        if state.keeps:
            keep = self.rng.choice([scoring.scorers(state.thrown), self.rng.choice(state.keeps)])
            keep = max((other for other in state.keeps if len(other) == len(keep)), key=scoring.points)
            self.move = ("keep", keep)
            dice = scoring.dice_after(keep, dice)
        elif state.may_bank and dice < 4 and self.rng.random() < 0.8:
            self.move = ("bank", ())
            dice = 6
        is_last = self.move == ("bank", ()) and state.are_last_turns
        self.is_hasty = bool(self.move) and self.has_camera and not is_last and self.rng.random() < HASTY
        self.faces = tuple(self.rng.randint(1, 6) for _ in range(dice))

    def on_turn_prompt(self, text):
        situation = self.table.awaited_since, self.state["phase"], self.state["turn"]
        if self._decided_for != situation:
            self._decided_for = situation
            self._decide()
        if self.state["throws"] and self.rng.random() < 0.03:
            self.push(self.rng.choice(self.everyone), False, None, HOLD_SECONDS)
            self.unless_interrupted(4, partial(self.on_turn_prompt, text))
        elif self.has_camera and (self.is_hasty or not self.move):
            self.unless_interrupted(self.rng.uniform(1, 4), self._show_the_camera)
        elif self._pressed_for != self.occasion:
            self._pressed_for = self.occasion
            self._press()

    on_farkle_prompt_last_turn = on_farkle_prompt_keep = on_farkle_prompt_other_keep = on_turn_prompt
    on_farkle_prompt_go_on = on_farkle_prompt_bank = on_farkle_prompt_behind = on_turn_prompt
    on_farkle_prompt_ahead = on_farkle_reminder_keep = on_farkle_reminder_bank = on_turn_prompt
    on_missed_throw = on_farkle_hint_keep = on_farkle_hint_bank = on_farkle_hint_aside = on_turn_prompt

    def on_reminder(self, text):
        self._pressed_for = None
        if self.state["phase"] == "throw":
            self.on_turn_prompt(text)
        else:
            self.on_rolls_prompt(text)

    def _press(self):
        if self.move is None:
            self.insist(self.thrower, True, None)
        elif self.move[0] == "bank":
            self.insist(self.thrower, False, ("bank",))
        elif list(self.move[1]) == self.state["keeps"][0]:
            self.insist(self.thrower, True, ("keep",))
        else:
            self.insist(self.thrower, False, ("next_keep",))

    def on_farkle_ask_kept(self, text):
        self.answer(self.question.line.values["kept"] == named(self.move[1]), [self.thrower])

    def on_farkle_ask_banked(self, text):
        self.answer(self.move[0] == "bank", [self.thrower])
