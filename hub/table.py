"""The one door for every action. It has no thread and no clock: time comes in through `advance`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import Any

from hub import steps
from hub.actions import Order
from hub.announcer import Announcer
from hub.errors import StorageError
from hub.games.errors import Refused
from hub.games.game import Action, Due, Game, Json, Light, Line, line
from hub.journal import Journal, Step
from hub.timers import Timers

DISK_FAULT = "storage"


@dataclass(frozen=True, eq=False)
class Question:
    """Takes over the buttons until it is answered, lapses, or the game moves on."""

    line: Line
    yes: Callable[[], None]
    no: Callable[[], None] | None = None
    seat: int | None = None  # the only one that may answer, and only once it has been heard
    seconds: float | None = 20


class Table:
    def __init__(self, journal: Journal, announcer: Announcer, defaults: Mapping[str, Json] | None = None) -> None:
        self.journal, self.announcer = journal, announcer
        self.defaults = defaults or {}  # options for each game, from the settings
        self.on_step: Callable[[], None] = lambda: None
        self.now = 0.0
        self.question: Question | None = None
        self.question_text = ""
        self.faults: dict[str, str] = {}
        self.turns = 0  # counts public changes of prompt
        self.timers = Timers()
        self.lots: Random = SystemRandom()
        self._question_lapses: float | None = None
        self._unsaved_secret = False
        self._adopt(journal.last())
        if self.game and self.under_way:
            self._adopt(replace(self.step, paused=self.step.paused or self.game.has_secrets))
            announcer.tell([line("restarted")])
            self.repeat_prompt()

    @property
    def game(self) -> Game[Any] | None:
        return steps.game_of(self.step)

    @property
    def playing(self) -> Game[Any] | None:
        """The game, if it is under way and not paused."""
        return self.game if self.under_way and not self.step.paused else None

    @property
    def secret(self) -> bool:
        return self.playing is not None and self.playing.secret(self.step.state)

    @property
    def due(self) -> Due | None:
        return self.playing.due(self.step.state) if self.playing else None

    def lights(self) -> dict[int, Light]:
        return self.game.lights(self.step.state) if self.game and not self.step.paused else {}

    def submit(self, order: Order | Action, photo: Json | None = None) -> None:
        """Take an action, or raise and change nothing. It is on disk before anyone hears of it."""
        order = order if isinstance(order, Order) else Order(order)
        if order.id is not None and self.journal.has(order.id):
            return
        lots = self.lots if order.seed is None else Random(order.seed)
        if order.setup:
            options = {**self.defaults.get(order.action.name, {}), **order.setup.options}
            plan = steps.start(self.step, order.action, replace(order.setup, options=options, lot=lots.getrandbits(63)))
        else:
            plan = steps.plan(self.step, replace(order.action, lot=lots.getrandbits(63)), self.journal.step, photo)
        before = self.step
        try:
            self._commit(plan, order.id)
        except StorageError as error:
            self._disk_failed(error)
            raise
        self.lots = lots
        self.faults.pop(DISK_FAULT, None)
        self._announce(before, plan)

    def whisper(self, action: Action) -> None:
        """Take a secret press. Whatever becomes of it, nothing public stirs."""
        try:
            # Stored without the time now left: after a restart, that would tell when the press was made.
            (step,) = steps.plan(self.step, action, self.journal.step).steps
            self.journal.append([step])
            self._adopt(step)
        except StorageError:
            self._unsaved_secret = True
        except Refused:
            return
        self._start_timers()

    def advance(self, now: float) -> None:
        self.now = now
        self.announcer.advance(now)
        self._start_timers()
        while timer := self.timers.expired(now):
            try:
                if self._unsaved_secret:  # a pick or vote is missing, so the step must not end
                    self._unsaved_secret = False
                    self.halt(line("fault.storage"))
                else:
                    self.submit(Action("timeout", name=timer.name))
            except StorageError:
                self.halt()
        if self.question and self._question_lapses is not None and now >= self._question_lapses:
            self.question = None

    @property
    def next_event(self) -> float | None:
        times = (self.announcer.until, self.timers.next_end, self._question_lapses if self.question else None)
        return min((time for time in times if time is not None), default=None)

    def halt(self, *why: Line) -> None:
        """Pause, even if the pause cannot be saved: a restart pauses anyway."""
        if self.playing is None:
            return
        self.announcer.tell(why)
        try:
            self.submit(Action("pause"))
        except StorageError:
            before = self.step
            self._adopt(self._timed(replace(before, paused=True)))
            self._announce(before, steps.Plan([self.step]))

    def say(self, *lines: Line) -> None:
        self.announcer.tell(lines)
        self.announcer.advance(self.now)

    def ask(self, question: Question) -> None:
        self.question, self._question_lapses = question, None
        self.question_text = self.announcer.narrator.words(question.line)
        self.announcer.prompt([question.line])
        self.announcer.advance(self.now)

    def answer(self, yes: bool) -> None:
        question, self.question = self.question, None
        if question:
            self.announcer.drop_prompts()
            (question.yes if yes else question.no or self.repeat_prompt)()

    def repeat_prompt(self) -> None:
        if self.step.paused:
            self.announcer.prompt([line("paused")])
        else:
            self.announcer.prompt(self.playing.prompt(self.step.state) if self.playing else ())

    def _timed(self, step: Step) -> Step:
        game, same = steps.game_of(step), step.game_number == self.step.game_number
        timers = game.timers(step.state) if game else ()
        return replace(step, timers=(self.timers if same else Timers()).left(timers, self.now, step.timers))

    def _commit(self, plan: steps.Plan, action_id: str | None) -> None:
        last = self._timed(plan.steps[-1])
        self.journal.append([*plan.steps[:-1], last], action_id)
        if last.game_number != self.step.game_number:
            self.timers = Timers()
        self._adopt(last)

    def _adopt(self, step: Step) -> None:
        self.step, self.under_way = step, steps.under_way(step)
        timers = self.game.timers(step.state) if self.game else ()
        self.timers.keep(timers, self.timers.left(timers, self.now, step.timers), paused=step.paused)
        self.state = public_state(step)

    def _announce(self, before: Step, plan: steps.Plan) -> None:
        self.question = None
        if plan.rewinds:
            self.announcer.drop_all()
        if self.step.game_number != before.game_number:
            self.announcer.narrator.forget()
        moved = plan.rewinds or _moment(before) != _moment(self.step)
        self.turns += moved
        if moved:  # to obey one of these now would be wrong
            self.announcer.cut_prompt("tray.", "paused")
        self.announcer.tell(plan.news)
        if moved:
            self.repeat_prompt()
        self.on_step()
        self.announcer.advance(self.now)
        if self.playing and self.announcer.voice:
            for likely in self.playing.likely_news(self.step.state):
                self.announcer.rehearse(likely)
        self._start_timers()

    def _start_timers(self) -> None:
        quiet = self.announcer.quiet
        if not self.step.paused:
            self.timers.start(self.now, quiet=quiet)
        if quiet and self.question and self.question.seconds and self._question_lapses is None:
            self._question_lapses = self.now + self.question.seconds

    def _disk_failed(self, error: StorageError) -> None:
        if DISK_FAULT not in self.faults or self.announcer.quiet:
            self.say(line("fault.storage"))
        self.faults[DISK_FAULT] = str(error)


def _moment(step: Step) -> object:
    game = steps.game_of(step)
    return step.game_number, step.paused, game and game.moment(step.state)


def public_state(step: Step) -> Json:
    game = steps.game_of(step)
    if game is None:
        players = [{"seat": who.seat, "name": who.label, "in": True} for who in step.seating]
        view: Json = {"phase": "lobby", "turn": None, "round": None, "winners": [], "players": players, "actions": []}
    else:
        view = {"turn": None, "round": None} | game.view(step.state)
    actions = [name for name in view["actions"] if not step.paused or name in ("leave", "join")]
    if step.undoes:
        actions += ["undo", "correct"] if view.get("last") else ["undo"]
    if view["phase"] in ("lobby", "over"):
        actions += ["start", "sit", "stand"]
    else:
        actions += ["resume" if step.paused else "pause", "abandon"]
    return {"game": step.game, "phase": view["phase"], "paused": step.paused} | view | {"actions": actions}
