"""Weapons, armour, spells and the other things that a character carries."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field

from referee.base.model import Amount, Count, Model, Note, Stat
from referee.base.shipped import shipped_table
from referee.engine.units import Timer
from referee.slayers.model import formulas
from referee.slayers.model.entries import Entry, Named, Owned
from referee.slayers.model.vocabulary import Few, Use
from referee.slayers.model.words import ROUNDS

Place = Literal["body", "head", "arms", "legs", "limbs", "shield"]
Material = Literal["cloth", "leather", "chain", "plate", "metal", "wood", "natural"]
# The fields that tell what a thing is, and the tags that anyone can see.
LABEL = ("name", "id", "german", "summary", "german_summary", "price")
_SHAPES = ("blade", "dagger", "sword", "blunt", "axe", "staff", "bow", "crossbow", "thrown", "two_handed")
_SEEMING_VERBS = {"cast": "wear", "wand": "wear", "read": "none"}


class Spell(Named):
    """As a character has it: a copy of its entry, with the figures that the GM or a stat block may change."""

    entry: Entry
    kind: Literal["chant", "shoot_chant"] = "chant"
    # The fixed part. An entry's bonus that reads the target is added to it.
    bonus: Stat = 0
    cooldown: Annotated[int, Field(ge=0, le=10**9)] = 0
    note: Note = ""
    # A stat block's value for casting leaves the bonus out, which then counts only as the spell is cast.
    on_sheet: bool = True
    # The active spell.
    ready: bool = False
    cooling: Timer | None = None
    # By the clock, when its cooldown began. None once an effect has tried to end that.
    cast_at: int | None = None
    # It was the active one before a change to a spell that is always at hand, and so still is.
    held_back: bool = False

    @property
    def all_tags(self) -> frozenset[str]:
        return frozenset(("magic", *self.entry.tags, *(self.entry.use.tags() if self.entry.use else ())))

    @property
    def does_damage(self) -> bool:
        return self._has_effect("damage")

    @property
    def heals(self) -> bool:
        return self._has_effect("heal") and not self.does_damage

    def _has_effect(self, kind: str) -> bool:
        return self.entry.use is not None and any(effect.kind == kind for effect in self.entry.use.effects)

    @classmethod
    def of(cls, entry: Entry) -> Self:
        use = entry.use or Use()
        pause = use.cooldown
        rounds = (formulas.constant(pause.amount) or 0) * ROUNDS[pause.unit] if pause and pause.unit in ROUNDS else 0
        figures = {
            "kind": "shoot_chant" if use.roll == "shoot_chant" else "chant",
            "bonus": formulas.rounded(formulas.constant(use.bonus) or 0),
            "cooldown": formulas.rounded(rounds),
        }
        return cls.checked({"name": entry.name, "id": entry.id, "german": entry.german, "entry": entry, **figures})


class Identity(Model):
    """What an unidentified thing really is."""

    called: Named
    # The level at which each character has last tried to find out.
    tried: dict[int, int] = Field(default_factory=dict)
    # Those who have sensed its magic, and do not forget that.
    sensed_by: tuple[int, ...] = ()


class Thing(Named):
    """What is not `ready` lies in the pack."""

    note: Note = ""
    # The ranks that it lends while it is ready, and the spell that it holds.
    talents: Annotated[tuple[Owned, ...], Few] = ()
    spell: Spell | None = None
    plus: Count = 0
    ready: bool = True
    # While it is unidentified, its own name, summary and price are only what it looks like.
    truth: Identity | None = None

    @property
    def is_magical(self) -> bool:
        return bool(self.plus or self.talents or self.spell or "magic" in self.tags)

    def as_known(self) -> Self:
        """To the players."""
        if self.truth is None:
            return self
        tags = tuple(tag for tag in self.tags if tag in _SHAPES)
        return self.but(truth=None, plus=0, talents=(), spell=None, effects=(), tags=tags, note="")

    def identified(self) -> Self:
        if self.truth is None:
            return self
        return self.but(truth=None, **{field: getattr(self.truth.called, field) for field in LABEL})


class Weapon(Thing):
    kind: Literal["melee", "shoot"] = "melee"
    bonus: Stat = 0
    initiative: Stat = 0
    opponent_defense: Stat = 0
    shoot_chant: Stat = 0
    # A shot is at −1 for each so many metres. With 0, the house rule holds.
    range_step: Count = 0
    long: bool = False
    # Strikes past someone.
    thrusting: bool = False
    two_handed: bool = False
    too_big_for_dwarves: bool = False
    # Wood breaks on a fumble, unless it is magical.
    material: Material | None = None
    # Teeth and claws, which cannot be dropped.
    natural: bool = False
    # Held beside the ready one, to fight with two weapons.
    off_hand: bool = False
    # Tells it from others of its kind, once a spell has lain on it.
    mark: Annotated[int, Field(ge=0)] = 0

    @property
    def piece(self) -> tuple[str, int]:
        return self.key, self.mark

    @property
    def breaks(self) -> bool:
        return self.material == "wood" and not self.is_magical and not self.ammunition

    @property
    def ammunition(self) -> str | None:
        """The key of the item that a shot uses up."""
        return next((item for tag, item in (("bow", "arrow"), ("crossbow", "bolt")) if tag in self.tags), None)

    @property
    def is_metal(self) -> bool:
        has_steel = self.kind == "melee" or "dagger" in self.tags
        return has_steel and not self.natural and self.material in (None, "metal")


class Armour(Thing):
    armour: Stat = 0
    walk: Amount = 0
    initiative: Stat = 0
    aura: Stat = 0
    cloth: bool = False
    # `limbs` is arms and legs together.
    place: Place | None = None
    material: Material | None = None

    @property
    def breaks(self) -> bool:
        return self.material == "wood" and not self.is_magical

    @property
    def is_metal(self) -> bool:
        return self.material in ("chain", "plate", "metal")


class Item(Thing):
    """`read` casts its spell once and `cast` again and again. A `wand` keeps that spell active for whoever knows it."""

    count: Annotated[int, Field(ge=1, le=10**6)] = 1
    verb: Literal["none", "drink", "apply", "light", "read", "wear", "cast", "wand"] = "none"
    use: Use | None = None
    # Worn, held or lit.
    ready: bool = False
    # In metres, and in rounds: how far it shines, how long a new one burns, and how long the lit one has.
    light: Count = 0
    burns: Count = 0
    burnt: Count = 0
    # The key of the item that refills it.
    fuel: str = ""
    # Who has conjured it, and when by the game's clock it is gone.
    made_by: int | None = None
    fades_at: int | None = None

    def as_known(self) -> Self:
        if self.truth is None:
            return self
        return super().as_known().but(use=None, verb=_SEEMING_VERBS.get(self.verb, self.verb))


Gear = Weapon | Armour | Spell
Slot = Literal["weapons", "armour", "spells"]
GEAR_TYPES: dict[Slot, type[Gear]] = {"weapons": Weapon, "armour": Armour, "spells": Spell}
UNARMED = Weapon(name="Unarmed", opponent_defense=5, natural=True, tags=("unarmed",))


Ware = Weapon | Armour | Item
Good = Ware | Spell


@cache
def shipped_gear(slot: Slot) -> dict[str, Gear]:
    return {row["name"]: GEAR_TYPES[slot].checked(row) for row in shipped_table("slayers/gear.toml")[slot]}


def rivals(piece: Gear, other: Gear) -> bool:
    """One melee weapon, one ranged weapon and one spell are ready at a time."""
    if isinstance(piece, Weapon) and isinstance(other, Weapon):
        return piece.kind == other.kind
    return isinstance(piece, Spell)
