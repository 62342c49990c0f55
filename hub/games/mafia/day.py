"""The day: accuse, second, case, defence and vote."""

from dataclasses import replace

from hub.games.actions import Action
from hub.games.lines import News, line
from hub.games.mafia import cast, night
from hub.games.mafia.state import TRIAL, Phase, State, Verdict
from hub.games.refusals import Refused
from hub.games.seating import clockwise

WHEN: dict[str, tuple[Phase, ...]] = {
    "take_floor": ("day",),
    "ask_night": ("day",),
    "accuse": ("day", "naming"),
    "next_name": ("naming",),
    "second": ("second",),
    "done": ("case", "defence"),
    "withdraw": ("naming", "second", "case", "defence"),
}
NOT_NOW = {
    "second": line("mafia.refused.nothing_to_second"),
    "done": line("mafia.refused.nobody_speaks"),
    "withdraw": line("mafia.refused.nothing_to_withdraw"),
}


def act(state: State, action: Action, news: News) -> State:
    if state.phase not in WHEN[action.type]:
        raise Refused(NOT_NOW.get(action.type, line("mafia.refused.floor_closed")))
    if action.seat:
        check_living(state, action.seat)
    state = replace(state, stirred=True)
    match action.type:
        case "ask_night":
            return _ask_night(state, action.seat, news)
        case "take_floor" | "next_name":
            return _offer_name(state, state.accuser or action.seat, news)
        case "accuse":
            return _accuse(state, action.seat, action.target, news)
        case "second":
            return _second(state, action.seat, news)
        case "done":
            return time_up(state, news)
    news.append(line("mafia.withdrawn", who=state.who(state.accuser)))
    return _reopen(state, news)


def check_living(state: State, seat: int) -> None:
    if seat in state.out:
        raise Refused(line("mafia.refused.out", who=state.who(seat)))
    if seat not in state.living:
        raise Refused(line("refused.not_playing", seat=seat))


def _enter(state: State, phase: Phase) -> State:
    return replace(state, phase=phase, beat=state.beat + 1)


def _ask_night(state: State, seat: int, news: News) -> State:
    if seat in state.sleepy:
        raise Refused(line("mafia.refused.asked_already", who=state.who(seat)))
    state = replace(state, sleepy=(*state.sleepy, seat))
    if _is_night_wanted(state):
        return _reopen(state, news)
    news.append(line("mafia.asks_for_night", who=state.who(seat), more=state.majority - len(state.sleepy)))
    return state


def _is_night_wanted(state: State) -> bool:
    return len(state.sleepy) >= state.majority


def _offer_name(state: State, accuser: int, news: News) -> State:
    others = clockwise([who.seat for who in state.players], accuser)[:-1]
    ahead = others[others.index(state.accused) + 1 :] if state.accused else others
    offered = next((seat for seat in ahead if seat in state.accusable), None)
    if offered is None:
        news.append(line("mafia.no_name"))
        return _reopen(state, news)
    if state.phase == "day":
        news.append(line("mafia.floor", who=state.who(accuser)))
    return _enter(replace(state, accuser=accuser, accused=offered), "naming")


def _accuse(state: State, seat: int, target: int, news: News) -> State:
    if state.accuser not in (None, seat):
        raise Refused(line("mafia.refused.floor_taken", who=state.who(state.accuser)))
    check_living(state, target)
    if target == seat:
        raise Refused(line("mafia.refused.accusing_oneself"))
    if target not in state.accusable:
        raise Refused(line("mafia.refused.tried_already", who=state.who(target)))
    news.append(line("mafia.accused", who=state.who(seat), accused=state.who(target)))
    return _enter(replace(state, accuser=seat, accused=target), "second")


def _second(state: State, seat: int, news: News) -> State:
    if seat in (state.accuser, state.accused):
        raise Refused(line("mafia.refused.not_a_third"))
    news.append(line("mafia.seconded", who=state.who(seat)))
    return _enter(replace(state, seconder=seat), "case")


def _reopen(state: State, news: News) -> State:
    """Open the floor again, unless night is due."""
    if state.dusk:
        news.append(line("mafia.day_over"))
        return night.fall(state)
    if _is_night_wanted(state):
        news.append(line("mafia.night_asked"))
        return night.fall(state)
    return _enter(replace(state, accuser=None, accused=None, seconder=None, votes=()), "day")


def day_ends(state: State, news: News) -> State:
    state = replace(state, dusk=True)
    return state if state.phase in TRIAL else _reopen(state, news)


def time_up(state: State, news: News) -> State:
    """The step under way is done, or out of time."""
    match state.phase:
        case "case":
            return _enter(state, "defence")
        case "defence":
            return _enter(state, "vote")
        case "vote":
            return _count_votes(state, news)
        case "second":
            news.append(line("mafia.no_second"))
        case _:
            news.append(line("mafia.no_name"))
    return _reopen(state, news)


def vote(state: State, seat: int, guilty: bool) -> State:
    votes = dict(state.votes) | {seat: guilty}
    return replace(state, votes=tuple(sorted(votes.items())), stirred=True)


def have_all_voted(state: State) -> bool:
    return set(state.living) <= dict(state.votes).keys()


def _count_votes(state: State, news: News) -> State:
    who = state.who(state.accused)
    guilty = len([seat for seat, is_guilty in state.votes if is_guilty and seat in state.living])
    verdict = Verdict(state.night_number, who.seat, guilty, len(state.living))
    state = replace(state, verdicts=(*state.verdicts, verdict))
    news.append(line("mafia.totals", guilty=guilty, others=verdict.voters - guilty))
    if not verdict.out:
        news.append(line("mafia.acquitted", who=who))
        return _reopen(state, news)
    news.append(line(f"mafia.{state.rules.wording}.convicted", who=who))
    state = cast.checked_for_end(cast.put_out(state, who.seat, news), news)
    return state if state.phase == "over" else night.fall(state)


def go_on_without(state: State, seat: int, news: News) -> State:
    state = replace(state, sleepy=tuple(other for other in state.sleepy if other != seat))
    if state.phase == "naming" and seat == state.accused and state.accuser:
        return _offer_name(state, state.accuser, news)
    if seat == state.accused or (seat == state.accuser and state.phase != "vote"):
        news.append(line("mafia.dropped"))
        return _reopen(state, news)
    if state.phase == "day" and _is_night_wanted(state):
        return _reopen(state, news)
    news.append(line("mafia.needed", needed=state.majority, living=len(state.living)))
    return state
