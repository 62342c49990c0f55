"""The state of a game of Mafia. It is stored: a field keeps its name, and a new one needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal

from hub.games.mafia.roles import ROLES
from hub.games.mafia.roles.role import Deed, Effect, Role, Side
from hub.games.options import OneOf, Seconds, Switch, option
from hub.games.seating import Who

Dark = Literal["deal", "night", "roll_call", "answer"]
Phase = Literal[Dark, "day", "naming", "second", "case", "defence", "vote", "ballot", "last_words", "over"]
DARK: tuple[Phase, ...] = ("deal", "night", "roll_call", "answer")
FLOOR: tuple[Phase, ...] = ("day", "naming", "second")  # which the end of the day cuts short
SPEECHES: tuple[Phase, ...] = ("case", "defence", "last_words")
PLACES = ("village", "liner", "station")


@dataclass(frozen=True)
class TableRules:
    """The options that are not a role's. docs/mafia.md says what each means."""

    story: bool = option(Switch(True))
    place: str = option(OneOf(("any", *PLACES)))
    day: str = option(OneOf(("trials", "nominations")))
    deal: str = option(OneOf(("lights", "cards")))
    mafia_wins: str = option(OneOf(("one_left", "parity")))
    reveal_roles: bool = option(Switch())
    wording: str = option(OneOf(("classic", "gentle")))
    first_night: str = option(OneOf(("murder", "quiet")))
    answer: str = option(OneOf(("once", "names")))
    last_words: bool = option(Switch())
    open_vote: bool = option(Switch())
    phone_pick: bool = option(Switch(True))
    overtime: bool = option(Switch(True))
    day_seconds: float = option(Seconds(300))
    naming_seconds: float = option(Seconds(10))
    second_seconds: float = option(Seconds(15))
    case_seconds: float = option(Seconds(45))
    defence_seconds: float = option(Seconds(60))
    vote_seconds: float = option(Seconds(20))
    last_call_seconds: float = option(Seconds(2, low=0))
    last_words_seconds: float = option(Seconds(30))
    extra_seconds: float = option(Seconds(60))
    deal_seconds: float = option(Seconds(2))
    shuffle_seconds: float = option(Seconds(30))
    settle_seconds: float = option(Seconds(1.1))
    wake_seconds: float = option(Seconds(3.5))
    call_seconds: float = option(Seconds(1.15))
    pick_seconds: float = option(Seconds(7))
    answer_seconds: float = option(Seconds(1.2))

    @classmethod
    def among(cls, options: Mapping[str, Any]) -> "TableRules":
        return cls(**{name: value for name, value in options.items() if name in TABLE_RULES})


TABLE_RULES = {rule.name for rule in fields(TableRules)}


@dataclass(frozen=True)
class Cue:
    """One timed step in the dark. After a pause, the cues of one `part` are repeated together."""

    phase: Phase
    kind: str
    part: str
    role: str | None = None
    seat: int | None = None

    @property
    def is_asked(self) -> bool:
        """Whether the buttons answer it. Then it is announced while the cue before it closes."""
        return self.kind in ("call", "claim")


@dataclass(frozen=True)
class Night:
    """What was picked in one night, and what came of it."""

    living: tuple[int, ...] = ()  # as it fell
    picks: tuple[tuple[int, int], ...] = ()  # picker and picked
    guesses: tuple[tuple[int, int], ...] = ()  # the same, of those who are out
    agreed: tuple[tuple[str, int], ...] = ()  # each team's pick, once the roll call is over
    blocked: tuple[int, ...] = ()  # seats whose picks were left out
    void: tuple[str, ...] = ()  # roles whose pick does nothing
    dead: tuple[int, ...] = ()
    taken_along: tuple[int, ...] = ()  # those of the dead who were not killed outright

    @property
    def picks_of_roles(self) -> dict[str, int]:
        return dict(self.agreed)


@dataclass(frozen=True)
class Verdict:
    """The totals of one vote."""

    day: int
    accused: int
    guilty: int
    voters: int
    voted_guilty: tuple[int, ...] | None = None  # kept only if the vote is open
    taken_along: tuple[int, ...] | None = None  # by the accused, if anyone was

    @property
    def out(self) -> bool:
        return 2 * self.guilty > self.voters


@dataclass(frozen=True)
class Ballot:
    """The totals of one ballot among nominees."""

    day: int
    totals: tuple[tuple[int, int], ...]  # each nominee's votes
    out: int | None = None
    slips: tuple[tuple[int, int], ...] | None = None  # voter and nominee, kept only if the vote is open
    taken_along: tuple[int, ...] = ()


@dataclass(frozen=True)
class MafiaState:
    """A game of Mafia, secrets and all."""

    options: dict[str, Any]  # the roles' and the table's
    players: tuple[Who, ...]
    counts: tuple[tuple[str, int], ...]  # of the roles in the set-up
    phase: Phase = "deal"
    place: str | None = None
    beat: int = 0  # counts public prompts, never secret presses
    out: tuple[int, ...] = ()
    left: tuple[tuple[int, int], ...] = ()  # seat and night
    side: str | None = None  # that has won
    agenda: tuple[Cue, ...] = ()
    at: int = 0  # in the agenda
    closing: bool = False  # the step's time is up, and the hub is saying what comes next
    on_phones: tuple[int, ...] = ()
    accuser: int | None = None
    accused: int | None = None  # while naming, the name on offer
    declined: tuple[int, ...] = ()  # names to which the accuser has said NO
    stepped: tuple[int, ...] = ()  # have put their own name on offer
    seconder: int | None = None
    want_drop: tuple[int, ...] = ()  # have asked not to vote
    nominees: tuple[int, ...] = ()
    called: int | None = None  # the nominee whom a ballot is naming
    is_ballot_by_phone: bool = False
    sleepy: tuple[int, ...] = ()  # have asked for night
    dusk: bool = False  # the day's time ran out during a trial
    want_time: tuple[int, ...] = ()  # have asked to extend the timer that is running
    speech_extra: float = 0  # seconds granted to the speech under way
    day_length: float | None = None  # of the day's timer, once it has been extended
    verdicts: tuple[Verdict, ...] = ()
    ballots: tuple[Ballot, ...] = ()
    # Secret from here on.
    roles: tuple[tuple[int, str], ...] = ()
    claims: tuple[tuple[int, str], ...] = ()  # cards owned up to
    answered: tuple[int, ...] = ()  # seats that have pressed for the card or the nominee just named
    nights: tuple[Night, ...] = ()
    votes: tuple[tuple[int, bool], ...] = ()
    slips: tuple[tuple[int, int], ...] = ()  # of a ballot: voter and nominee, or 0 for nobody
    stale_votes: tuple[int, ...] = ()  # seats that have not voted since the vote was held again
    stirred: bool = False  # somebody has pressed since the last morning

    @cached_property
    def rules(self) -> TableRules:
        return TableRules.among(self.options)

    @cached_property
    def living(self) -> tuple[int, ...]:
        return tuple(who.seat for who in self.players if who.seat not in self.out)

    @cached_property
    def _roles_by_seat(self) -> dict[int, Role]:
        return {seat: ROLES[name] for seat, name in self.roles}

    @property
    def set_up(self) -> list[Role]:
        """The roles that were dealt, which is public."""
        return [ROLES[name] for name, _ in self.counts]

    @property
    def teams(self) -> list[Role]:
        """The roles that those dealt wake and pick as."""
        return [ROLES[name] for name in dict.fromkeys(role.team for role in self.set_up)]

    @property
    def night_number(self) -> int:
        """A day has the number of the night before it."""
        return len(self.nights)

    @property
    def majority(self) -> int:
        return len(self.living) // 2 + 1

    @property
    def cue(self) -> Cue | None:
        return self.agenda[self.at] if self.phase in DARK else None

    @property
    def is_quiet_night(self) -> bool:
        return self.night_number == 1 and self.rules.first_night == "quiet"

    @property
    def setting(self) -> str:
        return self.place or PLACES[0]

    @property
    def has_stories(self) -> bool:
        """A game from before there were places has none."""
        return self.rules.story and self.place is not None

    @property
    def spectators(self) -> tuple[int, ...]:
        """Those who are out, and have not left."""
        return tuple(seat for seat in self.out if seat not in dict(self.left))

    @property
    def is_voting(self) -> bool:
        return self.phase in ("vote", "ballot")

    @property
    def is_run_off(self) -> bool:
        return any(ballot.day == self.night_number for ballot in self.ballots)

    @property
    def can_all_tap(self) -> bool:
        """Then no names need be called."""
        return self.rules.phone_pick and set(self.living) <= set(self.on_phones)

    @property
    def is_naming_by_phone(self) -> bool:
        return self.phase == "naming" and self.accuser in self.on_phones

    @property
    def speaker(self) -> int | None:
        if self.phase in ("defence", "last_words"):
            return self.accused
        return self.accuser if self.phase in ("naming", "case") else None

    @property
    def accusable(self) -> tuple[int, ...]:
        tried = [verdict.accused for verdict in self.verdicts if verdict.day == self.night_number]
        return tuple(seat for seat in self.living if seat not in (*tried, *self.nominees))

    def moved_to(self, phase: Phase) -> "MafiaState":
        """With a new prompt, and nothing left over from the step before."""
        return replace(self, phase=phase, beat=self.beat + 1, closing=False, want_time=(), speech_extra=0, answered=())

    def with_the_floor_clear(self) -> "MafiaState":
        state = replace(self, accuser=None, accused=None, seconder=None, called=None)
        return replace(state, declined=(), stepped=(), want_drop=(), votes=())

    def without_the_wishes_of(self, seat: int) -> "MafiaState":
        def others(seats: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(other for other in seats if other != seat)

        return replace(
            self, sleepy=others(self.sleepy), want_time=others(self.want_time), want_drop=others(self.want_drop)
        )

    def closed(self) -> "MafiaState":
        return replace(self, closing=True, beat=self.beat + 1, want_time=())

    def with_tonight(self, **changes: Any) -> "MafiaState":
        return replace(self, nights=(*self.nights[:-1], replace(self.nights[-1], **changes)))

    def who(self, seat: int | None) -> Who:
        return next(who for who in self.players if who.seat == seat)

    def role(self, seat: int) -> Role | None:
        """None until the cards have been owned up to."""
        return self._roles_by_seat.get(seat)

    def living_as(self, name: str | None) -> tuple[int, ...]:
        return tuple(seat for seat in self.living if (seat, name) in self.roles)

    def team(self, seat: int) -> Role | None:
        role = self.role(seat)
        return ROLES[role.team] if role else None

    def living_in(self, team: str | None) -> tuple[int, ...]:
        members = [seat for seat, name in self.roles if ROLES[name].team == team]
        return tuple(seat for seat in self.living if seat in members)

    def has_a_pick(self, team: Role, night: int) -> bool:
        """One that does something. Whether a single pick has been spent is a secret."""
        is_spent = team.picks_once and any(team.name in earlier.picks_of_roles for earlier in self.nights[: night - 1])
        return team.picks_on(night) and not is_spent

    def effects(self, night: Night) -> list[Effect]:
        """Of each pick that stood, in the order in which they are settled."""
        standing = [(name, target) for name, target in night.agreed if name not in night.void]
        effects = []
        for actor, target in night.picks:
            team = self.team(actor)
            if team and team.deed and actor not in night.blocked and (team.name, target) in standing:
                effects.append(Effect(actor, team.deed, target))
        return sorted(effects, key=lambda effect: effect.deed)

    def targets(self, night: Night, deed: Deed) -> set[int]:
        return {effect.target for effect in self.effects(night) if effect.deed is deed}

    def would_take_along(self, seat: int) -> tuple[int, ...]:
        """If that player were killed or voted out now."""
        team = self.team(seat)
        effects = self.effects(self.nights[-1]) if team and team.deed is Deed.TAKE_ALONG else []
        return tuple(
            other for other in self.living if other != seat and Effect(seat, Deed.TAKE_ALONG, other) in effects
        )

    def on_side(self, side: str | None) -> tuple[int, ...]:
        """Alive or not."""
        return tuple(sorted(seat for seat, name in self.roles if ROLES[name].wins_as == side))

    def seems_mafia(self, seat: int) -> bool:
        role = self.role(seat)
        return role is not None and role.seems is Side.MAFIA
