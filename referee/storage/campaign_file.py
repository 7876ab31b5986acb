"""One campaign in one SQLite file: its current records, its history and its log."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from referee.base.errors import ChangedElsewhere, FileProblem, Unreadable
from referee.engine.game import GAMES, GameName
from referee.engine.log import Entry
from referee.storage import schema
from referee.storage.folders import failed
from referee.storage.records import Records

_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_CAUSES = {
    "SQLITE_FULL": "file.disk_full",
    "SQLITE_READONLY_DBMOVED": "file.vanished",
    "SQLITE_READONLY": "file.read_only",
    "SQLITE_CANTOPEN": "file.read_only",
    "SQLITE_BUSY": "file.busy",
    "SQLITE_IOERR_WRITE": "file.write_failed",
    "SQLITE_IOERR_FSYNC": "file.write_failed",
}


class Position(NamedTuple):
    """Where a campaign stands. `head` is the last step that is not undone."""

    game: GameName
    seed: str
    rolls: int
    revision: int
    head: int
    jumped: bool
    last_step: int
    log_end: int


class CampaignFile:
    def __init__(self, path: Path) -> None:
        """Opens a campaign. A file that is not a sound campaign of a known format is left as it is."""
        self.path = path.absolute()
        with self.explaining():
            if not self.path.is_file():
                raise FileProblem("file.missing", path=str(path))
            _check_header(self.path)
            self._db = _connect(self.path)
        try:
            self._inspect()
        except FileProblem:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, game: GameName, seed: int, records: Mapping[str, str]) -> "CampaignFile":
        with _new_file(path) as db:
            db.execute("BEGIN")
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
            for table in schema.TABLES:
                db.execute(table)
            db.execute("INSERT INTO campaign VALUES (?, ?, 0, 0, 0, 0)", (game, str(seed)))
            db.executemany("INSERT INTO records VALUES (?, ?)", records.items())
            db.execute("COMMIT")
        return cls(path)

    def close(self) -> None:
        self._db.close()

    def copy_to(self, path: Path) -> None:
        """Works from the open connection, so it also rescues a file that has been deleted."""
        with _new_file(path) as db, self._transaction("BEGIN"):
            # Reading first waits for another writer, with a time-out that the backup call lacks.
            self._position()
            try:
                self._db.backup(db)
            except sqlite3.Error as error:
                raise _not_made(error, path) from error

    def revision(self) -> int:
        with self.explaining():
            return int(self._db.execute("SELECT revision FROM campaign").fetchone()[0])

    def read(self) -> tuple[Position, dict[str, str]]:
        with self._transaction("BEGIN"):
            return self._position(), dict(self._db.execute("SELECT key, value FROM records"))

    def append(
        self, at: Position, changes: Records, entries: Sequence[Entry], pictures: Mapping[str, bytes], rolled: bool
    ) -> Position:
        """Saves a step after the head, in place of any steps that were undone."""
        lines = [_line(entry) for entry in entries]
        with self._writing(at):
            if at.last_step > at.head:
                self._db.execute("DELETE FROM steps WHERE id > ?", (at.head,))
                self._db.execute("DELETE FROM log WHERE id > ?", (at.log_end,))
            pairs = {key: (self._record(key), after) for key, after in changes.items()}
            step = (at.head + 1, at.log_end + len(entries), zlib.compress(json.dumps(pairs).encode()))
            self._db.execute("INSERT INTO steps VALUES (?, ?, ?)", step)
            self._db.executemany("INSERT INTO log VALUES (?, ?)", enumerate(lines, at.log_end + 1))
            self._db.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures.items())
            self._write(changes)
            self._db.execute("UPDATE campaign SET head = head + 1, rolls = rolls + ?, jumped = 0", (rolled,))
            return self._position()

    def records_at(self, at: Position, step: int) -> Records:
        """The records that differ between the head and another step, as they are at that step."""
        back = step < at.head
        query = f"SELECT changes FROM steps WHERE id > ? AND id <= ? ORDER BY id {'DESC' if back else 'ASC'}"
        records: dict[str, str | None] = {}
        with self.explaining():
            for (packed,) in self._db.execute(query, sorted((step, at.head))).fetchall():
                records.update({key: pair[not back] for key, pair in json.loads(zlib.decompress(packed)).items()})
        return records

    def move_head(self, at: Position, step: int, records: Records, jumped: bool) -> Position:
        with self._writing(at):
            self._write(records)
            self._db.execute("UPDATE campaign SET head = ?, jumped = jumped OR ?", (step, jumped))
            return self._position()

    def log(self, start: int, stop: int) -> list[Entry]:
        """The entries from `start` up to but without `stop`, counted from 0."""
        with self.explaining():
            rows = self._db.execute("SELECT entry FROM log WHERE id > ? AND id <= ? ORDER BY id", (start, stop))
            return [_entries().validate_json(entry) for (entry,) in rows.fetchall()]

    def step_entries(self, step: int) -> list[Entry]:
        with self.explaining():
            return self.log(self._log_end(step - 1), self._log_end(step))

    def picture(self, digest: str) -> bytes:
        with self.explaining():
            row = self._db.execute("SELECT data FROM pictures WHERE hash = ?", (digest,)).fetchone()
        return bytes(row[0]) if row else b""

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns what the disk, SQLite and damaged contents raise into a message."""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise _problem(error, self.path) from error
        except (ValueError, LookupError, TypeError, zlib.error) as error:
            raise Unreadable("file.damaged", path=str(self.path)) from error

    def _inspect(self) -> None:
        with self._transaction("BEGIN"):
            checked, version, page_size = (
                self._db.execute(f"PRAGMA {pragma}").fetchone()[0]
                for pragma in ("quick_check(1)", "user_version", "page_size")
            )
            at = self._position()
            # SQLite fills a last page that is cut short with zeros.
            whole = checked == "ok" and self.path.stat().st_size % page_size == 0
            if not (whole and version == schema.FORMAT_VERSION and at.game in GAMES and 0 <= at.head <= at.last_step):
                raise Unreadable("file.damaged", path=str(self.path))
        with self.explaining():
            self._db.execute("PRAGMA synchronous = FULL")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self.explaining(), self._db:
            self._db.execute(begin)
            yield

    @contextmanager
    def _writing(self, at: Position) -> Iterator[None]:
        with self._transaction("BEGIN IMMEDIATE"):
            if not self._db.execute(
                "UPDATE campaign SET revision = ? + 1 WHERE revision = ?", [at.revision] * 2
            ).rowcount:
                raise ChangedElsewhere("file.changed_elsewhere")
            yield

    def _position(self) -> Position:
        game, seed, rolls, revision, head, jumped = self._db.execute("SELECT * FROM campaign").fetchone()
        last_step = self._db.execute("SELECT max(id) FROM steps").fetchone()[0] or 0
        return Position(game, seed, rolls, revision, head, bool(jumped), last_step, self._log_end(head))

    def _log_end(self, step: int) -> int:
        row = self._db.execute("SELECT log_end FROM steps WHERE id = ?", (step,)).fetchone()
        return int(row[0]) if row else 0

    def _record(self, key: str) -> str | None:
        row = self._db.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else None

    def _write(self, records: Records) -> None:
        self._db.executemany("DELETE FROM records WHERE key = ?", ((k,) for k, v in records.items() if v is None))
        upsert = "INSERT INTO records VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value"
        self._db.executemany(upsert, ((k, v) for k, v in records.items() if v is not None))


def _check_header(path: Path) -> None:
    """Read without SQLite, which may write to a database on opening it, or leave files beside it."""
    with path.open("rb") as file:
        header = file.read(100)
    if len(header) < 100 and schema.SQLITE_HEADER.startswith(header[: len(schema.SQLITE_HEADER)]):
        raise Unreadable("file.damaged", path=str(path))
    if not header.startswith(schema.SQLITE_HEADER) or int.from_bytes(header[68:72]) != schema.APPLICATION_ID:
        raise Unreadable("file.foreign", path=str(path))
    if (version := int.from_bytes(header[60:64])) > schema.FORMAT_VERSION:
        raise Unreadable("file.newer", path=str(path), version=version, known=schema.FORMAT_VERSION)


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=5)


@contextmanager
def _new_file(path: Path) -> Iterator[sqlite3.Connection]:
    """A database at a path that must be free. If writing it fails, no part of it stays."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise FileProblem("file.exists", path=str(path)) from error
    except OSError as error:
        raise _problem(error, path) from error
    try:
        with closing(_connect(path)) as db:
            yield db
    except BaseException as error:
        path.unlink()
        if isinstance(error, sqlite3.Error):
            raise _not_made(error, path) from error
        raise


def _not_made(error: sqlite3.Error, path: Path) -> FileProblem:
    return FileProblem("file.failed", path=str(path), cause=str(error))


def _problem(error: sqlite3.Error | OSError, path: Path) -> FileProblem:
    if isinstance(error, OSError):
        return failed(path, error)
    # Only the error for stored text that is not UTF-8 is operational and comes without a name.
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT" if isinstance(error, sqlite3.OperationalError) else "")
    if name.startswith(_DAMAGED):
        return Unreadable("file.damaged", path=str(path))
    key = next((key for cause, key in _CAUSES.items() if name.startswith(cause)), "file.failed")
    return FileProblem(key if path.exists() else "file.vanished", path=str(path), cause=str(error))


def _line(entry: Entry) -> str:
    line = _entries().dump_json(entry, exclude_defaults=True)
    # A line that cannot be read back would pass for damage ever after.
    _entries().validate_json(line)
    return line.decode()


@cache
def _entries() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)
