"""From the rows of a bestiary sheet to creatures, and back."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from referee.base.errors import Malformed
from referee.base.names import loose
from referee.base.text import Text, text, tr
from referee.engine.play import Command
from referee.exchange import importing_again
from referee.exchange.bestiary import columns, entry_cells, layout, list_cells, pieces, reading
from referee.exchange.bestiary.layout import Layout
from referee.exchange.bestiary.results import ListImported
from referee.exchange.spreadsheets import CELL_LENGTH, Cell, Row, Sheet
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import bestiary

_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "gesamtergebnis", "ergebnis", "average", "durchschnitt")
_MOST_PROBLEMS = 500
_ROWS_TO_JUDGE = 20
_BLANK = Character(name="?")


class Found(NamedTuple):
    creatures: list[Character]
    # What was left out or is in doubt, so that nothing passes unnoticed.
    remarks: list[Text]


def import_command(sheets: Sequence[Sheet], path: Path) -> Command:
    found = read(sheets)
    offered = importing_again.offer_list(found.creatures)

    def add(play: SlayersPlay) -> None:
        importing_again.bring_list(play, offered, path)
        play.answers += found.remarks
        play.results.append(ListImported(len(found.creatures)))

    return add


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
        laid = self._laid_out(sheet, layout.under(sheet.above, sheet.header), 0)
        for index, row in enumerate(sheet.rows):
            if row.is_broken:
                self.problems.append(text("sheet.broken_row", row=row.number))
            elif layout.is_header(row):
                # A list that is printed in parts may repeat its header, and need not keep its order.
                laid = self._laid_out(sheet, layout.under(laid.header, row), index + 1)
            elif sheet.form == "csv" and any(str(cell).strip() for cell in row.cells[len(laid.header.cells) :]):
                # A separator inside a cell without quotes has moved every value after it.
                self.problems.append(text("sheet.row_too_long", where=self._row_text(sheet, row.number)))
            elif not _is_creature(cells := laid.cells(row)):
                self._skipped.append(get_column_letter(row.number) if sheet.is_turned else str(row.number))
            else:
                self._unread |= dict.fromkeys(laid.without_heading(row))
                self._read_row(sheet, row, cells, laid)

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

    def _read_row(self, sheet: Sheet, row: Row, cells: dict[str, Cell], laid: Layout) -> None:
        spells_under = "chant" if not laid.has("spells") and reading.lists_spells(cells.get("chant", "")) else "spells"
        if spells_under == "chant":
            cells["spells"] = cells.pop("chant")
        creature, problems, unknown = reading.read(cells)
        self.creatures += [creature] if creature else []
        self._unknown |= dict.fromkeys(name[:40] for name in unknown)
        for column, cause in problems:
            self.problems.append(
                self._at(sheet, row, laid.named(spells_under if column == "spells" else column), cause)
            )

    def _at(self, sheet: Sheet, row: Row, heading: str, cause: Text) -> Text:
        if sheet.form == "json":
            return text("sheet.bad_key", number=row.number, key=heading.partition(" ")[2][1:-1] or heading, cause=cause)
        if sheet.is_turned:
            return text(
                "sheet.bad_cell",
                where=self._row_text(sheet, heading),
                column=get_column_letter(row.number),
                cause=cause,
            )
        return text("sheet.bad_cell", where=self._row_text(sheet, row.number), column=heading, cause=cause)

    def _row_text(self, sheet: Sheet, row: int | str) -> Text:
        return text("sheet.row_of" if self._one_of_several else "sheet.row", sheet=sheet.title, row=row)

    def _laid_out(self, sheet: Sheet, header: Row, first: int) -> Layout:
        laid = Layout(header, sheet.rows[first : first + _ROWS_TO_JUDGE], sheet.is_turned)
        self._about_headings += [line for line in laid.said if line not in self._about_headings[:_MOST_PROBLEMS]]
        self._unread |= dict.fromkeys(laid.unread)
        return laid


def _is_creature(cells: dict[str, Cell]) -> bool:
    """Subheadings and footnotes have no stats. A row of totals has, but unlike an exported creature it has no side."""
    is_total = loose(str(cells.get("name", ""))[:20]) in _TOTALS and not cells.get("side")
    return not is_total and not all(columns.is_blank(cells.get(stat, "")) for stat in columns.STATS)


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
