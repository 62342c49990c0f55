"""Days by trial: a seconded accusation is heard at once, with a case, a defence and a vote."""

from dataclasses import replace
from typing import ClassVar

from hub.games.game import Timer
from hub.games.lines import Line, News, Sound, line
from hub.games.mafia import night, places, scenes
from hub.games.mafia.days import clock
from hub.games.mafia.days.procedure import DayProcedure
from hub.games.mafia.moves import AskDrop, SecretPress, Unvote, Withdraw
from hub.games.mafia.state import MafiaState, Verdict
from hub.games.moves import Move
from hub.games.refusals import Refused
from hub.games.view import Button, Headline, Light, Mark, Scene

BEAT_SECONDS = 0.5  # of silence before a vote opens


class Trials(DayProcedure):
    """The day procedure by trial. One player is tried at a time, until somebody is voted out or the day is over."""

    phases_of: ClassVar = DayProcedure.phases_of | {
        Withdraw: ("naming", "second", "case", "defence"),
        AskDrop: ("case", "defence"),
    }

    def what_it_takes(self, state: MafiaState) -> Line:
        return line("mafia.needed", needed=state.majority, living=len(state.living))

    def seconded(self, state: MafiaState, news: News) -> MafiaState:
        return state.moved_to("case")

    def after_the_talk(self, state: MafiaState, why: Line, news: News) -> MafiaState:
        news.append(why)
        return night.fall(state)

    def apply_secret(self, state: MafiaState, move: Move) -> MafiaState:
        if isinstance(move, SecretPress):
            votes = dict(state.votes) | {move.seat: move.yes}
            stale = tuple(other for other in state.stale_votes if other != move.seat)
            return replace(state, votes=tuple(sorted(votes.items())), stale_votes=stale, stirred=True)
        if isinstance(move, Unvote):
            return replace(state, votes=tuple(vote for vote in state.votes if vote[0] != move.seat))
        return state

    def hold_vote_again(self, state: MafiaState) -> MafiaState:
        """Votes stand, but no longer bring the last call forward."""
        return replace(state.moved_to("vote"), stale_votes=tuple(seat for seat, _ in state.votes))

    def act(self, state: MafiaState, move: Move, news: News) -> MafiaState:
        if not isinstance(move, AskDrop):
            return super().act(state, move, news)
        if move.seat in state.want_drop:
            raise Refused(line("mafia.refused.asked_to_drop", who=state.who(move.seat)))
        state = replace(state, want_drop=(*state.want_drop, move.seat))
        return self._dropped(state, news) if len(state.want_drop) >= state.majority else state

    def time_up(self, state: MafiaState, news: News) -> MafiaState:
        match state.phase:
            case "case":
                return state.moved_to("defence")
            case "defence" if state.closing:
                return replace(state.moved_to("vote"), stale_votes=(), want_drop=())
            case "defence":
                return state.closed()
            case "vote":
                return self._count_votes(state, news)
        return super().time_up(state, news)

    def go_on_without(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        if len(state.want_drop) >= state.majority and seat != state.accused:
            return self._dropped(state, news)
        return super().go_on_without(state, seat, news)

    def timers(self, state: MafiaState) -> list[Timer]:
        if state.phase == "defence" and state.closing:
            return [Timer("step", state.beat, BEAT_SECONDS)]
        return clock.vote_timers(state, dict(state.votes)) if state.phase == "vote" else super().timers(state)

    def prompt(self, state: MafiaState) -> tuple[Line, ...]:
        if state.phase == "defence" and state.closing:
            return (line("mafia.vote_is_next"),)
        return (*super().prompt(state), line("mafia.hint.drop")) if state.phase == "case" else super().prompt(state)

    def headline(self, state: MafiaState) -> Headline:
        needed = line("mafia.headline.needed", needed=state.majority)
        if state.phase == "vote":
            guilty = line("mafia.headline.guilty", who=state.who(state.accused))
            return Headline(line("mafia.heading.vote"), guilty, needed)
        if state.phase == "defence" and state.closing:
            return Headline(line("mafia.heading.defence"), line("mafia.headline.vote_is_next"))
        if state.want_drop:
            against = line("mafia.headline.no_vote", more=state.majority - len(state.want_drop))
            return replace(super().headline(state), below=against)
        return replace(super().headline(state), below=needed) if state.phase == "day" else super().headline(state)

    def scene(self, state: MafiaState) -> Scene:
        if state.phase != "vote":
            return super().scene(state)
        return Scene("vote", scenes.portraits(state, (state.accused, line("mafia.badge.accused"), Mark.ACCUSED)))

    def buttons(self, state: MafiaState, seat: int) -> tuple[Button, Button]:
        if state.phase != "vote":
            return super().buttons(state, seat)
        voted = dict(state.votes).get(seat)
        as_before = Unvote(seat) if voted is None else SecretPress(seat, voted)
        guilty = Button(line("mafia.button.guilty"), SecretPress(seat, yes=True), as_before)
        return guilty, Button(line("mafia.button.not_guilty"), SecretPress(seat, yes=False), as_before)

    def lights(self, state: MafiaState) -> dict[int, Light]:
        if state.phase != "vote":
            return super().lights(state)
        return {seat: "on" for seat, _ in state.votes if seat in state.living}

    def _dropped(self, state: MafiaState, news: News) -> MafiaState:
        news.append(line("mafia.dropped_by_most", who=state.who(state.accused)))
        return self.reopen(state, news)

    def _count_votes(self, state: MafiaState, news: News) -> MafiaState:
        who = state.who(state.accused)
        guilty = tuple(seat for seat, is_guilty in state.votes if is_guilty and seat in state.living)
        named = guilty if state.rules.open_vote else None
        verdict = Verdict(state.night_number, who.seat, len(guilty), len(state.living), named)
        if verdict.out:
            verdict = replace(verdict, taken_along=state.would_take_along(who.seat) or None)
        state = replace(state, verdicts=(*state.verdicts, verdict))
        # Only the guilty votes are told: the rest may be votes against, or not have been cast.
        totals = line("mafia.totals", guilty=verdict.guilty, voters=verdict.voters)
        if verdict.guilty == verdict.voters:
            totals = line("mafia.unanimous", voters=verdict.voters)
        news.append(totals.after(Sound.VERDICT).decisive())
        if named:
            news.append(line("mafia.voted_guilty", voters=[state.who(seat) for seat in named]))
        if verdict.out:
            return self.put_out(state, who.seat, news)
        news += places.acquitted(state, who)
        news.append(line("mafia.acquitted", who=who).decisive())
        return self.reopen(state, news)
