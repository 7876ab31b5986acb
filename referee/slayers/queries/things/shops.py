"""What shops sell, and for how much."""

from functools import cache

from referee.base.shipped import shipped_table
from referee.base.text import Text, text
from referee.slayers.model.character import Character
from referee.slayers.model.gear import Spell, Ware
from referee.slayers.model.shops import Offer, Settlement, Shop, ShopKind
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import goods, market

TEMPLE_HEALING = "temple_healing"
# What each kind of settlement has, beyond what a village does.
_ALSO: dict[Settlement, tuple[Settlement, ...]] = {
    "village": (),
    "town": ("town",),
    "city": ("town", "city"),
    "elven": ("town", "elven"),
    "dwarven": ("town", "city", "dwarven"),
}


def title(shop: Shop) -> Text:
    return text("pile.named", name=shop.name) if shop.name else Text(f"shop.kind_{shop.kind}")


def open_shops(state: SlayersState) -> dict[int, Shop]:
    return {key: shop for key, shop in state.shops.items() if shop.is_open}


def wares(state: SlayersState, shop: Shop) -> list[tuple[Ware, int]]:
    """Each with the price that is asked. A ware has the name of its offer."""
    return [(ware_of(state, offer), shop.asks(offer)) for offer in shop.offers]


def matching(state: SlayersState, shop: Shop, search: str) -> tuple[int, list[tuple[Ware, int]]]:
    """How many are wanted, as in `3 torches`, and the wares that fit with their prices."""
    count, name = market.counted(search)
    priced = {ware.name: (ware, price) for ware, price in wares(state, shop)}
    exact = goods.find(state, name) if name else None
    fitting = (ware.name for ware in market.matching((ware for ware, _ in priced.values()), name))
    names = dict.fromkeys((exact.name if exact else "", *fitting))
    return count, [priced[name] for name in names if name in priced]


def wounds_to_heal(unit: Character) -> int:
    return 0 if unit.state == "dead" or unit.has("unhealable") else max(0, unit.max_life - unit.life)


def usual_count(unit: Character, ware: Ware, price: int) -> int:
    """One of anything, but as much healing as is needed and can be paid for."""
    if ware.id != TEMPLE_HEALING:
        return 1
    return max(1, min(wounds_to_heal(unit), unit.copper // max(1, price)))


def ware_of(state: SlayersState, offer: Offer) -> Ware:
    """What Referee does not know is a plain thing."""
    own = (ware for ware in goods.own_wares(state) if ware.name == offer.name)
    found = next(own, None) or _shipped().get(offer.name) or goods.find(state, offer.name)
    if found is None or isinstance(found, Spell) or found.name != offer.name:
        return goods.plain_item(offer.name).but(price=offer.price)
    return found


def usual_offers(kind: ShopKind, settlement: Settlement) -> tuple[Offer, ...]:
    """By the book's prices, and its word on where a thing can be had."""
    table = shipped_table("slayers/shops.toml")
    stock = table["kinds"][kind]
    by_id = {ware.id: ware for ware in reversed(goods.every(None))}
    grouped = (ware for group in stock.get("groups", ()) for ware in goods.shipped(group))
    single = (by_id[key] for key in stock.get("things", ()))
    lacking = {key for place, keys in table["first_in"].items() if place not in _ALSO[settlement] for key in keys}
    return tuple(
        Offer(name=ware.name, price=ware.price) for ware in (*grouped, *single) if ware.price and ware.id not in lacking
    )


@cache
def _shipped() -> dict[str, Ware]:
    return {ware.name: ware for group in goods.GROUPS for ware in goods.shipped(group)}
