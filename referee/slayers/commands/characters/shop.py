"""Dealing in wares as the window does."""

from referee.slayers.commands.characters import learning, pack, trade
from referee.slayers.model import money
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Good, Spell
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.characters import belongings, goods


def buy_and_learn(play: SlayersPlay, unit_id: int, spell: Entry) -> None:
    trade.buy(play, unit_id, goods.scroll_of(spell))
    learning.learn_spell(play, unit_id, spell)


def give(play: SlayersPlay, unit_id: int, thing: Entry | Good) -> None:
    if isinstance(thing, Entry) and thing.kind != "spell":
        learning.grant(play, unit_id, thing)
    else:
        pack.give(play, unit_id, Spell.of(thing) if isinstance(thing, Entry) else thing)


def give_plain(play: SlayersPlay, unit_id: int, name: str, count: int) -> None:
    item = goods.plain_item(name)
    play.keep_as_typed(item.name)
    pack.give(play, unit_id, item, count)


def set_typed_money(play: SlayersPlay, unit_id: int, typed: str) -> None:
    """With a sign in front it is added or taken."""
    sign = {"+": 1, "-": -1, "−": -1, "–": -1}.get(typed.strip()[:1])
    copper = money.typed(typed.strip()[1:] if sign else typed)
    pack.give_money(play, unit_id, sign * copper if sign else copper - play.state.units[unit_id].copper)


def set_typed_price(play: SlayersPlay, unit_id: int, shelf: belongings.Shelf, index: int, typed: str) -> None:
    pack.edit(play, unit_id, shelf, index, {"price": money.typed(typed or "0")})
