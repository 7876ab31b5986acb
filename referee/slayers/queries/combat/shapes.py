"""The squares of a line, a cone and a wall."""

from itertools import product
from math import hypot

from referee.base import limits
from referee.engine.scene import Square
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps.ground import ground


def ray(
    state: SlayersState, map_id: int, start: Square, towards: Square, length: float, widths: tuple[float, float]
) -> frozenset[Square]:
    """The squares whose centres lie in a strip that is so wide at its start and at its end."""
    of, (x, y) = state.maps[map_id], start
    land, span = ground(of), hypot(towards[0] - x, towards[1] - y)
    across, down = (towards[0] - x) / span, (towards[1] - y) / span
    far = int(min(length + max(widths), limits.MAP_SIDE))
    found = []
    for square in product(
        range(max(0, x - far), min(of.width, x + far + 1)), range(max(0, y - far), min(of.height, y + far + 1))
    ):
        along = (square[0] - x) * across + (square[1] - y) * down
        aside = abs((square[0] - x) * down - (square[1] - y) * across)
        if 0 < along <= length + 1e-9 and aside <= (widths[0] + (widths[1] - widths[0]) * along / length) / 2 + 1e-9:
            found.append(square)
    return frozenset(square for square in found if not land.opaque(square) and land.clear(start, square))


def wall(
    state: SlayersState, map_id: int, start: Square, through: Square, length: int, lengthwise: bool
) -> frozenset[Square]:
    """It keeps to the grid, so that nobody slips through it diagonally."""
    (x, y), land = through, ground(state.maps[map_id])
    is_seen_sideways = abs(x - start[0]) >= abs(y - start[1])
    stands_upright = is_seen_sideways != lengthwise
    offsets = (step - length // 2 for step in range(max(1, length)))
    squares = ((x, y + offset) if stands_upright else (x + offset, y) for offset in offsets)
    return frozenset(square for square in squares if not land.opaque(square) and land.clear(through, square))
