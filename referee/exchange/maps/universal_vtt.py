"""Universal VTT: a picture with walls and doors as lines, measured in squares."""

import base64
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import floor, hypot
from typing import Annotated, Any

from pydantic import Field

from referee.base import limits
from referee.base.errors import Malformed
from referee.engine.scene import Segment, Square
from referee.exchange.maps.partial_reading import Leftovers
from referee.exchange.source_file import Foreign, Point
from referee.slayers.model.map import Door, Lamp, Map, blank_rows
from referee.slayers.queries.maps.picture_grid import squares_under
from referee.slayers.queries.maps.sight import FARTHEST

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
    # One that is not closed is a window.
    closed: bool = True


class _Light(Foreign):
    position: Point
    range: Annotated[float, Field(gt=0)] = 10


class _File(Foreign):
    resolution: _Resolution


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


def read(document: dict[str, Any], name: str, left_over: Leftovers) -> tuple[Map, tuple[float, float]]:
    """The map without its picture, and the squares that the picture covers."""
    resolution = _File.read(document).resolution
    size = resolution.map_size
    rows = blank_rows(squares_under(size.x), squares_under(size.y))
    walls = tuple(
        dict.fromkeys(line for points in _polylines(document, left_over) for line in _lines(points, resolution))
    )
    portals = {
        line: portal.closed
        for portal in left_over.each(_Portal, document.get("portals"), "portals").values()
        for line in _lines((portal.bounds[0], portal.bounds[-1]), resolution)
    }
    if len(walls) > limits.WALLS or len(portals) > DOORS:
        raise Malformed("import.too_many_walls", walls=limits.WALLS, doors=DOORS)
    if sum(hypot(line[2] - line[0], line[3] - line[1]) for line in (*walls, *portals)) > WALL_LENGTH:
        raise Malformed("import.walls_too_long", limit=WALL_LENGTH)
    doors = sorted((_door(line, rows) for line, closed in portals.items() if closed), key=lambda door: door.at)
    windows = [line for line, closed in portals.items() if not closed]
    lamps = _lamps(left_over.each(_Light, document.get("lights"), "lights").values(), resolution)
    parts = {"walls": walls, "doors": doors, "windows": windows, "lamps": lamps}
    return Map.checked({"name": name, "rows": rows, **parts}), (size.x, size.y)


def _polylines(document: dict[str, Any], left_over: Leftovers) -> Iterator[list[Point | None]]:
    """With None for a point that cannot be read."""
    for key in ("line_of_sight", "objects_line_of_sight"):
        for number, polyline in enumerate(left_over.listed(document.get(key), key)):
            points = left_over.listed(polyline, f"{key}[{number}]")
            yield [left_over.one(Point, point, f"{key}[{number}][{index}]") for index, point in enumerate(points)]


def _lines(points: Iterable[Point | None], resolution: _Resolution) -> Iterator[Segment]:
    origin = resolution.map_origin or Point(x=0, y=0)
    for start, end in pairwise(points):
        if start and end:
            line = (start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y)
            if inside := _clipped(line, resolution.map_size):
                yield inside


def _lamps(lights: Iterable[_Light], resolution: _Resolution) -> list[Lamp]:
    origin, size, radii = resolution.map_origin or Point(x=0, y=0), resolution.map_size, dict[Square, int]()
    for light in lights:
        x, y = floor(light.position.x - origin.x), floor(light.position.y - origin.y)
        if 0 <= x < squares_under(size.x) and 0 <= y < squares_under(size.y):
            radii[x, y] = max(radii.get((x, y), 1), min(FARTHEST, round(light.range)))
    return [Lamp(at=at, radius=radius) for at, radius in radii.items()]


def _clipped(line: Segment, size: _Size) -> Segment | None:
    """The part that lies on the picture, by the method of Liang and Barsky."""
    x, y, across, down = line[0], line[1], line[2] - line[0], line[3] - line[1]
    enters, leaves = 0.0, 1.0
    for start, length, edge in ((x, across, size.x), (y, down, size.y)):
        if length:
            entering, leaving = sorted((-start / length, (edge - start) / length))
            enters, leaves = max(enters, entering), min(leaves, leaving)
        elif not 0 <= start <= edge:
            return None
    if enters >= leaves:
        return None
    first, last = sorted((abs(round(x + across * at, 4)), abs(round(y + down * at, 4))) for at in (enters, leaves))
    return (*first, *last) if first != last else None


def _door(line: Segment, rows: tuple[str, ...]) -> Door:
    x, y = int((line[0] + line[2]) / 2), int((line[1] + line[3]) / 2)
    return Door(at=(min(x, len(rows[0]) - 1), min(y, len(rows) - 1)), line=line)
