"""Take a move, store it, and only then announce it. Time comes in through `advance`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random, SystemRandom
from typing import Any

from hub.errors import StorageError
from hub.games.game import Due, Game, Timer
from hub.games.lines import Line, Sound, line
from hub.games.moves import Context, Move, Pause, Setup, Start, Throw, Timeout
from hub.games.refusals import Refused
from hub.games.seating import Who, plain_name, sitter
from hub.games.view import Json, Light, SeatView
from hub.language.announcer import Announcer, Said, Voice
from hub.language.catalogue import Catalogue
from hub.store.journal import Journal
from hub.store.step import Step
from hub.table.dialogue import Dialogue, Question
from hub.table.evening import EveningMemory, Storyteller
from hub.table.orders import Order
from hub.table.plan import Plan, Planner
from hub.table.reminders import Reminders
from hub.table.timers import Countdown, Timers, soonest

LOT_BITS = 63
MOST_SPELLINGS = 200
SECOND_CHANCE_SECONDS = 30  # to do again what could not be saved


@dataclass(frozen=True)
class Stepped:
    """The table has taken a public step."""

    at: float
    step: Step


@dataclass(frozen=True)
class Equipment:
    """What a table has just now. The referee alone tells it."""

    on_phones: tuple[int, ...] = ()  # seats
    has_camera: bool = True
    has_wired_seats: bool = True
    is_switching_off: bool = False
    computers: tuple[int, ...] = ()  # seats

    @property
    def without_buttons(self) -> tuple[int, ...]:
        """The seats that can pick a name at once."""
        return tuple(sorted({*self.on_phones, *self.computers}))


class Table:
    """The one door through which a game changes.

    `defaults` are each game's options from the settings. Without a `voice`, lines are only timed.
    """

    def __init__(
        self,
        journal: Journal,
        catalogue: Catalogue,
        voice: Voice | None = None,
        defaults: Mapping[str, Json] | None = None,
        lots: Random | None = None,
    ) -> None:
        self._happenings: list[Stepped | Said] = []
        self.announcer = Announcer(catalogue, voice, self._happenings.append)
        self.dialogue = Dialogue(self.announcer)
        self.now = 0.0  # as it was last given to `advance`
        self.step = journal.last()
        self.in_suspense: Step | None = None  # what screens go by, until its result has been said
        self.prompt_number = 0  # counts public changes of prompt
        self.awaited_since = 0  # the prompt since which dice that land are the next throw
        self.defaults = {} if defaults is None else defaults
        self.equipment = Equipment()
        self.storage_fault: StorageError | None = None
        self.journal_notice = journal.notice  # never renewed by a secret press
        self._journal = journal
        self._planner = Planner(journal, catalogue.show)
        self._lots = lots or SystemRandom()
        self._timers = Timers()
        self._evening = EveningMemory(self.announcer)
        self._storyteller = Storyteller(journal, catalogue)
        self._reminders = Reminders(self.dialogue)
        self._prompt_given_more_time: int | None = None
        self._put_off: Question | None = None  # by a pause
        self.recall_spellings()
        self._come_back()

    @property
    def playing(self) -> Game[Any] | None:
        """The game, if it is under way and not paused."""
        return self.step.rules if self.step.is_under_way and not self.step.paused else None

    @property
    def is_secret(self) -> bool:
        return self.playing is not None and self.playing.is_secret(self.step.state)

    @property
    def due(self) -> Due | None:
        return self.playing.due(self.step.state) if self.playing else None

    @property
    def _reminder(self) -> Line | None:
        return self.playing.reminder(self.step.state) if self.playing else None

    @property
    def manners(self) -> tuple[str, ...]:
        """What this table has, as the catalogues name it."""
        people = [who for who in self.step.seating if who.seat not in self.equipment.computers]
        are_on_phones = [who.seat in self.equipment.on_phones for who in people]
        manners = ("no_camera",) if not self.equipment.has_camera else ()
        if not any(are_on_phones):
            return manners if self.equipment.has_wired_seats else ("no_buttons", *manners)
        return ("on_phones" if all(are_on_phones) else "some_phones", *manners)

    @property
    def lights(self) -> dict[int, Light]:
        game = self.step.rules
        return game.lights(self.step.state) if game and not self.step.paused else {}

    @property
    def music(self) -> str | None:
        return self.step.view.music if self.playing and not self.in_suspense else None

    @property
    def countdown(self) -> Countdown | None:
        return self._timers.countdown

    @property
    def next_event(self) -> float | None:
        return soonest(self.dialogue.next_event, self._timers.next_event, self._reminders.next_event)

    def seat(self, seat: int) -> SeatView | None:
        """What the game under way gives that seat, or None if it has no say."""
        game = self.step.rules
        return game.seat(self.step.state, seat) if game and self.step.is_under_way else None

    def has_a_say(self, seat: int) -> bool:
        """Between games, whoever is seated. In one, its players, unless it has silenced them."""
        is_seated = sitter(self.step.seating, seat) is not None
        if not self.step.is_under_way:
            return is_seated
        is_in = any(player.is_in and player.who.seat == seat for player in self.step.view.players)
        own = self.seat(seat)
        return (is_seated or is_in) and own is not None and not own.is_spectator

    def is_spectator(self, seat: int) -> bool:
        """Out of the game under way, but still of the evening."""
        own = self.seat(seat)
        return own is not None and own.is_spectator

    def happenings(self) -> list[Stepped | Said]:
        """All that has become public since the last call, in order."""
        happenings = self._happenings.copy()
        self._happenings.clear()
        return happenings

    def has_taken(self, order: Order) -> bool:
        return order.id is not None and self._journal.has(order.id)

    def submit(self, order: Order | Move, photo: Json | None = None) -> None:
        """Take a move, or raise and change nothing. It is on disk before anyone hears of it."""
        if isinstance(order, Move):
            order = Order(order)
        if self.has_taken(order):
            return
        if self.equipment.is_switching_off:
            raise Refused(line("page.care.is_off"))
        if order.moment not in (None, self.step.moment):
            raise Refused(line("refused.moved_on"))
        lots = self._lots if order.seed is None else Random(order.seed)
        lot = lots.getrandbits(LOT_BITS)
        if isinstance(order.move, Start) and order.setup:
            plan = self._planner.start(self.step, order.move, self._completed(order.move.game, order, lot))
            self._storyteller.seed = f"{order.seed} {[who.name for who in order.setup.players]}"
        else:
            plan = self._planner.plan(self.step, order.move, Context(lot, self.equipment.without_buttons), photo)
        before = self.step
        try:
            self._commit(plan, order.id)
        except StorageError as error:
            self.note_storage_fault(error)
            raise
        self._lots = lots
        self._announce(before, plan)

    def act(self, move: Move) -> None:
        """From a seat: in the open, or in secret if the game keeps presses secret just now."""
        if self.is_secret:
            self.submit_secret(move)
        else:
            self.submit(move)

    def submit_secret(self, move: Move) -> None:
        """Take a secret press. Nothing public stirs, unless it cannot be saved: then the game pauses."""
        try:
            # Stored without the time now left: after a restart, that would tell when the press was made.
            (step,) = self._planner.plan(self.step, move).steps
            self._journal.append([step])
            self._adopt(step)
        except StorageError as error:
            self.note_storage_fault(error)
            raise
        except Refused:
            return
        self._start_timers()

    def say_again(self) -> None:
        """The clock waits for it, but only once for each prompt."""
        then = self._prompt() if self.step.paused else ()
        if self.dialogue.say_again(*then) and self._prompt_given_more_time != self.prompt_number:
            self._prompt_given_more_time = self.prompt_number
            self._timers.hold(self.now)

    def respell(self, who: Who, spelling: str) -> None:
        """Speak that name so from now on, or with no spelling as it is written; and let it be heard."""
        names = self.announcer.names
        others = [(name, kept) for name, kept in names.spellings.items() if name != plain_name(who.name)]
        spellings = dict(others[-MOST_SPELLINGS:]) | ({plain_name(who.name): spelling} if spelling else {})
        self._journal.keep_note("spellings", spellings)
        names.spellings = spellings
        self.dialogue.tell(*(self._evening.meet(self.step) or [line("names.called", who=who)]))

    def recall_spellings(self) -> None:
        self.announcer.names.spellings = self._journal.note("spellings")
        self._evening.meet(self.step)

    def meet_again(self) -> list[Line]:
        """In another language, names sound otherwise and buttons need explaining again. Gives what to say of them."""
        self.announcer.times_said.clear()
        return self._evening.meet(self.step)

    def halt(self, *why: Line) -> None:
        """Pause, even if the pause cannot be saved: a restart pauses anyway."""
        if self.playing is None:
            return
        before = self.step
        plan = self._planner.plan(before, Pause())
        try:
            self._commit(plan, None)
        except StorageError as error:
            self._adopt(self._timed(_paused(before)))
            if self.storage_fault is None:
                why = (*why, line("fault.storage"))
            self.storage_fault = error
        self._announce(before, replace(plan, news=(*plan.news, *why)))

    def note_storage_fault(self, error: StorageError) -> None:
        """A game with secrets runs against the clock, so it pauses, and there is time to try again."""
        is_news = self.storage_fault is None or self.dialogue.is_quiet
        self.storage_fault = error
        if self.playing and self.playing.has_secrets:
            self._timers.top_up(self.now, SECOND_CHANCE_SECONDS)
            self.halt(line("fault.storage"))
        elif is_news:
            self.dialogue.tell(line("fault.storage"))

    def check_storage(self) -> None:
        """Raises StorageError for as long as a fault lasts."""
        if self.storage_fault:
            self._journal.check()
            self.storage_fault = None

    def mend_past(self) -> None:
        self._journal.mend_past()
        self.journal_notice = self._journal.notice

    def put_away(self) -> None:
        """The hub is stopping. A game with secrets would come back paused anyway, and so keeps its time left."""
        if self.playing and self.playing.has_secrets:
            self.halt()

    def advance(self, now: float) -> None:
        self.now = now
        self.announcer.manners = self.manners
        self.dialogue.advance(now)
        if not self.announcer.has_a_result_to_say:
            self.in_suspense = None
        self._start_timers()
        for warning in self._timers.take_warnings(now):
            self.dialogue.tell(warning.after(Sound.WARNING).aside())
        while timer := self._timers.expired(now):
            self._time_out(timer)
        self._reminders.advance(now, self._reminder)

    def _come_back(self) -> None:
        has_lost_steps = self._journal.has_lost_steps
        if self.step.rules and self.step.is_under_way:
            self._adopt(_paused(self.step) if self.step.rules.has_secrets else self.step)
            news = line("restarted_with_loss").decisive() if has_lost_steps else line("restarted")
            self.dialogue.follow([news], self._prompt(), has_moved=True, is_paused=self.step.paused)
        elif has_lost_steps:
            self.dialogue.tell(line("game_lost").decisive())
        if self._journal.fault:
            self.note_storage_fault(self._journal.fault)

    def _time_out(self, timer: Timer) -> None:
        try:
            self.submit(Timeout(timer.name))
        except StorageError:
            self.halt()

    def _completed(self, game: str, order: Order, lot: int) -> Setup:
        assert order.setup is not None
        options = {**self.defaults.get(game, {}), **order.setup.options}
        return replace(order.setup, options=options, lot=lot, turn=self.step.game_number + (order.seed or 0))

    def _timed(self, step: Step) -> Step:
        """With the time left on each of its timers."""
        timers = self._timers if step.game_number == self.step.game_number else Timers()
        return replace(step, timers=timers.left(_timers_of(step), self.now, step.timers))

    def _commit(self, plan: Plan, action_id: str | None) -> None:
        steps = [replace(self._timed(step), moment=self.step.moment + 1) for step in plan.steps]
        last = steps[-1]
        self._journal.append(steps, action_id)
        self.storage_fault = None
        self.journal_notice = self._journal.notice
        if last.game_number != self.step.game_number:
            self._timers = Timers()
        self._adopt(last)

    def _adopt(self, step: Step) -> None:
        self.step = step
        self._timers.keep(_timers_of(step), self.now, step.timers, paused=step.paused)

    def _announce(self, before: Step, plan: Plan) -> None:
        has_played = plan.rewinds or _position(before) != _position(self.step)
        has_moved = has_played or before.paused != self.step.paused
        if has_moved:
            self.prompt_number += 1
            if plan.rewinds or not _is_between_throws(self.step):
                self.awaited_since = self.prompt_number
        if plan.rewinds:
            self.dialogue.drop_all()
        elif self.step.game_number != before.game_number:
            self.announcer.drop_last_game()
        if before.view.suspense and any(one.decides for one in plan.news):
            self.in_suspense = self.in_suspense or before
        elif self.step.game_number != before.game_number:
            self.in_suspense = None
        self._happenings.append(Stepped(self.now, self.step))
        self._reminders.begin_again()
        self.announcer.manners = self.manners
        told = self._storyteller.worded(plan.news, self.now)
        news = [*self._evening.meet(self.step), *told, *self._evening.follow(before, self.step)]
        question = self.dialogue.question
        self.dialogue.follow(news, self._prompt(), has_moved=has_moved, is_paused=self.step.paused)
        if news and self._reminder and not has_moved:
            self.dialogue.repeat_prompt()
        self._carry_over(question, is_same_throw=not has_played)
        self.dialogue.advance(self.now)
        if self.playing:
            self.dialogue.rehearse(partial(self.playing.likely_news, self.step.state))
        self._start_timers()

    def _carry_over(self, question: Question | None, *, is_same_throw: bool) -> None:
        """`question` was open until this step. One about a throw outlasts a pause, and others' coming or going."""
        standing = question if question and question.is_about_a_throw else self._put_off
        self._put_off = standing if is_same_throw else None
        if self._put_off and self.playing:
            self.dialogue.ask(self._put_off)
            self._put_off = None

    def _prompt(self) -> tuple[Line, ...]:
        if self.step.paused:
            return line("paused").aside(), line("hint.paused")
        return self.playing.prompt(self.step.state) if self.playing else ()

    def _start_timers(self) -> None:
        if not self.step.paused:
            is_heard = self.dialogue.was_heard_by(self.now)
            self._timers.start(self.now, is_heard=is_heard, is_quiet=self.dialogue.is_quiet)


def _paused(step: Step) -> Step:
    return step if step.paused else replace(step, paused=True, moment=step.moment + 1)


def _timers_of(step: Step) -> tuple[Timer, ...]:
    return step.rules.timers(step.state) if step.rules else ()


def _is_between_throws(step: Step) -> bool:
    """Whether it is a player's choice. The next dice may be in the air by the time that is pressed."""
    return step.rules is not None and isinstance(step.move, step.rules.moves) and not isinstance(step.move, Throw)


def _position(step: Step) -> object:
    return step.game_number, step.rules and step.rules.moment(step.state)
