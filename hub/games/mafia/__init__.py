"""The Mafia party game: secret roles, a night in which they act, and a day that ends in a secret vote."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from hub.games.actions import Action, Move, Setup
from hub.games.game import Game, Intent, Offer, Outcome, Timer, Undo
from hub.games.lines import Line, News, line
from hub.games.mafia import bot, cast, day, night, offers, seats, story, views
from hub.games.mafia.roles import ROLES
from hub.games.mafia.state import DARK, State, TableRules
from hub.games.options import Option, options_of
from hub.games.refusals import Refused
from hub.games.view import Light, Recap, SeatView, View


class Mafia(Game[State]):
    """The hub is the moderator. It knows the roles only by what each declares."""

    name = "mafia"
    state_type = State
    fewest_players = 5
    trial_players = 7
    has_secrets = True
    moves: ClassVar = {
        "take_floor": Move(("seat",), deed=line("mafia.deed.take_floor")),
        "ask_night": Move(("seat",), deed=line("mafia.deed.ask_night")),
        "accuse": Move(("seat", "target"), deed=line("mafia.deed.accuse")),
        "next_name": Move(deed=line("mafia.deed.next_name")),
        "second": Move(("seat",), deed=line("mafia.deed.second")),
        "done": Move(deed=line("mafia.deed.done"), host_label=line("mafia.host.done")),
        "withdraw": Move(deed=line("mafia.deed.withdraw"), host_label=line("mafia.button.withdraw")),
    }

    @property
    def options(self) -> Mapping[str, Option]:
        of_roles: dict[str, Option] = {name: role.option for name, role in ROLES.items() if role.option}
        return of_roles | options_of(TableRules)

    def check(self, players: int, options: Mapping[str, Any]) -> None:
        super().check(players, options)
        cast.role_counts(players, options)

    def start(self, setup: Setup) -> Outcome[State]:
        options = {name: setup.options.get(name, option.default) for name, option in self.options.items()}
        counts = cast.role_counts(len(setup.players), options)
        roles = cast.dealt(setup, counts)
        state = State(options, setup.players, tuple(counts.items()))
        if state.rules.deal == "lights":
            state = replace(state, roles=roles)
        return Outcome(night.begin_deal(state), (line("mafia.welcome", roles=views.role_counts(state)),))

    def apply(self, state: State, action: Action) -> Outcome[State]:
        news: News = []
        after = _applied(state, action, news)
        is_deserted = action.type != "resume" and night.is_deserted(state, after)
        return Outcome(after, tuple(news), _undo(state, action, after), is_deserted)

    def is_secret(self, state: State) -> bool:
        return seats.is_secret(state)

    def timers(self, state: State) -> tuple[Timer, ...]:
        if state.cue:
            return (Timer("step", state.beat, night.seconds(state, state.cue)),)
        if state.phase == "over":
            return ()
        rules = state.rules
        timers = []
        if state.phase != "day":
            timers.append(Timer("step", state.beat, getattr(rules, f"{state.phase}_seconds"), shown=True))
        if state.phase == "vote" and day.have_all_voted(state):
            timers.append(Timer("last call", state.beat, rules.last_call_seconds, at_once=True))
        if not state.dusk:
            timers.append(Timer("day", state.night_number, rules.day_seconds, shown=True))
        return tuple(timers)

    def moment(self, state: State) -> object:
        return state.beat

    def prompt(self, state: State) -> tuple[Line, ...]:
        if state.cue:
            return night.prompt(state, state.cue)
        if state.phase == "over":
            return ()
        if state.phase == "day":
            return (line("mafia.floor_is_open"),)
        accuser = state.who(state.accuser)
        accused = state.who(state.accused)
        return (line(f"mafia.prompt.{state.phase}", accuser=accuser, accused=accused, needed=state.majority),)

    def view(self, state: State) -> View:
        return views.public(state)

    def seat(self, state: State, seat: int) -> SeatView | None:
        return seats.seat_view(state, seat)

    def lights(self, state: State) -> dict[int, Light]:
        return seats.lights(state)

    def bot(self, view: View, seat: int, own: SeatView, lot: int) -> Intent | None:
        assert isinstance(view, views.MafiaView) and isinstance(own, seats.MafiaSeat)
        return bot.intent(view, seat, own, Random(lot))

    def recap(self, state: State) -> Recap:
        return story.recap(state)

    def offers(self, players: int) -> tuple[Offer, ...]:
        return offers.offers(players)

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return offers.minutes(players)


def _applied(state: State, action: Action, news: News) -> State:
    match action.type:
        case "join":
            raise Refused(line("mafia.refused.join"))
        case "leave":
            return _leave(state, action, news)
        case "resume":
            return night.repeat(state) if state.cue else state
        case "timeout" if state.cue:
            return night.go_on(state, action.lot, news)
        case "timeout" if action.name == "day":
            return day.day_ends(state, news)
        case "timeout":
            return day.time_up(state, news)
        case "press" | "pick":
            return _secretly(state, action)
    return day.act(state, action, news)


def _undo(before: State, action: Action, after: State) -> Undo:
    """Only the open acts of a day can be taken back, and only until something has come of them."""
    touches_the_dark = before.phase in DARK or after.phase in DARK
    if touches_the_dark or before.out != after.out or before.verdicts != after.verdicts:
        return Undo.FINAL
    return Undo.STEP if action.type in day.WHEN else Undo.FOLLOWS


def _secretly(state: State, action: Action) -> State:
    """A press or a phone's pick. One that means nothing now changes nothing."""
    cue = state.cue
    if action.seat not in state.living:
        return state
    if action.type == "pick":
        is_allowed = state.phase == "roll_call" and action.target in state.living
        return night.pick(state, action.seat, action.target) if is_allowed else state
    if state.phase == "vote":
        return day.vote(state, action.seat, action.yes)
    if cue and cue.kind == "claim":
        return night.claim(state, action.seat, action.yes)
    if cue and cue.kind == "call" and cue.seat and action.yes:
        return night.pick(state, action.seat, cue.seat)
    return replace(state, stirred=True)


def _leave(state: State, action: Action, news: News) -> State:
    seat = action.seat
    day.check_living(state, seat)
    news.append(line("left", who=state.who(seat)))
    state = replace(cast.put_out(state, seat, news), left=(*state.left, (seat, state.night_number)))
    state = cast.checked_for_end(state, news)
    if state.phase == "over":
        return state
    if state.cue is None:
        return day.go_on_without(state, seat, news)
    return night.go_on(state, action.lot, news) if state.cue.seat == seat else state
