"""Watabou's One Page Dungeon: rooms and passages as rectangles, around an entrance at (0, 0)."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from math import floor
from typing import Annotated, Any, TypeVar

from pydantic import Field

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import text
from referee.engine import fog
from referee.engine.scene import FLOOR, SOLID, WATER, Square
from referee.exchange.maps.partial_reading import Leftovers
from referee.exchange.source_file import Foreign, Point
from referee.slayers.model.geometry import block, distance
from referee.slayers.model.map import Door, Map, MapNote, Stairs, blank_rows

P = TypeVar("P", bound=Point)
_OPENING, _ARCHWAY, _WAY_OUT, _SECRET, _WAY_DOWN, _STEPS_BETWEEN_ROOMS = 0, 2, 3, 6, 8, 9
_STAIRS = (_WAY_OUT, _WAY_DOWN)
_NO_DOOR = (_OPENING, _ARCHWAY, _STEPS_BETWEEN_ROOMS, *_STAIRS)
_Whole = Annotated[int, Field(ge=-(10**9), le=10**9)]
_Length = Annotated[int, Field(ge=1, le=10**9)]
_LISTS = ("rects", "doors", "notes", "columns", "water")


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


class _Words(Foreign):
    title: str | None = None
    story: str | None = None


def read(document: dict[str, Any], name: str, left_over: Leftovers) -> Map:
    for key in _LISTS:
        if isinstance(listed := document.get(key), list) and len(listed) > limits.MAP_SIDE**2:
            raise Malformed("invalid.too_long", name=key, limit=limits.MAP_SIDE**2)
    rects = list(left_over.each(_Rect, document.get("rects"), "rects").values())
    if not rects:
        raise Malformed("import.map_no_rooms", causes=tuple(left_over.remarks[:3]))
    left, top = min(rect.x for rect in rects) - 1, min(rect.y for rect in rects) - 1
    rows = _dug(rects, left, top)
    dug = {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == FLOOR}

    def square(point: Point) -> Square:
        return floor(point.x) - left, floor(point.y) - top

    def within(kind: type[P], key: str, allowed: Collection[Square]) -> dict[Square, P]:
        points = left_over.each(kind, document.get(key), key)
        for place in (place for place, point in points.items() if square(point) not in allowed):
            left_over.add(place, text("import.map_in_rock"))
        return {square(point): point for point in points.values() if square(point) in allowed}

    kinds = {at: door.type for at, door in sorted(within(_Door, "doors", dug).items())}
    doors = [
        Door(at=at, state="secret" if kind == _SECRET else "closed", hewn=True)
        for at, kind in kinds.items()
        if kind not in _NO_DOOR
    ]
    stairs = [Stairs(at=at, way="up" if kind == _WAY_OUT else "down") for at, kind in kinds.items() if kind in _STAIRS]
    columns = sorted(within(Point, "columns", {corner for at in dug for corner in block(at, 2)}))
    # The generator floods an area with no regard to its rock.
    flooded = map(square, left_over.each(Point, document.get("water"), "water").values())
    rows = fog.painted(rows, dug.intersection(flooded), WATER)

    written: defaultdict[Square, list[str]] = defaultdict(list)
    for note in left_over.each(_Note, document.get("notes"), "notes").values():
        x, y = square(note.pos)
        at = max(0, min(x, len(rows[0]) - 1)), max(0, min(y, len(rows) - 1))
        written[at].append(f"{note.ref}. {note.text}" if note.ref else note.text)
    title, story = (_words(document, key, left_over) for key in ("title", "story"))
    # A square holds one note, and the story goes to the entrance.
    entrance = min(dug, key=lambda at: (at in written, distance(at, (-left, -top)), at))
    notes = _notes({entrance: [story], **written} if story.strip() else written, left_over)
    parts = {"rows": rows, "doors": doors, "stairs": stairs, "columns": columns, "notes": notes}
    return Map.checked({"name": title.strip()[: limits.NAME_LENGTH] or name, **parts})


def _words(document: dict[str, Any], key: str, left_over: Leftovers) -> str:
    words = left_over.one(_Words, {key: document.get(key)}, "")
    return (words.title or words.story or "") if words else ""


def _notes(written: Mapping[Square, list[str]], left_over: Leftovers) -> list[MapNote]:
    joined = {at: "\n\n".join(texts) for at, texts in written.items()}
    for whole in (whole for whole in joined.values() if len(whole) > limits.NOTE_LENGTH):
        left_over.add(f"{whole[:20]}…", text("import.map_note_cut", limit=limits.NOTE_LENGTH))
    return [MapNote.checked({"at": at, "text": whole[: limits.NOTE_LENGTH]}) for at, whole in joined.items()]


def _dug(rects: list[_Rect], left: int, top: int) -> tuple[str, ...]:
    right, bottom = max(rect.x + rect.w for rect in rects) + 1, max(rect.y + rect.h for rect in rects) + 1
    rows = list(blank_rows(right - left, bottom - top, SOLID))
    for rect in rects:
        start, end, opened = rect.x - left, rect.x - left + rect.w, FLOOR * rect.w
        for y in range(rect.y - top, rect.y - top + rect.h):
            rows[y] = rows[y][:start] + opened + rows[y][end:]
    return tuple(rows)
