"""A game, a role and a language that the hub has never heard of. Their words are in tests/fixtures/made-up."""

import json
import re
from dataclasses import dataclass, replace
from typing import ClassVar

from hub.games.actions import Action, Move
from hub.games.game import Game, Intent, Offer, Outcome
from hub.games.lines import line
from hub.games.mafia.roles.role import Deed, Effect, Role, Side, Waking
from hub.games.options import Number, Switch
from hub.games.refusals import Refused
from hub.games.seating import Who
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
    picks_from = 2

    def effects(self, pick):
        return (Effect(Deed.KILL, pick),)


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


class Matches(Game[Heap]):
    """Take one, two or three matches in turn; whoever takes the last wins. Its `second` is not Mafia's."""

    name = "matches"
    state_type = Heap
    fewest_players = 2
    trial_players = 2
    moves: ClassVar = {"second": Move(("target",))}
    options: ClassVar = {"heap": Number(7, 1, 50)}

    def start(self, setup):
        return Outcome(Heap(setup.players, setup.options.get("heap", 7)))

    def apply(self, state, action):
        if action.type != "second" or action.target > min(3, state.matches):
            raise Refused(line("matches.too_many"))
        after = replace(state, matches=state.matches - action.target, taken=(*state.taken, action.target))
        return Outcome(after, (line("matches.took", who=state.mover, count=action.target),))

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
        takes = [Choice(line("matches.count", count=count), Action("second", target=count)) for count in (1, 2, 3)]
        yes, no = (Button(take.label, take.action) for take in takes[:2])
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
