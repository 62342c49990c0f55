"""The Mafia party game: secret roles, a night in which they act, and a day that ends in a secret vote."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from hub.games.game import Game, Intent, Offer, Outcome, Timer, Undoing
from hub.games.lines import Line, News, line
from hub.games.mafia import balance, bot, cast, cues, ending, night, offers, places, seats, views
from hub.games.mafia.days import procedure_of
from hub.games.mafia.days.clock import day_timer
from hub.games.mafia.moves import OPEN_MOVES, SECRET_MOVES, Pick, SecretPress, Unvote
from hub.games.mafia.roles import ROLES
from hub.games.mafia.state import DARK, PLACES, MafiaState, TableRules
from hub.games.moves import NO_CONTEXT, Context, Join, Leave, Move, Resume, Setup, Timeout
from hub.games.options import Option, options_of
from hub.games.refusals import Refused
from hub.games.view import Light, Placing, Recap, SeatView, View


class Mafia(Game[MafiaState]):
    """The Mafia party game. The hub is the moderator. It knows the roles only by what each declares."""

    name = "mafia"
    state_type = MafiaState
    fewest_players = 5
    first_choice_from = 7
    trial_players = 7
    has_secrets = True
    drills = ("hoods", "practice")
    moves = OPEN_MOVES
    secret_moves = SECRET_MOVES

    @property
    def options(self) -> Mapping[str, Option]:
        of_roles: dict[str, Option] = {role.option_name: role.option for role in ROLES.values() if role.option}
        about_roles = {name: rule for role in ROLES.values() for name, rule in role.table_rules.items()}
        return of_roles | about_roles | options_of(TableRules)

    def check(self, players: int, options: Mapping[str, Any]) -> None:
        super().check(players, options)
        cast.role_counts(players, options)

    def start(self, setup: Setup) -> Outcome[MafiaState]:
        given = {**cast.implied_options(setup), **setup.options}
        options = {name: given.get(name, option.default) for name, option in self.options.items()}
        counts = cast.role_counts(len(setup.players), options)
        roles = cast.dealt(setup, counts)
        place = PLACES[setup.turn % len(PLACES)] if options["place"] == "any" else options["place"]
        state = MafiaState(options, setup.players, tuple(counts.items()), place=place)
        if state.rules.deal == "lights":
            state = replace(state, roles=roles)
        return Outcome(night.begin_deal(state), _welcome(state))

    def apply(self, state: MafiaState, move: Move, context: Context = NO_CONTEXT) -> Outcome[MafiaState]:
        news: News = []
        if isinstance(move, SECRET_MOVES):
            after = _secretly(state, move)
        else:
            after = _openly(replace(state, on_phones=context.on_phones), move, context.lot, news)
            news += _as_the_sky_turns(state, after)
        is_deserted = not isinstance(move, Resume) and night.is_deserted(state, after)
        return Outcome(after, tuple(news), _undo(state, move, after), is_deserted)

    def warning(self, players: int, options: Mapping[str, Any]) -> Line | None:
        return balance.warning(cast.role_counts(players, options), TableRules.among(options))

    def unused_options(self, options: Mapping[str, Any]) -> set[str]:
        rules = TableRules.among(options)
        left_out = [role for role in ROLES.values() if options.get(role.option_name, False) in (False, 0)]
        is_used = {
            "shuffle_seconds": rules.deal == "cards",
            "last_words_seconds": rules.last_words,
            "pick_seconds": rules.phone_pick,
            "case_seconds": rules.day == "trials",
            **{rule: False for role in left_out for rule in role.table_rules},
        }
        return {name for name, used in is_used.items() if not used}

    def is_secret(self, state: MafiaState) -> bool:
        return state.phase in DARK or state.is_voting

    def without_secrets(self, state: MafiaState) -> MafiaState:
        public = MafiaState(state.options, state.players, state.counts, "day", out=state.out)
        return replace(public, verdicts=state.verdicts, ballots=state.ballots)

    def vouchers(self, state: MafiaState) -> int:
        return cast.mafia_among(dict(state.counts)) + 1

    def is_for_little_ones(self, state: MafiaState) -> bool:
        return state.rules.wording == "gentle"

    def before_pausing(self, state: MafiaState) -> tuple[Line, ...]:
        """A pause makes people look up, so those who are awake must first be down again."""
        is_anyone_awake = state.cue is not None and state.cue.kind in ("wake", "sleep")
        return (line("mafia.cue.hush").then_wait(state.rules.deal_seconds),) if is_anyone_awake else ()

    def timers(self, state: MafiaState) -> tuple[Timer, ...]:
        if state.cue:
            return (cues.timer(state, state.cue),)
        if state.phase == "over":
            return ()
        timers = procedure_of(state).timers(state)
        return tuple(timers) if state.dusk else (*timers, day_timer(state))

    def moment(self, state: MafiaState) -> object:
        return state.beat

    def prompt(self, state: MafiaState) -> tuple[Line, ...]:
        if state.cue:
            return cues.prompt(state, state.cue)
        return () if state.phase == "over" else procedure_of(state).prompt(state)

    def likely_news(self, state: MafiaState) -> tuple[Line, ...]:
        return cues.still_to_come(state) if state.cue else ()

    def view(self, state: MafiaState) -> View:
        return views.public(state)

    def seat(self, state: MafiaState, seat: int) -> SeatView | None:
        return seats.seat_view(state, seat)

    def lights(self, state: MafiaState) -> dict[int, Light]:
        return seats.lights(state)

    def bot(self, view: View, seat: int, own: SeatView, lot: int) -> Intent | None:
        assert isinstance(view, views.MafiaView) and isinstance(own, seats.MafiaSeat)
        return bot.intent(view, seat, own, Random(lot))

    def recap(self, state: MafiaState) -> Recap:
        return ending.recap(state)

    def placings(self, state: MafiaState) -> tuple[Placing, ...]:
        is_over = state.phase == "over"
        winners = views.winners(state)
        placings = []
        for who in state.players:
            role = state.role(who.seat)
            side = role.wins_as if role and is_over else None
            placings.append(Placing(who.name, who.animal, who.seat in winners, side=side))
        return tuple(placings)

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        return offers.offers(players, settings)

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return offers.minutes(players, options)


def _welcome(state: MafiaState) -> tuple[Line, ...]:
    news = [*places.opening(state), line("mafia.welcome", roles=views.role_counts(state))]
    if warning := balance.warning(dict(state.counts), state.rules):
        news.append(warning)
    news.append(line("mafia.lesson.aim"))
    news += [line(f"role.{role.name}.lesson") for role in state.set_up if not role.is_usual]
    return tuple(news)


def _openly(state: MafiaState, move: Move, lot: int, news: News) -> MafiaState:
    match move:
        case Join():
            raise Refused(line("mafia.refused.join"))
        case Leave(seat):
            return _leave(state, seat, lot, news)
        case Resume() if state.cue:
            return night.repeat(state)
        case Timeout() if state.cue:
            return night.go_on(state, lot, news)
    return procedure_of(state).apply(state, move, news)


def _as_the_sky_turns(before: MafiaState, after: MafiaState) -> list[Line]:
    if after.night_number > before.night_number:
        return places.nightfall(after)
    return [procedure_of(after).what_it_takes(after)] if before.cue and after.phase == "day" else []


def _undo(before: MafiaState, move: Move, after: MafiaState) -> Undoing:
    """Only the open moves of a day can be taken back, and only until something has come of them."""
    touches_the_dark = before.phase in DARK or after.phase in DARK
    has_been_counted = before.verdicts != after.verdicts or before.ballots != after.ballots
    if touches_the_dark or has_been_counted or before.out != after.out:
        return Undoing.FINAL
    return Undoing.STEP if move.deed else Undoing.FOLLOWS


def _secretly(state: MafiaState, move: SecretPress | Pick | Unvote) -> MafiaState:
    """A press or a phone's pick. One that means nothing now changes nothing."""
    cue = state.cue
    may_guess = state.phase == "roll_call" and move.seat in state.spectators
    if move.seat not in state.living and not may_guess:
        return state
    if cue is None:
        return procedure_of(state).apply_secret(state, move) if state.is_voting else state
    match move:
        case Pick(seat, target) if state.phase == "roll_call" and target in (0, *state.living):
            return night.pick(state, seat, target)
        case SecretPress(seat, yes) if cue.kind == "claim":
            return night.claim(state, seat, yes)
        case SecretPress(seat, yes=True) if cue.kind == "call" and cue.seat in state.living:
            return night.pick(state, seat, cue.seat or 0)
        case SecretPress():
            return replace(state, stirred=True)
    return state


def _leave(state: MafiaState, seat: int, lot: int, news: News) -> MafiaState:
    cast.check_living(state, seat)
    announced = night.announced(state) if state.cue and state.closing else None
    news.append(line("left", who=state.who(seat)))
    state = cast.eliminate(state, [seat], cast.Cause.LEFT, news)
    if state.phase == "over":
        return state
    if state.cue is None:
        return procedure_of(state).go_on_without(state.without_the_wishes_of(seat), seat, news)
    if announced and announced.seat == seat:
        return state.closed()  # call the name after theirs
    is_called = state.cue.seat == seat and not state.closing
    return night.go_on(state, lot, news) if is_called else state
