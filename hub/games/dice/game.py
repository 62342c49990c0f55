"""A dice game as the table sees it. A subclass gives the rules of a turn, and what to say and show of them."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any, ClassVar

from hub.games.dice import guesses, rounds
from hub.games.dice.rounds import D
from hub.games.dice.state import OPENING_ROLL, TIE_ROLL, DiceOptions, Player, ScoredThrow
from hub.games.game import Due, Game, Guess, Intent, Outcome, Undoing
from hub.games.lines import Line, News, line
from hub.games.moves import NO_CONTEXT, Context, Faces, Join, Leave, Move, Resume, Setup, Throw
from hub.games.options import Option, options_of
from hub.games.refusals import Malformed, Refused
from hub.games.seating import Who
from hub.games.view import (
    OVER,
    Badge,
    Button,
    Chapter,
    Headline,
    Light,
    Mark,
    Placing,
    PlayerView,
    Recap,
    Request,
    SeatView,
    Tally,
    Thrown,
    View,
)

BOT_SECONDS = 0.3


class DiceGame(Game[D]):
    """Does the opening roll, the tie roll, leaving and joining, the seats, the view and the places."""

    options_type: ClassVar[type[DiceOptions]]
    fewest_players = 2
    trial_players = 3
    moves: ClassVar[tuple[type[Move], ...]] = (Throw,)
    preliminaries: ClassVar[tuple[str, ...]] = (OPENING_ROLL,)  # phases before anybody's first turn
    browsing: ClassVar[tuple[type[Move], ...]] = ()  # moves that only look through choices, so undo passes over them

    @abstractmethod
    def lay_table(self, setup: Setup, news: News) -> D:
        """The state before the opening roll."""

    @abstractmethod
    def begin(self, state: D, starter: int, news: News) -> D:
        """The first round."""

    @abstractmethod
    def play_throw(self, state: D, faces: Faces, news: News) -> D:
        """A throw in one of the game's own phases."""

    @abstractmethod
    def go_on_without(self, state: D, seat: int, news: News) -> D:
        """A player has left in one of the game's own phases, and two or more are still in."""

    @property
    def options(self) -> Mapping[str, Option]:
        own = options_of(self.options_type)
        shared = {name: own.pop(name) for name in options_of(DiceOptions)}
        return own | shared

    def start(self, setup: Setup) -> Outcome[D]:
        if setup.roles is not None:
            raise Malformed('A dice game has no roles. Leave out "roles".')
        news: News = []
        state = self.lay_table(setup, news)
        news.append(line("mend.how_for_grown_up") if state.is_for_little_ones else line("mend.how"))
        first_seat = state.options.first_seat
        if first_seat is not None and first_seat not in state.seats_in:
            raise Refused(line("refused.first_seat_empty", seat=first_seat))
        if first_seat is None and len(state.players) > 1:
            news.append(line("rolls.opening"))
            state = replace(state, waiting=state.seats_in)
        else:
            state = self.begin(state, first_seat or state.seats_in[0], news)
        return Outcome(state, tuple(news))

    def apply(self, state: D, move: Move, context: Context = NO_CONTEXT) -> Outcome[D]:
        news: News = []
        match move:
            case Resume():
                return Outcome(state, undo=Undoing.FOLLOWS)
            case Join():
                state = rounds.join(state, move.newcomer, news)
            case Leave():
                state = self._leave(state, move.seat, news)
            case Throw():
                state = self._throw(state, self.faces_of(state, move), news)
            case _ if state.is_rolling_off or move.type not in self.moves_now(state):
                raise self.refusal(state, move)
            case _:
                state = self.play_choice(state, move, news)
        if state.phase == OVER:
            news += self.finale(state)
        return Outcome(state, tuple(news), Undoing.FOLLOWS if isinstance(move, self.browsing) else Undoing.STEP)

    def refusal(self, state: D, move: Move) -> Refused:
        """Of one of the game's own moves, which `moves_now` does not offer."""
        return Refused(line("cannot"))

    def finale(self, state: D) -> list[Line]:
        """What to say once the winner has been named."""
        has_scores_to_tell = state.seats_in and (state.rounds or len(state.seats_in) > 1)
        return [rounds.final_scores(state)] if has_scores_to_tell else []

    def play_choice(self, state: D, move: Move, news: News) -> D:
        """One of the game's own moves, which `moves_now` offers."""
        return state

    def choice_prompt(self, state: D) -> Line:
        """What to say while it is somebody's turn, and no throw is due."""
        return line("name", who=state.who(state.waiting[0]))

    def faces_of(self, state: D, throw: Throw) -> Faces:
        if self.due(state) is None:
            raise Refused(line("refused.no_throw_due"))
        due = self.throw_due(state, state.waiting[0])
        given = len(throw.faces)
        if given == due.count:
            return throw.faces
        if due.is_roll:
            raise Refused(line("refused.roll_count", who=due.who, given=given))
        raise Refused(line("refused.throw_count", who=due.who, due=due.count, given=given))

    def _throw(self, state: D, faces: Faces, news: News) -> D:
        seat = state.waiting[0]
        state = replace(state, last=ScoredThrow(state.who(seat), state.phase, faces), throws=state.throws + 1)
        if state.phase not in self.preliminaries:
            state = state.changed(seat, has_thrown=True)
        if state.phase == TIE_ROLL:
            state = replace(state, tie_rolls=(*state.tie_rolls, (state.who(seat), faces[0])))
        if state.phase in (OPENING_ROLL, TIE_ROLL):
            return self._settle_roll_off(rounds.rolled(state, faces[0], news), news)
        return self.play_throw(state, faces, news)

    def _leave(self, state: D, seat: int, news: News) -> D:
        was_in = seat in state.seats_in
        state = rounds.leave(state, seat, news)
        if not was_in:
            return state
        if len(state.contenders) < 2:
            return rounds.won_by(state, state.contenders, news)
        if state.phase in (OPENING_ROLL, TIE_ROLL):
            return self._settle_roll_off(rounds.without(state, seat), news)
        return self.go_on_without(state, seat, news)

    def _settle_roll_off(self, state: D, news: News) -> D:
        state, seat = rounds.highest(state, news)
        if seat is None:
            return state
        if state.phase == TIE_ROLL:
            return rounds.won_by(state, (seat,), news)
        news.append(line("rolls.starts", who=state.who(seat)))
        return self.begin(replace(state, rolls=()), seat, news)

    def due(self, state: D) -> Due | None:
        return None if state.turn is None else self.throw_due(state, state.turn)

    def throw_due(self, state: D, seat: int) -> Due:
        if state.is_rolling_off:
            return Due(state.who(seat), 1, is_roll=True)
        return Due(state.who(seat), state.at(seat).dice)

    def moment(self, state: D) -> object:
        return state.throws, state.round, state.phase, state.turn

    def prompt(self, state: D) -> tuple[Line, ...]:
        due = self.due(state)
        if due is None:
            return () if state.turn is None else (self.choice_prompt(state),)
        if due.is_roll:
            return (line("rolls.prompt", who=due.who),)
        return self.turn_prompt(state, due), *self.turn_hints(state)

    def turn_prompt(self, state: D, due: Due) -> Line:
        """It must say how many dice to throw, and at the start of a turn who is to."""
        return line("turn.prompt", who=due.who, dice=due.count)

    def turn_hints(self, state: D) -> tuple[Line, ...]:
        return (line("hint.throw"),)

    def guesses(self, state: D, wrong: Faces) -> tuple[Guess, ...]:
        due = self.due(state)
        if due and due.counted:
            return guesses.by_counts(wrong, [one.face for one in due.counted])
        return guesses.by_dice(wrong, partial(self.gist, state))

    def is_for_little_ones(self, state: D) -> bool:
        return state.is_for_little_ones

    def likely_news(self, state: D) -> tuple[Line, ...]:
        outcomes = [self.apply(state, throw).news for throw in self.likely_throws(state)]
        return tuple(said for news in outcomes for said in news[: 2 if news[0].riddle else 1])

    def likely_throws(self, state: D) -> list[Throw]:
        """The likeliest first. The first words about each are rendered ahead."""
        due = self.due(state)
        return [Throw((face,)) for face in range(1, 7)] if due and due.count == 1 else []

    def lights(self, state: D) -> dict[int, Light]:
        return {state.turn: "on"} if state.turn else dict.fromkeys(state.winners, "blink")

    def seat(self, state: D, seat: int) -> SeatView | None:
        if not any(player.who.seat == seat for player in state.players):
            return None
        read = Button(line("button.read_tray"), Request.READ_TRAY) if seat == state.turn else Button()
        return SeatView(yes=read, no=Button(line("button.say_again"), Request.SAY_AGAIN))

    def bot(self, view: View, seat: int, own: SeatView, lot: int) -> Intent | None:
        """It throws, or else makes any move that its seat offers."""
        if view.turn != seat:
            return None
        if "throw" in view.moves:
            return Intent(Throw(()), BOT_SECONDS)
        offered = [own.yes.does, own.no.does, *(choice.move for choice in (own.menu.choices if own.menu else ()))]
        moves = [move for move in offered if isinstance(move, Move)]
        return Intent(moves[lot % len(moves)], BOT_SECONDS) if moves else None

    def view(self, state: D) -> View:
        places = rounds.places(state) if state.phase == OVER else None
        return View(
            phase=state.phase,
            players=tuple(self._player_view(state, player, places) for player in state.players),
            headline=self.headline(state),
            moves=() if state.phase == OVER else (*self.moves_now(state), "leave", "join"),
            turn=state.turn,
            round=state.round,
            winners=state.winners,
            last=self.thrown(state, state.last) if state.last else None,
            options=asdict(state.options),
            facts=self.facts(state),
        )

    def moves_now(self, state: D) -> tuple[str, ...]:
        return ("throw",)

    def facts(self, state: D) -> dict[str, Any]:
        due = self.due(state)
        last = state.last
        return {
            "rounds": state.rounds,
            "due": due and {"count": due.count, "exact": not due.counted},
            "throws": state.throws,
            "last": last
            and {"seat": last.who.seat, "phase": last.phase, "faces": list(last.faces), "passed_to": last.passed_to},
        }

    def player_facts(self, player: Player) -> dict[str, Any]:
        return {"points": player.points}

    def tallies(self, state: D, player: Player) -> tuple[Tally, ...]:
        return (Tally("star", player.points, line("tally.points", count=player.points)),)

    def thrown(self, state: D, throw: ScoredThrow) -> Thrown:
        return Thrown(throw.who, throw.faces, state.throws)

    def heading(self, state: D) -> Line:
        """The small line over the thrower's name."""
        if state.phase == OPENING_ROLL:
            return line("heading.opening_roll")
        if state.phase == TIE_ROLL:
            return line("heading.tie_roll")
        if state.rounds is None:
            return line("heading.round", round=state.round)
        return line("heading.round_of", round=state.round, rounds=state.rounds)

    def recap(self, state: D) -> Recap:
        scores = {state.who(seat): state.score(state.at(seat)) for seat in state.seats_in}
        rows = tuple((place, who, scores.get(who, line("recap.out"))) for who, place in rounds.places(state).items())
        headings = line("recap.place"), line("recap.player"), line(f"recap.{state.score_name}")
        tie_rolls = tuple(line("recap.rolled", who=who, face=face) for who, face in state.tie_rolls)
        return Recap(headings, rows, (Chapter(line("recap.tie_roll"), tie_rolls), *self.chapters(state)))

    def chapters(self, state: D) -> tuple[Chapter, ...]:
        """The game's own part of the recap."""
        return ()

    def placings(self, state: D) -> tuple[Placing, ...]:
        """A leaver keeps a game in which they have thrown. Whoever came or went without a turn did not play it."""
        places = rounds.places(state)
        winners = [state.who(seat) for seat in state.winners]
        return tuple(
            Placing(one.who.name, one.who.animal, one.who in winners, places.get(one.who), state.score(one))
            for one in (*state.players, *state.unseated)
            if one.has_thrown or not one.came_or_went
        )

    def headline(self, state: D) -> Headline:
        due = self.due(state)
        if due is not None:
            doing = line("headline.rolls") if due.is_roll else line("headline.throws", dice=due.count)
            return Headline(self.heading(state), due.who, doing)
        if state.turn is not None:
            return Headline(self.heading(state), state.who(state.turn), line("badge.to_choose"))
        winners = [state.who(seat) for seat in state.winners]
        if not winners:
            return Headline(line("heading.over"), line("headline.no_winner"))
        if len(winners) == 1:
            return Headline(line("heading.over"), line("headline.winner", winners=winners))
        return Headline(line("heading.over"), line("headline.winners", winners=winners))

    def _player_view(self, state: D, player: Player, places: Mapping[Who, int] | None) -> PlayerView:
        seat = player.who.seat
        roll = dict(state.rolls).get(seat)
        is_joining = player.standing == "joining"
        facts = {"joining": is_joining, **self.player_facts(player), "roll": roll}
        if places is not None:
            facts["place"] = places.get(player.who)
        badge = None
        if seat == state.turn:
            badge = Badge(line("badge.to_throw") if self.due(state) else line("badge.to_choose"), Mark.ACTIVE)
        elif roll:
            badge = Badge(line("badge.rolled", face=roll))
        is_in = player.standing == "in"
        tallies = self.tallies(state, player) if is_in else ()
        return PlayerView(player.who, is_in, is_joining, badge, tallies, facts=facts)
