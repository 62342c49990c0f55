"""Simple players, who show how a set-up tends to go. They use what their roles tell them, and cannot read faces."""

from collections import Counter
from random import Random

from hub.games import GAMES
from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Side, Waking
from hub.games.ways import is_playable
from tests.support.bare_mafia import after_night, after_vote, first_night

BELIEVED = 0.7  # the chance that the town believes whoever claims to know, since the mafia can claim it too
ONLY_PICK = 0.35  # the chance that a role with one pick in a game uses it tonight


class Town:
    """One game. Each day somebody is voted out: whoever the police denounce, or else whoever anyone accuses."""

    def __init__(self, players, options, rng):
        self.rng = rng
        self.state = first_night(players, options, rng.getrandbits(32))
        self.team = {seat: self.state.team(seat) for seat in self.state.living}
        self.mafia = self.state.on_side(Side.MAFIA)
        self.findings = {}
        self.trusted = set()  # vouched for in the open, so the mafia go for them and the medic guards them

    def winning_side(self):
        while self.state.phase != "over":
            if self.state.phase == "day":
                self.state = after_vote(self.state, self._accused(), len(self.state.living))
            else:
                self._night()
        return self.state.side

    def _night(self):
        pickers = {team: seat for seat, team in self.team.items() if seat in self.state.living and team.deed}
        picks = {seat: self._pick(seat, team) for team, seat in pickers.items()}
        self.state = after_night(self.state, picks, self.rng)
        self.findings |= {
            seat: self.state.seems_mafia(seat) for seat in self.state.targets(self.state.nights[-1], Deed.CHECK)
        }

    def _pick(self, seat, team):
        trusted = [other for other in self.state.living if other in self.trusted and other not in self.mafia]
        if team.picks_once and self.rng.random() > ONLY_PICK:
            return None
        if team.deed is Deed.PROTECT:
            return self.rng.choice(trusted or self.state.living)
        if seat in self.mafia and trusted:
            return self.rng.choice(trusted)
        return self.rng.choice(self._suspects_of(seat))

    def _friends_of(self, seat):
        team = self.team[seat]
        if seat in self.mafia:
            return set(self.mafia)
        fellows = self.state.living_in(team.name) if team.wakes is not Waking.NEVER else ()
        cleared = [other for other, is_mafia in self.findings.items() if team.is_answered and not is_mafia]
        return {seat, *fellows, *cleared}

    def _suspects_of(self, seat):
        spared = self._friends_of(seat) | (set() if seat in self.mafia else self.trusted)
        others = [other for other in self.state.living if other != seat]
        return [other for other in others if other not in spared] or others

    def _accused(self):
        living = self.state.living
        officers = [seat for seat in living if self.team[seat].is_answered]
        found_out = [seat for seat in living if self.findings.get(seat)]
        if officers and found_out and self.rng.random() < BELIEVED:
            self.trusted.add(officers[0])
            return found_out[0]
        accused = self._anyones_suspect()
        vouchers = [seat for seat in living if seat not in (accused, *self.mafia) and accused in self._friends_of(seat)]
        if vouchers and self.rng.random() < BELIEVED:
            self.trusted |= {accused, vouchers[0]}
            return self._anyones_suspect()
        return accused

    def _anyones_suspect(self):
        return self.rng.choice(self._suspects_of(self.rng.choice(self.state.living)))


def wins(players, options, games, seed=0):
    """By side."""
    rng = Random(seed)
    return Counter(Town(players, options, rng).winning_side() for _ in range(games))


def towns_share(won):
    """Of the games that the town or the mafia won."""
    return won["town"] / (won["town"] + won["mafia"])


def any_set_up(rng):
    """Players and options that can be played, with up to a third of them mafia."""
    while True:
        players = rng.randint(5, 16)
        options = {
            role.option_name: rng.choice([0, 0, role.fewest, 2, 3]) if role.can_be_several else rng.random() < 0.35
            for role in ROLES.values()
            if role.option
        }
        options["mafia"] = rng.randint(1, players // 3 + 1)
        options["first_night"] = rng.choice(["murder", "murder", "quiet"])
        options["mafia_wins"] = rng.choice(["one_left", "parity"])
        if is_playable(GAMES["mafia"], players, options):
            return players, options
