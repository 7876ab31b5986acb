"""Reaching a SQLite file, and putting into words what goes wrong with it."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from referee.base.errors import FileProblem, Unreadable
from referee.storage import schema
from referee.storage.folders import failed

Db = sqlite3.Connection
PATIENCE_SECONDS = 5.0
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
# SQLite gives these the general code that it also gives to what is no damage.
_DAMAGED_WORDS = ("no such table", "no such column", "unsupported file format", "Could not decode")
_CAUSES = {
    "SQLITE_FULL": "file.disk_full",
    "SQLITE_READONLY_DBMOVED": "file.vanished",
    "SQLITE_READONLY": "file.read_only",
    "SQLITE_CANTOPEN": "file.read_only",
    "SQLITE_BUSY": "file.busy",
    "SQLITE_IOERR_WRITE": "file.write_failed",
    "SQLITE_IOERR_FSYNC": "file.write_failed",
}


def uri(path: PurePath) -> str:
    """SQLite takes no host, so that of a network share becomes part of the path: `file:////nas/games`."""
    posix = path.as_posix()
    return f"file://{quote(os.fsencode(posix if posix.startswith('/') else '/' + posix), safe='/:')}?mode=rw"


def connect(path: Path) -> Db:
    db = sqlite3.connect(uri(path.absolute()), uri=True, isolation_level=None, timeout=PATIENCE_SECONDS)
    # Without it, macOS leaves a commit in the drive's cache.
    db.execute("PRAGMA fullfsync = ON")
    return db


def write_durably(db: Db) -> None:
    """A commit is the removal of its journal, which only EXTRA flushes."""
    db.execute("PRAGMA synchronous = EXTRA")


def scratch(for_another_thread: bool = False) -> Db:
    """A private database, which the system removes however the program ends."""
    return sqlite3.connect("", isolation_level=None, check_same_thread=not for_another_thread)


@contextmanager
def transaction(path: Path, writing: bool = False) -> Iterator[Db]:
    """Each has a connection of its own. One that stayed open would trust its cache over a file that was replaced."""
    with explaining(path), closing(connect(path)) as db, db:
        if writing:
            write_durably(db)
        db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield db


def version_of(path: Path) -> int:
    """Read without SQLite, which may write to a database on opening it, or leave files beside it."""
    with explaining(path):
        if not path.is_file():
            raise FileProblem("file.missing", path=str(path))
        with path.open("rb") as file:
            header = file.read(100)
    if len(header) < 100 and schema.SQLITE_HEADER.startswith(header[: len(schema.SQLITE_HEADER)]):
        raise damaged(path)
    if not header.startswith(schema.SQLITE_HEADER) or int.from_bytes(header[68:72]) != schema.APPLICATION_ID:
        raise Unreadable("file.foreign", path=str(path))
    if (version := int.from_bytes(header[60:64])) > schema.FORMAT_VERSION:
        raise Unreadable("file.newer", path=str(path), version=version, known=schema.FORMAT_VERSION)
    return version


def pragma(db: Db, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def check_pages(db: Db, path: Path) -> None:
    # SQLite fills a last page that is cut short with zeros.
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok" or path.stat().st_size % pragma(db, "page_size"):
        raise damaged(path)


@contextmanager
def new_file(path: Path) -> Iterator[Db]:
    """A database at a path that must be free. If writing it fails, no part of it stays."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError as error:
        raise FileProblem("file.exists", path=str(path)) from error
    except OSError as error:
        raise failed(path, error) from error
    try:
        with closing(connect(path)) as db:
            write_durably(db)
            yield db
    except BaseException as error:
        path.unlink()
        if isinstance(error, sqlite3.Error):
            raise FileProblem("file.failed", path=str(path), cause=str(error)) from error
        raise


def damaged(path: Path) -> Unreadable:
    return Unreadable("file.damaged", path=str(path))


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turns what the disk, SQLite and damaged contents raise into a message."""
    try:
        yield
    except OSError as error:
        raise failed(path, error) from error
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(_DAMAGED) or str(error).startswith(_DAMAGED_WORDS):
            raise damaged(path) from error
        key = next((key for cause, key in _CAUSES.items() if name.startswith(cause)), "file.failed")
        raise FileProblem(key if path.exists() else "file.vanished", path=str(path), cause=str(error)) from error
    except (ValueError, LookupError, TypeError, zlib.error) as error:
        raise damaged(path) from error
