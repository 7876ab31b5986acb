"""How a map's squares lie on its picture."""

from math import ceil, floor

from referee.base.errors import Impossible
from referee.engine.scene import Square
from referee.slayers.model.geometry import Point
from referee.slayers.model.map import Grid, Map, Picture

# A strip of picture at an edge gets squares of its own if it is this much of a square wide.
_WORTH_A_SQUARE = 0.6


def picture_of(of: Map) -> Picture:
    if of.picture is None:
        raise Impossible("map.no_picture")
    return of.picture


def laid_out(extent: float, first_line: float) -> tuple[float, int]:
    """Along one axis, in squares: where a picture begins, and how many squares the map needs for it."""
    before = first_line % 1
    whole = max(0, floor(extent - before))
    after = extent - before - whole
    strips = max(round(extent) - whole, sum(strip > _WORTH_A_SQUARE for strip in (before, after)))
    keeps_first = strips > 1 or (strips == 1 and before > after)
    return (1 - before if keeps_first else -before), max(1, whole + strips)


def on_grid(digest: str, pixels: tuple[int, int], grid: Grid) -> tuple[Picture, Square]:
    """The picture as it lies on a map with this grid, and that map's size."""
    across, down = (pixels[axis] / grid.square[axis] for axis in (0, 1))
    x, width = laid_out(across, grid.offset[0] / grid.square[0])
    y, height = laid_out(down, grid.offset[1] / grid.square[1])
    return Picture(hash=digest, x=x, y=y, width=across, height=down, pixels=pixels, grid=grid), (width, height)


def squares_under(length: float) -> int:
    """A sliver of picture gets no square of its own."""
    return max(1, ceil(length - 0.05))


def carried(point: Point, old: Picture, new: Picture) -> Point:
    """Where the same part of the picture lies once that has been laid anew."""
    x, y = point
    return new.x + (x - old.x) * new.width / old.width, new.y + (y - old.y) * new.height / old.height
