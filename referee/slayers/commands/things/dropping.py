"""Putting things down: one, some coins, or all that a character has."""

from collections.abc import Sequence

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine import by_hand, journal
from referee.engine.units import ids, names
from referee.slayers.commands.characters import pack, trade
from referee.slayers.commands.things import stashing
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Item, Spell, Ware, Weapon
from referee.slayers.model.piles import Lot, Spot
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import belongings
from referee.slayers.queries.things import locks, piles

# The id of a pile, a place, or with None where the character stands.
Into = int | Spot | None


def drop(
    play: SlayersPlay, unit_id: int, shelf: belongings.Shelf, index: int, count: int = 1, into: Into = None
) -> None:
    before = play.state.units[unit_id]
    ware = trade.given_up(play, unit_id, shelf, index, count)
    if belongings.is_natural(ware):
        raise Impossible("pile.part_of_it", name=before.name, thing=ware.title)
    by_hand.put_edited(play, belongings.with_bare_hands(before, play.state.units[unit_id]))
    _put_down(play, before, Lot.of(ware.but(ready=False), count), into)


def drop_money(play: SlayersPlay, unit_id: int, copper: int, into: Into = None) -> None:
    unit = play.state.units[unit_id]
    if copper < 1:
        raise Malformed("invalid.too_small", name=text("field.count"), value=copper, limit=1)
    pack.change_purse(play, unit_id, -copper)
    if paid := unit.copper - play.state.units[unit_id].copper:
        _put_down(play, unit, Lot(count=paid), into)


def drop_everything(play: SlayersPlay, unit_ids: Sequence[int], into: Into = None) -> None:
    """It stays theirs, so that sharing gives each their own back. The players do not read where it went."""
    units = [play.state.units[unit_id] for unit_id in unit_ids]
    lots = [lot.but(owner=unit.id) for unit in units for lot in strip(play, unit.id)]
    if not lots:
        raise Impossible("pile.carry_nothing", names=names(units))
    pile_id = _destination(play, units[0], into)
    stashing.add(play, pile_id, lots)
    heroes = [unit for unit in units if unit.side == "hero" and unit.id not in play.state.hidden]
    public = text("pile.stripped_public", names=names(heroes)) if heroes else False
    place = piles.whereabouts(play.state, play.state.piles[pile_id])
    play.log(text("pile.stripped", names=names(units), place=place), about=ids(heroes), public=public)
    if heroes:
        journal.write(play, text("journal.gear_taken", names=names(heroes)), about=ids(heroes), public=True)


def strip(play: SlayersPlay, unit_id: int) -> list[Lot]:
    """Takes away all that can be taken, and gives it."""
    unit = play.state.units[unit_id]
    carried = (good for good in belongings.everything(unit).values() if not belongings.is_natural(good))
    lots = [_lot_of(unit, ware) for ware in carried if not isinstance(ware, Spell)]
    bare = unit.but(
        weapons=tuple(filter(belongings.is_natural, unit.weapons)),
        armour=tuple(filter(belongings.is_natural, unit.armour)),
        items=(),
        copper=0,
    )
    by_hand.put_edited(play, belongings.with_bare_hands(unit, bare))
    return [*lots, Lot(count=unit.copper)] if unit.copper else lots


def _lot_of(unit: Character, ware: Ware) -> Lot:
    if isinstance(ware, Item):
        return Lot.of(ware.but(ready=ware.ready and ware.verb != "light"), ware.count)
    return Lot.of(ware).but(wielded=isinstance(ware, Weapon) and ware.ready and ware.kind == unit.attack)


def _put_down(play: SlayersPlay, unit: Character, lot: Lot, into: Into) -> None:
    pile_id = _destination(play, unit, into)
    stashing.add(play, pile_id, [lot])
    line = text("pile.drops", name=unit.name, thing=piles.lot_title(lot))
    play.log(line, about=(unit.id,), public=unit.side == "hero")


def _destination(play: SlayersPlay, unit: Character, into: Into) -> int:
    """The players know of what a hero leaves nearby, and not of what is carried off."""
    state = play.state
    if isinstance(into, int):
        chest = stashing.pile_of(state, into)
        if chest.found and locks.on_chest(state, into) is not None:
            play.refuse("lock.is_locked", what=piles.title(chest))
        return into
    spot = piles.spot_of(state, unit) if into is None else into
    in_view = unit.side == "hero" and unit.id not in state.hidden
    return stashing.pile_at(play, spot, found=in_view and piles.is_near(state, unit, spot))
