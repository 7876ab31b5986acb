"""The book's loot tables as they are read, in the language of the window."""

import re

from referee.base.text import tr, words
from referee.slayers.model import money
from referee.slayers.model.adventure import DiceTable, Row
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import table_rows
from referee.slayers.queries.things import loot_tables
from referee.slayers.queries.things.loot_tables import LootTable

_CALL = re.compile(r".*\[(.+)\]")


def in_force(state: SlayersState) -> list[LootTable]:
    """Those that no table of the campaign replaces, the main ones first."""
    codes = dict.fromkeys((*loot_tables.MAIN, *loot_tables.tables()))
    return [table for code in codes if (table := table_rows.in_the_book(state, code))]


def as_dice_table(table: LootTable) -> DiceTable:
    rows, low = [], int(table.dice.partition("d")[0] or 1)
    for high, written in table.rows:
        rows.append(Row(low=low, high=high, text=_row(table, written)))
        low = high + 1
    return DiceTable(title=words(table.title), code=table.code, dice=table.dice, rows=tuple(rows))


def _row(table: LootTable, written: str) -> str:
    choices = (" + ".join(_part(table, part) for part in choice.split(" & ")) for choice in written.split(" | "))
    return tr("loot_table.either", parts=tuple(choices))


def _part(table: LootTable, written: str) -> str:
    find = loot_tables.FIND.fullmatch(written if "[" in written else table.form.format(written))
    assert find, written
    thing = " ".join(filter(None, (find["count"], _name(find["name"]))))
    if find["worth"]:
        thing = tr("loot_table.worth", thing=thing, amount=find["worth"], coin=_name(find["coin"]))
    return tr("loot_table.magic", thing=thing) if find["magic"] else thing


def _name(written: str) -> str:
    if call := _CALL.fullmatch(written):
        return tr("loot_table.call", code=call[1])
    if written in money.COINS:
        return tr(f"loot_table.{written}")
    return words(loot_tables.ware_called(written).title)
