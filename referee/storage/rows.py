"""Reading and writing the rows of a campaign's tables, each with its checksum."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from referee.base.text import text
from referee.engine.game import GameName
from referee.engine.log import Entry
from referee.storage import packing, patches
from referee.storage.database import Db
from referee.storage.records import Records
from referee.storage.schema import checksum

_LONG_LINE = 60
# A step with more lines than the first number packs them together, up to the second at a time.
_MANY_LINES, _BUNDLE = 25, 250
_ENTRY = TypeAdapter(Entry)
_DAMAGED_LINE = Entry(text("file.damaged_line"), tone="alert")


class Position(NamedTuple):
    """Where a campaign stands. `head` is the last step that is not undone."""

    game: GameName
    seed: str
    rolls: int
    revision: int
    head: int
    jumped: bool
    # The token of the program that wrote this revision.
    writer: str
    records_sum: int
    last_step: int = 0
    log_end: int = 0


def position(db: Db) -> Position:
    *row, stored = db.execute("SELECT * FROM campaign").fetchone()
    if checksum(*row) != stored:
        raise ValueError("The campaign's row does not match its checksum")
    at, last_step = Position(*row), db.execute("SELECT max(id) FROM steps").fetchone()[0] or 0
    return at._replace(jumped=bool(at.jumped), last_step=last_step, log_end=log_end(db, at.head))


def read(db: Db) -> tuple[Position, dict[str, str]]:
    at, records = position(db), dict(db.execute("SELECT key, value FROM records"))
    if sum_of(records) != at.records_sum:
        raise ValueError("The records do not match their checksum")
    return at, records


def put_position(db: Db, at: Position) -> None:
    db.execute("DELETE FROM campaign")
    db.execute("INSERT INTO campaign VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", _campaign_row(at))
    db.execute("INSERT OR REPLACE INTO writers VALUES (?, ?)", (at.writer, at.revision))


def stands_at(db: Db, at: Position) -> bool:
    return bool(db.execute("SELECT * FROM campaign").fetchone() == _campaign_row(at))


def _campaign_row(at: Position) -> tuple[str | int, ...]:
    row = (at.game, at.seed, at.rolls, at.revision, at.head, int(at.jumped), at.writer, at.records_sum)
    return *row, checksum(*row)


def descends_from(db: Db, at: Position) -> bool:
    """Whether this file once stood there. An older copy did not, nor did one that was played on elsewhere."""
    query = "SELECT 1 FROM writers WHERE token = ? AND revision >= ?"
    return db.execute(query, (at.writer, at.revision)).fetchone() is not None


def log_end(db: Db, step: int) -> int:
    row = db.execute("SELECT log_end FROM steps WHERE id = ?", (step,)).fetchone()
    return int(row[0]) if row else 0


def sum_of(records: Records) -> int:
    return sum(checksum(key, value) for key, value in records.items() if value is not None)


def record(db: Db, key: str) -> str | None:
    row = db.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None


def put_records(db: Db, records: Records) -> None:
    for key, value in records.items():
        if value is None:
            db.execute("DELETE FROM records WHERE key = ?", (key,))
        else:
            db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (key, value))


def step_row(step: int, end: int, pairs: Mapping[str, tuple[str | None, str | None]]) -> tuple[int, int, bytes, int]:
    changes = {key: patches.between(*pair) for key, pair in pairs.items()}
    packed = packing.packed(json.dumps(changes, ensure_ascii=False, separators=(",", ":")).encode())
    return step, end, packed, checksum(step, end, packed)


def steps(db: Db, start: int, stop: int) -> Iterator[dict[str, Any]]:
    """The changes that lead from one step to another, in the order in which they are met."""
    query = f"SELECT * FROM steps WHERE id > ? AND id <= ? ORDER BY id {'DESC' if stop < start else 'ASC'}"
    found = db.execute(query, sorted((start, stop))).fetchall()
    if len(found) != abs(stop - start):
        raise ValueError("A step is missing")
    for step, end, packed, stored in found:
        if checksum(step, end, packed) != stored:
            raise ValueError("A step does not match its checksum")
        yield json.loads(packing.unpacked(packed))


def log_rows(entries: Sequence[Entry], first: int) -> Iterator[tuple[int, str | bytes, int, int]]:
    lines = [_ENTRY.dump_json(entry, exclude_defaults=True) for entry in entries]
    for line in lines:
        # A line that cannot be read back would pass for damage ever after.
        _ENTRY.validate_json(line)
    for number, (entry, stored) in enumerate(zip(entries, _as_stored(lines), strict=True), first):
        public = 1 if entry.public else 0
        yield number, stored, public, checksum(stored, public)


def _as_stored(lines: list[bytes]) -> Iterator[str | bytes]:
    """The first row of a bundle holds all its lines, and the rows of the others are empty."""
    for index, line in enumerate(lines):
        if len(lines) <= _MANY_LINES:
            yield packing.packed(line) if len(line) > _LONG_LINE else line.decode()
        elif index % _BUNDLE:
            yield b""
        else:
            yield packing.packed(b"\n".join(lines[index : index + _BUNDLE]))


def log(db: Db, start: int, stop: int) -> list[Entry]:
    """One entry for each number after `start` up to `stop`, even where its row is damaged or gone."""
    query = "SELECT id, CAST(entry AS BLOB), public, sum FROM log WHERE id > ? AND id <= ?"
    found = {row[0]: _entry(db, *row) for row in db.execute(query, (start, stop))}
    last = db.execute("SELECT max(id) FROM log").fetchone()[0] or 0
    return [found.get(number, _DAMAGED_LINE) for number in range(start + 1, min(stop, last) + 1)]


def public_log(db: Db, start: int, stop: int, most: int, newest_first: bool) -> list[tuple[int, Entry]]:
    """An index leads past the private lines, however many there are."""
    query = f"""SELECT id, CAST(entry AS BLOB), public, sum FROM log INDEXED BY public_log
        WHERE public AND id > ? AND id <= ? ORDER BY id {"DESC" if newest_first else "ASC"} LIMIT ?"""
    return [(row[0], _entry(db, *row)) for row in db.execute(query, (start, stop, most))]


def _entry(db: Db, number: int, stored: bytes, public: int, its_sum: int) -> Entry:
    with suppress(ValueError, IndexError, zlib.error):
        if checksum(stored, public) == its_sum:
            line = _lines(stored)[0] if stored else _from_bundle(db, number)
            return _ENTRY.validate_json(line)
    return Entry(_DAMAGED_LINE.text, tone="alert", public=public == 1)


def _from_bundle(db: Db, number: int) -> bytes:
    query = "SELECT id, CAST(entry AS BLOB), public, sum FROM log WHERE id < ? AND entry != x'' ORDER BY id DESC"
    row = db.execute(f"{query} LIMIT 1", (number,)).fetchone()
    if row is None or checksum(*row[1:3]) != row[3]:
        raise ValueError("A bundle of lines does not match its checksum")
    return _lines(row[1])[int(number - row[0])]


@lru_cache(maxsize=4)
def _lines(stored: bytes) -> list[bytes]:
    return [stored] if stored[:1] == b"{" else packing.unpacked(stored).split(b"\n")
