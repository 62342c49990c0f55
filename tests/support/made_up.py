"""Two games, a role and a language that the hub has never heard of. Their words are in tests/fixtures/made-up."""

import json
import re
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from hub.games.dice import rounds
from hub.games.dice.game import DiceGame
from hub.games.dice.state import DiceOptions, DiceState, Player
from hub.games.game import Game, Intent, Offer, Outcome
from hub.games.lines import line
from hub.games.mafia.roles.role import Deed, Role, Side, Waking
from hub.games.moves import Argument, Move, Name, Throw
from hub.games.options import Number, Switch
from hub.games.refusals import Refused
from hub.games.seating import Who, clockwise
from hub.games.view import OVER, Button, Chapter, Choice, Headline, Menu, PlayerView, Recap, SeatView, Tally, View
from hub.language.catalogue import ROOT as LANGUAGES
from hub.language.catalogue import Catalogue
from tests.support.hubs import ROOT

ROOTS = (LANGUAGES, ROOT / "tests/fixtures/made-up")
LATIN = "abcdefghijklmnopqrstuvwxyz"
GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"


class Poisoner(Role):
    """On the mafia's side but seems town, and kills alone from the second night."""

    name = "poisoner"
    option = Switch()
    side = Side.MAFIA
    wakes = Waking.EVERY_NIGHT
    deed = Deed.KILL
    picks_from = 2


@dataclass(frozen=True)
class Heap:
    players: tuple[Who, ...]
    matches: int
    taken: tuple[int, ...] = ()

    @property
    def mover(self):
        return self.players[len(self.taken) % len(self.players)]

    @property
    def winner(self):
        return None if self.matches else self.players[(len(self.taken) - 1) % len(self.players)]


@dataclass(frozen=True)
class Take(Move):
    type = "second"
    target: Annotated[int, Argument("Take 1 to 9.", 1, 9)]


class Matches(Game[Heap]):
    """Take one, two or three matches in turn; whoever takes the last wins. Its `second` is not Mafia's."""

    name = "matches"
    state_type = Heap
    fewest_players = 2
    trial_players = 2
    moves = (Take,)
    options: ClassVar = {"heap": Number(7, 1, 50)}

    def start(self, setup):
        return Outcome(Heap(setup.players, setup.options.get("heap", 7)))

    def apply(self, state, move, context=None):
        if not isinstance(move, Take) or move.target > min(3, state.matches):
            raise Refused(line("matches.too_many"))
        after = replace(state, matches=state.matches - move.target, taken=(*state.taken, move.target))
        return Outcome(after, (line("matches.took", who=state.mover, count=move.target),))

    def view(self, state):
        players = []
        for at, who in enumerate(state.players):
            held = sum(state.taken[at :: len(state.players)])
            players.append(PlayerView(who, tallies=(Tally("star", held, line("matches.count", count=held)),)))
        if state.winner:
            headline = Headline(self.title, line("headline.winner", winners=[state.winner]))
            return View(OVER, tuple(players), headline, winners=(state.winner.seat,))
        headline = Headline(self.title, state.mover, line("matches.count", count=state.matches))
        return View("take", tuple(players), headline, ("second",), state.mover.seat, facts={"heap": state.matches})

    def seat(self, state, seat):
        if seat != state.mover.seat:
            return SeatView()
        takes = [Choice(line("matches.count", count=count), Take(count)) for count in (1, 2, 3)]
        yes, no = (Button(take.label, take.move) for take in takes[:2])
        return SeatView(yes, no, Menu(line("matches.menu"), tuple(takes)))

    def lights(self, state):
        return {} if state.winner else {state.mover.seat: "on"}

    def prompt(self, state):
        return () if state.winner else (line("name", who=state.mover),)

    def moment(self, state):
        return state.taken

    def offers(self, players, settings):
        return (Offer(self.title, line("matches.offer")),)

    def minutes(self, players, options):
        return 1

    def bot(self, view, seat, own, lot):
        return Intent(own.yes.does, 1) if view.turn == seat else None

    def recap(self, state):
        return Recap(chapters=(Chapter(self.title, tuple(line("matches.count", count=n) for n in state.taken)),))


@dataclass(frozen=True)
class Gift(Move):
    type = "gift"
    points: Annotated[int, Argument("Give 1 to 6 points.", 1, 6)]
    to: Name


class Presents(DiceGame[DiceState]):
    """Throw one die, give some of its pips to a player by name, and keep the rest. One round; the most points win."""

    name = "presents"
    state_type = DiceState
    options_type = DiceOptions
    moves = (Throw, Gift)

    def lay_table(self, setup, news):
        return DiceState(DiceOptions(**setup.options), tuple(Player(who, dice=1) for who in setup.players), rounds=1)

    def begin(self, state, starter, news):
        return replace(state, phase="throw", starter=starter, waiting=clockwise(state.seats_in, starter - 1))

    def play_throw(self, state, faces, news):
        return replace(state, phase="give")

    def play_choice(self, state, move, news):
        if move not in self._gifts(state):
            raise Refused(line("cannot"))
        taker = next(player.who for player in state.players if player.who.name == move.to)
        for seat, points in ((state.turn, state.last.faces[0] - move.points), (taker.seat, move.points)):
            state = state.changed(seat, points=state.at(seat).points + points)
        news.append(line("presents.gift", points=move.points, who=taker))
        return self.go_on_without(state, state.turn, news)

    def go_on_without(self, state, seat, news):
        state = replace(rounds.without(state, seat), phase="throw")
        return state if state.waiting else rounds.end_game(state, news)

    def due(self, state):
        return None if state.phase == "give" else super().due(state)

    def moves_now(self, state):
        return ("gift",) if state.phase == "give" else ("throw",)

    def seat(self, state, seat):
        if seat != state.turn or state.phase != "give":
            return super().seat(state, seat)
        gifts = [Choice(line("presents.gift", points=one.points, who=one.to), one) for one in self._gifts(state)]
        least, most = (Button(gift.label, gift.move) for gift in (gifts[0], gifts[-1]))
        return SeatView(least, most, Menu(line("presents.menu"), tuple(gifts)))

    def turn_prompt(self, state, due):
        return line("name", who=due.who)

    def choice_prompt(self, state):
        return line("presents.menu")

    def offers(self, players, settings):
        return (Offer(self.title, line("presents.menu")),)

    def minutes(self, players, options):
        return 1

    def _gifts(self, state):
        if state.phase != "give":
            return []
        others = [player.who.name for player in state.players if player.who.seat != state.turn]
        return [Gift(points, name) for name in others for points in range(1, state.last.faces[0] + 1)]


def pseudo_language(folder):
    """English in Greek letters, with Russian plurals. As a translation would, it leaves the devices' details out."""

    def translated(entry):
        if isinstance(entry, dict):
            return "{" + ", ".join(f"{key} = {translated(part)}" for key, part in entry.items()) + "}"
        if isinstance(entry, list):
            return "[" + ", ".join(map(translated, entry)) + "]"
        if isinstance(entry, int):
            return str(entry)
        letters = str.maketrans(LATIN + LATIN.upper(), GREEK + GREEK.upper())
        parts = re.split(r"(\{.*?\})", entry.replace("{detail}", "see the log"))
        return json.dumps("".join(part if part.startswith("{") else part.translate(letters) for part in parts))

    entries = {key: translated(entry) for key, entry in Catalogue().entries.items()} | {"words.locale": '"ru"'}
    (folder / "el").mkdir()
    (folder / "el/all.toml").write_text("".join(f'"{key}" = {entry}\n' for key, entry in entries.items()))
    return Catalogue("el", (LANGUAGES, folder))
