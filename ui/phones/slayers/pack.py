"""The Pack tab: the hero's things and money, treasure to take from, and shops."""

from collections.abc import Hashable, Mapping
from typing import ClassVar

from referee.base.text import Text, text
from referee.slayers.model.state import SlayersState
from referee.slayers.views.surroundings import Surroundings
from referee.slayers.views.things import Things
from ui.phones.page import Look, Page
from ui.phones.slayers.listing import Listing


class _UnderPack(Listing):
    tab: ClassVar[str] = "pack"

    # What came of the last deed shows under the page.
    has_acted: bool = False

    def done(self) -> Page:
        return self.but(has_acted=True)


class PackPage(_UnderPack):
    template: ClassVar[str] = "slayers/pack.html"

    # The key of the card that shows all that can be done with it.
    opened: Hashable = None

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        things = Things(look.state, look.viewer, look.hero)
        return {
            "things": things,
            "places": places_at_hand(Surroundings(look.state, look.viewer, look.hero)),
            **self.listed(things.packed()),
        }

    def done(self) -> Page:
        return self.but(has_acted=True, opened=None)


class TreasurePage(_UnderPack):
    template: ClassVar[str] = "slayers/wares.html"

    pile: int

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        around = Surroundings(look.state, look.viewer, look.hero)
        treasure = around.treasures()[self.pile]
        return {"title": treasure.title, "purse": None, "back": PackPage(), **self.listed(treasure.lots)}


class ShopPage(_UnderPack):
    template: ClassVar[str] = "slayers/wares.html"

    shop: int

    def view(self, look: Look[SlayersState]) -> Mapping[str, object]:
        around = Surroundings(look.state, look.viewer, look.hero)
        return {
            "title": around.shops()[self.shop],
            "purse": Things(look.state, look.viewer, look.hero).purse,
            "back": PackPage(),
            **self.listed(around.wares(self.shop, self.search.strip())),
        }


def places_at_hand(around: Surroundings) -> list[tuple[Text, Text, Page]]:
    """Each with its title, what is to be had there, and its page."""
    treasures = [
        (treasure.title, text("hero_page.to_take", count=len(treasure.lots)), TreasurePage(pile=key))
        for key, treasure in around.treasures().items()
    ]
    shops = [(title, text("hero_page.shop_is_open"), ShopPage(shop=key)) for key, title in around.shops().items()]
    return [*treasures, *shops]
