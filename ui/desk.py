"""The GM's desk: the open campaign as the widgets see it, with the selection and a roll that waits for real dice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from referee.base.errors import ChangedElsewhere, FileProblem, Malformed, Overwritten, RefereeError, Refusal
from referee.base.text import tr
from referee.campaign.table import Outcome, Table
from referee.dice.source import RealDice, RollNeeded, faces_in
from referee.engine import by_hand
from referee.engine.play import Command, Play
from referee.engine.questions import ChoiceNeeded
from referee.engine.state import GameState
from referee.storage.settings import Settings
from ui.widgets import complaints

P = ParamSpec("P")
S = TypeVar("S", bound=GameState, covariant=True)


@dataclass(frozen=True)
class Job:
    command: Command
    faces: tuple[str, ...] = ()
    force: bool = False
    secret: bool = False
    # Faces that were typed with the command are all the real dice that it gets.
    asks: bool = True
    then: Callable[[], object] | None = None
    choices: tuple[int, ...] = ()


@dataclass(frozen=True)
class Notice:
    """A message for the status line, with at most one thing that can be done about it."""

    message: str
    is_problem: bool = False
    offer: str = ""
    take_offer: Callable[[], object] | None = None


class Desk(QObject, Generic[S]):
    # The state or the selection is different. Widgets then write only what differs.
    changed = Signal()
    noticed = Signal(object)
    answered = Signal(object)
    # A command has been carried out and shown. It carries the Outcome.
    done = Signal(object)
    # The head has moved by undo, redo or a jump. It comes before `changed`, and says whether it was a jump.
    travelled = Signal(bool)
    # A roll or a choice has begun or ceased to wait, or the dice settings are different.
    dice_changed = Signal()
    copy_wanted = Signal()

    def __init__(self, table: Table, settings: Settings) -> None:
        super().__init__()
        self.table = table
        self.settings = settings
        self.secret_rolls = False
        self.cannot_save = False
        self.needed: RollNeeded | None = None
        self.question: ChoiceNeeded | None = None
        self._waiting: Job | None = None
        self._selection: tuple[int, ...] = ()

    @property
    def state(self) -> S:
        return cast(S, self.table.state)

    @property
    def selection(self) -> tuple[int, ...]:
        return tuple(filter(self.table.state.units.__contains__, self._selection))

    @property
    def selected(self) -> int | None:
        return next(iter(self.selection), None)

    def along_with(self, unit_id: int) -> tuple[int, ...]:
        """What is done to one of the selected is done to them all."""
        return self.selection if unit_id in self.selection else (unit_id,)

    def select(self, unit_ids: Iterable[int], extend: bool = False, quietly: bool = False) -> None:
        chosen = tuple(unit_ids)
        if extend:
            chosen = tuple(i for i in (*self.selection, *chosen) if (i in self.selection) != (i in chosen))
        if chosen != self._selection:
            self._selection = chosen
            if not quietly:
                self.changed.emit()

    def do(self, rule: Callable[Concatenate[Play[Any], P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        def command(play: Play[Any]) -> None:
            rule(play, *args, **kwargs)

        self.run(Job(command))

    def do_each(self, rule: Callable[..., object], *args: object) -> None:
        """Runs a rule for every selected unit, as one undo step."""
        self.do(by_hand.for_each, self.selection, rule, *args)

    def doing(self, rule: Callable[..., object], *first: object) -> Callable[..., None]:
        """A rule with its first arguments, for a widget that supplies the rest."""
        return lambda *rest: self.do(rule, *first, *rest)

    def run(self, job: Job) -> None:
        waited = self._waiting, self.needed
        self.cancel_roll()
        real = self.settings.real_dice if job.asks else "off"
        try:
            outcome = self.table.perform(
                job.command,
                job.faces,
                real,
                job.force,
                job.secret or self.secret_rolls,
                job.choices if job.asks else None,
            )
        except ChoiceNeeded as question:
            self.question, self._waiting = question, job
            self.noticed.emit(None)
            self.dice_changed.emit()
        except RollNeeded as needed:
            self.needed, self._waiting = needed, job
            self.noticed.emit(None)
            self.dice_changed.emit()
        except Refusal as refusal:
            self.noticed.emit(
                Notice(str(refusal), True, tr("window.anyway"), lambda: self.run(replace(job, force=True)))
            )
        except RefereeError as error:
            if isinstance(error, Malformed) and waited[0] and waited[1] and waited[0].command is job.command:
                # A slip among the faces must not cost those that were given before.
                self._waiting, self.needed = waited
                self.dice_changed.emit()
            self.complain(error)
        else:
            self.cannot_save &= not outcome.entries
            self._publish(outcome)
            self.done.emit(outcome)
            if job.then:
                job.then()

    def attempt(self, act: Callable[[], Outcome | None]) -> bool:
        """For what is no step of the game, such as undo or an export. Says whether it worked."""
        self.cancel_roll()
        head = self.table.position.head
        try:
            outcome = act()
        except RefereeError as error:
            self.complain(error)
            return False
        if self.table.position.head != head:
            self.travelled.emit(bool(outcome and outcome.jumped))
        self._publish(outcome or Outcome())
        return True

    def complain(self, error: RefereeError) -> None:
        complaints.tell(str(error))
        if isinstance(error, ChangedElsewhere):
            self.changed.emit()
        unsaved = isinstance(error, FileProblem) and error.text.args.get("path") == str(self.table.file.path)
        self.cannot_save |= unsaved
        offer = (tr("action.save_copy"), self.copy_wanted.emit) if unsaved else ("", None)
        self.noticed.emit(Notice(str(error), True, *offer))

    def say(self, message: str) -> None:
        self.noticed.emit(Notice(message))

    def give_face(self, typed: str) -> None:
        """One face or several, in the order in which the rules roll. An empty entry leaves this die to the app."""
        if self._waiting and self.needed:
            self.run(replace(self._waiting, faces=(*self._waiting.faces, *(faces_in(typed) or ("",)))))

    def choose(self, option: int) -> None:
        if self._waiting and self.question:
            self.run(replace(self._waiting, choices=(*self._waiting.choices, option)))

    def roll_the_rest(self) -> None:
        while self.needed:
            self.give_face("")

    def cancel_roll(self) -> None:
        if self._waiting:
            self.needed = self.question = self._waiting = None
            self.dice_changed.emit()

    def use_dice(self, real: RealDice) -> None:
        self.cancel_roll()
        self.settings.real_dice = real
        self.settings.save()
        self.dice_changed.emit()

    def keep_rolls_secret(self, secret: bool) -> None:
        self.secret_rolls = secret
        self.dice_changed.emit()

    def catch_up(self) -> None:
        """A file that cannot be read just now is reported when the GM next acts, and not every second."""
        try:
            if not self.table.catch_up():
                return
        except Overwritten as warning:
            self.complain(warning)
            return
        except FileProblem:
            return
        self.cancel_roll()
        self.changed.emit()
        self.say(tr("window.caught_up"))

    def _publish(self, outcome: Outcome) -> None:
        said = map(str, (*(entry.text for entry in outcome.entries[:1]), *outcome.answers))
        self.noticed.emit(Notice(" ".join(said)) if len(outcome.answers) == 1 else None)
        self.changed.emit()
        if warnings := self.table.warnings():
            self.noticed.emit(Notice(" ".join(map(str, warnings)), is_problem=True))
        if len(outcome.answers) > 1:
            self.answered.emit(outcome.answers)


AnyDesk = Desk[GameState]
