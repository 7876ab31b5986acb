"""How characters stand to each other. A large one counts from whichever of its squares is nearest."""

from itertools import product

from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import block, distance, steps_apart
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps.ground import ground


def covered(unit: Character) -> tuple[Square, ...]:
    return block(unit.at, unit.span) if unit.at else ()


def nearest_square(unit: Character, to: Square) -> Square:
    """For a character that is on a map, as in all that follows."""
    assert unit.at
    (left, top), last = unit.at, unit.span - 1
    return (max(left, min(left + last, to[0])), max(top, min(top + last, to[1]))) if last else unit.at


def nearest_squares(unit: Character, other: Character) -> tuple[Square, Square]:
    assert other.at
    start = nearest_square(unit, other.at)
    return start, nearest_square(other, start)


def steps_between(unit: Character, other: Character) -> int:
    return steps_apart(*nearest_squares(unit, other))


def are_beside(unit: Character, other: Character) -> bool:
    """Off the map, everyone is within reach."""
    if unit.at is None or other.at is None:
        return True
    return unit.map == other.map and steps_between(unit, other) <= 1


def metres_between(unit: Character, other: Character) -> float:
    return distance(*nearest_squares(unit, other))


def line_between(state: SlayersState, unit: Character, other: Character) -> tuple[Square, Square] | None:
    """The nearest two of their squares between which there is no wall or closed door."""
    if unit.map is None or unit.map != other.map:
        return None
    land, pairs = ground(state.maps[unit.map]), list(product(covered(unit), covered(other)))
    if len(pairs) > 1:
        pairs.sort(key=lambda pair: distance(*pair))
    return next((pair for pair in pairs if land.clear(*pair)), None)


def within_reach(state: SlayersState, unit: Character, square: Square, reach: int = 1) -> bool:
    """Whether a character can lay hands on a square of its map."""
    if unit.map is None:
        return False
    land = ground(state.maps[unit.map])
    return any(steps_apart(own, square) <= reach and land.clear(own, square) for own in covered(unit))
