"""Treasure as it is written or rolled, and the things that it comes to."""

from collections.abc import Iterable

from referee.dice import notation
from referee.slayers.commands.adventure import tables
from referee.slayers.commands.things import identifying, stashing
from referee.slayers.model.adventure import Treasure
from referee.slayers.model.gear import Ware
from referee.slayers.model.piles import Lot, Spot
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import table_rows
from referee.slayers.queries.characters import goods, looks, market
from referee.slayers.queries.prose import treasure


def lots_of(play: SlayersPlay, lines: Iterable[Treasure]) -> list[Lot]:
    """Its tables and its dice are rolled now. Magic that a table has given is unidentified."""
    found = [each for find in lines for each in (rolled(play, find.table, find.count) if find.table else [find])]
    return [_lot(play, find) for find in found]


def lots_from(play: SlayersPlay, written: str, times: int = 1) -> list[Lot]:
    """Of `2C:10`, `3d20 silver` or several such with semicolons between."""
    lines = [find for part in treasure.listed(written) for find in treasure.read(play.state, part)]
    return lots_of(play, lines * times)


def stock_written(play: SlayersPlay, pile_id: int, typed: str) -> None:
    stashing.stock(play, pile_id, lots_from(play, typed))


def leave_written(play: SlayersPlay, spot: Spot, typed: str) -> None:
    """The players have yet to find it."""
    stock_written(play, stashing.pile_at(play, spot, found=False), typed)


def rolled(play: SlayersPlay, table: str, times: int) -> list[Treasure]:
    if table_rows.in_the_book(play.state, table):
        return [_treasure(lot) for lot in tables.roll_in_the_book(play, table, times)]
    results = tables.roll(play, table, times)
    return [_with_its_magic(play.state, find) for result in results for find in treasure.in_result(play.state, result)]


def _lot(play: SlayersPlay, find: Treasure) -> Lot:
    count = max(1, notation.roll(find.dice, play.dice, treasure.described(find)).total) if find.dice else find.count
    if find.is_coins:
        return Lot.checked({"count": max(1, count * find.copper)})
    if find.lot:
        return identifying.veiled_lot(play, find.lot.but(count=count))
    return Lot.of(_ware(play.state, find), count)


def _with_its_magic(state: SlayersState, find: Treasure) -> Treasure:
    """A magic thing is made at once, which sets it apart from one that the GM wrote down."""
    if find.name and looks.can_be_unknown(ware := _ware(state, find)):
        return find.but(lot=Lot.of(ware))
    return find


def _ware(state: SlayersState, find: Treasure) -> Ware:
    known = goods.find(state, find.name)
    ware = market.for_sale(known) if known else goods.plain_item(find.name).but(price=find.copper)
    return ware.but(note=find.note) if find.note else ware


def _treasure(lot: Lot) -> Treasure:
    if lot.ware is None:
        return Treasure(copper=lot.count)
    return Treasure(name=lot.ware.name, count=lot.count, lot=lot)
