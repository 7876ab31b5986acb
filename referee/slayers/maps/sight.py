"""What can be seen from a square: the same as `Ground.clear` says of each square, but all at once."""

from collections import defaultdict
from functools import cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from referee.base import limits
from referee.base.caching import remembered
from referee.engine.scene import SOLID, Square
from referee.slayers.maps import areas
from referee.slayers.maps.areas import STRIDE, Area
from referee.slayers.maps.geometry import block, cross, distance, line_of
from referee.slayers.maps.ground import Ground, ground
from referee.slayers.maps.model import Map

FARTHEST = 40
_USUAL = 15
# Each unit's own, and its light's.
_VIEWS_KEPT = 2 * limits.UNITS + 100


class _Shadows(NamedTuple):
    """Around an eye at (reach, reach), by the bit of a square: the squares whose lines pass it."""

    behind: dict[int, Area]
    # Those whose lines slip between it and the square below it to the right, and to the left.
    squeezed: dict[int, dict[int, Area]]


class Sight:
    def __init__(self, land: Ground) -> None:
        self._land = land
        self.whole = areas.whole(*land.size)
        self.opaque = areas.of_letter(land.rows, SOLID)
        self._faces = self.opaque & areas.grown(self.whole & ~self.opaque)
        self._walled = areas.of_squares(land.walls)
        self._views: dict[tuple[Square, int], Area] = {}
        self._latest: tuple[object, Area] = (None, 0)

    def view(self, eye: Square, radius: int) -> Area:
        """The squares within a radius to which the line is clear."""
        key = (eye, min(radius, FARTHEST))
        if key not in self._views:
            if len(self._views) >= _VIEWS_KEPT:
                self._views.clear()
            self._views[key] = self._view(*key)
        return self._views[key]

    def views(self, eyes: tuple[Square, ...], radius: int) -> Area:
        """What any of them sees. Most steps move none of them."""
        if self._latest[0] != (eyes, radius):
            self._latest = (eyes, radius), reduce(or_, (self.view(eye, radius) for eye in eyes), 0)
        return self._latest[1]

    def with_walls(self, view: Area) -> Area:
        """The open squares of a view, and the faces of the walls beside them."""
        floor = view & ~self.opaque
        return floor | areas.grown(floor) & self.opaque

    def _view(self, eye: Square, radius: int) -> Area:
        reach = _USUAL if radius <= _USUAL else FARTHEST
        shadows, disc = _shadows(reach), _disc(reach, radius)
        corner = (eye[1] - reach) * STRIDE + eye[0] - reach
        blocking = areas.moved(self.opaque if self._land.opaque(eye) else self._faces, -corner) & areas.grown(disc)
        hidden = 0
        for bit in areas.bits(blocking):
            hidden |= shadows.behind.get(bit, 0)
        for apart, squeezed in shadows.squeezed.items():
            for bit in areas.bits(blocking & blocking >> apart):
                hidden |= squeezed.get(bit, 0)
        view = disc & areas.moved(self.whole, -corner) & ~hidden
        return areas.moved(self._past_thin_walls(eye, view, reach), corner)

    def _past_thin_walls(self, eye: Square, view: Area, reach: int) -> Area:
        land, left, top, behind = self._land, eye[0] - reach, eye[1] - reach, _shadows(reach).behind
        walled = areas.squares(areas.moved(self._walled, -top * STRIDE - left) & _disc(reach, reach))
        start = land.spot(eye)
        # The nearest walls hide the most, and spare the others their work.
        for x, y in sorted(walled, key=lambda square: abs(square[0] - reach) + abs(square[1] - reach)):
            bit, walls = y * STRIDE + x, land.walls[left + x, top + y]
            passing = view if x == y == reach else view & (behind.get(bit, 0) | 1 << bit)
            for across, down in areas.squares(passing) if passing else ():
                ray = (*start, *land.spot((left + across, top + down)))
                if any(cross(ray, wall) for wall in walls):
                    view ^= 1 << down * STRIDE + across
        return view


@remembered("notes", "traps", "stairs", "lamps", "lighting", "columns", "draft")
def sight(of: Map) -> Sight:
    return Sight(ground(of))


@cache
def _disc(reach: int, radius: int) -> Area:
    around = block((reach - radius, reach - radius), 2 * radius + 1)
    return areas.of_squares(square for square in around if distance(square, (reach, reach)) <= radius)


@cache
def _shadows(reach: int) -> _Shadows:
    behind: defaultdict[int, Area] = defaultdict(int)
    squeezed: dict[int, dict[int, Area]] = {STRIDE + 1: defaultdict(int), STRIDE - 1: defaultdict(int)}
    for end in areas.squares(_disc(reach, reach)):
        line, target = line_of((reach, reach), end), 1 << end[1] * STRIDE + end[0]
        for x, y in line[1:-1]:
            behind[y * STRIDE + x] |= target
        for (x, y), (next_x, next_y) in pairwise(line):
            if x != next_x and y != next_y:
                first, second = sorted((y * STRIDE + next_x, next_y * STRIDE + x))
                squeezed[second - first][first] |= target
    return _Shadows(behind, squeezed)
