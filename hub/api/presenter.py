"""Turn typed views into the JSON that the page draws, in its reader's language. The page knows no game."""

from dataclasses import is_dataclass
from typing import Any

from hub.games import GAMES
from hub.games.game import Due, Game
from hub.games.lines import Line, line
from hub.games.moves import TABLE_MOVES, Move
from hub.games.options import Number, OneOf, Option, Seats, Switch
from hub.games.seating import Who
from hub.games.view import Button, Counted, Json, Menu, PlayerView, Recap, SeatView, Tag, View, Words
from hub.language.catalogue import Catalogue
from hub.referee.press import Counts
from hub.referee.referee import Referee
from hub.store.step import Step
from hub.table.public import allowed_actions

IDLE_SEAT: Json = {"buttons": ["", ""], "light": "off", "menu": None, "holds": []}


class Presenter:
    """Keeps nothing but the catalogue, so any thread may use it on a step."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._show = catalogue.show

    def table(self, step: Step) -> Json:
        view = step.shown
        game = step.rules
        due = game.due(step.state) if game else None
        actions = allowed_actions(step)
        moves = (*TABLE_MOVES, *(game.moves if game else ()))
        return {
            "moment": step.moment,
            "is_over": step.view.is_over,
            "paused": step.paused,
            "sky": view.sky,
            "scene": self._drawn(view.scene),
            "above": self._show(view.headline.above),
            "headline": self._show(line("headline.paused") if step.paused else view.headline.main),
            "below": None if step.paused else self._drawn(view.headline.below),
            "players": [self._player(view, player) for player in view.players],
            "due": due and self._due(due),
            "last": self._drawn(step.view.last),
            "hand": self._drawn(view.hand),
            "actions": actions,
            "host_buttons": [
                {"type": move.type, "label_key": move.host_label.key}
                for move in moves
                if move.host_label and move.type in actions
            ],
        }

    def in_suspense(self, step: Step, latest: Step) -> Json:
        """The table as it stood before a result that is still being told. Nothing can be done at it."""
        suspense = step.view.suspense
        assert suspense is not None
        return self.table(step) | {
            "moment": latest.moment,
            "paused": latest.paused,
            "sky": "day",
            "scene": self._drawn(suspense.scene),
            "above": self._show(suspense.headline.above),
            "headline": self._show(suspense.headline.main),
            "below": None,
            "actions": [],
            "host_buttons": [],
        }

    def host_labels(self) -> dict[str, str]:
        """By key, since every page is sent the same table and each has a language of its own."""
        all_moves = (TABLE_MOVES, *(game.moves for game in GAMES.values()))
        labels = (move.host_label for moves in all_moves for move in moves)
        return {label.key: self._show(label) for label in labels if label}

    def seat(self, referee: Referee, seat: int) -> Json:
        """All that one seat's phone is sent. Only on the table's thread."""
        table = referee.table
        told = table.in_suspense
        if told and told.rules:
            return self._own(told.rules.seat(told.state, seat)) | IDLE_SEAT | {"seat": seat}
        menu = referee.buttons.menu(seat)
        meanings = referee.buttons.meanings.of_taps(seat)
        is_asked = not table.is_secret and any(one.label and one.counts is Counts.ONCE_HEARD for one in meanings)
        holds = referee.buttons.meanings.labels_of_holds(seat)
        has_answers = referee.buttons.meanings.answers_to_tap(seat) is not None
        request = referee.claims.request
        return self._own(table.seat(seat) if table.playing else None) | {
            "seat": seat,
            "is_asked_for": request is not None and request.who.seat == seat,
            "has_question": (table.dialogue.question is not None and is_asked) or has_answers,
            "occasion": referee.buttons.occasion,
            "is_ready": referee.buttons.are_ready(seat) or not is_asked,
            "asks": self._drawn(table.dialogue.point) if is_asked else None,
            "light": referee.lights.get(seat, "off"),
            "buttons": [self._drawn(meaning.label) or "" for meaning in meanings],
            "menu": menu and self._menu(menu),
            "is_secret": table.is_secret,
            "holds": [{"button": button, "label": self._show(label)} for button, label in holds.items()],
        }

    def recap(self, recap: Recap) -> Json:
        return {
            "headings": self._drawn(recap.headings),
            "rows": [list(map(self._cell, row)) for row in recap.rows],
            "chapters": [self._drawn(chapter) for chapter in recap.chapters if chapter.lines],
        }

    def options(self, game: Game[Any], settings: Json) -> list[Json]:
        return [
            {"name": name, "label": self._show(line(f"option.{name}")), "default": settings.get(name, option.default)}
            | self._control(name, option)
            for name, option in game.options.items()
        ]

    def _drawn(self, part: Any) -> Any:
        """Any part of a view, with its words in the language, and its fields under their own names."""
        match part:
            case Line() | Who():
                return self._show(part)
            case (Counted(), *_):  # what is said by ear has a gap, and so cannot be shown
                by_face = sorted(part, key=lambda one: one.face)
                return [{"face": one.face, "field": one.field, "label": self._show(one.by_eye)} for one in by_face]
            case tuple() | list():
                return [self._drawn(one) for one in part]
            case Button(label, Move() as move):  # a host sends its `action`, and a seat its `choice`
                action = {"type": move.type, **vars(move)}
                return {"label": self._drawn(label), "action": action, "choice": move.choice_id}
            case Button(label):
                return {"label": self._drawn(label)}
        if not is_dataclass(part):
            return part
        drawn = {name: self._drawn(value) for name, value in vars(part).items() if name != "who"}
        if who := getattr(part, "who", None):
            drawn |= {"seat": who.seat, "animal": who.animal, "name": self._show(who)}
        return drawn

    def _own(self, own: SeatView | None) -> Json:
        return {
            "is_spectator": own is not None and own.is_spectator,
            "secrets": [self._show(secret) for secret in own.secrets] if own else [],
            "card": own and self._drawn(own.card),
        }

    def _control(self, name: str, option: Option) -> Json:
        if isinstance(option, Switch):
            return {"kind": "switch"}
        if isinstance(option, Seats):
            return {"kind": "seats"}
        if isinstance(option, OneOf):
            choices = {choice: self._show(line(f"choice.{name}.{choice}")) for choice in option.choices}
            return {"kind": "choice", "choices": choices}
        return {"kind": "number" if isinstance(option, Number) else "seconds", "low": option.low, "high": option.high}

    def _player(self, view: View, player: PlayerView) -> Json:
        mark, badge = _badge(view, player)
        return {
            "seat": player.who.seat,
            "animal": player.who.animal,
            "name": self._show(player.who),
            "is_playing": player.is_in or player.is_joining,
            "mark": mark,
            "badge": self._drawn(badge),
            "tag": player.tag and self._cell(player.tag),
            "tallies": self._drawn(player.tallies),
        }

    def _due(self, due: Due) -> Json:
        return {
            "seat": due.who.seat,
            "name": self._show(due.who),
            "count": due.count,
            "title": self._show(line("entry.title", who=due.who, dice=due.count)),
            "hint": self._show(line("entry.tap_faces", dice=due.count)),
            "counted": self._drawn(due.counted),
        }

    def _menu(self, menu: Menu) -> Json:
        choices = [{"id": one.id, "label": self._show(one.label), "is_chosen": one.is_chosen} for one in menu.choices]
        return {"title": self._show(menu.title), "choices": choices, "replaces_buttons": menu.replaces_buttons}

    def _cell(self, cell: Words | Tag | int) -> Json:
        if isinstance(cell, Tag):
            return {"text": self._show(cell.words), "colour": cell.colour}
        return {"text": self._show(line("verbatim", text=cell) if isinstance(cell, int) else cell)}


def _badge(view: View, player: PlayerView) -> tuple[str, Line | None]:
    if player.who.seat in view.winners:
        return "winner", line("badge.winner")
    if player.is_joining:
        return "out", line("badge.joining")
    if not player.is_in:
        return "out", line("badge.out")
    if player.badge:
        return player.badge.mark, player.badge.words
    return "plain", None
