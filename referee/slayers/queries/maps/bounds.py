"""Squares and lines that a command names, held to the edges of the map."""

from itertools import product

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.engine.scene import Segment, Square
from referee.slayers.model.geometry import Point, gap
from referee.slayers.model.map import Door, Map

# How near, in squares, the eraser must come to a wall.
ERASER = 0.35


def square_text(square: Square) -> Text:
    return text("slayers.square", x=square[0], y=square[1])


def require_inside(of: Map, square: Square) -> None:
    if not of.holds(square):
        raise Impossible("map.outside", x=square[0], y=square[1], last_x=of.width - 1, last_y=of.height - 1)


def rectangle(of: Map, corner: Square, other: Square | None) -> list[Square]:
    other = other or corner
    for square in (corner, other):
        require_inside(of, square)
    (left, right), (top, bottom) = sorted((corner[0], other[0])), sorted((corner[1], other[1]))
    return list(product(range(left, right + 1), range(top, bottom + 1)))


def door_near(of: Map, point: Point) -> Door | None:
    square = (int(point[0]), int(point[1]))
    return next((d for d in of.doors if (gap(point, d.line) < ERASER if d.line else d.at == square)), None)


def door_on(of: Map, square: Square, line: Segment | None = None) -> Door | None:
    return next((door for door in of.doors if door.at == square and line in (None, door.line)), None)


def thin_door_on(of: Map, line: Segment) -> Door:
    """The door between two points of the grid, or the one that would stand there."""
    require_line(of, line)
    middle = (min(int((line[0] + line[2]) / 2), of.width - 1), min(int((line[1] + line[3]) / 2), of.height - 1))
    same = (door for door in of.doors if door.line in (line, (*line[2:], *line[:2])))
    return next(same, Door(at=middle, line=line))


def require_line(of: Map, line: Segment) -> None:
    for x, y in (line[:2], line[2:]):
        if not (0 <= x <= of.width and 0 <= y <= of.height):
            raise Impossible("map.outside", x=x, y=y, last_x=of.width, last_y=of.height)
    if line[:2] == line[2:]:
        raise Impossible("map.no_length")
