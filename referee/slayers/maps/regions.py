"""The room around a square, as a person would point it out on the map."""

from referee.base.caching import remembered
from referee.engine.scene import Square
from referee.slayers.maps.geometry import STEPS, block, distance
from referee.slayers.maps.ground import Ground
from referee.slayers.maps.model import Map

# A hall of more squares than this is open country, of which a room takes only what lies near.
_LARGEST_ROOM, _NEAR = 300, 4
_LONGEST_PASSAGE = 8


@remembered("notes", "traps", "stairs", "lamps", "lighting", "columns", "draft")
def region(of: Map, at: Square) -> frozenset[Square]:
    """A room ends at its doors and where a passage one square wide leaves it. A passage ends at the rooms."""
    land = _shut(of)
    if land.opaque(at):
        # A key is often printed beside its room.
        beside = ((at[0] + dx, at[1] + dy) for dx, dy in STEPS)
        return next((region(of, square) | {at} for square in beside if not land.opaque(square)), frozenset({at}))
    wide = _is_wide(land, at)
    found, queue = {at}, [at]
    for square in queue:
        for other in _joined(land, square):
            if other in found or _is_wide(land, other) != wide or (not wide and distance(at, other) > _LONGEST_PASSAGE):
                continue
            found.add(other)
            queue.append(other)
        if len(found) > _LARGEST_ROOM:
            return frozenset(square for square in found if distance(at, square) <= _NEAR)
    niches = {other for square in found for other in _joined(land, square) if len(_joined(land, other)) == 1}
    return frozenset(found | niches)


@remembered("notes", "traps", "stairs", "lamps", "lighting", "columns", "draft")
def _shut(of: Map) -> Ground:
    return Ground(of, doors_shut=True)


def _joined(land: Ground, square: Square) -> list[Square]:
    beside = ((square[0] + dx, square[1] + dy) for dx, dy in STEPS[:4])
    return [other for other in beside if not land.opaque(other) and land.passes(square, other)]


def _is_wide(land: Ground, square: Square) -> bool:
    """Whether it is one of four open squares that meet at a corner."""
    for corner in block((square[0] - 1, square[1] - 1), 2):
        a, b, c, d = four = block(corner, 2)
        if not any(map(land.opaque, four)) and all(land.passes(*pair) for pair in ((a, b), (a, c), (b, d), (c, d))):
            return True
    return False
