"""Days by trial: accuse, second, case, defence and vote."""

from dataclasses import replace

from hub.games.game import Starts, Timer
from hub.games.lines import Line, News, Sound, line
from hub.games.mafia import cast, night, scenes
from hub.games.mafia.days.procedure import (
    DayProcedure,
    ask_night,
    ask_time,
    check_living,
    end_day,
    is_night_wanted,
    reopen,
)
from hub.games.mafia.moves import (
    Accuse,
    AskNight,
    AskTime,
    EndSpeech,
    NextName,
    Second,
    SecretPress,
    TakeFloor,
    Unvote,
    Withdraw,
)
from hub.games.mafia.state import SPEECHES, MafiaState, Phase, Verdict
from hub.games.moves import Move, Resume, SeatMove, Timeout
from hub.games.refusals import Refused
from hub.games.seating import clockwise
from hub.games.view import Button, Choice, Headline, Light, Mark, Menu, Scene

BEAT_SECONDS = 0.5  # of silence before a vote opens
OVERTIME_SECONDS = 6.0  # in which to ask for it
WARNING_SECONDS = 5
SPEECH_WARNING_SECONDS = 10
WHEN: dict[type[Move], tuple[Phase, ...]] = {
    TakeFloor: ("day",),
    AskNight: ("day",),
    AskTime: ("day", *SPEECHES),
    Accuse: ("day", "naming"),
    NextName: ("naming",),
    Second: ("second",),
    EndSpeech: SPEECHES,
    Withdraw: ("naming", "second", "case", "defence"),
}
NOT_NOW: dict[type[Move], Line] = {
    Second: line("mafia.refused.nothing_to_second"),
    AskTime: line("mafia.refused.nothing_to_extend"),
    EndSpeech: line("mafia.refused.nobody_speaks"),
    Withdraw: line("mafia.refused.nothing_to_withdraw"),
}


class Trials(DayProcedure):
    """The day procedure by trial. One player is tried at a time, until somebody is voted out or the day is over."""

    def allowed(self, state: MafiaState) -> list[type[Move]]:
        moves = [move for move, phases in WHEN.items() if state.phase in phases]
        if not state.closing:
            return moves
        still_open = (AskTime, AskNight) if state.phase == "day" else (Withdraw,)
        return [move for move in moves if move in still_open]

    def apply(self, state: MafiaState, move: Move, news: News) -> MafiaState:
        if isinstance(move, Timeout):
            return _time_up(state, news)
        if isinstance(move, Resume):
            return _hold_vote_again(state, news) if state.phase == "vote" else state
        if type(move) not in self.allowed(state):
            raise Refused(NOT_NOW.get(type(move), line("mafia.refused.floor_closed")))
        if isinstance(move, SeatMove) and move.seat != state.speaker:
            check_living(state, move.seat)
        return _act(replace(state, stirred=True), move, news)

    def apply_secret(self, state: MafiaState, move: Move) -> MafiaState:
        if isinstance(move, SecretPress):
            return _vote(state, move.seat, move.yes)
        if isinstance(move, Unvote):
            return replace(state, votes=tuple(vote for vote in state.votes if vote[0] != move.seat))
        return state

    def go_on_without(self, state: MafiaState, seat: int, news: News) -> MafiaState:
        state = replace(state, sleepy=tuple(other for other in state.sleepy if other != seat))
        state = replace(state, want_time=tuple(other for other in state.want_time if other != seat))
        if state.phase == "last_words":
            return state
        if state.phase == "naming" and seat == state.accused and state.accuser:
            return _offer_name(state, state.accuser, news)
        if seat == state.accused or (seat == state.accuser and state.phase != "vote"):
            news.append(line("mafia.dropped"))
            return reopen(state, news)
        if state.phase == "day" and is_night_wanted(state):
            return reopen(state, news)
        news.append(line("mafia.needed", needed=state.majority, living=len(state.living)))
        return state

    def is_secret(self, state: MafiaState) -> bool:
        return state.phase == "vote"

    def timers(self, state: MafiaState) -> list[Timer]:
        timers = []
        if state.closing:
            timers.append(Timer("step", state.beat, OVERTIME_SECONDS if state.phase == "day" else BEAT_SECONDS))
        elif state.phase != "day":
            seconds = getattr(state.rules, f"{state.phase}_seconds") + state.speech_extra
            warning = line(f"mafia.warning.{state.phase}")
            within = SPEECH_WARNING_SECONDS if state.phase in SPEECHES else WARNING_SECONDS
            timers.append(Timer("step", state.beat, seconds, shown=True, warning=warning, warns_within=within))
        if state.phase == "vote" and _have_all_voted(state):
            timers.append(Timer("last call", state.beat, state.rules.last_call_seconds, starts=Starts.AT_ONCE))
        return timers

    def prompt(self, state: MafiaState) -> tuple[Line, ...]:
        if state.closing:
            is_dusk = state.phase == "day"
            return (line("mafia.overtime"), line("mafia.hint.overtime")) if is_dusk else (line("mafia.vote_is_next"),)
        accuser = state.who(state.accuser) if state.accuser else None
        accused = state.who(state.accused) if state.accused else None
        point = line(f"mafia.prompt.{state.phase}", accuser=accuser, accused=accused)
        return point, line(f"mafia.hint.{state.phase}", accuser=accuser, needed=state.majority)

    def headline(self, state: MafiaState) -> Headline:
        today = line("mafia.heading.day", day=state.night_number)
        needed = line("mafia.headline.needed", needed=state.majority)
        if state.phase == "day":
            main = line("mafia.headline.overtime") if state.closing else line("mafia.headline.talk")
            return Headline(today, main, needed)
        accused = state.who(state.accused)
        if state.phase == "last_words":
            return Headline(line("mafia.heading.last_words"), accused, line("mafia.headline.speaks"))
        accuser = state.who(state.accuser)
        match state.phase:
            case "naming":
                choosing = line("mafia.headline.choosing", who=accuser)
                return Headline(today, line("mafia.headline.offered", who=accused), choosing)
            case "second":
                return Headline(line("mafia.heading.accuses", who=accuser), accused, line("mafia.headline.second"))
            case "case":
                return Headline(line("mafia.heading.case", who=accused), accuser, line("mafia.headline.speaks"))
            case "defence" if state.closing:
                return Headline(line("mafia.heading.defence"), line("mafia.headline.vote_is_next"))
            case "defence":
                return Headline(line("mafia.heading.defence"), accused, line("mafia.headline.speaks"))
        return Headline(line("mafia.heading.vote"), line("mafia.headline.guilty", who=accused), needed)

    def scene(self, state: MafiaState) -> Scene:
        if state.phase in ("day", "last_words"):
            return scenes.by_day(state)
        accuser = state.accuser, line("mafia.badge.accuser"), Mark.ACTIVE
        accused = state.accused, line("mafia.badge.accused"), Mark.ACCUSED
        if state.phase == "vote":
            return Scene("vote", scenes.portraits(state, accused))
        return Scene("trial", scenes.portraits(state, accuser, *([] if state.phase == "naming" else [accused])))

    def buttons(self, state: MafiaState, seat: int) -> tuple[Button, Button]:
        if state.phase == "vote":
            return _voting_buttons(state, seat)
        allowed = self.allowed(state)

        def first_allowed(*buttons: tuple[bool, Line, Move]) -> Button:
            usable = (Button(label, move) for is_ours, label, move in buttons if is_ours and type(move) in allowed)
            return next(usable, Button())

        is_accuser = seat == state.accuser
        is_third = seat not in (state.accuser, state.accused)
        yes = first_allowed(
            (True, line("mafia.button.accuse"), TakeFloor(seat)),
            (is_accuser, line("mafia.button.this_name"), Accuse(seat, state.accused or 0)),
            (is_third, line("mafia.button.second"), Second(seat)),
            (seat == state.speaker, line("mafia.button.done"), EndSpeech()),
            (seat not in state.want_time, line("mafia.button.more_time"), AskTime(seat)),
        )
        no = first_allowed(
            (seat not in state.sleepy, line("mafia.button.ask_night"), AskNight(seat)),
            (is_accuser, line("mafia.button.next_name"), NextName()),
            (is_accuser and not state.closing, line("mafia.button.withdraw"), Withdraw()),
        )
        return yes, no

    def menu(self, state: MafiaState, seat: int) -> Menu | None:
        suspects = [other for other in state.accusable if other != seat]
        if state.phase == "day" and suspects and not state.closing:
            names = [Choice(state.who(other), Accuse(seat, other)) for other in suspects]
            return Menu(line("mafia.menu.accuse"), tuple(names))
        return None

    def lights(self, state: MafiaState) -> dict[int, Light]:
        if state.phase == "vote":
            return {seat: "on" for seat, _ in state.votes if seat in state.living}
        return {seat: "on" for seat in (state.speaker, *state.want_time) if seat}


def _act(state: MafiaState, move: Move, news: News) -> MafiaState:
    match move:
        case AskNight(seat):
            return ask_night(state, seat, news)
        case AskTime(seat):
            return ask_time(state, seat, news)
        case TakeFloor(seat):
            return _offer_name(state, seat, news)
        case NextName() if state.accuser:
            return _offer_name(state, state.accuser, news)
        case Accuse(seat, target):
            return _accuse(state, seat, target, news)
        case Second(seat):
            return _second(state, seat, news)
        case EndSpeech():
            return _time_up(state, news)
    news.append(line("mafia.withdrawn", who=state.who(state.accuser)))
    return reopen(state, news)


def _offer_name(state: MafiaState, accuser: int, news: News) -> MafiaState:
    others = clockwise([who.seat for who in state.players], accuser)[:-1]
    ahead = others[others.index(state.accused) + 1 :] if state.accused else others
    offered = next((seat for seat in ahead if seat in state.accusable), None)
    if offered is None:
        news.append(line("mafia.no_name"))
        return reopen(state, news)
    if state.phase == "day":
        news.append(line("mafia.floor", who=state.who(accuser)))
    return replace(state.moved_to("naming"), accuser=accuser, accused=offered)


def _accuse(state: MafiaState, seat: int, target: int, news: News) -> MafiaState:
    if state.accuser not in (None, seat):
        raise Refused(line("mafia.refused.floor_taken", who=state.who(state.accuser)))
    check_living(state, target)
    if target == seat:
        raise Refused(line("mafia.refused.accusing_oneself"))
    if target not in state.accusable:
        raise Refused(line("mafia.refused.tried_already", who=state.who(target)))
    news.append(line("mafia.accused", who=state.who(seat), accused=state.who(target)))
    return replace(state.moved_to("second"), accuser=seat, accused=target)


def _second(state: MafiaState, seat: int, news: News) -> MafiaState:
    if seat in (state.accuser, state.accused):
        raise Refused(line("mafia.refused.not_a_third"))
    news.append(line("mafia.seconded", who=state.who(seat)))
    return replace(state.moved_to("case"), seconder=seat)


def _time_up(state: MafiaState, news: News) -> MafiaState:
    """The step under way is done, or out of time."""
    match state.phase:
        case "day":
            return end_day(state, news)
        case "case":
            return state.moved_to("defence")
        case "defence":
            return replace(state.moved_to("vote"), stale_votes=()) if state.closing else state.closed()
        case "last_words":
            return night.fall(state)
        case "vote":
            return _count_votes(state, news)
        case "second":
            news.append(line("mafia.no_second"))
        case _:
            news.append(line("mafia.no_name"))
    return reopen(state, news)


def _vote(state: MafiaState, seat: int, guilty: bool) -> MafiaState:
    votes = dict(state.votes) | {seat: guilty}
    stale = tuple(other for other in state.stale_votes if other != seat)
    return replace(state, votes=tuple(sorted(votes.items())), stale_votes=stale, stirred=True)


def _hold_vote_again(state: MafiaState, news: News) -> MafiaState:
    """After a pause, in which a press may have been lost. Votes stand, but no longer bring the last call forward."""
    news.append(line("mafia.vote_again"))
    return replace(state.moved_to("vote"), stale_votes=tuple(seat for seat, _ in state.votes))


def _voting_buttons(state: MafiaState, seat: int) -> tuple[Button, Button]:
    voted = dict(state.votes).get(seat)
    as_before = Unvote(seat) if voted is None else SecretPress(seat, voted)
    guilty = Button(line("mafia.button.guilty"), SecretPress(seat, yes=True), as_before)
    return guilty, Button(line("mafia.button.not_guilty"), SecretPress(seat, yes=False), as_before)


def _have_all_voted(state: MafiaState) -> bool:
    return set(state.living) <= dict(state.votes).keys() - set(state.stale_votes)


def _count_votes(state: MafiaState, news: News) -> MafiaState:
    who = state.who(state.accused)
    guilty = tuple(seat for seat, is_guilty in state.votes if is_guilty and seat in state.living)
    named = guilty if state.rules.open_vote else None
    verdict = Verdict(state.night_number, who.seat, len(guilty), len(state.living), named)
    if verdict.out:
        verdict = replace(verdict, taken_along=state.would_take_along(who.seat) or None)
    state = replace(state, verdicts=(*state.verdicts, verdict))
    # Only the guilty votes are told: the rest may be votes against, or not have been cast.
    news.append(line("mafia.totals", guilty=verdict.guilty, voters=verdict.voters).after(Sound.VERDICT).decisive())
    if named:
        news.append(line("mafia.voted_guilty", voters=[state.who(seat) for seat in named]))
    if not verdict.out:
        news.append(line("mafia.acquitted", who=who).decisive())
        return reopen(state, news)
    news.append(line(f"mafia.{state.rules.wording}.convicted", who=who).decisive())
    state = cast.eliminate(state, [who.seat], cast.Cause.VOTED_OUT, news)
    if state.phase == "over":
        return state
    if state.rules.last_words:
        return replace(state.moved_to("last_words"), accuser=None, seconder=None, votes=())
    news.append(line("mafia.lesson.keep_quiet"))
    return night.fall(state)
