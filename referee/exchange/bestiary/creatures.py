"""From the rows of a bestiary sheet to creatures, and back. The printed value always wins over the formula."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.base.errors import Malformed
from referee.base.model import plain
from referee.base.text import Text, read_number, text, tr
from referee.engine import by_hand
from referee.engine.units import stat_name
from referee.exchange.bestiary import columns, guessing, list_cells
from referee.exchange.spreadsheets import CELL_LENGTH, Cell, Row, Sheet, column_letters
from referee.slayers.characters.character import BASICS, DERIVED, Character

_NOTHING = ("", "-", "–", "—", "--", "/", "n/a", "none", "keine")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’\s])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
_SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d{1,15})?[eE][+-]?\d\d?")
_TOTALS = ("total", "totals", "sum", "summe", "gesamt", "gesamtergebnis", "ergebnis")
_NAMED_IN_A_REMARK = 12


class Found(NamedTuple):
    creatures: list[Character]
    # What was left out, so that a mistyped heading does not pass unnoticed.
    remarks: list[Text]


class _BadCell(Exception):
    def __init__(self, column: str, cause: Text) -> None:
        self.column, self.cause = column, cause


def columns_named(cells: Sequence[Cell]) -> int:
    """A header names the name and at least one stat."""
    named = {columns.column_of(cell) for cell in cells if isinstance(cell, str) and cell} - {None}
    return len(named) if "name" in named and not named.isdisjoint(columns.STATS) else 0


def read(sheets: Sequence[Sheet]) -> Found:
    if not sheets:
        raise Malformed("sheet.no_header")
    creatures, skipped = [], []
    unread: dict[str, None] = {}
    for sheet in sheets:
        places = _places(sheet)
        others = (str(cell).strip() for place, cell in enumerate(sheet.header.cells) if place not in places.values())
        unread |= dict.fromkeys(heading[:40] for heading in others if heading)
        for row in sheet.rows:
            if not _is_creature(_by_column(places, row)):
                skipped.append(str(row.number))
            elif row.cells != sheet.header.cells:
                creatures.append(_read_row(sheet, places, row, len(sheets) > 1))
    if not creatures:
        raise Malformed("sheet.no_creatures")
    left_out = {"sheet.unread_columns": list(unread), "sheet.skipped_rows": skipped}
    return Found(creatures, [text(key, which=_some(names)) for key, names in left_out.items() if names])


def rows(creatures: Sequence[Character]) -> list[list[Cell]]:
    return [[columns.heading(column) for column in columns.WRITTEN], *map(_row, creatures)]


def _places(sheet: Sheet) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, cell in enumerate(sheet.header.cells):
        column = columns.column_of(str(cell))
        if column in places:
            one, other = (_column_text(sheet, at) for at in (places[column], place))
            raise Malformed("sheet.column_twice", one=one, other=other)
        if column:
            places[column] = place
    return places


def _by_column(places: dict[str, int], row: Row) -> dict[str, Cell]:
    return {column: row.cells[place] for column, place in places.items() if place < len(row.cells)}


def _is_creature(cells: dict[str, Cell]) -> bool:
    """Subheadings and footnotes have no stats. A row of totals has, but unlike an exported creature it has no side."""
    is_total = columns.folded(str(cells.get("name", ""))[:20]) in _TOTALS and not cells.get("side")
    return not is_total and not all(_is_blank(cells.get(stat, "")) for stat in columns.STATS)


def _read_row(sheet: Sheet, places: dict[str, int], row: Row, one_of_several: bool) -> Character:
    where = text("sheet.row_of" if one_of_several else "sheet.row", sheet=sheet.title, row=row.number)
    # A separator inside a cell without quotes has moved every value after it.
    if not sheet.title and any(str(cell).strip() for cell in row.cells[len(sheet.header.cells) :]):
        raise Malformed("sheet.row_too_long", where=where)
    try:
        return _creature(_by_column(places, row))
    except _BadCell as bad:
        column = _column_text(sheet, places[bad.column]) if bad.column in places else columns.heading(bad.column)
        raise Malformed("sheet.bad_cell", where=where, column=column, cause=bad.cause) from bad


def _creature(cells: dict[str, Cell]) -> Character:
    values: dict[str, Any] = {"name": ""}
    remarks = []
    for column, cell in cells.items():
        if column not in ("name", "notes") and _is_blank(cell):
            continue
        try:
            value, prose = _value(column, cell)
        except Malformed as error:
            raise _BadCell(column, error.text) from error
        if value is not None:
            values[column] = value
        if prose:
            remarks.append(f"{columns.heading(column)}: {prose}")
    values["notes"] = "\n".join(filter(None, (values.get("notes"), *remarks)))
    printed = {stat: values.pop(stat) for stat in DERIVED if stat in values}
    creature = _checked(values)
    # The printed values are those of the stat block, before anything that the GM has laid over it.
    block = creature.but(overrides={}, modifiers=())
    if "aura" in values:
        block = block.but(aura=2 * block.aura - int(block.value("aura")))
    try:
        block = block.with_printed(printed)
    except Malformed as error:
        raise _BadCell(max(printed, key=lambda stat: abs(printed[stat] - block.value(stat))), error.text) from error
    if "attack" not in values or (block.attack == "spell" and not block.spells):
        block = block.but(attack=guessing.attack(block, printed))
    role = block.role if "role" in values else guessing.role(block, str(cells.get("group", "")))
    return block.but(role=role, overrides=creature.overrides, modifiers=creature.modifiers)


def _checked(values: dict[str, Any]) -> Character:
    try:
        return Character.checked(values)
    except Malformed:
        for column, value in values.items():
            try:
                Character.checked({"name": "?", column: value})
            except Malformed as error:
                raise _BadCell(column, error.text) from error
        raise


def _value(column: str, cell: Cell) -> tuple[Any, str]:
    """What a cell gives its field, and what it gives the notes."""
    if column in columns.NUMBERS:
        return _number(column, cell), ""
    written = str(cell)
    if len(written) > CELL_LENGTH:
        raise Malformed("invalid.too_long", name=columns.heading(column), limit=CELL_LENGTH)
    if column in list_cells.LISTED:
        return list_cells.read(column, written)
    if column in columns.CHOICES or column == "important":
        return columns.choice_of(column, written.strip()), ""
    if column == "name":
        # A name that was wrapped in its cell could not be typed in a command.
        return re.sub(r"[\x00-\x1f]+", " ", written), ""
    if column == "overrides":
        return list_cells.read_overrides(written), ""
    return (None, written.strip()) if column in columns.REMARKS else (written, "")


def _number(column: str, cell: Cell) -> float:
    name = stat_name(column) if column in columns.STATS else Text(f"field.{column}")
    if isinstance(cell, str):
        written = unicodedata.normalize("NFKC", re.sub(" ?½", ".5", cell)).strip()
    else:
        written = f"{cell:.15f}" if isinstance(cell, float) else str(cell)
    if _SCIENTIFIC.fullmatch(written):
        written = f"{float(written.replace(',', '.')):.15f}"
    elif column == "walk":
        written = written.removesuffix("m")
    elif grouped := _GROUPED.fullmatch(written):
        # Only a walk has fractions, so 5.200 is 5200. But 5.000 could be either.
        if re.fullmatch(r"\d+[.,]000", written):
            raise Malformed("sheet.ambiguous_number", value=written, small=written[:-4], large=f"{written[:-4]}000")
        written = written.replace(grouped[1], "")
    number = read_number(written)
    if number is None:
        raise Malformed("invalid.number", name=name, value=str(cell)[:40])
    if column != "walk" and number % 1:
        raise Malformed("invalid.whole", name=name, value=str(cell)[:40])
    if column in ("max_life", "walk") and number < 0:
        raise Malformed("invalid.too_small", name=name, value=number, limit=0)
    return by_hand.whole(column, number) if column in columns.STATS else plain(number)


def _row(creature: Character) -> list[Cell]:
    block = creature.but(overrides={}, modifiers=())
    cells: dict[str, Cell] = {
        **{stat: block.value(stat) for stat in (*BASICS, *DERIVED)},
        **{column: columns.choice_name(column, getattr(creature, column)) for column in columns.CHOICES},
        **{column: list_cells.written(column, getattr(creature, column)) for column in list_cells.LISTED},
        "overrides": list_cells.written_overrides(creature.overrides),
        "important": tr("sheet.yes") if creature.important else "",
    }
    row = [cells[column] if column in cells else getattr(creature, column) for column in columns.WRITTEN]
    if any(isinstance(cell, str) and len(cell) > CELL_LENGTH for cell in row):
        raise Malformed("export.cell_too_long", name=creature.name, limit=CELL_LENGTH)
    return row


def _is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().casefold() in _NOTHING


def _column_text(sheet: Sheet, place: int) -> str:
    return f"{column_letters(place + 1)} ({str(sheet.header.cells[place]).strip()[:40]})"


def _some(names: list[str]) -> tuple[str, ...]:
    return (*names[:_NAMED_IN_A_REMARK], *["…"] * (len(names) > _NAMED_IN_A_REMARK))
