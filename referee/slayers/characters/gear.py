"""Weapons, armour and spells."""

from functools import cache
from typing import Literal

from referee.base.model import Amount, Count, Model, Name, Note, Stat
from referee.base.shipped import shipped_table
from referee.engine.units import Timer

ModifiedStat = Literal[
    "defense", "melee", "shoot", "chant", "shoot_chant", "initiative", "walk", "max_life", "all_tests",
    "body", "agility", "spirit", "strength", "movement", "mind", "hardness", "skill", "aura",
]  # fmt: skip


class Weapon(Model):
    name: Name
    kind: Literal["melee", "shoot"] = "melee"
    bonus: Stat = 0
    initiative: Stat = 0
    opponent_defense: Stat = 0
    shoot_chant: Stat = 0
    # A shot is at −1 for each so many metres. With 0, the house rule holds.
    range_step: Count = 0
    long: bool = False
    # Teeth and claws, which cannot be dropped.
    natural: bool = False
    ready: bool = True


class Armour(Model):
    name: Name
    armour: Stat = 0
    walk: Amount = 0
    initiative: Stat = 0
    aura: Stat = 0
    cloth: bool = False
    ready: bool = True


class Spell(Model):
    name: Name
    kind: Literal["chant", "shoot_chant"] = "chant"
    bonus: Stat = 0
    cooldown: Count = 0
    effect: Literal["damage", "healing", "modifier", "note"] = "note"
    defendable: bool = True
    # For a modifier. With no amount it is the test's result, and with no rounds it lasts that many.
    stat: ModifiedStat = "defense"
    amount: Stat = 0
    rounds: Count = 0
    note: Note = ""
    # The active spell.
    ready: bool = False
    cooling: Timer | None = None


Gear = Weapon | Armour | Spell
Slot = Literal["weapons", "armour", "spells"]
GEAR_TYPES: dict[Slot, type[Gear]] = {"weapons": Weapon, "armour": Armour, "spells": Spell}
UNARMED = Weapon.model_construct(name="Unarmed", opponent_defense=5, natural=True)


@cache
def shipped_gear(slot: Slot) -> dict[str, Gear]:
    return {row["name"]: GEAR_TYPES[slot].checked(row) for row in shipped_table("slayers/gear.toml")[slot]}


def slot_of(gear: Gear) -> Slot:
    return next(slot for slot, model in GEAR_TYPES.items() if isinstance(gear, model))


def rivals(one: Gear, other: Gear) -> bool:
    """One melee weapon, one ranged weapon and one spell are ready at a time."""
    if isinstance(one, Weapon) and isinstance(other, Weapon):
        return one.kind == other.kind
    return isinstance(one, Spell)
