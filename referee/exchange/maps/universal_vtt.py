"""Universal VTT: a picture with walls and doors as lines, measured in squares."""

import base64
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import hypot
from typing import Annotated, Any

from pydantic import Field

from referee.base import limits
from referee.base.errors import Malformed
from referee.engine.scene import Segment
from referee.exchange.maps.picture_map import squares_under
from referee.exchange.source_file import Foreign, Point
from referee.slayers.maps.model import Door, Map, blank_rows

# In squares. Working out a map's geometry takes time for each square that a wall passes; a full maze has 40,000.
WALL_LENGTH = 60_000
DOORS = 5_000


class _Size(Foreign):
    x: Annotated[float, Field(gt=0, le=10**15)]
    y: Annotated[float, Field(gt=0, le=10**15)]


class _Resolution(Foreign):
    map_origin: Point | None = None
    map_size: _Size


class _Portal(Foreign):
    bounds: Annotated[list[Point], Field(min_length=2, fail_fast=True)]
    closed: bool = True


_Polylines = Annotated[list[Annotated[list[Point], Field(fail_fast=True)]], Field(fail_fast=True)]


class _File(Foreign):
    resolution: _Resolution
    line_of_sight: _Polylines | None = None
    objects_line_of_sight: _Polylines | None = None
    portals: Annotated[list[_Portal], Field(fail_fast=True)] | None = None


def take_picture(document: dict[str, Any]) -> bytes:
    """Takes it out of the document, as decoding a large one needs all the memory there is."""
    encoded = document.pop("image", None) or ""
    if not isinstance(encoded, str):
        raise Malformed("picture.unknown")
    try:
        # It may come as a data URL.
        return base64.b64decode(encoded.rpartition(",")[2])
    except ValueError as error:
        raise Malformed("picture.broken") from error


def read(document: dict[str, Any], name: str) -> tuple[Map, tuple[float, float]]:
    """The map without its picture, and the squares that the picture covers."""
    file = _File.read(document)
    size = file.resolution.map_size
    rows = blank_rows(squares_under(size.x), squares_under(size.y))
    polylines = (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ()))
    walls = tuple(dict.fromkeys(line for points in polylines for line in _lines(points, file.resolution)))
    doors = {
        line: _door(line, portal.closed, rows)
        for portal in file.portals or ()
        for line in _lines((portal.bounds[0], portal.bounds[-1]), file.resolution)
    }
    if len(walls) > limits.WALLS or len(doors) > DOORS:
        raise Malformed("import.too_many_walls", walls=limits.WALLS, doors=DOORS)
    if sum(hypot(line[2] - line[0], line[3] - line[1]) for line in (*walls, *doors)) > WALL_LENGTH:
        raise Malformed("import.walls_too_long", limit=WALL_LENGTH)
    in_order = tuple(sorted(doors.values(), key=lambda door: door.at))
    return Map.checked({"name": name, "rows": rows, "walls": walls, "doors": in_order}), (size.x, size.y)


def _lines(points: Iterable[Point], resolution: _Resolution) -> Iterator[Segment]:
    origin = resolution.map_origin or Point(x=0, y=0)
    for start, end in pairwise(points):
        line = (start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y)
        if inside := _clipped(line, resolution.map_size):
            yield inside


def _clipped(line: Segment, size: _Size) -> Segment | None:
    """The part that lies on the picture, by the method of Liang and Barsky."""
    x, y, across, down = line[0], line[1], line[2] - line[0], line[3] - line[1]
    enters, leaves = 0.0, 1.0
    for start, length, edge in ((x, across, size.x), (y, down, size.y)):
        if length:
            one, other = sorted((-start / length, (edge - start) / length))
            enters, leaves = max(enters, one), min(leaves, other)
        elif not 0 <= start <= edge:
            return None
    if enters >= leaves:
        return None
    first, last = sorted((abs(round(x + across * at, 4)), abs(round(y + down * at, 4))) for at in (enters, leaves))
    return (*first, *last) if first != last else None


def _door(line: Segment, closed: bool, rows: tuple[str, ...]) -> Door:
    x, y = int((line[0] + line[2]) / 2), int((line[1] + line[3]) / 2)
    return Door(at=(min(x, len(rows[0]) - 1), min(y, len(rows) - 1)), line=line, state="closed" if closed else "open")
