"""The secret doors that a map marks with a letter on the line between two squares."""

from collections.abc import Sequence
from math import floor

from referee.engine.scene import SOLID, Segment
from referee.slayers.model.geometry import sides
from referee.slayers.model.map import Box, Door, Map

# Secret and concealed, and in German Geheimtür.
LETTERS = ("S", "C", "G")
# In squares: how far from the line the middle of its letter may be.
_ON_THE_LINE = 0.25


def at_marks(of: Map, marks: Sequence[Box]) -> Map:
    """The draft would let the heroes see through the place, and a blot on the mark would leave a gap in the wall."""
    if of.draft is None:
        return of
    rows, doors = of.draft.rows, []
    for mark in marks:
        line = _line_under(mark)
        beside = [square for square in sides(line) if of.holds(square)] if line else []
        floors = [(x, y) for x, y in beside if rows[y][x] != SOLID]
        if floors:
            doors.append(Door(at=floors[0], line=line, state="secret"))
    lines = {door.line for door in doors}
    return of.but(
        doors=tuple(dict.fromkeys(doors)),
        draft=of.draft.but(walls=tuple(wall for wall in of.draft.walls if wall not in lines)),
    )


def _line_under(mark: Box) -> Segment | None:
    x, y = (mark.left + mark.right) / 2, (mark.top + mark.bottom) / 2
    off_upright, off_level = abs(x - round(x)), abs(y - round(y))
    if off_upright <= _ON_THE_LINE < off_level:
        return round(x), floor(y), round(x), floor(y) + 1
    if off_level <= _ON_THE_LINE < off_upright:
        return floor(x), round(y), floor(x) + 1, round(y)
    return None
