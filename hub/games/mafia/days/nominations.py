"""Days by nomination: names go on a list, each defends, and one ballot chooses among them."""

from collections import Counter
from dataclasses import replace

from hub.games import calls
from hub.games.game import Timer
from hub.games.lines import Line, News, Sound, line
from hub.games.mafia import night, scenes
from hub.games.mafia.days import clock
from hub.games.mafia.days.procedure import DayProcedure
from hub.games.mafia.moves import Pick, SecretPress, Unvote
from hub.games.mafia.state import Ballot, MafiaState
from hub.games.moves import Move
from hub.games.view import Button, Choice, Headline, Light, Mark, Menu, Scene

FEWEST_VOTES = 2  # that put a player out


class Nominations(DayProcedure):
    """The day procedure by nomination. A ballot calls its names as the roll call does, unless all can tap one."""

    def what_it_takes(self, state: MafiaState) -> Line:
        return line("mafia.nominations.how")

    def seconded(self, state: MafiaState, news: News) -> MafiaState:
        nominee = state.who(state.accused)
        news.append(line("mafia.nominations.listed", who=nominee))
        return self.reopen(replace(state, nominees=(*state.nominees, nominee.seat)), news)

    def after_the_talk(self, state: MafiaState, why: Line, news: News) -> MafiaState:
        if not state.nominees:
            news += why, line("mafia.nominations.none")
            return night.fall(state)
        news.append(line("mafia.nominations.closed", nominees=[state.who(seat) for seat in state.nominees]))
        return _next_defence(replace(state, dusk=True, sleepy=()))

    def apply_secret(self, state: MafiaState, move: Move) -> MafiaState:
        if isinstance(move, SecretPress) and state.called:
            state = replace(state, answered=tuple(sorted({*state.answered, move.seat})))
        match move:
            case SecretPress(seat, yes=True) if state.called:
                return _vote(state, seat, state.called)
            case Pick(seat, target) if target in (0, *state.nominees):
                return _vote(state, seat, target)
            case Unvote(seat):
                return replace(state, slips=tuple(slip for slip in state.slips if slip[0] != seat))
        return replace(state, stirred=True)

    def hold_vote_again(self, state: MafiaState) -> MafiaState:
        """Votes stand, and every name is called again."""
        return replace(_open_ballot(state), slips=state.slips, stale_votes=tuple(seat for seat, _ in state.slips))

    def time_up(self, state: MafiaState, news: News) -> MafiaState:
        if state.phase == "defence":
            return _next_defence(state)
        if state.phase != "ballot":
            return super().time_up(state, news)
        if not state.is_ballot_by_phone and not state.closing:
            return state.closed()
        if not state.is_ballot_by_phone and (following := _following(state, state.called)):
            return replace(state.moved_to("ballot"), called=following)
        return self._count(state, news)

    def go_on_without(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        shorter = replace(state, nominees=tuple(other for other in state.nominees if other != seat))
        if state.phase not in ("defence", "ballot"):
            return super().go_on_without(shorter, seat, news)
        if not shorter.nominees:
            news.append(line("mafia.nominations.none"))
            return night.fall(shorter)
        if state.phase == "defence":
            return _defence_of(shorter, _following(state, seat)) if seat == state.accused else shorter
        if seat not in state.nominees:
            return shorter
        news.append(line("mafia.vote_again"))  # for those who had chosen the leaver
        return self.hold_vote_again(replace(shorter, slips=tuple(slip for slip in state.slips if slip[1] != seat)))

    def timers(self, state: MafiaState) -> list[Timer]:
        if state.phase != "ballot":
            return super().timers(state)
        if state.closing:
            return [calls.closing_timer(state.beat, is_last=_following(state, state.called) is None)]
        if not state.is_ballot_by_phone:
            return [Timer("step", state.beat, state.rules.call_seconds if state.called else calls.BREATH_SECONDS)]
        return clock.vote_timers(state, dict(state.slips))

    def prompt(self, state: MafiaState) -> tuple[Line, ...]:
        if state.phase == "day" and not state.closing:
            return line("mafia.prompt.day"), line("mafia.nominations.hint")
        if state.phase != "ballot":
            return super().prompt(state)
        if state.closing:
            following = _following(state, state.called)
            return (calls.call(state.who(following)),) if following else ()
        if state.is_ballot_by_phone:
            return (line("mafia.ballot.tap"),)
        return () if state.called else (line("mafia.ballot.calls"),)

    def headline(self, state: MafiaState) -> Headline:
        if state.phase == "day" and state.nominees:
            return replace(super().headline(state), below=line("mafia.badge.nominee"))
        if state.phase != "ballot":
            return super().headline(state)
        heading = line("mafia.heading.run_off") if state.is_run_off else line("mafia.heading.ballot")
        called = state.called and line("mafia.headline.offered", who=state.who(state.called))
        return Headline(heading, called or line("mafia.headline.ballot"))

    def scene(self, state: MafiaState) -> Scene:
        listed = scenes.portraits(
            state, *((seat, line("mafia.badge.nominee"), Mark.ACCUSED) for seat in state.nominees)
        )
        if state.phase == "ballot":
            return Scene("vote", listed)
        return Scene("trial", listed) if state.phase == "day" and listed else super().scene(state)

    def buttons(self, state: MafiaState, seat: int) -> tuple[Button, Button]:
        if state.phase != "ballot":
            return super().buttons(state, seat)
        voted = dict(state.slips).get(seat)
        as_before = Unvote(seat) if voted is None else Pick(seat, voted)
        yes = Button(line("mafia.button.vote"), SecretPress(seat, yes=True), as_before)
        return yes, Button(line("button.pass"), SecretPress(seat, yes=False))

    def menu(self, state: MafiaState, seat: int) -> Menu | None:
        if state.phase != "ballot":
            return super().menu(state, seat)
        voted = dict(state.slips).get(seat)
        names = [Choice(state.who(other), Pick(seat, other), other == voted) for other in state.nominees]
        nobody = Choice(line("mafia.menu.nobody"), Pick(seat), voted == 0)
        return Menu(line("mafia.menu.ballot"), (*names, nobody), replaces_buttons=True)

    def lights(self, state: MafiaState) -> dict[int, Light]:
        if state.phase != "ballot":
            return super().lights(state)
        # Heads are up and there is no music, so YES and NO light a seat, or make it rumble, alike.
        pressed = dict(state.slips) if state.is_ballot_by_phone else state.answered
        return {seat: "on" for seat in pressed if seat in state.living}

    def _count(self, state: MafiaState, news: News) -> MafiaState:
        slips = [(voter, nominee) for voter, nominee in state.slips if voter in state.living and nominee]
        votes = Counter(nominee for _, nominee in slips)
        most = max(votes.values(), default=0)
        leaders = tuple(seat for seat in state.nominees if votes[seat] == most and most >= FEWEST_VOTES)
        out = leaders[0] if len(leaders) == 1 else None
        ballot = Ballot(
            state.night_number,
            totals=tuple((seat, votes[seat]) for seat in state.nominees),
            out=out,
            slips=tuple(slips) if state.rules.open_vote else None,
            taken_along=state.would_take_along(out) if out else (),
        )
        was_run_off = state.is_run_off
        state = replace(state, ballots=(*state.ballots, ballot), slips=(), called=None)
        news.append(scenes.totals(state, ballot).after(Sound.VERDICT).decisive())
        news += scenes.voters(state, ballot)
        if out:
            return self.put_out(replace(state, nominees=()), out, news)
        if leaders and not was_run_off:
            news.append(line("mafia.ballot.tie", tied=[state.who(seat) for seat in leaders]).decisive())
            return _open_ballot(replace(state, nominees=leaders))
        news.append((line("mafia.ballot.tied_again") if leaders else line("mafia.ballot.too_few")).decisive())
        return night.fall(state)


def _following(state: MafiaState, seat: int | None) -> int | None:
    """The nominee after that one, or the first."""
    later = state.nominees[state.nominees.index(seat) + 1 :] if seat else state.nominees
    return later[0] if later else None


def _next_defence(state: MafiaState) -> MafiaState:
    return _defence_of(state, _following(state, state.accused))


def _defence_of(state: MafiaState, nominee: int | None) -> MafiaState:
    """With nobody left to speak, the ballot opens."""
    return replace(state.moved_to("defence"), accused=nominee) if nominee else _open_ballot(state)


def _open_ballot(state: MafiaState) -> MafiaState:
    state = replace(state.with_the_floor_clear().moved_to("ballot"), slips=(), stale_votes=())
    return replace(state, is_ballot_by_phone=state.can_all_tap)


def _vote(state: MafiaState, seat: int, nominee: int) -> MafiaState:
    slips = dict(state.slips) | {seat: nominee}
    stale = tuple(other for other in state.stale_votes if other != seat)
    return replace(state, slips=tuple(sorted(slips.items())), stale_votes=stale, stirred=True)
