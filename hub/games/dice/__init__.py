"""Mafia Dice as the table sees it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, ClassVar

from hub.games.dice import rules
from hub.games.dice.length import expected_minutes
from hub.games.dice.state import Options, State
from hub.games.errors import Malformed, Refused
from hub.games.game import Action, Due, Game, Json, Light, Line, Offer, Outcome, Setup, Undo, line
from hub.games.options import parsed
from hub.games.seating import Who, check_count

WAYS: dict[str, tuple[str, Json]] = {
    "short": ("Short game: three rounds", {"scoring": "most_wins", "rounds": 3}),
    "coached": ("For little ones: two rounds, with a coach", {"scoring": "most_wins", "rounds": 2, "coach": True}),
    "chips": ("Five rounds for chips", {"scoring": "most_chips", "rounds": 5}),
    "payout": ("Five rounds for points", {"scoring": "payout"}),
    "full": ("Full game: to the last chip", {}),
}


class MafiaDice(Game[State]):
    name = "dice"
    title = "Mafia Dice"
    state_type = State
    options_type = Options
    actions: ClassVar = {"throw": ("faces?", "ones?", "sixes?")}

    def start(self, setup: Setup) -> Outcome[State]:
        options, news = parsed(Options, setup.options), list[Line]()
        check_count(self.title, len(setup.players), 2)
        if setup.roles is not None:
            raise Malformed('Mafia Dice has no roles. Leave out "roles".')
        return Outcome(rules.start(setup.players, options, news), tuple(news))

    def apply(self, state: State, action: Action) -> Outcome[State]:
        news: list[Line] = []
        match action.type:
            case "resume":
                return Outcome(state, undo=Undo.FOLLOWS)
            case "throw":
                state = rules.throw(state, action, news)
            case "leave":
                state = rules.leave(state, action.seat, news)
            case "join":
                state = rules.join(state, Who(action.seat, action.name), news)
            case _:
                raise Refused(f"Mafia Dice has no {action.type}: that belongs to another game.")
        return Outcome(state, tuple(news))

    def view(self, state: State) -> Json:
        due, rolls = self.due(state), dict(state.rolls)
        return {
            "phase": state.phase,
            "turn": state.turn,
            "round": state.round,
            "rounds": state.rounds,
            "winners": list(state.winners),
            "options": asdict(state.options),
            "score": "chips" if state.options.with_chips else "points" if state.options.scoring == "payout" else "wins",
            "players": [
                {
                    "seat": player.who.seat,
                    "name": player.who.label,
                    "in": player.standing == "in",
                    "joining": player.standing == "joining",
                    "dice": player.dice,
                    "chips": player.chips,
                    "wins": player.wins,
                    "points": player.points,
                    "roll": rolls.get(player.who.seat),
                }
                for player in state.players
            ],
            "due": due and {"count": due.count, "exact": due.exact},
            "throws": state.throws,
            "last": state.last and asdict(state.last) | {"faces": list(state.last.faces)},
            "actions": ["throw", "leave", "join"] if due else [],
        }

    def moment(self, state: State) -> object:
        return state.throws, state.round, state.phase, state.turn

    def prompt(self, state: State) -> tuple[Line, ...]:
        due = self.due(state)
        return (line(f"dice.prompt.{state.phase}", who=due.who, dice=due.count),) if due else ()

    def lights(self, state: State) -> dict[int, Light]:
        return {state.turn: "on"} if state.turn else dict.fromkeys(state.winners, "blink")

    def buttons(self, state: State, seat: int) -> tuple[str, str] | None:
        if not any(player.who.seat == seat for player in state.players):
            return None
        return "Read it now" if seat == state.turn else "", "Say it again"

    def due(self, state: State) -> Due | None:
        if state.turn is None:
            return None
        return Due(state.who(state.turn), rules.dice_due(state), state.phase.endswith("_roll"), state.phase != "throw")

    def likely_news(self, state: State) -> tuple[Line, ...]:
        if state.phase != "throw":
            return ()
        counts = [(ones, sixes) for ones in range(3) for sixes in range(3) if ones + sixes <= rules.dice_due(state)]
        throws = (Action("throw", ones=ones, sixes=sixes) for ones, sixes in sorted(counts, key=sum))
        return tuple(self.apply(state, throw).news[0] for throw in throws)

    def offers(self, players: int) -> tuple[Offer, ...]:
        if players < 2:
            return ()
        return tuple(
            Offer(title, line(f"offer.dice.{way}", minutes=self.minutes(players, options)), options)
            for way, (title, options) in WAYS.items()
        )

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        check_count(self.title, players, 2)
        return expected_minutes(players, parsed(Options, options))

    def recap(self, state: State) -> Json:
        left = sorted(map(state.at, state.seats_in), key=state.score, reverse=True)
        places = [(1 + sum(state.score(other) > state.score(player) for other in left), player.who) for player in left]
        places += enumerate(reversed(state.gone), len(left) + 1)
        return {
            "places": [{"place": place, "seat": who.seat, "name": who.label} for place, who in places],
            "story": [{"winner": one.winner.label, "loser": one.loser and one.loser.label} for one in state.history],
        }
