"""Rewriting the records of a campaign as they are at every step of its history, undone steps included."""

import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.storage import patches, rows
from referee.storage.records import Records

Json = dict[str, Any]
# By key, a record's text before and after a step.
Pairs = dict[str, tuple[str | None, str | None]]


@dataclass(frozen=True)
class Rewrites:
    """Pure functions over JSON. Each returns what takes the place of its argument, and leaves that as it is."""

    # These run first, for a change that spans records. Each is given all the records of `linked_fields`, by key.
    linked: Sequence[Callable[[Json], Json]] = ()
    linked_fields: Sequence[str] = ()
    # Each is given every object that stands in one of its fields, at any depth and the innermost first.
    # A record stands in the field that its key names: `units/7` in `units`, and `maps/1/doors` in `doors`.
    parts: Sequence[tuple[Sequence[str], Callable[[Json], Json]]] = ()

    def record(self, key: str, text: str) -> str:
        field = next(name for name in reversed(key.split("/")) if name.isidentifier())
        return as_text(json.loads(f'{{"{field}":{text}}}', object_hook=self._with_parts_rewritten)[field])

    def _with_parts_rewritten(self, found: Json) -> Json:
        for fields, rewrite in self.parts:
            for field in fields:
                value = found.get(field)
                if isinstance(value, dict):
                    found[field] = rewrite(value)
                elif isinstance(value, list):
                    found[field] = [rewrite(part) if isinstance(part, dict) else part for part in value]
        return found


class _Walk:
    """The records in both formats, at one step after another."""

    def __init__(self, rewrites: Rewrites, records: Mapping[str, str]) -> None:
        self._rewrites = rewrites
        self.old: dict[str, str | None] = {}
        self.new: dict[str, str | None] = {}
        self._linked_old: Json = {}
        self._linked_new: Json = {}
        self.move(records)

    def move(self, changed: Records) -> Pairs:
        self.old |= changed
        linked = {key: text for key, text in changed.items() if key.split("/")[0] in self._rewrites.linked_fields}
        texts = {key: text for key, text in changed.items() if key not in linked}
        if linked:
            texts |= self._relinked(linked)
        rewritten = {key: text and self._rewrites.record(key, text) for key, text in texts.items()}
        pairs = {key: (self.new.get(key), text) for key, text in rewritten.items() if self.new.get(key) != text}
        self.new |= rewritten
        return pairs

    def _relinked(self, changed: Records) -> Records:
        for key, text in changed.items():
            if text is None:
                self._linked_old.pop(key, None)
            else:
                self._linked_old[key] = json.loads(text)
        before, after = self._linked_new, dict(self._linked_old)
        for rewrite in self._rewrites.linked:
            after = rewrite(after)
        self._linked_new = after
        differing = {key: as_text(value) for key, value in after.items() if key not in before or before[key] != value}
        return differing | dict.fromkeys(before.keys() - after.keys())


def campaign(db: sqlite3.Connection, rewrites: Rewrites, progress: Callable[[int, int], None]) -> None:
    """Runs within the caller's transaction. Damage to the present state raises ValueError."""
    at, old = rows.read(db)
    done = 0
    for end in (0, at.last_step):
        for step, pairs in _steps(db, _Walk(rewrites, old), at.head, end):
            if pairs is None:
                db.execute("UPDATE steps SET sum = -1 WHERE id = ?", (step,))
            else:
                db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?)", rows.step_row(step, rows.log_end(db, step), pairs))
            done += 1
            progress(done, at.last_step)
    new = _Walk(rewrites, old).new
    db.execute("DELETE FROM records")
    rows.put_records(db, new)
    migrated = at._replace(revision=at.revision + 1, writer=os.urandom(8).hex(), records_sum=rows.sum_of(new))
    rows.put_position(db, migrated)


def _steps(db: sqlite3.Connection, walk: _Walk, head: int, end: int) -> Iterator[tuple[int, Pairs | None]]:
    """A damaged step has None and is the last, as undo and redo stop there too."""
    backwards = end < head
    for step in range(head, end, -1) if backwards else range(head + 1, end + 1):
        try:
            [changes] = rows.steps(db, step - 1, step)
            pairs = walk.move(
                {key: patches.applied(change, walk.old.get(key), backwards) for key, change in changes.items()}
            )
        except (ValueError, LookupError, TypeError, zlib.error):
            yield step, None
            return
        yield step, {key: (far, near) for key, (near, far) in pairs.items()} if backwards else pairs


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
