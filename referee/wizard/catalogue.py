"""The kinds of monster, trap, facility and spell. A campaign has its own copy, which the GM can edit."""

from typing import Annotated, Literal

from pydantic import Field

from referee.base import limits
from referee.base.model import Count, Model, Name
from referee.base.shipped import shipped_table
from referee.wizard.rules import Rank

Positive = Annotated[int, Field(ge=1, le=limits.STAT)]


class MonsterKind(Model):
    type: Literal["monster"] = "monster"
    name: Name
    rank: Rank = "D"
    st: Count = 4
    mhp: Positive = 6

    @property
    def price(self) -> int:
        return self.st + self.mhp


class TrapKind(Model):
    type: Literal["trap"] = "trap"
    name: Name
    strength: Positive = 20


class Facility(Model):
    type: Literal["facility"] = "facility"
    name: Name
    price: Count = 20
    loot: Count = 0
    healing_factor: Positive = 1
    reach: Count = 0


class Spell(Model):
    """Its damage is split among the enemies on the wizard's tile; its healing goes to one friend there."""

    type: Literal["spell"] = "spell"
    name: Name
    price: Count = 0
    damage: Count = 0
    healing: Count = 0


Kind = MonsterKind | TrapKind | Facility | Spell
KIND_TYPES: dict[str, type[Kind]] = {"monster": MonsterKind, "trap": TrapKind, "facility": Facility, "spell": Spell}


def shipped_kinds() -> dict[int, Kind]:
    table = shipped_table("wizard/catalogue.toml")
    return dict(enumerate((model.checked(row) for name, model in KIND_TYPES.items() for row in table[name]), 1))
