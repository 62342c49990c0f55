"""Listeners who play Mafia. They also check that each pick, and each vote made in time, has counted."""

from functools import partial

from tests.support.listeners.table import ListeningTable

LAST_MOMENT_CHANCE = 0.3


class MafiaListeners(ListeningTable):
    def __init__(self, rng):
        super().__init__(rng, rng.randint(5, 12))
        self.way = rng.choice(["usual game", "for children", "vigilante", "nominations", "roles and rules"])
        self.alive = set(self.everyone)
        self.picks = {}
        self.slips = {}
        self.votes = {}
        self.accuser = self.accused = self.suspect = None
        self._pack = None

    def _describe(self, action):
        state = self.state
        if action.type == "accuse":
            return "accuse", action.target
        if action.type in ("next_name", "second"):
            return action.type, state["offered"] or state["accused"]
        if action.type == "end_speech":
            return "done", state["phase"]
        if action.type != "press":
            return (action.type,)
        if state["phase"] == "vote":
            return "vote", state["accused"], action.yes
        if state["phase"] in ("roll_call", "ballot"):
            return ("pick", state["called"]) if action.yes and state["called"] else None
        is_claim = state["phase"] == "deal" and state["calling"] and state["options"]["deal"] == "cards"
        return ("card", state["calling"], action.yes) if is_claim else None

    def in_time_or_just_not(self, seat, yes, meant):
        """Says whether it will be in good time. The others make up their minds as the clock runs out."""
        if self.rng.random() > LAST_MOMENT_CHANCE:
            self.insist(seat, yes, meant) if not self.table.is_secret else self.react(seat, yes, meant)
            return True
        self._at_the_last_moment(self.prompt, partial(self.react, seat, yes, meant))
        return False

    def _at_the_last_moment(self, prompt, do):
        clock = self.table.countdown
        if prompt != self.table.prompt_number or clock is None:
            return
        if clock.ends is None or clock.ends - self.now > 1:
            self.later(max(0.5, (clock.ends or 0) - self.now - 1), partial(self._at_the_last_moment, prompt, do))
            return
        self.marks["last moments"] += 1
        self.later(self.rng.uniform(0, clock.ends - self.now), do)

    def on_lobby_game(self, text):
        self.choose(text, "Mafia?", self.way)

    on_mafia_offer_usual = on_mafia_offer_gentle = on_mafia_offer_chosen = on_drop_dead_offer = on_lobby_game

    def on_lobby_drills_first(self, text):
        self.answer(False, self.everyone)

    def __getattr__(self, name):
        """Every question about the rules is answered at random."""
        if name.startswith("on_ask_") or name.endswith(("_how_many", "_add")):
            return lambda _: self.answer(self.rng.random() < 0.6, self.everyone)
        if name.startswith("on_mafia_ready_"):
            return self.on_lobby_game
        if name.endswith("_claim"):
            return partial(self._own_up, name.split("_")[2])
        raise AttributeError(name)

    def _own_up(self, role, text):
        if self._pack is None:
            self._pack = [name for name, count in self.state["setup"].items() for _ in range(count)]
            self.rng.shuffle(self._pack)
        for seat, card in enumerate(self._pack, 1):
            self.react(seat, card == role, ("card", role, card == role))

    def on_mafia_misdeal(self, text):
        self.mistaken.append((self.now, text))

    def on_mafia_cue_roll_call(self, text):
        self.picks = {seat: self.rng.choice(sorted(self.alive)) for seat in sorted(self.alive)}

    def on_name(self, text):
        (called,) = self.named(text)
        wishes = {"answer": {}, "ballot": self.slips}.get(self.state["phase"], self.picks)
        for seat, chosen in wishes.items():
            self.react(seat, chosen == called, ("pick", called) if chosen == called else None)

    def on_mafia_ballot_calls(self, text):
        self.slips = {seat: self.rng.choice([0, *self.state["nominees"]]) for seat in sorted(self.alive)}

    def on_mafia_ballot_totals(self, text):
        totals = self.state["ballots"][-1]["totals"]
        if any(one["votes"] != list(self.slips.values()).count(one["seat"]) for one in totals):
            self.mistaken.append((self.now, self.slips, text))

    def on_mafia_morning(self, text):
        counted = dict(self.table.step.state.nights[-1].picks)
        if counted != self.picks:
            self.mistaken.append((self.now, self.picks, counted))
        self.picks = {}

    def on_mafia_classic_victim(self, text):
        self.alive -= set(self.named(text))

    on_mafia_gentle_victim = on_mafia_classic_convicted = on_mafia_gentle_convicted = on_mafia_classic_victim
    on_mafia_classic_one_gone = on_mafia_classic_several_gone = on_mafia_taken_along = on_mafia_classic_victim
    on_mafia_gentle_one_gone = on_mafia_gentle_several_gone = on_mafia_classic_victim

    def on_mafia_prompt_day(self, text):
        alive = sorted(self.alive)
        if self.rng.random() < 0.15:
            for seat in alive:
                self.react(seat, False, ("ask_night",))
            return
        self.suspect = self.rng.choice(alive)
        first, other = self.rng.sample(alive, 2)
        self.in_time_or_just_not(first, True, ("take_floor",))
        if self.rng.random() < 0.5:
            self.react(other, True, ("take_floor",))

    def on_mafia_overtime(self, text):
        for seat in self.rng.sample(sorted(self.alive), self.rng.randint(0, len(self.alive))):
            self.react(seat, True, ("ask_time",))

    def on_mafia_floor(self, text):
        (self.accuser,) = self.named(text)

    def on_mafia_prompt_naming(self, text):
        (offered,) = self.named(text)
        meant = "accuse" if offered == self.suspect else "next_name", offered
        if self.rng.random() < 0.7:
            self.insist(self.accuser, offered == self.suspect, meant)
        else:
            self.in_time_or_just_not(self.accuser, offered == self.suspect, meant)

    def on_mafia_accused(self, text):
        self.accuser, self.accused = self.named(text)

    def on_mafia_prompt_second(self, text):
        thirds = sorted(self.alive - {self.accuser, self.accused})
        for seat in self.rng.sample(thirds, min(len(thirds), self.rng.randint(1, 3))):
            self.in_time_or_just_not(seat, True, ("second", self.accused))

    def on_mafia_prompt_case(self, text):
        self.in_time_or_just_not(self.accuser, True, ("done", "case"))

    def on_mafia_prompt_defence(self, text):
        self.in_time_or_just_not(self.accused, True, ("done", "defence"))

    def on_mafia_prompt_vote(self, text):
        self.votes = {}
        for seat in sorted(self.alive):
            guilty = seat != self.accused and self.rng.random() < 0.7
            is_in_time = self.in_time_or_just_not(seat, guilty, ("vote", self.accused, guilty))
            self.votes[seat] = guilty, is_in_time

    def on_mafia_totals(self, text):
        surely = sum(guilty and is_in_time for guilty, is_in_time in self.votes.values())
        perhaps = sum(guilty for guilty, _ in self.votes.values())
        if not surely <= self.state["verdicts"][-1]["guilty"] <= perhaps:
            self.mistaken.append((self.now, self.votes, text))

    on_mafia_unanimous = on_mafia_totals
