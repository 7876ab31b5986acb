"""Dice tables: keeping, editing and rolling them. A row may send the roll on to other tables."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.base import limits
from referee.base.errors import Impossible, Malformed
from referee.base.names import folded
from referee.base.terms import Term
from referee.base.text import Text, text, words
from referee.dice import notation
from referee.dice.source import shown
from referee.engine.play import Result
from referee.slayers.commands.adventure import adventures
from referee.slayers.commands.things import book_loot
from referee.slayers.commands.things.loot_dice import LootDice
from referee.slayers.model.adventure import DiceTable, Row
from referee.slayers.model.piles import Lot
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import progress, table_references, table_rows
from referee.slayers.queries.adventure.table_references import Reference, table_called
from referee.slayers.queries.adventure.table_rows import in_the_book, named, numbers, overlap, row_for
from referee.slayers.queries.adventure.wording import DICE
from referee.slayers.queries.things import loot_tables, piles

RANGE = r"(\d{1,9})(?:\s*(?:[-–—−]|bis|to)\s*(\d{1,9}))?"
# A row's own small table: `d20 -> 1-10: red, 11-20: blue`.
_CHOICE = re.compile(rf"({DICE}) ?(?:->|→) ?(\d[^()]*)")
_AGAIN = re.compile(
    r"(?i)weiterer Wurf|(?:nochmal|erneut)\w* würfeln|roll again|another roll|(roll twice|zweimal würfeln)"
)


@dataclass(frozen=True)
class TableRolled(Result):
    total: int
    faces: tuple[int, ...]
    result: str


@dataclass
class _Rolling(LootDice):
    """One roll with all that follows from it. Tables that call each other stop at a limit, with the call unrolled."""

    def on(self, table: DiceTable, value: str = "", depth: int = 0) -> str:
        total = self.number(table.dice, value, table.title)
        row = row_for(table, total) if total is not None else None
        self.steps.append(Term(text("dice_table.step", table=table.title, row=row.text if row else "–"), total or 0))
        parts = [self._worded(table, row.text, depth + 1)] if row else []
        parts += [self._called(Reference(title), title, depth + 1) for title in table.along]
        return ", ".join(filter(None, parts))

    def _worded(self, table: DiceTable, written: str, depth: int) -> str:
        tables = table_rows.every(self.play.state)
        written = _CHOICE.sub(lambda found: self._chosen(table, found), written)
        references = table_references.within(written, tables)
        whole = None if references else table_called(tables, written)
        if whole and whole != table and written.casefold() != (whole.code or "").casefold():
            references = [Reference(written, end=len(written))]
        parts, done = [], 0
        for reference in references:
            parts.append(self._with_amounts(table, written[done : reference.start], depth))
            parts.append(self._called(reference, written[reference.start : reference.end], depth))
            done = reference.end
        worded = "".join([*parts, self._with_amounts(table, written[done:], depth)])
        return worded.rstrip(" +,").lstrip(" ,").removeprefix("+ ")

    def _called(self, reference: Reference, written: str, depth: int) -> str:
        table = table_called(table_rows.every(self.play.state), reference.name)
        in_the_book = None if table else loot_tables.called(reference.name)
        if in_the_book and self._may_go_on(depth):
            rolled = (book_loot.roll(self, in_the_book, reference.value) for _ in range(reference.times))
            return "; ".join(_written(lot) for lots in rolled for lot in lots)
        if table is None or not self._may_go_on(depth):
            return written
        rolls = (self.on(table, reference.value, depth) for _ in range(reference.times) if self._may_go_on(depth))
        return "; ".join(filter(None, rolls))

    def _may_go_on(self, depth: int) -> bool:
        return depth <= limits.TABLE_DEPTH and len(self.steps) < limits.TABLE_ROLLS

    def _chosen(self, table: DiceTable, found: re.Match[str]) -> str:
        if not _rollable(found[1]):
            return found[0]
        total = self.total(found[1], table.title)
        options = re.findall(rf"{RANGE}: ?([^,]*)", found[2])
        return next((words.strip() for low, high, words in options if int(low) <= total <= int(high or low)), "")

    def _with_amounts(self, table: DiceTable, written: str, depth: int) -> str:
        def amount(found: re.Match[str]) -> str:
            if not _rollable(found[0]) or len(self.faces) > limits.DICE:
                return found[0]
            # Half of a rolled 1 is still one torch.
            total = self.total(found[0], table.title)
            space = " " if written[found.end() : found.end() + 1].isalpha() else ""
            return f"{max(total, 1) if '/' in found[0] else total}{space}"

        def again(found: re.Match[str]) -> str:
            return self._called(Reference(table.title, 2 if found[1] else 1), found[0], depth)

        return _AGAIN.sub(again, re.sub(DICE, amount, written))


def roll(play: SlayersPlay, name: str, times: int = 1) -> list[str]:
    """Rolls for the GM's eyes, and gives what came of each roll. The name may carry a loot value, as `2C:10` does."""
    if in_the_book(play.state, name):
        return [_written(lot) for lot in roll_in_the_book(play, name, times)]
    reference = Reference(name) if table_called(play.state.tables.values(), name) else table_references.read(name)
    table = named(play.state, reference.name)
    if not table.rows:
        raise Impossible("dice_table.empty", table=table.title)
    rollings = _rollings(play, times * reference.times, reference.value or table.dice)
    results = [rolling.on(table, reference.value) for rolling in rollings]
    for rolling, result in zip(rollings, results, strict=True):
        _log(rolling, table.title, result or text("dice_table.nothing"))
    _report(rollings, results)
    return [result for result in results if result]


def roll_this(play: SlayersPlay, table_id: int, value: str = "") -> list[str]:
    """Whichever adventure it is of."""
    title = play.state.tables[table_id].title
    with adventures.as_current(play, ownership.owner(play.state, "tables", table_id)):
        return roll(play, f"{title}:{value}" if value else title)


def roll_in_the_book(play: SlayersPlay, name: str, times: int = 1) -> list[Lot]:
    reference, table = table_references.read(name), in_the_book(play.state, name)
    assert table, name
    rollings = _rollings(play, times * reference.times, reference.value or table.dice)
    found = []
    for rolling in rollings:
        lots = book_loot.roll(rolling, table, reference.value)
        _log(rolling, table.title, text("pile.things", things=piles.listed(lots)))
        found += lots
    _report(rollings, map(_written, found))
    return found


def _rollings(play: SlayersPlay, times: int, dice: str) -> list[_Rolling]:
    if not 1 <= times <= limits.TABLE_ROLLS:
        raise Malformed("dice_table.too_often", limit=limits.TABLE_ROLLS)
    notation.parse(dice)
    return [_Rolling(play) for _ in range(times)]


def _log(rolling: _Rolling, title: Text | str, result: Text | str) -> None:
    line = text("dice_table.rolled", table=title, result=result, faces=shown(rolling.faces[:20]))
    rolling.play.log(line, "roll", terms=tuple(rolling.steps))


def _report(rollings: list[_Rolling], results: Iterable[str]) -> None:
    first = rollings[0]
    faces = tuple(face.value for rolling in rollings for face in rolling.faces)
    first.play.results.append(TableRolled(int(first.steps[0].amount or 0), faces, "; ".join(filter(None, results))))


def _written(lot: Lot) -> str:
    """As a row of the GM's own would have it, so that it can be read again."""
    if lot.ware is None or lot.count == 1:
        return words(piles.lot_title(lot))
    return f"{lot.count} {words(lot.ware.title)}"


def keep(play: SlayersPlay, new: Iterable[DiceTable], adventure_id: int | None) -> list[int]:
    """For this adventure, or for the whole campaign. A title that is taken there gets a number."""
    tables, taken = dict(play.state.tables), set(_titles(play.state, adventure_id).values())
    ids = []
    for table_id, table in enumerate(new, max(tables, default=0) + 1):
        tables[table_id] = table.but(title=progress.untaken(table.title, taken))
        taken.add(folded(tables[table_id].title))
        ids.append(table_id)
    if len(tables) > limits.TABLES:
        raise Impossible("dice_table.too_many", limit=limits.TABLES)
    play.update(tables=tables)
    adventures.hold(play, adventure_id, "tables", ids)
    return ids


def add(play: SlayersPlay, title: str, dice: str | None = None) -> None:
    table = DiceTable.checked({"title": title, "dice": dice or "d20"})
    _require_sound(play.state, table, None)
    keep(play, [table], play.state.current_adventure)
    play.log(text("dice_table.added", table=table.title), "gm")


def edit(play: SlayersPlay, table_id: int, changes: Mapping[str, Any]) -> None:
    table = play.state.tables[table_id].edited(changes)
    _require_sound(play.state, table, table_id)
    play.store("tables", table_id, table)
    play.log(text("dice_table.edited", table=table.title), "gm")


def write(play: SlayersPlay, table_id: int, lines: str) -> None:
    edit(play, table_id, {"rows": read_rows(lines.splitlines())})


def put_row(play: SlayersPlay, table_id: int, line: str) -> None:
    """It takes its numbers from the rows that had them."""
    old = play.state.tables[table_id].rows
    (new,) = read_rows([line], max((row.high for row in old), default=0))
    below = [row.but(high=min(row.high, new.low - 1)) for row in old if row.low < new.low]
    above = [row.but(low=max(row.low, new.high + 1)) for row in old if row.high > new.high]
    edit(play, table_id, {"rows": (*below, new, *above)})


def delete(play: SlayersPlay, table_id: int) -> None:
    play.log(text("gm.deleted", name=play.state.tables[table_id].title), "gm")
    play.store("tables", table_id, None)


def read_rows(lines: Iterable[str], last: int = 0) -> tuple[Row, ...]:
    """Lines such as `3-5 A wolf`. One without numbers gets the next."""
    rows = []
    for line in filter(str.strip, lines):
        found = re.fullmatch(rf"\s*{RANGE}[.:)|]?(?:\s+(.*))?", line)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (last + 1, last + 1)
        rows.append(Row.checked({"low": low, "high": high, "text": found[3] or "" if found else line}))
        last = high
    return tuple(rows)


def written_rows(table: DiceTable) -> str:
    return "\n".join(f"{numbers(row)}  {row.text}" for row in table.rows)


def tell(play: SlayersPlay, name: str | None) -> None:
    if name is None:
        titles = tuple(
            table.title for table in ownership.at_hand(play.state, "tables", play.state.current_adventure).values()
        )
        play.answers.append(text("dice_table.list", tables=titles) if titles else text("dice_table.list_empty"))
    else:
        table = named(play.state, name)
        play.answers.append(text("dice_table.shown", table=table.title, dice=table.dice, rows=written_rows(table)))


def _titles(state: SlayersState, adventure_id: int | None) -> dict[int, str]:
    """Those of one adventure's own tables, or of the whole campaign's."""
    owners = ownership.owners(state, "tables")
    return {key: folded(table.title) for key, table in state.tables.items() if owners.get(key) == adventure_id}


def _require_sound(state: SlayersState, table: DiceTable, table_id: int | None) -> None:
    notation.parse(table.dice)
    if wrong := overlap(table.rows):
        raise Malformed(wrong.key, **wrong.args)
    home = state.current_adventure if table_id is None else ownership.owner(state, "tables", table_id)
    if any(title == folded(table.title) for key, title in _titles(state, home).items() if key != table_id):
        raise Impossible("dice_table.taken", table=table.title)


def _rollable(dice: str) -> bool:
    try:
        notation.parse(dice)
    except Malformed:
        return False
    return not re.search(r"/0+\b", dice)
