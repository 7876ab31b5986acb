"""Which cells of a sheet belong to which column, however its header is laid out."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from referee.base.text import Text, text
from referee.engine.units import stat_name
from referee.exchange.bestiary import columns
from referee.exchange.spreadsheets import Cell, Row

# So many stats make a header even where no heading says “Name”.
_STATS_WITHOUT_A_NAME = 3
_LISTS = ("weapons", "armour", "spells", "talents", "abilities")
# A column of these figures belongs to the list on its left.
_FIGURES = {"wb": "weapons", "ga": "weapons", "od": "weapons", "pa": "armour", "av": "armour"}


class Source(NamedTuple):
    place: int
    # Under a heading such as KÖR/AGI/GEI: which of how many values.
    part: int = 0
    parts: int = 1
    figure: str = ""


def columns_named(cells: Sequence[Cell]) -> int:
    """A header names the name and at least one stat."""
    headings = (part for cell in cells if isinstance(cell, str) and cell for part in _parts(cell))
    named = set(map(columns.column_of, headings)) - {None}
    enough = 1 if "name" in named else _STATS_WITHOUT_A_NAME
    return len(named) if len(named.intersection(columns.STATS)) >= enough else 0


def is_header(row: Row) -> bool:
    """A creature may be called “Name”, but then its stats are numbers."""
    has_numbers = any(not isinstance(cell, str) or cell.strip().isdigit() for cell in row.cells)
    return not has_numbers and bool(columns_named(row.cells))


def under(above: Row | None, header: Row) -> Row:
    """A heading that is merged over two rows stands only in the upper one."""
    if above is None or above.number != header.number - 1 or not any(columns.column_of(str(c)) for c in above.cells):
        return header
    pairs = zip_longest(above.cells, header.cells, fillvalue="")
    return header._replace(cells=[lower if str(lower).strip() else upper for upper, lower in pairs])


class Layout:
    def __init__(self, header: Row, rows: Sequence[Row], is_turned: bool) -> None:
        self.header, self._is_turned = header, is_turned
        self._sources: dict[str, list[Source]] = {}
        # What the GM should know about the headings, and those that mean nothing to Referee.
        self.said: list[Text] = []
        self.unread: list[str] = []
        split = [_parts(str(cell).strip()) for cell in header.cells]
        sources = [Source(place, n, len(parts)) for place, parts in enumerate(split) for n in range(len(parts))]
        written = [part for parts in split for part in parts]
        meant, doubtful = columns.read_headings(written)
        for index in doubtful:
            self._say_meaning(sources[index], stat_name(str(meant[index])))
        if "name" not in meant:
            free = [index for index, column in enumerate(meant) if column is None]
            worded = (index for index in free if _holds_words(sources[index].place, rows))
            if (found := next(worded, free[0] if free else None)) is not None:
                meant[found] = "name"
                self._say_meaning(sources[found], columns.heading("name"))
        for source, heading, column in zip(sources, written, meant, strict=True):
            self._add(source, heading, column)

    def cells(self, row: Row) -> dict[str, Cell]:
        return {
            column: _joined(sources, row) if sources[1:] else _cell(sources[0], row)
            for column, sources in self._sources.items()
        }

    def without_heading(self, row: Row) -> list[str]:
        pairs = enumerate(zip_longest(self.header.cells, row.cells, fillvalue=""))
        return [self._mark(place) for place, (above, cell) in pairs if str(cell).strip() and not str(above).strip()]

    def has(self, column: str) -> bool:
        return column in self._sources

    def named(self, column: str) -> str:
        """A column as the GM finds it in the file."""
        return self._named(self._sources[column][0]) if self.has(column) else columns.heading(column)

    def _add(self, source: Source, heading: str, column: str | None) -> None:
        if self.has(owner := _FIGURES.get(heading.casefold(), "")):
            self._sources[owner].append(source._replace(figure=heading.upper()))
        elif column is None:
            self.unread += [heading[:40]] if heading else []
        elif self.has(column) and column not in _LISTS:
            self.said.append(text("sheet.column_twice", one=self.named(column), other=self._named(source)))
        else:
            self._sources.setdefault(column, []).append(source)

    def _say_meaning(self, source: Source, meaning: Text | str) -> None:
        self.said.append(text("sheet.heading_means", column=self._named(source), meaning=meaning))

    def _named(self, source: Source) -> str:
        heading = str(self.header.cells[source.place]).strip()[:40]
        return f"{self._mark(source.place)} ({heading})" if heading else self._mark(source.place)

    def _mark(self, place: int) -> str:
        return str(place + 1) if self._is_turned else get_column_letter(place + 1)


def _parts(heading: str) -> list[str]:
    parts = heading[:100].split("/")
    return parts if parts[1:] and all(columns.column_of(part) in columns.STATS for part in parts) else [heading]


def _holds_words(place: int, rows: Sequence[Row]) -> bool:
    cells = (row.cells[place] for row in rows if place < len(row.cells))
    return any(isinstance(cell, str) and re.search(r"[^\W\d]{2}", cell) for cell in cells)


def _cell(source: Source, row: Row) -> Cell:
    cell = row.cells[source.place] if source.place < len(row.cells) else ""
    if source.parts == 1:
        return cell
    parts = str(cell).split("/")
    # With too few or too many values, nobody can tell which is which. The bars make it no number.
    return parts[source.part] if len(parts) == source.parts else str(cell).replace("/", " | ")


def _joined(sources: Sequence[Source], row: Row) -> str:
    written = ""
    for source in sources:
        cell = str(_cell(source, row)).strip().removesuffix(".0")
        if not columns.is_blank(cell):
            written += f" {source.figure}{'+' * cell[0].isdigit()}{cell}" if source.figure else f"\n{cell}"
    return written.strip()
