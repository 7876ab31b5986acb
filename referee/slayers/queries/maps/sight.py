"""What can be seen from a square: the same as `Ground.clear` says of each square, but all at once."""

from functools import cache, reduce
from itertools import product
from math import gcd
from operator import or_

from referee.base import limits
from referee.base.caching import remembered
from referee.engine.scene import SOLID, Square
from referee.slayers.model.geometry import block, cross, distance
from referee.slayers.model.map import Map
from referee.slayers.queries.maps import square_sets
from referee.slayers.queries.maps.ground import Ground, ground
from referee.slayers.queries.maps.square_sets import STRIDE, Area

FARTHEST = 40
_USUAL = 15
# Each unit's own, and its light's.
_VIEWS_KEPT = 2 * limits.UNITS + 100


class Sight:
    def __init__(self, land: Ground) -> None:
        self._land = land
        self.whole = square_sets.whole(*land.size)
        self.opaque = square_sets.of_letter(land.rows, SOLID)
        self._faces = self.opaque & square_sets.grown(self.whole & ~self.opaque)
        self._walled = square_sets.of_squares(land.walls)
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
        return floor | square_sets.grown(floor) & self.opaque

    def _view(self, eye: Square, radius: int) -> Area:
        reach = _USUAL if radius <= _USUAL else FARTHEST
        disc = _disc(reach, radius)
        corner = (eye[1] - reach) * STRIDE + eye[0] - reach
        blocking = square_sets.moved(
            self.opaque if self._land.opaque(eye) else self._faces, -corner
        ) & square_sets.grown(disc)
        hidden = 0
        for bit in square_sets.bits(blocking):
            hidden |= _behind(reach, bit)
        for aside in (1, -1):
            for bit in square_sets.bits(blocking & blocking >> STRIDE + aside):
                hidden |= _squeezed(reach, bit, aside)
        view = disc & square_sets.moved(self.whole, -corner) & ~hidden
        return square_sets.moved(self._past_thin_walls(eye, view, reach), corner)

    def _past_thin_walls(self, eye: Square, view: Area, reach: int) -> Area:
        land, left, top = self._land, eye[0] - reach, eye[1] - reach
        walled = square_sets.squares(square_sets.moved(self._walled, -top * STRIDE - left) & _disc(reach, reach))
        start = land.spot(eye)
        # The nearest walls hide the most, and spare the others their work.
        for x, y in sorted(walled, key=lambda square: abs(square[0] - reach) + abs(square[1] - reach)):
            bit, walls = y * STRIDE + x, land.walls[left + x, top + y]
            passing = view if x == y == reach else view & (_behind(reach, bit) | 1 << bit)
            for across, down in square_sets.squares(passing) if passing else ():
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
    return square_sets.of_squares(square for square in around if distance(square, (reach, reach)) <= radius)


@cache
def _behind(reach: int, bit: int) -> Area:
    """Around an eye at (reach, reach): the squares whose lines pass through this one. They make a wedge."""
    down, across = (place - reach for place in divmod(bit, STRIDE))
    x, y, wedge = abs(across), abs(down), 0
    sides = list(product(_signs(across), _signs(down)))
    for row in range(y, reach + 1) if x or y else ():
        first = max(x, (2 * x - 1) * row // (2 * y + 1) + 1)
        last = min(reach, ((2 * x + 1) * row - 1) // (2 * y - 1)) if y else reach
        if first > last:
            break
        for right, below in sides:
            run = (2 << last - first) - 1
            wedge |= run << (reach + below * row) * STRIDE + reach + (first if right > 0 else -last)
    return wedge & ~(1 << bit)


@cache
def _squeezed(reach: int, bit: int, aside: int) -> Area:
    """The squares whose lines slip between this one and the one below it to the right (1) or the left (-1)."""
    down, across = (place - reach for place in divmod(bit, STRIDE))
    # The corner that the two share, in half squares.
    x, y = 2 * across + aside, 2 * down + 1
    if x * y * aside > 0:
        return 0
    steps = gcd(x, y)
    beyond = range(steps // 2 + 1, reach * steps // max(abs(x), abs(y)) + 1)
    return square_sets.of_squares((reach + x // steps * step, reach + y // steps * step) for step in beyond)


def _signs(offset: int) -> tuple[int, ...]:
    return (1,) if offset > 0 else (-1,) if offset < 0 else (1, -1)
