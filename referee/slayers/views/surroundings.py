"""What is at hand for a hero: locks, treasure that has been laid out, and open shops."""

from functools import partial
from typing import NamedTuple

from referee.base.text import Text, text
from referee.engine.intents import Viewer
from referee.slayers.intents.surroundings import Buy, ShareLot, Take, Unlock
from referee.slayers.model import money
from referee.slayers.model.gear import Ware
from referee.slayers.model.piles import Lot
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.things import locks, piles, shops
from referee.slayers.views.cards import Card, Lazy, Link
from referee.slayers.views.offers import Offers


class Treasure(NamedTuple):
    title: Text
    lots: Lazy


class Surroundings(Offers):
    def __init__(self, state: SlayersState, viewer: Viewer, unit_id: int) -> None:
        super().__init__(state, viewer, unit_id)
        # Only those of its queries are asked whose answers the players may know.
        self._whole = state

    def unlocking(self) -> list[Link]:
        links = []
        for key, lock in locks.known_locks(self._whole, self.unit).items():
            what = locks.title(self._whole, lock)
            ways = ["key"] if locks.has_key(self.unit, lock) else []
            links += [
                Link(
                    text(f"turn.lock_{how}", what=what), Unlock.checked({"unit": self.unit.id, "lock": key, "how": how})
                )
                for how in (*ways, "pick", "kick")
            ]
        return links

    def treasures(self) -> dict[int, Treasure]:
        laid_out = piles.laid_out(self._whole, self._whole.units[self.unit.id])
        return {
            key: Treasure(piles.title(pile), [partial(self._lot, key, lot) for lot in pile.lots])
            for key, pile in laid_out.items()
        }

    def shops(self) -> dict[int, Text]:
        return {key: shops.title(shop) for key, shop in shops.open_shops(self._whole).items()}

    def wares(self, shop_id: int, search: str) -> Lazy:
        """`3 torches` asks for three."""
        shop = shops.open_shops(self._whole)[shop_id]
        count, priced = shops.matching(self._whole, shop, search) if search else (1, shops.wares(self._whole, shop))
        return [partial(self._on_sale, shop_id, ware, price, count) for ware, price in priced]

    def _lot(self, pile_id: int, lot: Lot) -> Card:
        take = Take(unit=self.unit.id, pile=pile_id, lot=lot.id)
        links = [Link(text("hero_page.take"), take)]
        if lot.count > 1:
            links.append(Link(text("hero_page.take_some"), take, question=text("pile.some_to", name=self.unit.name)))
            links.append(Link(text("pile.share"), ShareLot(unit=self.unit.id, pile=pile_id, lot=lot.id)))
        card = self.ware(lot.ware.as_known()) if lot.ware else Card(lot.id, "")
        return card._replace(title=piles.lot_title(lot), links=links)

    def _on_sale(self, shop_id: int, ware: Ware, price: int, count: int) -> Card:
        card, cost = self.ware(ware.as_known(), count), money.in_coins(price * count)
        if price * count > self.unit.copper:
            return card._replace(note=cost, warns=True)
        buy = Buy(unit=self.unit.id, shop=shop_id, ware=ware.name, count=count)
        return card._replace(links=[Link(text("sheet_page.buy", price=cost), buy)])
