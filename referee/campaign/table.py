"""The table: an open campaign. It saves each command as a step, and moves through them."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from referee.base.errors import ChangedElsewhere, FileProblem, Impossible, Malformed, Overwritten, Refusal, Unreadable
from referee.base.text import Text, keep_as_typed, text, tr
from referee.campaign import games
from referee.dice.source import Dice, RealDice
from referee.engine.game import Game, GameName
from referee.engine.log import Entry
from referee.engine.play import Command, Play, Result
from referee.engine.state import GameState
from referee.storage import backups, error_log, folders, records, upgrading
from referee.storage.campaign_file import CampaignFile
from referee.storage.rows import Position

STEPS_BETWEEN_BACKUPS = 200
# Going on after fewer undos than this is a correction, and not worth a copy of the whole file.
DROPPED_STEPS_WORTH_A_BACKUP = 5
_PAGE = 200
# The players' window wants only the last few lines, after every step.
_FIRST_PAGE = 10


@dataclass(frozen=True)
class Outcome:
    entries: Sequence[Entry] = ()
    answers: Sequence[Text] = ()
    report: dict[str, Any] = field(default_factory=dict)
    results: Sequence[Result] = ()
    jumped: bool = False

    def __str__(self) -> str:
        return "\n".join(str(line) for line in (*(entry.text for entry in self.entries), *self.answers))


class Table:
    """Its state changes only after the file has, so the two always agree."""

    game: Game[Any]
    state: GameState
    position: Position

    def __init__(self, path: Path, progress: upgrading.Progress | None = None) -> None:
        """`progress` follows the migration of a file of an older format."""
        self._steps_since_backup: int | None = None
        self._told_of_backups = False
        self._warnings: list[Text] = []
        self.file = upgrading.opened(path, self._load, progress)
        try:
            self._load(self.file)
        except FileProblem:
            self.file.close()
            raise

    @classmethod
    def create(
        cls,
        path: Path,
        game: GameName,
        preset: str | None = None,
        seed: int | None = None,
        title: str | None = None,
        **starting_values: int,
    ) -> "Table":
        seed = random.SystemRandom().randrange(10**9) if seed is None else seed
        # A file's name need not be valid Unicode.
        title = (title or path.stem).encode(errors="replace").decode().strip()[:100]
        state = games.load(game).begin(title or "Campaign", seed, **starting_values)
        if preset:
            state = state.but(rules=state.rules.edited(state.rules.preset(preset)))
        return cls.create_from(path, game, seed, state)

    @classmethod
    def create_from(cls, path: Path, game: GameName, seed: int, state: GameState) -> "Table":
        CampaignFile.create(path, game, seed, records.split(state))
        return cls(path)

    def close(self) -> None:
        with suppress(FileProblem):
            self.catch_up()
        if self._steps_since_backup:
            self._routine_backup(closing=True)
        self.file.close()

    def excerpt(self, pictures: Iterable[str] = ()) -> "Table":
        """The state, the log and these pictures as they are now, for one other thread to read and then close."""
        excerpt = copy(self)
        excerpt.file = self.file.excerpt(pictures)
        return excerpt

    def perform(
        self,
        command: Command,
        faces: Sequence[str] = (),
        real: RealDice = "off",
        force: bool = False,
        secret: bool = False,
        choices: Sequence[int] | None = None,
        seed: str | None = None,
    ) -> Outcome:
        """Runs a command as one undo step. If it raises, nothing has changed."""
        dice = Dice(seed or self.next_seed, faces, real)
        play = Play(self.state, dice, force, secret, choices)
        self.game.run(play, command)
        changes = records.changes(self.state, play.state)
        if changes or play.entries:
            state = records.applied(self.state, changes)
            with self._saving():
                self._keep_dropped_steps(force)
                self.position = self.file.append(self.position, changes, play.entries, play.pictures, dice.used_seed)
            self._show(state)
        report = {key: value for result in play.results for key, value in result.as_json().items()}
        return Outcome(play.entries, play.answers, report, play.results)

    def put_aside(self, key: str, value: str, pictures: Mapping[str, bytes] | None = None) -> None:
        """Saves something beside the history, where undo does not reach it, with the pictures that it names."""
        with self._saving():
            self.position = self.file.put_aside(self.position, key, value, pictures)

    @property
    def next_seed(self) -> str:
        """The count of rolls is kept outside undo, so that undoing a roll does not tell what comes next."""
        return f"{self.position.seed}/{self.position.rolls}"

    @property
    def can_undo(self) -> bool:
        return self.position.head > 0

    @property
    def can_redo(self) -> bool:
        return self.position.head < self.position.last_step

    def undo(self) -> Outcome:
        if not self.can_undo:
            raise Impossible("history.nothing_to_undo")
        label = self.step_label(self.position.head)
        self._move_head(self.position.head - 1, jumped=False)
        return Outcome(answers=[text("history.undone", step=label)])

    def redo(self) -> Outcome:
        if not self.can_redo:
            raise Impossible("history.nothing_to_redo")
        label = self.step_label(self.position.head + 1)
        self._move_head(self.position.head + 1, jumped=False)
        return Outcome(answers=[text("history.redone", step=label)])

    def jump(self, step: int) -> Outcome:
        """Goes to the moment after any step; 0 is the campaign's beginning."""
        if not 0 <= step <= self.position.last_step:
            raise Impossible("history.no_such_step", step=step, last=self.position.last_step)
        label = self.step_label(step)
        self._move_head(step, jumped=True)
        return Outcome(answers=[text("history.jumped", number=step, step=label)], jumped=True)

    def step_label(self, step: int) -> Text:
        """The first line that tells what was done: no minor one, and no refusal that was overruled."""
        entries = sorted(
            self.file.step_entries(step) if step else [],
            key=lambda e: (e.text.key == "gm.overruled", e.tone == "quiet"),
        )
        return entries[0].text if entries else text("history.change" if step else "history.beginning")

    def catch_up(self) -> bool:
        """Reads what another program has saved meanwhile, and says whether there was anything."""
        with self._rescuing():
            if changed := self.file.catch_up():
                self._load(self.file)
        return changed

    def warnings(self) -> list[Text]:
        """What the GM should know though play goes on. Each is given once."""
        given, self._warnings = self._warnings, []
        return given

    def log(self, players: bool = False, newest_first: bool = False) -> Iterator[Entry]:
        """The log up to the head, read page by page. The players' log holds only what they may read."""
        if players:
            yield from self._players_log(newest_first)
            return
        end = self.position.log_end
        order: Callable[[Any], Any] = reversed if newest_first else iter
        for start in order(range(0, end, _PAGE)):
            yield from order(self.file.log(start, min(start + _PAGE, end)))

    def for_players(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """What they may read of these now."""
        hidden = set(self.state.hidden)
        for entry in entries:
            line = entry.text if entry.public is True else entry.public
            if line and hidden.isdisjoint(entry.about) and not self.game.withholds(self.state, line):
                yield replace(entry, text=line, terms=(), about=(), public=True)

    def _players_log(self, newest_first: bool) -> Iterator[Entry]:
        start, stop, most = 0, self.position.log_end, _FIRST_PAGE
        while page := self.file.public_log(start, stop, most, newest_first):
            yield from self.for_players(entry for _, entry in page)
            start, stop, most = (start, page[-1][0] - 1, _PAGE) if newest_first else (page[-1][0], stop, _PAGE)

    def _load(self, file: CampaignFile) -> None:
        self.file = file
        position, saved = file.read()
        self.game = games.load(position.game)
        with self._reading():
            self._show(records.join(self.game.state_type, saved))
        self.position = position

    def _show(self, state: GameState) -> None:
        self.state = state
        keep_as_typed(state.own_names)

    def _move_head(self, step: int, jumped: bool) -> None:
        with self._saving():
            changes = self.file.records_at(self.position, step)
            with self._reading():
                state = records.applied(self.state, changes)
            self.position = self.file.move_head(self.position, step, changes, jumped)
        self._show(state)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self.file.explaining():
                yield
        except Malformed as error:
            raise Unreadable("file.damaged", path=str(self.file.path)) from error

    @contextmanager
    def _saving(self) -> Iterator[None]:
        if self._steps_since_backup is None or self._steps_since_backup >= STEPS_BETWEEN_BACKUPS:
            self._routine_backup()
        try:
            with self._rescuing():
                yield
        except ChangedElsewhere:
            self.catch_up()
            raise
        self._steps_since_backup = (self._steps_since_backup or 0) + 1

    @contextmanager
    def _rescuing(self) -> Iterator[None]:
        """When another copy has taken the file's place, it is left alone, and this game goes on in a new file."""
        try:
            yield
        except Overwritten as error:
            old = self.file.path
            self._beside_or_at_home(self.file.move_to, tr("file.rescued_remark"))
            raise Overwritten("file.rescued", other=str(old), ours=str(self.file.path)) from error

    def _beside_or_at_home(self, write: Callable[[Path], None], remark: str) -> Path:
        own = self.file.path
        try:
            write(path := folders.free_path(own.stem, own.parent, remark))
        except FileProblem:
            write(path := folders.free_path(own.stem, None, remark))
        return path

    def _routine_backup(self, closing: bool = False) -> None:
        """A backup that fails must not stop the game."""
        self._steps_since_backup = 0
        try:
            backups.back_up(self.file, "routine", closing)
        except FileProblem as problem:
            error_log.record(problem)
            if not self._told_of_backups:
                self._warnings.append(text("history.no_backups", cause=problem.text))
            self._told_of_backups = True

    def _keep_dropped_steps(self, forced: bool) -> None:
        dropped = self.position.last_step - self.position.head
        if dropped < (1 if self.position.jumped else DROPPED_STEPS_WORTH_A_BACKUP):
            return
        with suppress(FileProblem):
            backups.back_up(self.file, "dropped")
            return
        try:
            path = self._beside_or_at_home(self.file.copy_to, tr("file.dropped_remark"))
        except FileProblem as problem:
            if not forced:
                raise Refusal("history.not_kept", count=dropped, cause=problem.text) from problem
        else:
            self._warnings.append(text("history.kept_beside", count=dropped, path=str(path)))
