"""A set of squares as the bits of one number, so that the views of hundreds are joined in no time."""

from collections.abc import Iterable, Iterator
from functools import cache

from referee.engine.scene import Square

Area = int
# The bits of a row. It is wider than any map by more than anyone sees, so that no view wraps round onto the map.
STRIDE = 256
_ROW = (1 << STRIDE) - 1


def of_squares(squares: Iterable[Square]) -> Area:
    rows: dict[int, int] = {}
    for x, y in squares:
        if 0 <= x < STRIDE and y >= 0:
            rows[y] = rows.get(y, 0) | 1 << x
    return sum(row << y * STRIDE for y, row in rows.items())


def of_letter(rows: Iterable[str], letter: str) -> Area:
    """The squares that hold a letter."""
    digits = _as_digits(letter)
    return int("0" + "".join(row.translate(digits).ljust(STRIDE, "0") for row in rows)[::-1], 2)


@cache
def _as_digits(letter: str) -> dict[int, str]:
    return {code: "1" if chr(code) == letter else "0" for code in range(128)}


def whole(width: int, height: int) -> Area:
    return ((1 << width) - 1) * ((1 << height * STRIDE) - 1) // _ROW


def holds(area: Area, square: Square) -> bool:
    return min(square) >= 0 and bool(area >> square[1] * STRIDE + square[0] & 1)


def bits(area: Area) -> Iterator[int]:
    digits, found = f"{area:b}"[::-1], -1
    while (found := digits.find("1", found + 1)) >= 0:
        yield found


def squares(area: Area) -> Iterator[Square]:
    return ((bit % STRIDE, bit // STRIDE) for bit in bits(area))


def rows(area: Area, width: int, height: int) -> tuple[str, ...]:
    """With "1" for a square of the area, and "0" for any other."""
    digits = f"{area:b}"[::-1].ljust(height * STRIDE, "0")
    return tuple(digits[y * STRIDE : y * STRIDE + width] for y in range(height))


def grown(area: Area) -> Area:
    """With the eight neighbours of each square."""
    wide = area | area << 1 | area >> 1
    return wide | wide << STRIDE | wide >> STRIDE


def moved(area: Area, by: int) -> Area:
    return area << by if by >= 0 else area >> -by
