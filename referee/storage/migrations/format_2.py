"""From format 1 to 2: a map's parts become records, steps keep only what differs, and rows get checksums."""

import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from referee.storage import patches
from referee.storage.migrations.rewriting import as_text
from referee.storage.schema import checksum

_MAP_PARTS = ("rows", "walls", "doors", "traps", "notes")
_TABLES = (
    """campaign (game TEXT NOT NULL, seed TEXT NOT NULL, rolls INTEGER NOT NULL, revision INTEGER NOT NULL,
        head INTEGER NOT NULL, jumped INTEGER NOT NULL, writer TEXT NOT NULL, records_sum INTEGER NOT NULL,
        sum INTEGER NOT NULL)""",
    "writers (token TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID",
    "records (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "steps (id INTEGER PRIMARY KEY, log_end INTEGER NOT NULL, changes BLOB NOT NULL, sum INTEGER NOT NULL)",
    "log (id INTEGER PRIMARY KEY, entry TEXT NOT NULL, public INTEGER NOT NULL, sum INTEGER NOT NULL)",
)


def record(key: str, value: str | None) -> dict[str, str]:
    """The records of format 2 that one of format 1 becomes."""
    if value is None:
        return {}
    if not key.startswith("maps/"):
        return {key: value}
    fields = json.loads(value)
    parts = {f"{key}/{name}": as_text(fields.pop(name)) for name in _MAP_PARTS}
    return {key: as_text(fields), **parts}


def step(pairs: dict[str, list[str | None]]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for key, (before, after) in pairs.items():
        old, new = record(key, before), record(key, after)
        changes |= {k: patches.between(old.get(k), new.get(k)) for k in old | new if old.get(k) != new.get(k)}
    return changes


def library(saved: dict[str, Any]) -> dict[str, Any]:
    return {**saved, "version": 2}


def campaign(db: sqlite3.Connection, progress: Callable[[int, int], None]) -> None:
    """Runs within the caller's transaction."""
    game, seed, rolls, revision, head, jumped = db.execute("SELECT * FROM campaign").fetchone()
    saved = db.execute("SELECT key, value FROM records").fetchall()
    records = {key: value for old in saved for key, value in record(*old).items()}
    steps = list(_steps(db, progress))
    lines = [_line(*row) for row in db.execute("SELECT id, CAST(entry AS BLOB) FROM log")]
    for table in _TABLES:
        db.execute(f"DROP TABLE IF EXISTS {table.split()[0]}")
        db.execute(f"CREATE TABLE {table}")
    db.execute("CREATE INDEX public_log ON log (id) WHERE public")
    db.executemany("INSERT INTO records VALUES (?, ?)", records.items())
    db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", steps)
    db.executemany("INSERT INTO log VALUES (?, CAST(? AS TEXT), ?, ?)", lines)
    writer = os.urandom(8).hex()
    row = (game, seed, rolls, revision + 1, head, jumped, writer, sum(checksum(*pair) for pair in records.items()))
    db.execute("INSERT INTO campaign VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, checksum(*row)))
    db.execute("INSERT INTO writers VALUES (?, ?)", (writer, revision + 1))


def _steps(db: sqlite3.Connection, progress: Callable[[int, int], None]) -> Iterator[tuple[int, int, bytes, int]]:
    """A damaged step stays as it is, with a sum that says so. It must not keep the rest from opening."""
    last = db.execute("SELECT max(id) FROM steps").fetchone()[0]
    for number, log_end, packed in db.execute("SELECT id, log_end, changes FROM steps ORDER BY id"):
        progress(number, last)
        try:
            packed = zlib.compress(as_text(step(json.loads(zlib.decompress(packed)))).encode())
        except (ValueError, LookupError, TypeError, zlib.error):
            yield number, log_end, packed, -1
        else:
            yield number, log_end, packed, checksum(number, log_end, packed)


def _line(number: int, entry: bytes) -> tuple[int, bytes, int, int]:
    with suppress(ValueError, AttributeError):
        public = 1 if json.loads(entry).get("public") else 0
        return number, entry, public, checksum(entry, public)
    return number, entry, 0, -1
