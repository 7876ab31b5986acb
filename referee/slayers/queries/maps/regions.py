"""The room around a square, as a person would point it out on the map."""

from referee.base.caching import remembered
from referee.engine.scene import Square
from referee.slayers.model.geometry import STEPS, block, distance
from referee.slayers.model.map import Map
from referee.slayers.queries.maps.ground import Ground

# A hall of more squares than this is open country, of which a room takes only what lies near.
_LARGEST_ROOM, _NEAR = 300, 4
_LONGEST_PASSAGE, _WIDEST = 8, 4


@remembered("notes", "traps", "stairs", "lamps", "lighting", "columns", "draft")
def region(of: Map, at: Square) -> frozenset[Square]:
    """A room ends at its doors and where a passage one square wide leaves it. A passage ends at the rooms."""
    land = _shut(of)
    if land.opaque(at):
        # A key is often printed beside its room.
        beside = ((at[0] + dx, at[1] + dy) for dx, dy in STEPS)
        return next((region(of, square) | {at} for square in beside if not land.opaque(square)), frozenset({at}))
    wide = _is_wide(land, at)
    if not wide and (inside := _opens_into(land, at)):
        return region(of, inside) | {at}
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


def piece_around(at: Square, squares: set[Square]) -> frozenset[Square]:
    """Those of the squares that hang together with this one."""
    piece, left = [at], squares - {at}
    for x, y in piece:
        beside = left & {(x + dx, y + dy) for dx, dy in STEPS}
        piece += beside
        left -= beside
    return frozenset(piece)


def breadth(of: Map, square: Square) -> int:
    """The side of the largest open block that holds a square, which tells a hall from the passage that leads to it."""
    return next((side for side in range(_WIDEST, 1, -1) if _lies_in_block(_shut(of), square, side)), 1)


@remembered("notes", "traps", "stairs", "lamps", "lighting", "columns", "draft")
def _shut(of: Map) -> Ground:
    return Ground(of, doors_shut=True)


def _joined(land: Ground, square: Square) -> list[Square]:
    beside = ((square[0] + dx, square[1] + dy) for dx, dy in STEPS[:4])
    return [other for other in beside if not land.opaque(other) and land.passes(square, other)]


def _opens_into(land: Ground, square: Square) -> Square | None:
    """The room of which a narrow square is a niche, or the doorway from a corridor."""
    rooms = [other for other in _joined(land, square) if _is_wide(land, other)]
    ways = (other for other in _joined(land, square) if other not in rooms)
    return rooms[0] if len(rooms) == 1 and all(len(_joined(land, way)) > 2 for way in ways) else None


def _is_wide(land: Ground, square: Square) -> bool:
    return _lies_in_block(land, square, 2)


def _lies_in_block(land: Ground, square: Square, side: int) -> bool:
    return any(land.is_open(corner, side) for corner in block((square[0] - side + 1, square[1] - side + 1), side))
