"""One open campaign file.

All reading is from a private mirror, which every write also goes to. So the game survives whole whatever another
program does to the file, and nothing that is shown can be a mix of two files.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from pathlib import Path

from referee.base.errors import ChangedElsewhere, FileProblem, Overwritten, Unreadable
from referee.engine.game import GAMES, GameName
from referee.engine.log import Entry
from referee.storage import database, patches, picture_pool, rows, schema
from referee.storage.database import Db
from referee.storage.records import Records
from referee.storage.rows import Position


class CampaignFile:
    def __init__(self, path: Path, upgrade: Callable[[Db], None] | None = None) -> None:
        """Opens a campaign. A file that is not sound is left as it is. `upgrade` migrates the mirror alone."""
        self.path = path.absolute()
        # Why nothing can be saved to a file of an older format.
        self.locked: FileProblem | None = None
        self._token = os.urandom(8).hex()
        self._mirror = database.scratch()
        # By number, the lines that the last step wrote. The window asks for them at once.
        self._newest: dict[int, Entry] = {}
        try:
            database.version_of(self.path)
            with database.transaction(self.path) as db:
                self._take_over(db, upgrade)
        except FileProblem:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game: GameName, seed: int, records: Mapping[str, str]) -> None:
        with database.new_file(path) as db, db:
            db.execute("BEGIN")
            for statement in schema.STATEMENTS:
                db.execute(statement)
            rows.put_records(db, records)
            rows.put_position(db, Position(game, str(seed), 0, 0, 0, False, os.urandom(8).hex(), rows.sum_of(records)))

    def close(self) -> None:
        self._mirror.close()

    def explaining(self) -> AbstractContextManager[None]:
        return database.explaining(self.path)

    def copy_to(self, path: Path) -> None:
        """Writes one whole file. It works from the mirror, so it also rescues a campaign whose file is gone."""
        with database.new_file(path) as db:
            self.copy_into(db)
            for (digest,) in db.execute("SELECT hash FROM pictures WHERE length(data) = 0").fetchall():
                db.execute("UPDATE pictures SET data = ? WHERE hash = ?", (self.picture(digest), digest))

    def copy_into(self, db: Db) -> None:
        """Replaces all that a database holds, in one transaction."""
        self._mirror.backup(db)

    def copy_without_pictures(self, path: Path) -> None:
        """Each picture keeps its row, with no data."""
        with database.new_file(path) as db, db:
            db.execute("BEGIN")
            for statement in schema.STATEMENTS:
                db.execute(statement)
            for table in schema.TABLES:
                found = self._mirror.execute(f"SELECT {_LEAN_COLUMNS.get(table, '*')} FROM {table}")
                values = _LEAN_VALUES.get(table) or ", ".join("?" * len(found.description))
                db.executemany(f"INSERT INTO {table} VALUES ({values})", found)

    def excerpt(self, pictures: Iterable[str]) -> "CampaignFile":
        """The log and these pictures in a mirror of their own, as two threads must not share a connection."""
        excerpt = copy(self)
        excerpt.locked, excerpt._mirror = FileProblem("file.is_read_only"), database.scratch(for_another_thread=True)
        with self.explaining():
            self._mirror.execute("ATTACH '' AS excerpt")
            try:
                self._fill_excerpt(set(pictures))
                self._mirror.backup(excerpt._mirror, name="excerpt")
            finally:
                self._mirror.execute("DETACH excerpt")
        return excerpt

    def move_to(self, path: Path) -> None:
        """Goes on in a new file."""
        self.copy_to(path)
        self.path, self.locked = path.absolute(), None

    @property
    def size(self) -> int:
        return database.pragma(self._mirror, "page_count") * database.pragma(self._mirror, "page_size")

    def position(self) -> Position:
        with self.explaining():
            return rows.position(self._mirror)

    def read(self) -> tuple[Position, dict[str, str]]:
        with self.explaining():
            return rows.read(self._mirror)

    def catch_up(self) -> bool:
        """Takes in what another program has added, and says whether there was anything."""
        if self.locked:
            return False
        with self._on_disk(writing=False) as db:
            if changed := self._has_moved_on(db, self.position()):
                self._take_over(db)
        return changed

    def append(
        self, at: Position, changes: Records, entries: Sequence[Entry], pictures: Mapping[str, bytes], rolled: bool
    ) -> Position:
        """Saves a step after the head, in place of any steps that were undone."""
        head, lines = at.head + 1, list(rows.log_rows(entries, at.log_end + 1))
        before, end = self._records(changes), at.log_end + len(lines)
        step = rows.step_row(head, end, {key: (before[key], changes[key]) for key in changes})

        def write(db: Db) -> None:
            if at.last_step > at.head:
                db.execute("DELETE FROM steps WHERE id > ?", (at.head,))
                db.execute("DELETE FROM log WHERE id > ?", (at.log_end,))
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", step)
            db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", lines)
            _add_pictures(db, pictures)

        then = at._replace(head=head, last_step=head, log_end=end, rolls=at.rolls + rolled, jumped=False)
        saved = self._save(at, then, before, changes, write)
        self._newest = dict(enumerate(entries, at.log_end))
        return saved

    def records_at(self, at: Position, step: int) -> Records:
        """The records that differ between the head and another step, as they are at that step."""
        records: dict[str, str | None] = {}
        with self.explaining():
            for changes in rows.steps(self._mirror, at.head, step):
                for key, change in changes.items():
                    now = records[key] if key in records else rows.record(self._mirror, key)
                    records[key] = patches.applied(change, now, backwards=step < at.head)
        return records

    def move_head(self, at: Position, step: int, records: Records, jumped: bool) -> Position:
        with self.explaining():
            then = at._replace(head=step, jumped=at.jumped or jumped, log_end=rows.log_end(self._mirror, step))
        return self._save(at, then, self._records(records), records)

    def log(self, start: int, stop: int) -> list[Entry]:
        """The entries from `start` up to but without `stop`, counted from 0."""
        if start in (newest := self._newest) and stop - 1 in newest:
            return [newest[number] for number in range(start, stop)]
        with self.explaining():
            return rows.log(self._mirror, start, stop)

    def public_log(self, start: int, stop: int, most: int, newest_first: bool) -> list[tuple[int, Entry]]:
        with self.explaining():
            return rows.public_log(self._mirror, start, stop, most, newest_first)

    def step_entries(self, step: int) -> list[Entry]:
        with self.explaining():
            return self.log(rows.log_end(self._mirror, step - 1), rows.log_end(self._mirror, step))

    def picture(self, digest: str) -> bytes:
        """One that a backup left out, or that is damaged, is looked for among the backups' pictures."""
        with self.explaining():
            row = self._mirror.execute("SELECT CAST(data AS BLOB) FROM pictures WHERE hash = ?", (digest,)).fetchone()
        if row is None:
            return b""
        return bytes(row[0]) if hashlib.sha256(row[0]).hexdigest() == digest else picture_pool.find(digest)

    def picture_sizes(self) -> dict[str, int]:
        with self.explaining():
            return dict(self._mirror.execute("SELECT hash, length(data) FROM pictures"))

    def asides(self) -> dict[str, str]:
        """What is kept outside the history, so that no undo takes it."""
        with self.explaining():
            return dict(self._mirror.execute("SELECT key, value FROM asides"))

    def put_aside(self, at: Position, key: str, value: str, pictures: Mapping[str, bytes] | None = None) -> Position:
        """An empty value removes the key. It makes no step, but a new revision, which backups and others go by."""

        def write(db: Db) -> None:
            db.execute("DELETE FROM asides WHERE key = ?", (key,))
            if value:
                db.execute("INSERT INTO asides VALUES (?, ?)", (key, value))
            _add_pictures(db, pictures or {})

        return self._save(at, at, {}, {}, write)

    def _fill_excerpt(self, pictures: set[str]) -> None:
        for table in ("log", "pictures"):
            self._mirror.execute(f"CREATE TABLE excerpt.{table} {schema.TABLES[table]}")
        self._mirror.execute("CREATE INDEX excerpt.public_log ON log (id) WHERE public")
        self._mirror.execute("INSERT INTO excerpt.log SELECT * FROM main.log")
        self._mirror.executemany(
            "INSERT INTO excerpt.pictures SELECT * FROM main.pictures WHERE hash = ?", zip(pictures)
        )

    def _records(self, keys: Records) -> Records:
        with self.explaining():
            return {key: rows.record(self._mirror, key) for key in keys}

    def _save(
        self, at: Position, then: Position, before: Records, after: Records, write: Callable[[Db], None] | None = None
    ) -> Position:
        if self.locked:
            raise self.locked
        records_sum = at.records_sum - rows.sum_of(before) + rows.sum_of(after)
        then = then._replace(revision=at.revision + 1, writer=self._token, records_sum=records_sum)
        # The file commits first. If it cannot, the mirror is rolled back.
        with self.explaining(), self._mirror, self._on_disk(writing=True) as file:
            if self._has_moved_on(file, at):
                raise ChangedElsewhere("file.changed_elsewhere")
            self._mirror.execute("BEGIN")
            for db in (self._mirror, file):
                if write:
                    write(db)
                rows.put_records(db, after)
                rows.put_position(db, then)
        return then

    @contextmanager
    def _on_disk(self, writing: bool) -> Iterator[Db]:
        """Where something that is no campaign has taken the file's place, the file is as good as gone."""
        try:
            database.version_of(self.path)
        except FileProblem as problem:
            if isinstance(problem, Unreadable) or not self.path.exists():
                raise FileProblem("file.vanished", path=str(self.path)) from problem
            raise
        with database.transaction(self.path, writing) as db:
            yield db

    def _has_moved_on(self, db: Db, at: Position) -> bool:
        is_known = database.pragma(db, "user_version") == schema.FORMAT_VERSION
        if is_known and rows.stands_at(db, at):
            return False
        if not (is_known and rows.descends_from(db, at)):
            raise Overwritten("file.overwritten", path=str(self.path))
        return rows.position(db).revision != at.revision

    def _take_over(self, db: Db, upgrade: Callable[[Db], None] | None = None) -> None:
        """The old mirror stays until the new one has proved sound."""
        database.check_pages(db, self.path)
        self._newest = {}
        old, self._mirror = self._mirror, database.scratch()
        try:
            db.backup(self._mirror)
            if upgrade:
                upgrade(self._mirror)
            at, _ = self.read()
            known = database.pragma(self._mirror, "user_version") == schema.FORMAT_VERSION and at.game in GAMES
            if not (known and 0 <= at.head <= at.last_step and rows.descends_from(self._mirror, at)):
                raise database.damaged(self.path)
        except BaseException:
            old, self._mirror = self._mirror, old
            raise
        finally:
            old.close()


# A damaged line need not be valid text, so it is copied as bytes.
_LEAN_COLUMNS = {"pictures": "hash, x''", "log": "id, CAST(entry AS BLOB), public, sum"}
_LEAN_VALUES = {"log": "?1, iif(substr(?2, 1, 1) = CAST('{' AS BLOB), CAST(?2 AS TEXT), ?2), ?3, ?4"}


def _add_pictures(db: Db, pictures: Mapping[str, bytes]) -> None:
    db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures.items())
