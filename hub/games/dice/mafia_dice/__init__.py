"""Mafia Dice: pass 6s, drop 1s, and be the first with no dice."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from hub.games.dice.game import DiceGame
from hub.games.dice.mafia_dice import praise, rules
from hub.games.dice.mafia_dice.offers import expected_minutes, offers
from hub.games.dice.mafia_dice.state import CHIP_ROLL, PAYOUT, MafiaDiceOptions, MafiaDiceState, Round
from hub.games.dice.state import THROW, Player, ScoredThrow
from hub.games.game import Due, Offer
from hub.games.lines import Line, News, line
from hub.games.moves import MOST_FACES, UNNOTED, Argument, Faces, Setup, Throw
from hub.games.refusals import Malformed, Refused
from hub.games.view import Chapter, Counted, Tally, Thrown

COUNTED = (
    Counted(6, "sixes", by_ear=line("dice.count.sixes"), by_eye=line("dice.how_many.sixes")),
    Counted(1, "ones", by_ear=line("dice.count.ones"), by_eye=line("dice.how_many.ones")),
)
Count = Annotated[int | None, Argument(f"A count is a whole number from 0 to {MOST_FACES}.", 0, MOST_FACES)]


@dataclass(frozen=True)
class CountedThrow(Throw):
    """A throw that may be given by how many 1s and 6s it has, in place of its faces."""

    faces: Faces = ()
    ones: Count = None
    sixes: Count = None

    def __post_init__(self) -> None:
        is_counted = self.ones is not None or self.sixes is not None
        if is_counted and self.faces:
            raise Malformed('Give "faces", or "ones" and "sixes", but not both.')
        if not is_counted and not self.faces:
            raise Malformed('A throw needs "faces" or "ones" or "sixes".')


class MafiaDice(DiceGame[MafiaDiceState]):
    """The game of Mafia Dice. On a turn only the 1s and 6s matter, so a turn can be told by counting them."""

    name = "dice"
    state_type = MafiaDiceState
    options_type = MafiaDiceOptions
    moves = (CountedThrow,)

    def lay_table(self, setup: Setup, news: News) -> MafiaDiceState:
        options = MafiaDiceOptions(**setup.options)
        chips = options.chips if options.with_chips else 0
        players = tuple(Player(who, dice=options.dice, chips=chips) for who in setup.players)
        rounds = options.rounds_for(len(players))
        aim = line(f"dice.aim.{options.scoring}", rounds=rounds or options.wins)
        news += [line("dice.welcome").as_preamble(), aim.as_preamble()]
        if chips:
            news.append(line("dice.take_chips", chips=chips))
        return MafiaDiceState(options, players, rounds, feats=() if options.coach else None)

    def begin(self, state: MafiaDiceState, starter: int, news: News) -> MafiaDiceState:
        return rules.begin_round(state, starter, news)

    def play_throw(self, state: MafiaDiceState, faces: Faces, news: News) -> MafiaDiceState:
        return rules.throw(state, faces, news)

    def go_on_without(self, state: MafiaDiceState, seat: int, news: News) -> MafiaDiceState:
        return rules.go_on_without(state, seat, news)

    def faces_of(self, state: MafiaDiceState, throw: Throw) -> Faces:
        if throw.faces or not isinstance(throw, CountedThrow):
            return super().faces_of(state, throw)
        if state.phase != THROW:
            raise Refused(line("dice.refused.every_face"))
        thrower = state.at(state.waiting[0])
        ones = throw.ones or 0
        sixes = throw.sixes or 0
        if ones + sixes > thrower.dice:
            raise Refused(line("dice.refused.too_many", who=thrower.who, dice=thrower.dice))
        return (1,) * ones + (UNNOTED,) * (thrower.dice - ones - sixes) + (6,) * sixes

    def throw_due(self, state: MafiaDiceState, seat: int) -> Due:
        due = super().throw_due(state, seat)
        if state.phase != THROW:
            return due
        last = state.last
        if last and last.passed_to == seat and last.passed_in == state.round and last.who.seat in state.seats_in:
            due = replace(due, giver=last.who, given=last.faces.count(6))
        return replace(due, counted=COUNTED)

    def gist(self, state: MafiaDiceState, faces: Faces) -> Line:
        if state.phase != THROW:
            return super().gist(state, faces)
        return line("dice.gist", ones=faces.count(1), sixes=faces.count(6))

    def turn_prompt(self, state: MafiaDiceState, due: Due) -> Line:
        if state.phase == PAYOUT:
            return line("dice.prompt.payout", who=due.who, dice=due.count)
        return super().turn_prompt(state, due)

    def likely_throws(self, state: MafiaDiceState) -> list[Throw]:
        if state.phase != THROW:
            return super().likely_throws(state)
        dice = state.at(state.waiting[0]).dice
        counts = [(0, 0), (0, 1), (1, 0), (0, 2), (2, 0), (0, 3), (3, 0)]
        return [CountedThrow(ones=ones, sixes=sixes) for ones, sixes in counts if ones + sixes <= dice]

    def offers(self, players: int, settings: Mapping[str, Any]) -> tuple[Offer, ...]:
        return offers(settings)

    def unused_options(self, options: Mapping[str, Any]) -> set[str]:
        chosen = MafiaDiceOptions(**options)
        has_rounds = chosen.scoring not in ("last_chip", "first_to")
        is_used = {
            "rounds": has_rounds,
            "tie_roll": has_rounds,
            "chips": chosen.with_chips,
            "wins": chosen.scoring == "first_to",
        }
        return {name for name, used in is_used.items() if not used}

    def putting_back(self, undone: MafiaDiceState, state: MafiaDiceState) -> tuple[Line, ...]:
        return tuple(rules.putting_back(undone, state))

    def finale(self, state: MafiaDiceState) -> list[Line]:
        if not state.is_for_little_ones or not state.seats_in:
            return super().finale(state)
        return [*praise.kind_words(state), line("dice.praise.all")]

    def minutes(self, players: int, options: Mapping[str, Any]) -> int:
        return expected_minutes(players, MafiaDiceOptions(**options))

    def facts(self, state: MafiaDiceState) -> dict[str, Any]:
        return super().facts(state) | {"score": state.options.score}

    def player_facts(self, player: Player) -> dict[str, Any]:
        return {"dice": player.dice, "chips": player.chips, "wins": player.wins, "points": player.points}

    def tallies(self, state: MafiaDiceState, player: Player) -> tuple[Tally, ...]:
        score = state.score(player)
        words = line(f"tally.{state.options.score}", count=score)
        dice = Tally("die", player.dice, line("tally.dice", count=player.dice))
        return dice, Tally("chip" if state.options.with_chips else "star", score, words)

    def thrown(self, state: MafiaDiceState, throw: ScoredThrow) -> Thrown:
        thrown = super().thrown(state, throw)
        if throw.phase != THROW:
            return thrown
        sixes = (6,) * throw.faces.count(6)
        ones = (1,) * throw.faces.count(1)
        return replace(thrown, telling=(1, 6), counted=COUNTED, passed=sixes, passed_to=throw.passed_to, dropped=ones)

    def heading(self, state: MafiaDiceState) -> Line:
        if state.phase == CHIP_ROLL:
            return line("dice.heading.chip_roll")
        if state.phase == PAYOUT:
            return line("dice.heading.payout")
        return super().heading(state)

    def chapters(self, state: MafiaDiceState) -> tuple[Chapter, ...]:
        story = []
        for number, played in enumerate(state.history, 1):
            story.append(_story(number, played))
            for payer, pips in played.payments:
                story.append(line("dice.recap.paid", who=payer, winner=played.winner, points=pips))
        kind_words = tuple(praise.kind_words(state)) if state.is_for_little_ones else ()
        return Chapter(line("dice.praise.title"), kind_words), Chapter(
            line("recap.rounds"), tuple(story), is_folded=True
        )


def _story(number: int, played: Round) -> Line:
    if played.order:
        return line("dice.recap.order", round=number, order=list(played.order))
    if played.loser:
        return line("dice.recap.won_and_lost", round=number, winner=played.winner, loser=played.loser)
    return line("dice.recap.won", round=number, winner=played.winner)
