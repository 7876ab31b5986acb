"""Creatures in JSON, as a sheet: each object is a row, and its keys are the headings."""

from collections.abc import Iterator
from typing import Any

from referee.base import limits
from referee.base.errors import Malformed
from referee.exchange.bestiary import columns, layout
from referee.exchange.spreadsheets import COLUMNS, Cell, Row, Sheet


def sheet(document: object) -> Sheet | None:
    """The creatures may be a list, a list under some key, an object with their names as keys, or only one."""
    for objects in _candidates(document):
        if len(objects) > limits.BESTIARY_ROWS:
            raise Malformed("sheet.too_many_rows", limit=limits.BESTIARY_ROWS)
        rows = [dict(_cells(record)) if isinstance(record, dict) else {} for record in objects]
        headings = list(dict.fromkeys(heading for row in rows for heading in row))[:COLUMNS]
        if layout.columns_named(headings):
            below = [Row(n, [row.get(heading, "") for heading in headings]) for n, row in enumerate(rows, 1)]
            return Sheet("", Row(0, headings), below, form="json")
    return None


def is_hero(document: object) -> bool:
    """Someone with a level and talents, but without the life that every stat block prints."""
    if not isinstance(document, dict):
        return False
    keys = {key.casefold() for key in document}
    has_life = any(columns.column_of(key) in ("life", "max_life") for key in document)
    return not (keys.isdisjoint(("stufe", "level")) or keys.isdisjoint(("talents", "talente")) or has_life)


def _candidates(document: object) -> Iterator[list[Any]]:
    if isinstance(document, list):
        yield document
    elif isinstance(document, dict):
        is_named = any(columns.column_of(key) == "name" for key in document)
        if is_named and layout.columns_named([heading for heading, _ in _cells(document)]):
            yield [document]
        # What `referee show --json` prints has its units before its bestiary.
        lists = (document.get("bestiary"), *document.values())
        yield from (value for value in lists if isinstance(value, list))
        yield [{"name": name, **value} for name, value in document.items() if isinstance(value, dict)]


def _cells(record: dict[str, Any]) -> Iterator[tuple[str, Cell]]:
    """Values may be gathered under a key such as `stats`."""
    for key, value in record.items():
        if isinstance(value, dict) and columns.column_of(key) is None and layout.columns_named(["Name", *value]):
            yield from ((inner, _cell(part)) for inner, part in value.items())
        else:
            yield key, _cell(value)


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 10**15:
        return value
    if isinstance(value, list):
        return ", ".join(str(_cell(part)) for part in value)
    if isinstance(value, dict):
        rest = ", ".join(f"{key} {_cell(part)}" for key, part in value.items() if key.casefold() != "name")
        name = next((part for key, part in value.items() if key.casefold() == "name"), None)
        return rest if name is None else f"{name} ({rest})" if rest else str(name)
    # JSON can spell half a character, which is no text.
    return "" if value is None else str(value).encode(errors="replace").decode()
