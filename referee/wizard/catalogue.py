"""The kinds of monster, trap, facility and spell. A campaign has its own copy, which the GM can edit."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from referee.base import limits
from referee.base.model import Count, Model, Name
from referee.base.shipped import shipped_table
from referee.wizard.rules import Rank

Positive = Annotated[int, Field(ge=1, le=limits.STAT)]
# Which icon stands for a unit.
MonsterLook = Literal[
    "monster", "goblin", "rat", "slime", "orc", "wolf", "skeleton", "ogre", "hound", "golem",
    "wyvern", "manticore", "tree", "dragon", "lich", "behemoth", "demon", "reaper", "titan",
]  # fmt: skip
TileLook = Literal["trap", "snare", "fire_trap", "treasure", "gem", "rack", "spring", "facility"]
Look = Literal["wizard", "adventurer"] | MonsterLook
MonsterTrait = Literal["none", "ambusher", "guardian", "regenerates"]
TrapTrait = Literal["none", "holds", "blinds"]
FacilityTrait = Literal["none", "lures"]


class MonsterKind(Model):
    type: Literal["monster"] = "monster"
    name: Name
    rank: Rank = "D"
    st: Count = 4
    mhp: Positive = 6
    icon: MonsterLook = "monster"
    trait: MonsterTrait = "none"
    # The name of the kind that it can summon at step 5.
    summons: str = ""

    @property
    def look(self) -> MonsterLook:
        return shipped_icon(self.name) if self.icon == "monster" else self.icon

    @property
    def price(self) -> int:
        return self.st + self.mhp


class TrapKind(Model):
    type: Literal["trap"] = "trap"
    name: Name
    strength: Positive = 20
    trait: TrapTrait = "none"


class Facility(Model):
    type: Literal["facility"] = "facility"
    name: Name
    price: Count = 20
    loot: Count = 0
    healing_factor: Positive = 1
    reach: Count = 0
    trait: FacilityTrait = "none"


class Spell(Model):
    """Its damage is split among the enemies on the wizard's tile; its healing goes to one friend there."""

    type: Literal["spell"] = "spell"
    name: Name
    price: Count = 0
    damage: Count = 0
    healing: Count = 0


Kind = MonsterKind | TrapKind | Facility | Spell
KIND_TYPES: dict[str, type[Kind]] = {"monster": MonsterKind, "trap": TrapKind, "facility": Facility, "spell": Spell}


@cache
def shipped_icon(name: str) -> MonsterLook:
    """For a monster of a campaign from before kinds had icons."""
    kinds = (kind for kind in shipped_kinds().values() if isinstance(kind, MonsterKind))
    return next((kind.icon for kind in kinds if kind.name == name), "monster")


@cache
def tile_look(name: str) -> TileLook | None:
    """The icon of a trap or a facility that ships, where it has one of its own."""
    look: TileLook | None = shipped_table("wizard/catalogue.toml")["tile_icons"].get(name)
    return look


def party_names() -> list[str]:
    return list(shipped_table("wizard/catalogue.toml")["party_names"])


def shipped_kinds() -> dict[int, Kind]:
    table = shipped_table("wizard/catalogue.toml")
    return dict(enumerate((model.checked(row) for name, model in KIND_TYPES.items() for row in table[name]), 1))
