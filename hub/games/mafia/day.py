"""The day: accuse, second, case, defence and vote."""

from dataclasses import replace

from hub.games.actions import Action
from hub.games.lines import News, Sound, line
from hub.games.mafia import cast, night
from hub.games.mafia.state import SPEECHES, TRIAL, MafiaState, Phase, Verdict
from hub.games.refusals import Refused
from hub.games.seating import clockwise

WHEN: dict[str, tuple[Phase, ...]] = {
    "take_floor": ("day",),
    "ask_night": ("day",),
    "ask_time": ("day", *SPEECHES),
    "accuse": ("day", "naming"),
    "next_name": ("naming",),
    "second": ("second",),
    "end_speech": SPEECHES,
    "withdraw": ("naming", "second", "case", "defence"),
}
NOT_NOW = {
    "second": line("mafia.refused.nothing_to_second"),
    "ask_time": line("mafia.refused.nothing_to_extend"),
    "end_speech": line("mafia.refused.nobody_speaks"),
    "withdraw": line("mafia.refused.nothing_to_withdraw"),
}


def allowed(state: MafiaState) -> list[str]:
    """The open acts that can be done now."""
    moves = [move for move, phases in WHEN.items() if state.phase in phases]
    if not state.closing:
        return moves
    still_open = ("ask_time", "ask_night") if state.phase == "day" else ("withdraw",)
    return [move for move in moves if move in still_open]


def act(state: MafiaState, action: Action, news: News) -> MafiaState:
    if action.type not in allowed(state):
        raise Refused(NOT_NOW.get(action.type, line("mafia.refused.floor_closed")))
    if action.seat and action.seat != state.speaker:
        check_living(state, action.seat)
    state = replace(state, stirred=True)
    match action.type:
        case "ask_night":
            return _ask_night(state, action.seat, news)
        case "ask_time":
            return _ask_time(state, action.seat, news)
        case "take_floor" | "next_name":
            return _offer_name(state, state.accuser or action.seat, news)
        case "accuse":
            return _accuse(state, action.seat, action.target, news)
        case "second":
            return _second(state, action.seat, news)
        case "end_speech":
            return time_up(state, news)
    news.append(line("mafia.withdrawn", who=state.who(state.accuser)))
    return _reopen(state, news)


def check_living(state: MafiaState, seat: int) -> None:
    if seat in state.out:
        raise Refused(line("mafia.refused.out", who=state.who(seat)))
    if seat not in state.living:
        raise Refused(line("refused.not_playing", seat=seat))


def _ask_night(state: MafiaState, seat: int, news: News) -> MafiaState:
    if seat in state.sleepy:
        raise Refused(line("mafia.refused.asked_already", who=state.who(seat)))
    state = replace(state, sleepy=(*state.sleepy, seat))
    if _is_night_wanted(state):
        return _reopen(state, news)
    news.append(line("mafia.asks_for_night", who=state.who(seat), more=state.majority - len(state.sleepy)).aside())
    return state


def _ask_time(state: MafiaState, seat: int, news: News) -> MafiaState:
    check_living(state, seat)
    if seat in state.want_time:
        raise Refused(line("mafia.refused.asked_for_time", who=state.who(seat)))
    asking = (*state.want_time, seat)
    if len(asking) < state.majority:
        return replace(state, want_time=asking)
    extra = state.rules.extra_seconds
    news.append(line("mafia.more_time", seconds=round(extra)))
    if state.phase != "day":
        return replace(state, want_time=(), speech_extra=state.speech_extra + extra)
    if state.dusk:
        return replace(state.moved_to("day"), dusk=False, day_length=extra)
    return replace(state, want_time=(), day_length=day_length(state) + extra)


def day_length(state: MafiaState) -> float:
    return state.day_length or state.rules.day_seconds


def _is_night_wanted(state: MafiaState) -> bool:
    return len(state.sleepy) >= state.majority


def _offer_name(state: MafiaState, accuser: int, news: News) -> MafiaState:
    others = clockwise([who.seat for who in state.players], accuser)[:-1]
    ahead = others[others.index(state.accused) + 1 :] if state.accused else others
    offered = next((seat for seat in ahead if seat in state.accusable), None)
    if offered is None:
        news.append(line("mafia.no_name"))
        return _reopen(state, news)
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


def _reopen(state: MafiaState, news: News) -> MafiaState:
    """Open the floor again, unless night is due."""
    if _is_night_wanted(state):
        news.append(line("mafia.night_asked"))
        return night.fall(state)
    if state.dusk and not state.rules.overtime:
        return _end_day(state, news)
    state = replace(state.moved_to("day"), accuser=None, accused=None, seconder=None, votes=())
    return state.closed() if state.dusk else state


def _end_day(state: MafiaState, news: News) -> MafiaState:
    news.append(line("mafia.day_over"))
    return night.fall(state)


def day_ends(state: MafiaState, news: News) -> MafiaState:
    state = replace(state, dusk=True)
    return state if state.phase in TRIAL else _reopen(state, news)


def time_up(state: MafiaState, news: News) -> MafiaState:
    """The step under way is done, or out of time."""
    match state.phase:
        case "day":
            return _end_day(state, news)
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
    return _reopen(state, news)


def vote(state: MafiaState, seat: int, guilty: bool) -> MafiaState:
    votes = dict(state.votes) | {seat: guilty}
    stale = tuple(other for other in state.stale_votes if other != seat)
    return replace(state, votes=tuple(sorted(votes.items())), stale_votes=stale, stirred=True)


def hold_vote_again(state: MafiaState, news: News) -> MafiaState:
    """After a pause, in which a press may have been lost. Votes stand, but no longer bring the last call forward."""
    news.append(line("mafia.vote_again"))
    return replace(state.moved_to("vote"), stale_votes=tuple(seat for seat, _ in state.votes))


def unvote(state: MafiaState, seat: int) -> MafiaState:
    return replace(state, votes=tuple(vote for vote in state.votes if vote[0] != seat))


def have_all_voted(state: MafiaState) -> bool:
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
        return _reopen(state, news)
    news.append(line(f"mafia.{state.rules.wording}.convicted", who=who).decisive())
    state = cast.vote_out(state, who.seat, news)
    if state.phase == "over":
        return state
    if state.rules.last_words:
        return replace(state.moved_to("last_words"), accuser=None, seconder=None, votes=())
    news.append(line("mafia.lesson.keep_quiet"))
    return night.fall(state)


def go_on_without(state: MafiaState, seat: int, news: News) -> MafiaState:
    state = replace(state, sleepy=tuple(other for other in state.sleepy if other != seat))
    state = replace(state, want_time=tuple(other for other in state.want_time if other != seat))
    if state.phase == "last_words":
        return state
    if state.phase == "naming" and seat == state.accused and state.accuser:
        return _offer_name(state, state.accuser, news)
    if seat == state.accused or (seat == state.accuser and state.phase != "vote"):
        news.append(line("mafia.dropped"))
        return _reopen(state, news)
    if state.phase == "day" and _is_night_wanted(state):
        return _reopen(state, news)
    news.append(line("mafia.needed", needed=state.majority, living=len(state.living)))
    return state
