"""Things that nobody carries."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from referee.base.model import Model, Name
from referee.engine.scene import Square
from referee.slayers.model.gear import Armour, Item, Ware, Weapon

PileKind = Literal["floor", "bodies", "chest"]
MOST_PILES = 2_000
# Different things in one pile or shop.
MOST_LOTS = 1_000


class Lot(Model):
    """So many of one thing, or with no thing so much copper.

    Each kind has a field of its own, as a saved record would not tell a plain weapon from a plain item.
    """

    id: int = 0
    weapon: Weapon | None = None
    armour: Armour | None = None
    item: Item | None = None
    count: Annotated[int, Field(ge=1, le=10**12)] = 1
    # The hero from whom it was taken with all the rest, and whether it was that hero's chosen attack.
    owner: int | None = None
    wielded: bool = False

    @classmethod
    def of(cls, ware: Ware, count: int = 1) -> Self:
        if isinstance(ware, Item):
            return cls.checked({"item": ware.but(count=1), "count": count})
        return cls.checked({"weapon" if isinstance(ware, Weapon) else "armour": ware, "count": count})

    @property
    def ware(self) -> Ware | None:
        return self.weapon or self.armour or self.item

    def is_like(self, other: "Lot") -> bool:
        return (self.ware, self.owner, self.wielded) == (other.ware, other.owner, other.wielded)


class Spot(NamedTuple):
    """A square, a room, both, or with neither wherever the party is."""

    map: int | None = None
    at: Square | None = None
    room: int | None = None


class Pile(Model):
    kind: PileKind = "floor"
    name: Name | None = None
    map: int | None = None
    at: Square | None = None
    room: int | None = None
    # Whether the players know of it. They see into it unless it is locked.
    found: bool = False
    lots: Annotated[tuple[Lot, ...], Field(max_length=MOST_LOTS)] = ()

    @property
    def spot(self) -> Spot:
        return Spot(self.map, self.at, self.room)
