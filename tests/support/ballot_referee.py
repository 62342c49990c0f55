"""A referee for days by nomination, written from the rules. It shares no code with the hub."""


class BallotReferee:
    """For a game of mafia and townspeople alone."""

    def __init__(self, players, mafia):
        self.living = list(range(1, players + 1))
        self.mafia = set(mafia)
        self.listed = []
        self.papers = {}
        self.has_tied = False

    @property
    def winner(self):
        gang = [seat for seat in self.living if seat in self.mafia]
        if not gang:
            return "town"
        return "mafia" if len(self.living) - len(gang) < 2 else None

    def remove(self, seat):
        self.living.remove(seat)
        self.listed = [other for other in self.listed if other != seat]
        self.papers.pop(seat, None)

    def nominate(self, accuser, target, seconder):
        """Says whether it stands."""
        three = {accuser, target, seconder}
        if len(three) < 3 or not three <= set(self.living) or target in self.listed:
            return False
        self.listed.append(target)
        return True

    def mark(self, voter, nominee):
        if voter in self.living:
            self.papers[voter] = nominee

    def count(self):
        """Gives the totals. Afterwards anyone still `listed` is in a run-off."""
        totals = [(seat, list(self.papers.values()).count(seat)) for seat in self.listed]
        ranked = sorted(totals, key=lambda total: -total[1])
        first, best = ranked[0]
        level = [seat for seat, votes in totals if votes == best]
        self.papers = {}
        self.listed = level if best >= 2 and len(level) > 1 and not self.has_tied else []
        self.has_tied = bool(self.listed)
        if best >= 2 and len(level) == 1:
            self.remove(first)
        return totals
