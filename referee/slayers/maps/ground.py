"""The geometry of a map: lines of fire, sight and steps. Walls are solid squares or lines between squares."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import product
from math import ceil, floor, hypot

from referee.base.caching import remembered
from referee.engine.fog import painted
from referee.engine.scene import OBSTACLE, SOLID, Segment, Square
from referee.slayers.maps.model import Map

# Straight steps come first, so that paths do not zigzag.
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_IMPASSABLE = SOLID + OBSTACLE
_SLACK = 1e-6
_VIEWS_KEPT = 256


def steps_apart(one: Square, other: Square) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def distance(one: Square, other: Square) -> float:
    return round(hypot(one[0] - other[0], one[1] - other[1]), 1)


def line_of(start: Square, end: Square) -> list[Square]:
    """The squares that the line between two centres passes through. One that it only touches at a corner is none."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    squares = [start]
    lead = down - across
    while (x, y) != end:
        sideways, onward = lead <= 0, lead >= 0
        x, y = x + step_x * sideways, y + step_y * onward
        lead += 2 * down * sideways - 2 * across * onward
        squares.append((x, y))
    return squares


class Ground:
    def __init__(self, of: Map, doors_shut: bool = False) -> None:
        self._map = of
        shut = [door for door in of.doors if doors_shut or door.state != "open"]
        # A shut door counts as solid, and so does a border that ends each row and follows the last, where −1 lands.
        rows = painted(of.rows, (door.at for door in shut if door.line is None), SOLID)
        self._rows = (*(row + SOLID for row in rows), SOLID * (of.width + 1))
        self._walls: defaultdict[Square, list[Segment]] = defaultdict(list)
        for wall in (*of.walls, *(door.line for door in shut if door.line)):
            for square in _touched(wall):
                self._walls[square].append(wall)
        self._sight: dict[tuple[Square, int], frozenset[Square]] = {}

    def opaque(self, square: Square) -> bool:
        return not self._map.holds(square) or self._rows[square[1]][square[0]] == SOLID

    def obstacle(self, square: Square) -> bool:
        return self._map.rows[square[1]][square[0]] == OBSTACLE

    def walkable(self, square: Square) -> bool:
        return not self.opaque(square) and not self.obstacle(square)

    def clear(self, start: Square, end: Square) -> bool:
        """Whether no wall or closed door lies between two squares."""
        squares = line_of(start, end)
        ray = (start[0] + 0.5, start[1] + 0.5, end[0] + 0.5, end[1] + 0.5)
        last = start
        for square in squares:
            if square != end and square != start and self.opaque(square):
                return False
            diagonal = square[0] != last[0] and square[1] != last[1]
            if diagonal and self.opaque((square[0], last[1])) and self.opaque((last[0], square[1])):
                return False
            if square in self._walls and any(_cross(ray, wall) for wall in self._walls[square]):
                return False
            last = square
        return True

    def sees(self, eye: Square, square: Square, radius: int) -> bool:
        return steps_apart(eye, square) <= radius and distance(eye, square) <= radius and self.clear(eye, square)

    def seen_from(self, eye: Square, radius: int) -> frozenset[Square]:
        """The open squares in sight, and the faces of the walls beside them."""
        if (eye, radius) not in self._sight:
            if len(self._sight) >= _VIEWS_KEPT:
                del self._sight[next(iter(self._sight))]
            around = product(range(eye[0] - radius, eye[0] + radius + 1), range(eye[1] - radius, eye[1] + radius + 1))
            seen = (square for square in around if not self.opaque(square) and self.sees(eye, square, radius))
            self._sight[eye, radius] = self._with_walls({eye, *seen})
        return self._sight[eye, radius]

    def walls_beside(self, revealed: tuple[str, ...]) -> set[Segment]:
        """The thin walls and shut doors that touch a revealed square."""
        inside = (square for square in self._walls if self._map.holds(square))
        return {wall for x, y in inside if revealed[y][x] == "1" for wall in self._walls[x, y]}

    def room_at(self, start: Square) -> frozenset[Square]:
        """Everything that is joined to a square, with the walls around it."""
        room, queue = {start}, [start]
        for x, y in queue:
            for other in ((x + dx, y + dy) for dx, dy in _STEPS[:4]):
                if other not in room and not self.opaque(other) and self.clear((x, y), other):
                    room.add(other)
                    queue.append(other)
        return self._with_walls(room)

    def walks_from(
        self, start: Square, blocked: Container[Square] = (), dead_ends: Container[Square] = ()
    ) -> Iterator[tuple[Square, Square, int]]:
        """Every square that can be reached, nearest first, with the square before it and the steps to it."""
        seen, queue, rows, walls = {start}, [(start, start, 0)], self._rows, self._walls
        for found in queue:
            yield found
            (x, y), _, steps = found
            if steps and (x, y) in dead_ends:
                continue
            for dx, dy in _STEPS:
                other = (x + dx, y + dy)
                if other in seen or rows[y + dy][x + dx] in _IMPASSABLE or other in blocked:
                    continue
                squeezed = dx and dy and rows[y][x + dx] == SOLID == rows[y + dy][x]
                if not squeezed and (not ((x, y) in walls or other in walls) or self.clear((x, y), other)):
                    seen.add(other)
                    queue.append((other, (x, y), steps + 1))

    def _with_walls(self, squares: set[Square]) -> frozenset[Square]:
        beside = {(x + dx, y + dy) for x, y in squares for dx, dy in _STEPS} - squares
        return frozenset(squares | {square for square in beside if self._map.holds(square) and self.opaque(square)})


@remembered("notes", "traps")
def ground(of: Map) -> Ground:
    return Ground(of)


def _touched(wall: Segment) -> set[Square]:
    x, y, across, down = wall[0], wall[1], wall[2] - wall[0], wall[3] - wall[1]
    pieces = max(1, ceil(max(abs(across), abs(down))))

    def spanned(start: float, length: float, piece: int) -> range:
        low, high = sorted((start + length * piece / pieces, start + length * (piece + 1) / pieces))
        return range(floor(low - _SLACK), floor(high + _SLACK) + 1)

    return {square for piece in range(pieces) for square in product(spanned(x, across, piece), spanned(y, down, piece))}


def _cross(ray: Segment, wall: Segment) -> bool:
    """Touching counts, so that nothing slips through where two walls meet."""
    ray_x, ray_y, wall_x, wall_y = ray[2] - ray[0], ray[3] - ray[1], wall[2] - wall[0], wall[3] - wall[1]
    turn = ray_x * wall_y - ray_y * wall_x
    if abs(turn) < _SLACK:
        return False
    gap_x, gap_y = wall[0] - ray[0], wall[1] - ray[1]
    along_ray, along_wall = (gap_x * wall_y - gap_y * wall_x) / turn, (gap_x * ray_y - gap_y * ray_x) / turn
    return -_SLACK <= along_ray <= 1 + _SLACK and -_SLACK <= along_wall <= 1 + _SLACK
