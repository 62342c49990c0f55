"""The Mafia party game: secret roles, a night in which they act, and a day that ends in a secret vote."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from hub.games.actions import Action, Move, Setup
from hub.games.game import Game, Intent, Offer, Outcome, Starts, Timer, Undoing
from hub.games.lines import Line, News, line
from hub.games.mafia import balance, bot, cast, cues, day, night, offers, seats, story, views
from hub.games.mafia.roles import ROLES
from hub.games.mafia.state import DARK, SPEECHES, TRIAL, MafiaState, TableRules
from hub.games.options import Option, options_of
from hub.games.refusals import Refused
from hub.games.view import Light, Placing, Recap, SeatView, View

SECRET = ("press", "pick", "unvote")
BEAT_SECONDS = 0.5  # of silence before a vote opens
OVERTIME_SECONDS = 6.0  # in which to ask for it
WARNING_SECONDS = 5
SPEECH_WARNING_SECONDS = 10
DAY_WARNING_SECONDS = 60


class Mafia(Game[MafiaState]):
    """The hub is the moderator. It knows the roles only by what each declares."""

    name = "mafia"
    state_type = MafiaState
    fewest_players = 5
    first_choice_from = 7
    trial_players = 7
    has_secrets = True
    drills = ("hoods", "practice")
    moves: ClassVar = {
        "take_floor": Move(("seat",), deed=line("mafia.deed.take_floor")),
        "ask_night": Move(("seat",), deed=line("mafia.deed.ask_night")),
        "ask_time": Move(("seat",)),
        "accuse": Move(("seat", "target"), deed=line("mafia.deed.accuse")),
        "next_name": Move(deed=line("mafia.deed.next_name")),
        "second": Move(("seat",), deed=line("mafia.deed.second")),
        "end_speech": Move(deed=line("mafia.deed.done"), host_label=line("mafia.host.done")),
        "withdraw": Move(deed=line("mafia.deed.withdraw"), host_label=line("mafia.button.withdraw")),
    }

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
        state = MafiaState(options, setup.players, tuple(counts.items()))
        if state.rules.deal == "lights":
            state = replace(state, roles=roles)
        return Outcome(night.begin_deal(state), _welcome(state))

    def apply(self, state: MafiaState, action: Action) -> Outcome[MafiaState]:
        news: News = []
        after = _applied(_knowing_phones(state, action), action, news)
        is_deserted = action.type != "resume" and night.is_deserted(state, after)
        return Outcome(after, tuple(news), _undo(state, action, after), is_deserted)

    def warning(self, players: int, options: Mapping[str, Any]) -> Line | None:
        return balance.warning(cast.role_counts(players, options), TableRules.among(options))

    def unused_options(self, options: Mapping[str, Any]) -> set[str]:
        rules = TableRules.among(options)
        left_out = [role for role in ROLES.values() if options.get(role.option_name, False) in (False, 0)]
        is_used = {
            "shuffle_seconds": rules.deal == "cards",
            "last_words_seconds": rules.last_words,
            "pick_seconds": rules.phone_pick,
            **{rule: False for role in left_out for rule in role.table_rules},
        }
        return {name for name, used in is_used.items() if not used}

    def is_secret(self, state: MafiaState) -> bool:
        return seats.is_secret(state)

    def without_secrets(self, state: MafiaState) -> MafiaState:
        return MafiaState(state.options, state.players, state.counts, "day", out=state.out, verdicts=state.verdicts)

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
        timers = []
        if state.closing:
            timers.append(Timer("step", state.beat, OVERTIME_SECONDS if state.phase == "day" else BEAT_SECONDS))
        elif state.phase != "day":
            seconds = getattr(state.rules, f"{state.phase}_seconds") + state.speech_extra
            warning = line(f"mafia.warning.{state.phase}")
            within = SPEECH_WARNING_SECONDS if state.phase in SPEECHES else WARNING_SECONDS
            timers.append(Timer("step", state.beat, seconds, shown=True, warning=warning, warns_within=within))
        if state.phase == "vote" and day.have_all_voted(state):
            timers.append(Timer("last call", state.beat, state.rules.last_call_seconds, starts=Starts.AT_ONCE))
        if not state.dusk:
            timers.append(_day_timer(state))
        return tuple(timers)

    def moment(self, state: MafiaState) -> object:
        return state.beat

    def prompt(self, state: MafiaState) -> tuple[Line, ...]:
        if state.cue:
            return cues.prompt(state, state.cue)
        if state.phase == "over":
            return ()
        if state.closing:
            is_dusk = state.phase == "day"
            return (line("mafia.overtime"), line("mafia.hint.overtime")) if is_dusk else (line("mafia.vote_is_next"),)
        accuser = state.who(state.accuser) if state.accuser else None
        accused = state.who(state.accused) if state.accused else None
        point = line(f"mafia.prompt.{state.phase}", accuser=accuser, accused=accused)
        return point, line(f"mafia.hint.{state.phase}", accuser=accuser, needed=state.majority)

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
        return story.recap(state)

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
    news = [line("mafia.welcome", roles=views.role_counts(state))]
    if warning := balance.warning(dict(state.counts), state.rules):
        news.append(warning)
    news.append(line("mafia.lesson.aim"))
    news += [line(f"role.{role.name}.lesson") for role in state.set_up if not role.is_usual]
    return tuple(news)


def _day_timer(state: MafiaState) -> Timer:
    """Its warning does not break in on a trial."""
    warning = None if state.phase in TRIAL else line("mafia.warning.day")
    return Timer(
        "day", state.night_number, day.day_length(state), True, warning=warning, warns_within=DAY_WARNING_SECONDS
    )


def _knowing_phones(state: MafiaState, action: Action) -> MafiaState:
    return state if action.type in SECRET else replace(state, on_phones=action.on_phones)


def _applied(state: MafiaState, action: Action, news: News) -> MafiaState:
    match action.type:
        case "join":
            raise Refused(line("mafia.refused.join"))
        case "leave":
            return _leave(state, action, news)
        case "resume" if state.phase == "vote":
            return day.hold_vote_again(state, news)
        case "resume":
            return night.repeat(state) if state.cue else state
        case "timeout" if state.cue:
            return night.go_on(state, action.lot, news)
        case "timeout" if action.name == "day":
            return day.day_ends(state, news)
        case "timeout":
            return day.time_up(state, news)
        case kind if kind in SECRET:
            return _secretly(state, action)
    return day.act(state, action, news)


def _undo(before: MafiaState, action: Action, after: MafiaState) -> Undoing:
    """Only the open acts of a day can be taken back, and only until something has come of them."""
    touches_the_dark = before.phase in DARK or after.phase in DARK
    if touches_the_dark or before.out != after.out or before.verdicts != after.verdicts:
        return Undoing.FINAL
    return Undoing.STEP if action.type in day.WHEN and action.type != "ask_time" else Undoing.FOLLOWS


def _secretly(state: MafiaState, action: Action) -> MafiaState:
    """A press or a phone's pick. One that means nothing now changes nothing."""
    cue = state.cue
    if action.seat not in state.living:
        return state
    if action.type == "pick":
        is_allowed = state.phase == "roll_call" and action.target in (0, *state.living)
        return night.pick(state, action.seat, action.target) if is_allowed else state
    if action.type == "unvote":
        return day.unvote(state, action.seat)
    if state.phase == "vote":
        return day.vote(state, action.seat, action.yes)
    if cue and cue.kind == "claim":
        return night.claim(state, action.seat, action.yes)
    if cue and cue.kind == "call" and cue.seat in state.living and action.yes:
        return night.pick(state, action.seat, cue.seat or 0)
    return replace(state, stirred=True)


def _leave(state: MafiaState, action: Action, news: News) -> MafiaState:
    seat = action.seat
    day.check_living(state, seat)
    announced = night.announced(state) if state.cue and state.closing else None
    news.append(line("left", who=state.who(seat)))
    state = replace(cast.put_out(state, seat, news), left=(*state.left, (seat, state.night_number)))
    state = cast.checked_for_end(state, news)
    if state.phase == "over":
        return state
    if state.cue is None:
        return day.go_on_without(state, seat, news)
    if announced and announced.seat == seat:
        return state.closed()  # call the name after theirs
    is_called = state.cue.seat == seat and not state.closing
    return night.go_on(state, action.lot, news) if is_called else state
