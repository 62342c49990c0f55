"""The day: accuse, second, case, defence and vote."""

from dataclasses import replace

from hub.games.errors import Refused
from hub.games.game import Action, line
from hub.games.mafia import cast, night
from hub.games.mafia.cast import News
from hub.games.mafia.state import TRIAL, Phase, State, Verdict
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
TOO_SOON = {
    "second": "There is no accusation waiting for a second.",
    "done": "Nobody is making a case or a defence.",
    "withdraw": "There is no accusation to withdraw; once the vote opens it is too late.",
}


def act(state: State, action: Action, news: News) -> State:
    if state.phase not in WHEN[action.type]:
        raise Refused(TOO_SOON.get(action.type, "That can be done only by day, while the floor is open."))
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
            if action.seat in (state.accuser, state.accused):
                raise Refused("The second must come from a third player, not the accuser or the accused.")
            news.append(line("mafia.seconded", who=state.who(action.seat)))
            return _enter(replace(state, seconder=action.seat), "case")
        case "done":
            return time_up(state, news)
    news.append(line("mafia.withdrawn", who=state.who(state.accuser)))
    return reopen(state, news)


def check_living(state: State, seat: int) -> None:
    if seat in state.out:
        raise Refused(f"{state.who(seat).label} is out of the game.")
    if seat not in state.living:
        raise Refused(f"Nobody is playing in seat {seat}.")


def _enter(state: State, phase: Phase) -> State:
    return replace(state, phase=phase, beat=state.beat + 1)


def _ask_night(state: State, seat: int, news: News) -> State:
    if seat in state.sleepy:
        raise Refused(f"{state.who(seat).label} has already asked for night.")
    state = replace(state, sleepy=(*state.sleepy, seat))
    if len(state.sleepy) >= state.needed:
        return reopen(state, news)
    news.append(line("mafia.sleepy", who=state.who(seat), more=state.needed - len(state.sleepy)))
    return state


def _offer_name(state: State, accuser: int, news: News) -> State:
    order = clockwise([who.seat for who in state.players], accuser)[:-1]
    ahead = order[order.index(state.accused) + 1 :] if state.accused else order
    name = next((seat for seat in ahead if seat in state.accusable), None)
    if name is None:
        news.append(line("mafia.no_name"))
        return reopen(state, news)
    if state.phase == "day":
        news.append(line("mafia.floor", who=state.who(accuser)))
    return _enter(replace(state, accuser=accuser, accused=name), "naming")


def _accuse(state: State, seat: int, target: int, news: News) -> State:
    if state.accuser not in (None, seat):
        raise Refused(f"{state.who(state.accuser).label} has the floor. Wait until it is open again.")
    check_living(state, target)
    if target == seat:
        raise Refused("Nobody can accuse themselves. Choose another player.")
    if target not in state.accusable:
        raise Refused(f"{state.who(target).label} has already been voted on today.")
    news.append(line("mafia.accused", who=state.who(seat), accused=state.who(target)))
    return _enter(replace(state, accuser=seat, accused=target), "second")


def reopen(state: State, news: News) -> State:
    """Open the floor again, unless night is due."""
    if state.dusk or len(state.sleepy) >= state.needed:
        news.append(line("mafia.day_over" if state.dusk else "mafia.night_asked"))
        return night.fall(state)
    return _enter(replace(state, accuser=None, accused=None, seconder=None, votes=()), "day")


def day_ends(state: State, news: News) -> State:
    state = replace(state, dusk=True)
    return state if state.phase in TRIAL else reopen(state, news)


def time_up(state: State, news: News) -> State:
    """The step under way is done, or out of time."""
    if state.phase == "vote":
        return count_votes(state, news)
    if state.phase in TRIAL:
        return _enter(state, "defence" if state.phase == "case" else "vote")
    news.append(line("mafia.no_second" if state.phase == "second" else "mafia.no_name"))
    return reopen(state, news)


def vote(state: State, seat: int, guilty: bool) -> State:
    return replace(state, votes=tuple(sorted((dict(state.votes) | {seat: guilty}).items())), stirred=True)


def all_voted(state: State) -> bool:
    return set(state.living) <= dict(state.votes).keys()


def count_votes(state: State, news: News) -> State:
    assert state.accused is not None
    guilty = sum(choice for seat, choice in state.votes if seat in state.living)
    verdict, who = Verdict(len(state.nights), state.accused, guilty, len(state.living)), state.who(state.accused)
    state = replace(state, verdicts=(*state.verdicts, verdict))
    news.append(line("mafia.totals", guilty=guilty, others=verdict.voters - guilty))
    if not verdict.out:
        news.append(line("mafia.acquitted", who=who))
        return reopen(state, news)
    news.append(line(f"mafia.{state.options.wording}.convicted", who=who))
    state = cast.checked_for_end(cast.put_out(state, who.seat, news), news)
    return state if state.phase == "over" else night.fall(state)


def after_leaving(state: State, seat: int, news: News) -> State:
    state = replace(state, sleepy=tuple(other for other in state.sleepy if other != seat))
    if state.phase == "naming" and seat == state.accused and state.accuser:
        return _offer_name(state, state.accuser, news)
    if seat == state.accused or (seat == state.accuser and state.phase != "vote"):
        news.append(line("mafia.dropped"))
        return reopen(state, news)
    if state.phase == "day" and len(state.sleepy) >= state.needed:
        return reopen(state, news)
    news.append(line("mafia.needed", needed=state.needed, living=len(state.living)))
    return state
