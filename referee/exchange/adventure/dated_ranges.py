"""Ranges of a die that a spreadsheet has taken for dates: `1-5` as `5-Jan` or `01. Mai`, `11-15` as `Nov-15`."""

import re
from collections.abc import Sequence

_MONTHS = ("jan", "feb", "mar|märz?|mrz", "apr", "ma[iy]", "juni?", "juli?", "aug", "sept?", "o[ck]t", "nov", "de[cz]")
_RANGE = re.compile(r"(?:\d+ ?[-–] ?)?(\d+)")
_DATE = re.compile(r"\w+[-./ ]+\w+\.?(?:[-./ ]+\d+)?(?: 00:00(?::00)?)?")


def restored(cells: Sequence[list[str]]) -> list[list[str]]:
    """A date in the first column is read as the range that follows on the row above, if it can be read so."""
    rows, low = [], None
    for row in cells:
        first = row[0] if len(row) > 1 else ""
        if plain := _RANGE.fullmatch(first):
            low = int(plain[1][:9]) + 1
        elif found := _range_in(first, low):
            row, low = [f"{found[0]}-{found[1]}", *row[1:]], found[1] + 1
        else:
            low = None
        rows.append(row)
    return rows


def _range_in(cell: str, low: int | None) -> tuple[int, int] | None:
    """With no range in the row above, it may begin anywhere."""
    if len(cell) > 30 or not _DATE.fullmatch(cell):
        return None
    parts = re.findall(r"[^\W\d]+|\d+", cell.casefold().partition(" 00:00")[0])
    numbers = [_number(part) for part in parts]
    if None in numbers:
        return None
    for pair in _readings([number or 0 for number in numbers]):
        if pair[0] < pair[1] and low in (None, pair[0]):
            return pair
    return None


def _number(part: str) -> int | None:
    if part.isdecimal():
        return int(part)
    return next((number for number, month in enumerate(_MONTHS, 1) if re.fullmatch(month, part)), None)


def _readings(numbers: list[int]) -> list[tuple[int, int]]:
    """As day and month in either order, or, where the day is the first, as month and year."""
    if len(numbers) == 2:
        return [(min(numbers), max(numbers) % 100)]
    if len(numbers) != 3:
        return []
    year, *day_and_month = numbers if numbers[0] > 31 else numbers[::-1]
    lower, higher = sorted(day_and_month)
    return [(lower, higher), *([(higher, year % 100)] if lower == 1 else [])]
