"""A map as the players remember it: what changes out of the heroes' sight stays as they last saw it."""

from collections.abc import Callable
from typing import TypeVar

from referee.engine.fog import painted
from referee.engine.scene import Segment, Square
from referee.slayers.model.geometry import block, line_of, sides
from referee.slayers.model.map import Map

T = TypeVar("T")
_FIELDS = ("rows", "walls", "windows", "columns", "doors", "stairs", "lamps")


def looks_alike(of: Map, other: Map) -> bool:
    return all(getattr(of, field) == getattr(other, field) for field in _FIELDS)


def as_remembered(now: Map, last_seen: Map | None) -> Map:
    if last_seen is None or last_seen.size != now.size:
        return now
    return now.but(**{field: getattr(last_seen, field) for field in _FIELDS})


def refreshed(last_seen: Map, now: Map, is_remembered: Callable[[Square], bool]) -> Map | None:
    """The present map, but for the squares that the players only remember. None where that makes no difference."""

    def merged(old: tuple[T, ...], new: tuple[T, ...], seen_from: Callable[[T], list[Square]]) -> tuple[T, ...]:
        changed = set(old) ^ set(new)
        unnoticed = {thing for thing in changed if all(map(is_remembered, seen_from(thing)))}
        return (*(thing for thing in new if thing not in unnoticed), *(thing for thing in old if thing in unnoticed))

    rows = now.rows
    for y, (old_row, new_row) in enumerate(zip(last_seen.rows, now.rows, strict=True)):
        for letter in set(old_row) if old_row != new_row else ():
            changed = ((x, y) for x, was in enumerate(old_row) if was == letter != new_row[x])
            rows = painted(rows, filter(is_remembered, changed), letter)
    remembered = Map.model_construct(
        name=now.name,
        rows=rows,
        walls=merged(last_seen.walls, now.walls, _beside),
        windows=merged(last_seen.windows, now.windows, _beside),
        columns=merged(last_seen.columns, now.columns, lambda at: list(block((at[0] - 1, at[1] - 1), 2))),
        doors=merged(last_seen.doors, now.doors, lambda door: _beside(door.line) if door.line else [door.at]),
        stairs=merged(last_seen.stairs, now.stairs, lambda stairs: [stairs.at]),
        lamps=merged(last_seen.lamps, now.lamps, lambda lamp: [lamp.at]),
    )
    return None if looks_alike(remembered, now) else remembered


def _beside(line: Segment) -> list[Square]:
    """The squares on both sides, over the whole length."""
    left, right = sides(line)
    across, down = round((line[2] - line[0]) / 2 * 0.99), round((line[3] - line[1]) / 2 * 0.99)
    return [square for x, y in (left, right) for square in line_of((x - across, y - down), (x + across, y + down))]
