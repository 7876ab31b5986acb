"""Which tiles lie between two others, for a line of sight from the middle of one to the middle of the other."""

from functools import cache
from math import atan2, tau

from referee.wizard.places import HERE, Place

# Tiles of which one must be open: a single one that the line crosses, or the two whose corners it passes between.
Gap = tuple[Place, ...]


@cache
def sight_lines(reach: int) -> list[tuple[int, Place, tuple[Gap, ...]]]:
    """Each offset within so many steps, with its distance and its gaps.

    The order breaks ties between loot: north, east, south and west, and then the others clockwise from north.
    """
    span = range(-reach, reach + 1)
    offsets = [(0, y, x) for y in span for x in span if 0 < abs(y) + abs(x) <= reach]
    offsets.sort(key=lambda to: (bool(to[1] and to[2]), atan2(to[2], -to[1]) % tau, abs(to[1]) + abs(to[2])))
    return [(0, HERE, ()), *((abs(to[1]) + abs(to[2]), to, _gaps(to[1], to[2])) for to in offsets)]


def _gaps(down: int, across: int) -> tuple[Gap, ...]:
    step_y, step_x = (1 if down > 0 else -1), (1 if across > 0 else -1)
    gaps: list[Gap] = []
    y = x = 0
    while (y, x) != (down, across):
        # Which edge of the tile the line reaches first, in whole numbers.
        lead = (2 * abs(x) + 1) * abs(down) - (2 * abs(y) + 1) * abs(across)
        if lead == 0:
            gaps.append(((0, y + step_y, x), (0, y, x + step_x)))
        if lead <= 0:
            x += step_x
        if lead >= 0:
            y += step_y
        gaps.append(((0, y, x),))
    return tuple(gaps)
