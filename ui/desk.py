"""The GM's desk: the host as the widgets see it, with the selection and the request that the GM is answering."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from referee.base.errors import ChangedElsewhere, FileProblem, Overwritten, RefereeError, Refusal
from referee.base.text import tr
from referee.campaign.host import Host
from referee.campaign.requests import Attempt, Request
from referee.campaign.table import Outcome
from referee.dice.source import RealDice, RollNeeded
from referee.engine import by_hand
from referee.engine.intents import GM, Intent
from referee.engine.play import Command, Play
from referee.engine.questions import ChoiceNeeded
from referee.engine.rolls import Trial
from referee.engine.state import GameState
from ui.widgets import complaints

P = ParamSpec("P")
S = TypeVar("S", bound=GameState, covariant=True)


@dataclass(frozen=True)
class Job(Attempt):
    """An attempt of the GM's, and what the window does once it has been carried out."""

    then: Callable[[], object] | None = None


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
    # A command of the GM's has been carried out and shown. It carries the Outcome.
    done = Signal(object)
    # The same for a player's, which must take nothing that the GM has in hand.
    played = Signal(object)
    # The head has moved by undo, redo or a jump. It comes before `changed`, and says whether it was a jump.
    travelled = Signal(bool)
    # A roll or a choice has begun or ceased to wait, or the dice settings or the phones are different.
    dice_changed = Signal()
    copy_wanted = Signal()

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.table, self.settings = host, host.table, host.settings
        self.secret_rolls = False
        self.cannot_save = False
        # True while `changed` tells of what a player has done.
        self.shows_players_deed = False
        self._selection: tuple[int, ...] = ()
        # The command whose requests the GM answers, and whether he does so in a player's place too.
        self._in_hand: Command | None = None
        self._stands_in = False
        host.watchers.append(self)

    def shut(self) -> None:
        self._drop_own_request()
        self.host.watchers.remove(self)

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

    def send(self, intent: Intent) -> None:
        self.run(Job(intent))

    def ask_for(self, unit_ids: Sequence[int], trial: Callable[[Any], Trial]) -> None:
        self._drop_own_request()
        try:
            self.host.ask_for(unit_ids, trial)
        except RefereeError as error:
            self.complain(error)

    def run(self, attempt: Attempt) -> None:
        self._drop_own_request()
        self._in_hand, self._stands_in = attempt.command, False
        try:
            if self.host.run(replace(attempt, secret=attempt.secret or self.secret_rolls)) is None:
                self.noticed.emit(None)
        except RefereeError as error:
            self.gave_up(attempt, error)

    def attempt(self, act: Callable[[], Outcome | None]) -> bool:
        """For what is no step of the game, such as undo or an export. Says whether it worked."""
        self._drop_own_request()
        head = self.table.position.head
        try:
            with self.host.outside_steps():
                outcome = act() or Outcome()
        except RefereeError as error:
            self.complain(error)
            return False
        if self.table.position.head != head:
            self.travelled.emit(outcome.jumped)
        self._publish(outcome)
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

    def catch_up(self) -> None:
        """A file that cannot be read just now is reported when the GM next acts, and not every second."""
        try:
            if not self.host.catch_up():
                return
        except Overwritten as warning:
            self.complain(warning)
            return
        except FileProblem:
            return
        self._drop_own_request()
        self.changed.emit()
        self.say(tr("window.caught_up"))

    # Dice and choices.

    @property
    def request(self) -> Request | None:
        """The one that the GM is answering."""
        asked = self.host.requests.values() if self._stands_in else self.host.requests_for(GM)
        return next((request for request in asked if request.attempt.command is self._in_hand), None)

    @property
    def needed(self) -> RollNeeded | None:
        request = self.request
        return request.need if request and isinstance(request.need, RollNeeded) else None

    @property
    def question(self) -> ChoiceNeeded | None:
        request = self.request
        return request.need if request and isinstance(request.need, ChoiceNeeded) else None

    def take_up(self, request: Request) -> None:
        self._in_hand, self._stands_in = request.attempt.command, self.host.answerer(request) is not None
        self.dice_changed.emit()

    def give_face(self, typed: str) -> None:
        """One face or several, in the order in which the rules roll. An empty entry leaves this die to the app."""
        if self.request and self.needed:
            self.answer(self.request, typed)

    def choose(self, option: int) -> None:
        if self.request and self.question:
            self.answer(self.request, option)

    def answer(self, request: Request, answer: str | int) -> None:
        self.noticed.emit(None)
        try:
            self.host.answer(request.id, answer)
        except RefereeError as error:
            self.complain(error)

    def roll_the_rest(self) -> None:
        command = self._in_hand
        while self.needed and self._in_hand is command:
            self.give_face("")

    def cancel_roll(self) -> None:
        """One that the GM has taken from a player goes back to the player."""
        request, self._in_hand = self.request, None
        if request and self.host.answerer(request) is None:
            self.host.cancel(request.id)
        elif request:
            self.dice_changed.emit()

    def use_dice(self, real: RealDice) -> None:
        self._drop_own_request()
        self.settings.real_dice = real
        self.settings.save()
        self.dice_changed.emit()

    def keep_rolls_secret(self, secret: bool) -> None:
        self.secret_rolls = secret
        self.dice_changed.emit()

    def _drop_own_request(self) -> None:
        """The GM has turned to something else. What a player has begun, or is asked for, goes on waiting."""
        request = self.request
        if request and request.attempt.by.is_gm and not request.attempt.is_asked_for:
            self.cancel_roll()

    # What the host tells.

    def carried_out(self, attempt: Attempt, outcome: Outcome) -> None:
        self.cannot_save &= not outcome.entries
        if not isinstance(attempt, Job):
            self.shows_players_deed = True
            self.changed.emit()
            self.shows_players_deed = False
            self.played.emit(outcome)
            return
        self._publish(outcome)
        self.done.emit(outcome)
        if attempt.then:
            attempt.then()

    def gave_up(self, attempt: Attempt, error: RefereeError) -> None:
        if isinstance(error, Refusal) and attempt.by.is_gm:
            anyway = replace(attempt, force=True)
            self.noticed.emit(Notice(str(error), True, tr("window.anyway"), lambda: self.run(anyway)))
        elif attempt.by.is_gm or isinstance(error, FileProblem):
            self.complain(error)

    def waiting_changed(self) -> None:
        self.dice_changed.emit()

    def _publish(self, outcome: Outcome) -> None:
        said = map(str, (*(entry.text for entry in outcome.entries[:1]), *outcome.answers))
        self.noticed.emit(Notice(" ".join(said)) if len(outcome.answers) == 1 else None)
        self.changed.emit()
        if warnings := self.table.warnings():
            self.noticed.emit(Notice(" ".join(map(str, warnings)), is_problem=True))
        if len(outcome.answers) > 1:
            self.answered.emit(outcome.answers)


AnyDesk = Desk[GameState]
