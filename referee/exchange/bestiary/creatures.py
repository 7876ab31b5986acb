"""From the rows of a bestiary sheet to creatures, and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.base.errors import Malformed
from referee.base.text import Text, text, tr
from referee.engine.play import Command, Result
from referee.engine.units import stat_name
from referee.exchange.bestiary import columns, entry_cells, list_cells, pieces, reading
from referee.exchange.spreadsheets import CELL_LENGTH, Cell, Row, Sheet, column_letters, read_csv, read_xlsx
from referee.slayers.characters import bestiary
from referee.slayers.characters.character import Character
from referee.slayers.characters.spelling import loose
from referee.slayers.state import SlayersPlay

_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "gesamtergebnis", "ergebnis", "average", "durchschnitt")
_MOST_PROBLEMS = 500
# So many stats make a header even where no heading says “Name”.
_STATS_WITHOUT_A_NAME = 3
_BLANK = Character.model_construct(name="?")


class Found(NamedTuple):
    creatures: list[Character]
    # What was left out or is in doubt, so that nothing passes unnoticed.
    remarks: list[Text]


@dataclass(frozen=True)
class ListImported(Result):
    creatures: int


def import_command(data: bytes, is_workbook: bool) -> Command:
    found = read((read_xlsx if is_workbook else read_csv)(data, columns_named))

    def add(play: SlayersPlay) -> None:
        bestiary.add(play, found.creatures, replacing=True)
        play.answers += found.remarks
        play.results.append(ListImported(len(found.creatures)))

    return add


def columns_named(cells: Sequence[Cell]) -> int:
    """A header names the name and at least one stat."""
    named = {columns.column_of(cell) for cell in cells if isinstance(cell, str) and cell} - {None}
    enough = 1 if "name" in named else _STATS_WITHOUT_A_NAME
    return len(named) if len(named.intersection(columns.STATS)) >= enough else 0


def read(sheets: Sequence[Sheet]) -> Found:
    if not sheets:
        raise Malformed("sheet.no_header")
    found = _Reader(one_of_several=len(sheets) > 1)
    for sheet in sheets:
        found.read(sheet)
    if not found.creatures:
        if found.problems:
            raise Malformed("sheet.nothing_read", cause=found.problems[0])
        raise Malformed("sheet.no_creatures")
    return Found(found.creatures, list(found.remarks()))


def rows(creatures: Iterable[Character]) -> Iterator[list[Cell]]:
    yield [columns.heading(column) for column in columns.WRITTEN]
    yield from map(_row, creatures)


class _Reader:
    def __init__(self, one_of_several: bool) -> None:
        self._one_of_several = one_of_several
        self.creatures: list[Character] = []
        self.problems: list[Text] = []
        self._about_headings: list[Text] = []
        self._unread: dict[str, None] = {}
        self._unknown: dict[str, None] = {}
        self._skipped: list[str] = []

    def read(self, sheet: Sheet) -> None:
        header, places = sheet.header, self._places(sheet.header)
        for row in sheet.rows:
            where = text("sheet.row_of" if self._one_of_several else "sheet.row", sheet=sheet.title, row=row.number)
            if row.is_broken:
                self.problems.append(text("sheet.broken_row", row=row.number))
            elif _is_header(row):
                # A list that is printed in parts may repeat its header, and need not keep its order.
                header, places = row, self._places(row)
            elif not sheet.title and any(str(cell).strip() for cell in row.cells[len(header.cells) :]):
                # A separator inside a cell without quotes has moved every value after it.
                self.problems.append(text("sheet.row_too_long", where=where))
            elif not _is_creature(cells := _by_column(places, row)):
                self._skipped.append(str(row.number))
            else:
                self._read_row(cells, where, header, places)

    def remarks(self) -> Iterator[Text]:
        yield from self._about_headings[:_MOST_PROBLEMS]
        lists = {
            "sheet.unread_columns": self._unread,
            "sheet.skipped_rows": self._skipped,
            "sheet.unknown": self._unknown,
        }
        yield from (text(key, which=bestiary.some(list(names))) for key, names in lists.items() if names)
        if self.problems:
            yield text("sheet.problems", count=len(self.problems))
        yield from self.problems[:_MOST_PROBLEMS]
        if len(self.problems) > _MOST_PROBLEMS:
            yield text("sheet.more_problems", count=len(self.problems) - _MOST_PROBLEMS)

    def _read_row(self, cells: dict[str, Cell], where: Text, header: Row, places: dict[str, int]) -> None:
        if "spells" not in places and reading.lists_spells(cells.get("chant", "")):
            cells["spells"], places = cells.pop("chant"), places | {"spells": places["chant"]}
        creature, problems, unknown = reading.read(cells)
        self.creatures += [creature] if creature else []
        self._unknown |= dict.fromkeys(name[:40] for name in unknown)
        for column, cause in problems:
            named = _column_text(header, places[column]) if column in places else columns.heading(column)
            self.problems.append(text("sheet.bad_cell", where=where, column=named, cause=cause))

    def _places(self, header: Row) -> dict[str, int]:
        written = [str(cell).strip() for cell in header.cells]
        meant, doubtful = columns.read_headings(written)
        said = [
            text("sheet.heading_means", column=_column_text(header, place), meaning=stat_name(str(meant[place])))
            for place in doubtful
        ]
        if "name" not in meant and None in meant:
            place = meant.index(None)
            meant[place] = "name"
            said.append(
                text("sheet.heading_means", column=_column_text(header, place), meaning=columns.heading("name"))
            )
        places: dict[str, int] = {}
        for place, column in enumerate(meant):
            if column is None:
                self._unread |= dict.fromkeys([written[place][:40]] if written[place] else [])
            elif places.setdefault(column, place) != place:
                one, other = (_column_text(header, at) for at in (places[column], place))
                said.append(text("sheet.column_twice", one=one, other=other))
        self._about_headings += [line for line in said if line not in self._about_headings[:_MOST_PROBLEMS]]
        return places


def _by_column(places: dict[str, int], row: Row) -> dict[str, Cell]:
    return {column: row.cells[place] for column, place in places.items() if place < len(row.cells)}


def _is_header(row: Row) -> bool:
    """A creature may be called “Name”, but then its stats are numbers."""
    has_numbers = any(not isinstance(cell, str) or cell.strip().isdigit() for cell in row.cells)
    return not has_numbers and bool(columns_named(row.cells))


def _is_creature(cells: dict[str, Cell]) -> bool:
    """Subheadings and footnotes have no stats. A row of totals has, but unlike an exported creature it has no side."""
    is_total = loose(str(cells.get("name", ""))[:20]) in _TOTALS and not cells.get("side")
    return not is_total and not all(reading.is_blank(cells.get(stat, "")) for stat in columns.STATS)


def _row(creature: Character) -> list[Cell]:
    block = creature.but(overrides={}, modifiers=()) if creature.overrides or creature.modifiers else creature
    more = {field: value for field in reading.MORE if (value := getattr(creature, field)) != getattr(_BLANK, field)}
    cells: dict[str, Cell] = {
        **{stat: block.value(stat) for stat in columns.STATS},
        **{column: columns.choice_name(column, getattr(creature, column)) for column in columns.CHOICES},
        **{column: list_cells.written(column, getattr(creature, column)) for column in list_cells.LISTED},
        "talents": entry_cells.written(creature.talents),
        "abilities": entry_cells.written(creature.abilities),
        "overrides": list_cells.written_overrides(creature.overrides),
        "important": tr("sheet.yes") if creature.important else "",
        "more": pieces.as_json(more) if more else "",
    }
    row = [cells[column] if column in cells else getattr(creature, column) for column in columns.WRITTEN]
    if any(isinstance(cell, str) and len(cell) > CELL_LENGTH for cell in row):
        raise Malformed("export.cell_too_long", name=creature.name, limit=CELL_LENGTH)
    return row


def _column_text(header: Row, place: int) -> str:
    return f"{column_letters(place + 1)} ({str(header.cells[place]).strip()[:40]})"
