"""Cells that hold a number, as people write them: `4,5 m`, `5.200`, `6+1`, `12 (14)`."""

import re
import unicodedata

from referee.base.errors import Malformed
from referee.base.model import plain
from referee.base.text import Text, read_number
from referee.engine import by_hand
from referee.engine.units import stat_name
from referee.exchange.bestiary import columns
from referee.exchange.spreadsheets import Cell

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
_SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d{1,15})?[eE][+-]?\d\d?")
_PART = r"\d{1,6}(?:[.,]\d{1,2})?"
_SUM = re.compile(rf"{_PART}(?: ?[-+−–] ?{_PART}){{1,9}}")
_UNIT = re.compile(r"(?<=\d) ?(m|meter|metres?|meters|LK|HP|EP|XP)$", re.IGNORECASE)
# What follows the number that counts: another value in brackets or after a slash, or the mark of a footnote.
_ASIDE = re.compile(r"(?<=[\dm½]) ?(\(.*\)|\[.*\]|/ ?[^/]+|[*†¹²³]+)$")


def read(column: str, cell: Cell) -> tuple[float, bool]:
    """The number, and whether the cell says more than that."""
    if isinstance(cell, str) and cell.isascii() and cell.isdigit() and len(cell) < 5:
        return int(cell), False
    name = stat_name(column) if column in columns.STATS else Text(f"field.{column}")
    if isinstance(cell, str) and re.match(r"=.*[A-Za-z*/]", cell[:200]):
        raise Malformed("sheet.formula", value=cell[:40])
    if isinstance(cell, str):
        written, asides = _ASIDE.subn("", cell.strip().removeprefix("=")[:200])
        written = _UNIT.sub("", unicodedata.normalize("NFKC", re.sub(" ?½", ".5", written)).strip())
    else:
        written, asides = f"{cell:.15f}" if isinstance(cell, float) else str(cell), 0
    number = _sum(written) if _SUM.fullmatch(written) else _single(written, may_have_fraction=column == "walk")
    if number is None:
        raise Malformed("invalid.number", name=name, value=str(cell)[:40])
    if column != "walk" and number % 1:
        raise Malformed("invalid.whole", name=name, value=str(cell)[:40])
    if column in ("max_life", "walk") and number < 0:
        raise Malformed("invalid.too_small", name=name, value=number, limit=0)
    return by_hand.whole(column, number) if column in columns.STATS else plain(number), bool(asides)


def _sum(written: str) -> float | None:
    """`8-1` is 7, but `3-5` is more likely a range."""
    parts = [read_number(part.replace(" ", "")) or 0 for part in re.findall(rf"[-+−–]? ?{_PART}", written)]
    return None if len(parts) == 2 and parts[1] < 0 and sum(parts) <= 0 else sum(parts)


def _single(written: str, may_have_fraction: bool) -> float | None:
    if _SCIENTIFIC.fullmatch(written):
        written = f"{float(written.replace(',', '.')):.15f}"
    elif not may_have_fraction and (grouped := _GROUPED.fullmatch(written)):
        # With no fractions, 5.200 is 5200. But 5.000 could be either.
        if re.fullmatch(r"\d+[.,]000", written):
            raise Malformed("sheet.ambiguous_number", value=written, small=written[:-4], large=f"{written[:-4]}000")
        written = written.replace(grouped[1], "")
    return read_number(written)
