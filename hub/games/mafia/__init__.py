"""The Mafia party game as the table sees it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from hub.games.errors import Refused
from hub.games.game import Action, Game, Json, Light, Line, Offer, Outcome, Setup, Timer, Undo, line
from hub.games.mafia import cast, day, night, views
from hub.games.mafia.state import DARK, Options, State
from hub.games.options import parsed

MINUTES_A_DAY = 6  # with its night
LABELS = {
    "take_floor": "Accuse",
    "ask_night": "Ask for night",
    "accuse": "This name",
    "next_name": "Next name",
    "second": "Second",
    "done": "Done",
    "withdraw": "Withdraw",
}


class Mafia(Game[State]):
    name = "mafia"
    title = "Mafia"
    state_type = State
    options_type = Options
    has_secrets = True
    actions: ClassVar = {
        "take_floor": ("seat",),
        "ask_night": ("seat",),
        "accuse": ("seat", "target"),
        "next_name": (),
        "second": ("seat",),
        "done": (),
        "withdraw": (),
    }

    def start(self, setup: Setup) -> Outcome[State]:
        options = parsed(Options, setup.options)
        counts = cast.role_counts(len(setup.players), options)
        roles = cast.dealt(setup, counts)
        state = State(options, setup.players, tuple(counts.items()), roles=roles if options.deal == "lights" else ())
        news = line("mafia.welcome", roles=[line(f"mafia.count.{role}", count=count) for role, count in counts.items()])
        return Outcome(night.begin_deal(state), (news,))

    def apply(self, state: State, action: Action) -> Outcome[State]:
        news: list[Line] = []
        before, undo, idle = state, Undo.FOLLOWS, False
        if action.type in day.WHEN:
            state, undo = day.act(state, action, news), Undo.STEP
        elif action.type == "leave":
            state, idle = _leave(state, action, news)
        elif action.type == "resume":
            state = night.repeat(state) if state.phase in DARK else state
        elif action.type == "timeout" and state.phase in DARK:
            state, idle = night.go_on(state, action.lot, news)
        elif action.type == "timeout":
            state = day.day_ends(state, news) if action.name == "day" else day.time_up(state, news)
        elif action.type == "join":
            raise Refused("The roles are dealt, so nobody can join this game. Wait for the next.")
        else:
            state = _secretly(state, action)
        crossed = (
            before.phase in DARK or state.phase in DARK or (before.out, before.verdicts) != (state.out, state.verdicts)
        )
        return Outcome(state, tuple(news), Undo.FINAL if crossed else undo, idle and state.phase != "over")

    def press(self, state: State, seat: int, yes: bool) -> Action | None:
        if seat not in state.living:
            return None
        if self.secret(state):
            return Action("press", seat, yes=yes)
        mine, speaker = seat == state.accuser, state.accuser if state.phase == "case" else state.accused
        match state.phase, yes:
            case "day", True:
                return Action("take_floor", seat)
            case "day", False if seat not in state.sleepy:
                return Action("ask_night", seat)
            case "naming", _ if mine:
                return Action("accuse", seat, state.accused or 0) if yes else Action("next_name", seat)
            case "second", True if seat not in (state.accuser, state.accused):
                return Action("second", seat)
            case "case" | "defence", True if seat == speaker:
                return Action("done", seat)
            case "second" | "case" | "defence", False if mine:
                return Action("withdraw", seat)
        return None

    def buttons(self, state: State, seat: int) -> tuple[str, str] | None:
        if seat not in state.living:
            return None
        if self.secret(state):
            if state.cue and state.cue.kind == "claim":
                return "My card", "Not my card"
            return {"vote": ("Guilty", "Not guilty"), "roll_call": ("Pick", "Pass")}.get(state.phase, ("", ""))
        yes, no = (self.press(state, seat, button) for button in (True, False))
        return LABELS[yes.type] if yes else "", LABELS[no.type] if no else ""

    def secret(self, state: State) -> bool:
        return state.phase in DARK or state.phase == "vote"

    def timers(self, state: State) -> tuple[Timer, ...]:
        if state.cue:
            return (Timer("step", state.beat, night.seconds(state, state.cue)),)
        timers = []
        if state.phase not in ("day", "over"):
            timers.append(Timer("step", state.beat, getattr(state.options, f"{state.phase}_seconds"), shown=True))
        if state.phase == "vote" and day.all_voted(state):
            timers.append(Timer("last call", state.beat, state.options.last_call_seconds, at_once=True))
        if state.phase != "over" and not state.dusk:
            timers.append(Timer("day", len(state.nights), state.options.day_seconds, shown=True))
        return tuple(timers)

    def moment(self, state: State) -> object:
        return state.beat

    def view(self, state: State) -> Json:
        return views.public(state)

    def seat_view(self, state: State, seat: int) -> Json:
        return views.private(state, seat)

    def lights(self, state: State) -> dict[int, Light]:
        return views.lights(state)

    def prompt(self, state: State) -> tuple[Line, ...]:
        return views.prompt(state)

    def recap(self, state: State) -> Json:
        return views.recap(state)

    def offers(self, players: int) -> tuple[Offer, ...]:
        if players < 5:
            return ()
        usual = cast.role_counts(players, Options())
        asks: dict[str, tuple[Any, ...]] = {
            "mafia": tuple(dict.fromkeys([usual["mafia"], *range(1, (players + 1) // 2)])),
            "police": tuple(dict.fromkeys([usual["police"], *range(4)])),
            "medic": (True, False),
            "deal": ("lights", "cards"),
            "reveal_roles": (False, True),
            "wording": ("classic", "gentle"),
        }
        minutes = self.minutes(players, {})
        return (
            Offer("The usual roles", line("offer.mafia.usual", minutes=minutes, **usual)),
            Offer("For children, with a medic", line("offer.mafia.gentle"), {"wording": "gentle", "medic": True}),
            Offer("Choose the roles", line("offer.mafia.chosen"), asks=asks),
        )

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        cast.role_counts(players, parsed(Options, options))
        return 5 * round((players - 2) / 2 * MINUTES_A_DAY / 5)


def _secretly(state: State, action: Action) -> State:
    """A press or a phone's pick. One that means nothing now changes nothing."""
    if action.type not in ("press", "pick"):
        raise Refused(f"Mafia has no {action.type}: that belongs to another game.")
    cue = state.cue
    if action.seat not in state.living:
        return state
    if action.type == "pick":
        allowed = state.phase == "roll_call" and action.target in state.living
        return night.pick(state, action.seat, action.target) if allowed else state
    if state.phase == "vote":
        return day.vote(state, action.seat, action.yes)
    if cue and cue.kind == "claim":
        return night.claim(state, action.seat, action.yes)
    if cue and cue.kind == "call":
        return night.pick(state, action.seat, cue.seat if action.yes else None)
    return replace(state, stirred=True)


def _leave(state: State, action: Action, news: list[Line]) -> tuple[State, bool]:
    day.check_living(state, action.seat)
    news.append(line("left", who=state.who(action.seat)))
    state = replace(cast.put_out(state, action.seat, news), left=(*state.left, (action.seat, len(state.nights))))
    state = cast.checked_for_end(state, news)
    if state.cue:
        return night.go_on(state, action.lot, news) if state.cue.seat == action.seat else (state, False)
    return state if state.phase == "over" else day.after_leaving(state, action.seat, news), False
