"""Finding a dice table, and the row for a roll."""

from collections.abc import Sequence

from referee.base.errors import Impossible, unknown
from referee.base.text import Text, text
from referee.slayers.model.adventure import DiceTable, Row
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import table_references
from referee.slayers.queries.adventure.table_references import table_called
from referee.slayers.queries.things import loot_tables
from referee.slayers.queries.things.loot_tables import LootTable


def every(state: SlayersState) -> list[DiceTable]:
    """In the order in which a name is looked for: the current adventure's first."""
    return list(ownership.nearest_first(state, "tables", state.current_adventure).values())


def named(state: SlayersState, name: str) -> DiceTable:
    tables = every(state)
    partly = [table for table in tables if name.casefold() in table.title.casefold()]
    if table := table_called(tables, name) or (partly[0] if len(partly) == 1 else None):
        return table
    if not tables:
        raise Impossible("dice_table.none", name=name[:60])
    raise unknown(text("dice_table.word"), name, (table.title for table in tables))


def in_the_book(state: SlayersState, name: str) -> LootTable | None:
    """The book's loot table that `A` or `2C:10` means, unless the campaign has a table of that name."""
    names = (name, table_references.read(name).name)
    at_hand = ownership.at_hand(state, "tables", state.current_adventure).values()
    if any(table_called(at_hand, each) for each in names):
        return None
    return loot_tables.called(names[1])


def id_of(state: SlayersState, name: str) -> int:
    table = named(state, name)
    return next(table_id for table_id, other in state.tables.items() if other is table)


def row_for(table: DiceTable, total: int) -> Row | None:
    """A total beyond either end counts as that end."""
    if table.rows:
        total = max(min(row.low for row in table.rows), min(total, max(row.high for row in table.rows)))
    return next((row for row in table.rows if row.low <= total <= row.high), None)


def numbers(row: Row) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def overlap(rows: Sequence[Row]) -> Text | None:
    """What is wrong with rows that share a number, or run backwards."""
    last = None
    for row in sorted(rows, key=lambda row: row.low):
        if row.high < row.low or (last is not None and row.low <= last):
            return text("dice_table.overlap", numbers=numbers(row))
        last = row.high
    return None
