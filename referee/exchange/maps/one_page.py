"""Watabou's One Page Dungeon: rooms and passages as rectangles, around an entrance at (0, 0)."""

from collections import defaultdict
from math import floor
from typing import Annotated, Any

from pydantic import Field

from referee.base import limits
from referee.engine import fog
from referee.engine.scene import FLOOR, OBSTACLE, SOLID, WATER, Square
from referee.exchange.source_file import Foreign, Point
from referee.slayers.maps.model import Door, Map, MapNote, blank_rows

_SECRET = 6
# An opening, an archway, the way out, and two kinds of stairs.
_NO_DOOR = (0, 2, 3, 8, 9)
_Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]
_Length = Annotated[int, Field(ge=1, le=10**9)]
_Each: Any = Field(default_factory=list, max_length=limits.MAP_SIDE**2, fail_fast=True)


class _Rect(Foreign):
    x: _Whole
    y: _Whole
    w: _Length
    h: _Length


class _Door(Point):
    type: int = 1


class _Note(Foreign):
    text: str
    ref: str | None = None
    pos: Point


class _File(Foreign):
    title: str | None = None
    story: str | None = None
    rects: Annotated[list[_Rect], Field(min_length=1, max_length=limits.MAP_SIDE**2, fail_fast=True)]
    doors: list[_Door] = _Each
    notes: list[_Note] = _Each
    columns: list[Point] = _Each
    water: list[Point] = _Each


def read(document: dict[str, Any], name: str) -> Map:
    file = _File.read({key: value for key, value in document.items() if value is not None})
    left, top = min(rect.x for rect in file.rects) - 1, min(rect.y for rect in file.rects) - 1
    rows = _dug(file.rects, left, top)

    def square(point: Point) -> Square:
        return floor(point.x) - left, floor(point.y) - top

    dug = {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == FLOOR}
    kinds = {square(door): door.type for door in file.doors if square(door) in dug}
    doors = tuple(
        Door(at=at, state="secret" if kind == _SECRET else "closed")
        for at, kind in sorted(kinds.items())
        if kind not in _NO_DOOR
    )
    rows = fog.painted(rows, dug.intersection(map(square, file.water)), WATER)
    rows = fog.painted(rows, dug.intersection(map(square, file.columns)) - kinds.keys(), OBSTACLE)

    # A square holds one note, and the story goes to the entrance.
    written: defaultdict[Square, list[str]] = defaultdict(list)
    if file.story:
        written[(-left, -top) if (-left, -top) in dug else min(dug)].append(file.story)
    for note in file.notes:
        x, y = square(note.pos)
        at = max(0, min(x, len(rows[0]) - 1)), max(0, min(y, len(rows) - 1))
        written[at].append(f"{note.ref}. {note.text}" if note.ref else note.text)
    notes = tuple(MapNote.checked({"at": at, "text": "\n\n".join(texts)}) for at, texts in written.items())
    title = (file.title or "").strip()[: limits.NAME_LENGTH] or name
    return Map.checked({"name": title, "rows": rows, "doors": doors, "notes": notes})


def _dug(rects: list[_Rect], left: int, top: int) -> tuple[str, ...]:
    right, bottom = max(rect.x + rect.w for rect in rects) + 1, max(rect.y + rect.h for rect in rects) + 1
    rows = list(blank_rows(right - left, bottom - top, SOLID))
    for rect in rects:
        start, end, opened = rect.x - left, rect.x - left + rect.w, FLOOR * rect.w
        for y in range(rect.y - top, rect.y - top + rect.h):
            rows[y] = rows[y][:start] + opened + rows[y][end:]
    return tuple(rows)
