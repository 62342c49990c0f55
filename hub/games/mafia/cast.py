"""Who is what: the set-up, the deal, going out, and who has won."""

from collections import Counter
from dataclasses import replace
from random import Random

from hub.games.errors import Refused
from hub.games.game import Line, Setup, line
from hub.games.mafia.state import ROLES, Options, State
from hub.games.seating import check_count

News = list[Line]


def role_counts(players: int, options: Options) -> dict[str, int]:
    check_count("Mafia", players, 5)
    usual_mafia, usual_police = (1, 1) if players <= 7 else (2, 2) if players <= 12 else (3, 2)
    mafia = usual_mafia if options.mafia is None else options.mafia
    police = usual_police if options.police is None else options.police
    special = mafia + police + options.medic
    if special > players:
        raise Refused(f"That is {special} roles for {players} players. Choose fewer mafia or police.")
    if _mafia_win(mafia, players - mafia, options):
        raise Refused(f"With {mafia} mafia among {players} players, the mafia have already won. Choose fewer mafia.")
    counts = zip(ROLES, (mafia, police, int(options.medic), players - special), strict=True)
    return {role: count for role, count in counts if count}


def dealt(setup: Setup, counts: dict[str, int]) -> tuple[tuple[int, str], ...]:
    if setup.roles is None:
        pack = list(Counter(counts).elements())
        Random(setup.lot).shuffle(pack)
        return tuple(zip((who.seat for who in setup.players), pack, strict=True))
    if Counter(setup.roles.values()) != counts:
        wanted = ", ".join(f"{count} {role}" for role, count in counts.items())
        raise Refused(f"The roles do not agree with the options, which call for {wanted}.")
    return tuple(setup.roles.items())


def claimed(state: State) -> tuple[tuple[int, str], ...] | None:
    """The roles that the cards gave, if the totals are right. Those who left hold the cards nobody claims."""
    claims = [(seat, role) for seat, role in state.claims if seat in state.living]
    roles, counts = dict(claims), Counter(dict(state.counts))
    special = Counter(role for role in roles.values() if role != "town")
    missing = [role for role in (counts - special).elements() if role != "town"]
    if len(roles) < len(claims) or special - counts or len(missing) > len(state.out):
        return None
    roles |= zip(state.out, missing, strict=False)
    return tuple((who.seat, roles.get(who.seat, "town")) for who in state.players)


def put_out(state: State, seat: int, news: News) -> State:
    role = state.role(seat)
    if state.options.reveal_roles and role:
        news.append(line(f"mafia.was.{role}", who=state.who(seat)))
    return replace(state, out=(*state.out, seat))


def checked_for_end(state: State, news: News) -> State:
    if not state.roles:
        if len(state.living) > 2:
            return state
        news.append(line("mafia.too_few"))
        return replace(state, phase="over", beat=state.beat + 1)
    mafia = len(state.living_as("mafia"))
    if mafia and not _mafia_win(mafia, len(state.living) - mafia, state.options):
        return state
    side = "mafia" if mafia else "town"
    news.append(line(f"mafia.won.{side}"))
    for role, _ in state.counts:
        if role != "town":
            holders = [who for who in state.players if state.role(who.seat) == role]
            news.append(line(f"mafia.revealed.{role}", holders=holders))
    news.extend(_story(state))
    return replace(state, phase="over", beat=state.beat + 1, side=side, accuser=None, accused=None, seconder=None)


def _story(state: State) -> News:
    """What the nights hid, in brief. The page has every pick."""
    story = []
    for number, night in enumerate(state.nights, 1):
        if night.target and night.target == night.protected:
            story.append(line("mafia.story.saved", night=number, who=state.who(night.target)))
        if night.checked:
            story.append(line("mafia.story.checked", night=number, who=state.who(night.checked)))
    picks = [pick for night in state.nights for pick in night.picks]
    hunches = {seat for seat, picked in picks if state.role(seat) == "town" and state.role(picked) == "mafia"}
    if hunches:
        story.append(line("mafia.story.hunches", sharp=[state.who(seat) for seat in sorted(hunches)]))
    return story


def _mafia_win(mafia: int, others: int, options: Options) -> bool:
    return others <= (mafia if options.mafia_wins == "parity" else 1)
