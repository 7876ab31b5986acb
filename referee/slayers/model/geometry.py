"""Squares, distances and lines, with no map. One square is one metre."""

from itertools import product
from math import ceil, floor, hypot

from referee.engine.scene import Segment, Square

Point = tuple[float, float]
# Straight steps come first, so that paths do not zigzag.
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
SLACK = 1e-6


def steps_apart(square: Square, other: Square) -> int:
    return max(abs(square[0] - other[0]), abs(square[1] - other[1]))


def distance(square: Square, other: Square) -> float:
    return round(hypot(square[0] - other[0], square[1] - other[1]), 1)


def block(at: Square, span: int) -> tuple[Square, ...]:
    """The squares of something that is `span` squares a side, with its top left one at `at`."""
    return (at,) if span == 1 else tuple((at[0] + x, at[1] + y) for y in range(span) for x in range(span))


def line_of(start: Square, end: Square) -> list[Square]:
    """The squares that the line between two centres passes through. One that it only touches at a corner is none."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    squares = [start]
    lead = down - across
    while (x, y) != end:
        sideways, onward = lead <= 0, lead >= 0
        if sideways:
            x, lead = x + step_x, lead + 2 * down
        if onward:
            y, lead = y + step_y, lead - 2 * across
        squares.append((x, y))
    return squares


def gap(point: Point, line: Segment) -> float:
    """The distance from a point to a wall."""
    x, y, across, down = point[0] - line[0], point[1] - line[1], line[2] - line[0], line[3] - line[1]
    along = max(0.0, min(1.0, (x * across + y * down) / (across**2 + down**2 or 1)))
    return hypot(x - along * across, y - along * down)


def touched(wall: Segment) -> set[Square]:
    x, y, across, down = wall[0], wall[1], wall[2] - wall[0], wall[3] - wall[1]
    pieces = max(1, ceil(max(abs(across), abs(down))))

    def spanned(start: float, length: float, piece: int) -> range:
        low, high = sorted((start + length * piece / pieces, start + length * (piece + 1) / pieces))
        return range(floor(low - SLACK), floor(high + SLACK) + 1)

    return {square for piece in range(pieces) for square in product(spanned(x, across, piece), spanned(y, down, piece))}


def cross(ray: Segment, wall: Segment) -> bool:
    """Touching counts, so that nothing slips through where two walls meet."""
    ray_x, ray_y, wall_x, wall_y = ray[2] - ray[0], ray[3] - ray[1], wall[2] - wall[0], wall[3] - wall[1]
    turn = ray_x * wall_y - ray_y * wall_x
    if abs(turn) < SLACK:
        return False
    gap_x, gap_y = wall[0] - ray[0], wall[1] - ray[1]
    along_ray, along_wall = (gap_x * wall_y - gap_y * wall_x) / turn, (gap_x * ray_y - gap_y * ray_x) / turn
    return -SLACK <= along_ray <= 1 + SLACK and -SLACK <= along_wall <= 1 + SLACK


def sides(line: Segment) -> tuple[Square, Square]:
    """The squares to the left and right of its middle."""
    x, y, across, down = (line[0] + line[2]) / 2, (line[1] + line[3]) / 2, line[2] - line[0], line[3] - line[1]
    aside = 0.6 / (max(abs(across), abs(down)) or 1)
    first, other = ((floor(x - down * by), floor(y + across * by)) for by in (aside, -aside))
    return first, other
