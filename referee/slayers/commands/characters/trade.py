"""Buying, selling and handing over."""

from referee.base.errors import Impossible
from referee.base.text import Arg, Text, text
from referee.slayers.commands.characters import pack
from referee.slayers.model import money
from referee.slayers.model.gear import Good, Item, Spell, Ware
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import belongings, goods
from referee.slayers.queries.characters.belongings import Shelf
from referee.slayers.queries.characters.market import for_sale, selling_price


def buy(play: SlayersPlay, unit_id: int, good: Good, count: int = 1, price: int | None = None) -> None:
    """At the price that a shop asks for one, or else the book's."""
    unit, ware = play.state.units[unit_id], for_sale(good)
    if price is None and not ware.price:
        play.refuse("pack.no_price", thing=ware.title)
    # Worked out first, as it refuses a count that is none.
    belongings.with_given(unit, ware, count)
    pack.change_purse(play, unit_id, -(ware.price if price is None else price) * count)
    paid = money.in_coins(unit.copper - play.state.units[unit_id].copper)
    _tell(play, unit_id, "pack.buys", ware, count, price=paid)
    if not goods.is_service(ware):
        pack.receive(play, unit_id, ware, count)


def sell(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, count: int = 1) -> None:
    """For half its price."""
    ware = given_up(play, unit_id, shelf, index, count)
    if not selling_price(ware, 2):
        play.refuse("pack.no_price", thing=ware.title)
    pack.change_purse(play, unit_id, selling_price(ware, count))
    _tell(play, unit_id, "pack.sells", ware, count, price=money.in_coins(selling_price(ware, count)))


def hand_over(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, to: int, count: int = 1) -> None:
    """It goes to the other's pack."""
    _require_other(play, unit_id, to)
    ware = given_up(play, unit_id, shelf, index, count)
    _tell_handing(play, unit_id, to, belongings.counted(ware, count))
    pack.receive(play, to, ware, count, ready=False)


def hand_money(play: SlayersPlay, unit_id: int, to: int, copper: int) -> None:
    _require_other(play, unit_id, to)
    unit = play.state.units[unit_id]
    pack.change_purse(play, unit_id, -copper)
    paid = unit.copper - play.state.units[unit_id].copper
    pack.change_purse(play, to, paid)
    _tell_handing(play, unit_id, to, money.in_coins(paid))


def _require_other(play: SlayersPlay, unit_id: int, to: int) -> None:
    if unit_id == to:
        raise Impossible("pack.to_self", name=play.state.units[unit_id].name)


def given_up(play: SlayersPlay, unit_id: int, shelf: Shelf, index: int, count: int) -> Ware:
    good = pack.remove(play, unit_id, shelf, index, count)
    if isinstance(good, Spell):
        raise Impossible("pack.is_a_spell", thing=good.title)
    if isinstance(good, Item) and not good.fuel and count < good.count:
        # The torch that has been burning stays with the rest of its pile.
        return good.but(burnt=0)
    return good


def _tell_handing(play: SlayersPlay, unit_id: int, to: int, thing: Text | str) -> None:
    unit, other = play.state.units[unit_id], play.state.units[to]
    line = text("pack.hands", name=unit.name, thing=thing, other=other.name)
    play.log(line, about=(unit_id, to), public="hero" in (unit.side, other.side))


def _tell(play: SlayersPlay, unit_id: int, key: str, ware: Ware, count: int, **more: Arg) -> None:
    unit = play.state.units[unit_id]
    line = text(key, name=unit.name, thing=belongings.counted(ware, count), **more)
    play.log(line, about=(unit_id,), public=unit.side == "hero")
