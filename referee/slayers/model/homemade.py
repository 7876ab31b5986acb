"""A talent, spell, ability, weapon, armour or item that the GM has made."""

from typing import Self

from pydantic import model_validator

from referee.base.model import Model
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Armour, Item, Weapon

Definition = Entry | Weapon | Armour | Item


class Homemade(Model):
    """Each kind has a field of its own, as a saved record would not tell a plain weapon from a plain item."""

    entry: Entry | None = None
    weapon: Weapon | None = None
    armour: Armour | None = None
    item: Item | None = None

    @classmethod
    def of(cls, made: Definition) -> Self:
        return cls(
            entry=made if isinstance(made, Entry) else None,
            weapon=made if isinstance(made, Weapon) else None,
            armour=made if isinstance(made, Armour) else None,
            item=made if isinstance(made, Item) else None,
        )

    @property
    def made(self) -> Definition:
        return next(made for made in (self.entry, self.weapon, self.armour, self.item) if made)

    @model_validator(mode="after")
    def _holds_one(self) -> Self:
        if [self.entry, self.weapon, self.armour, self.item].count(None) != 3:
            raise ValueError("exactly one definition")
        return self
