"""A character, and the formulas of its derived values."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from referee.base.model import Amount, Count, Name, Stat, plain
from referee.base.terms import Term, Terms, total
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.engine.units import Unit, stat_name
from referee.slayers.characters.gear import UNARMED, Armour, Item, Spell, Weapon
from referee.slayers.effects.entries import Copper, Owned, Spent
from referee.slayers.effects.lasting import Lasting
from referee.slayers.effects.words import Basic, Calling, CreatureTag, Derived, Race

StatName = Literal[Basic, "life", Derived]
Stats = tuple[StatName, ...]
ATTRIBUTES: Stats = ("body", "agility", "spirit")
# In this order, each stands under its attribute in rows of three.
PROPERTIES: Stats = ("strength", "movement", "mind", "hardness", "skill", "aura")
BASICS = ATTRIBUTES + PROPERTIES
DERIVED: Stats = ("max_life", "defense", "initiative", "walk", "melee", "shoot", "chant", "shoot_chant")
_PAIRS: dict[StatName, Stats] = {
    "max_life": ("body", "hardness"),
    "defense": ("body", "hardness"),
    "initiative": ("agility", "movement"),
    "melee": ("body", "strength"),
    "shoot": ("agility", "skill"),
    "chant": ("spirit", "aura"),
    "shoot_chant": ("spirit", "skill"),
}

Side = Literal["hero", "foe"]
Size = Literal["tiny", "small", "normal", "large", "huge", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
AttackKind = Literal["melee", "shoot", "shoot_chant", "spell"]
Role = Literal[
    "fighter", "archer", "mage", "healer", "rogue", "brute", "beast", "vermin", "undead", "construct", "dragon",
    "wolf", "bear", "cat", "horse", "boar", "elephant", "bird", "bat", "spider", "snake", "lizard", "fish", "tentacles",
    "eye", "demon", "ghost", "plant", "fire", "water", "air", "earth", "goblin", "knight",
]  # fmt: skip
# The first three count under the combat details. The others, and any that the GM names, are reminders.
CONDITIONS = ("prone", "helpless", "surprising", "blinded", "frightened", "poisoned", "stunned")
# Life times so much, and so much on defense and one attack.
GRADES = {"normal": (1, 0), "heroic": (5, 2), "epic": (10, 4)}
LEVELS = (0, 100, 300, 600, 1000, 1500, 2100, 2800, 3600, 4500, 5500, 6600, 7800, 9100, 10500, 12000, 13700, 15600,
          17700, 20000)  # fmt: skip
_Few = Field(max_length=100)


class Character(Unit[StatName]):
    LIFE: ClassVar[StatName] = "life"
    MAX_LIFE: ClassVar[StatName] = "max_life"
    STATS: ClassVar[Stats] = DERIVED + BASICS

    side: Side = "foe"
    role: Role = "fighter"
    size: Size = "normal"
    level: Count = 1
    # What a hero has gained, or what defeating a foe is worth.
    experience: Annotated[int, Field(ge=0, le=10**9)] = 0
    challenge: Count = 0
    important: bool = False
    grade: Literal["normal", "heroic", "epic"] = "normal"
    grade_attack: Literal["melee", "shoot", "chant", "shoot_chant"] = "melee"
    portrait: str | None = None
    colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] | None = None
    # The name in the bestiary that it was made from, and the one under which the players see it.
    kind: Name | None = None
    disguise: Name | None = None
    # An object can be attacked, and takes no turn.
    is_object: bool = False
    # Squares a side.
    span: Annotated[int, Field(ge=1, le=12)] = 1
    room: int | None = None
    tags: Annotated[tuple[CreatureTag, ...], _Few] = ()

    player: Annotated[str, Field(max_length=120)] = ""
    race: Race | None = None
    calling: Calling | None = None
    hero_class: Name | None = None
    learning_points: Stat = 0
    talent_points: Stat = 0
    spell_levels: Stat = 0
    # The highest level whose points have been given.
    paid_level: Count = 0
    bought_life: Count = 0
    cap_points: Annotated[tuple[StatName, ...], _Few] = ()
    languages: Annotated[tuple[Name, ...], _Few] = ()
    copper: Copper = 0

    body: Stat = 0
    agility: Stat = 0
    spirit: Stat = 0
    strength: Stat = 0
    movement: Stat = 0
    mind: Stat = 0
    hardness: Stat = 0
    skill: Stat = 0
    aura: Stat = 0
    # By how much a printed stat block differs from the formulas. Changes to attributes and gear still flow.
    printed: dict[str, Amount] = Field(default_factory=dict)

    weapons: Annotated[tuple[Weapon, ...], _Few] = ()
    armour: Annotated[tuple[Armour, ...], _Few] = ()
    spells: Annotated[tuple[Spell, ...], _Few] = ()
    items: Annotated[tuple[Item, ...], Field(max_length=500)] = ()
    talents: Annotated[tuple[Owned, ...], Field(max_length=200)] = ()
    # A creature's, and the traits of a race.
    abilities: Annotated[tuple[Owned, ...], _Few] = ()
    attack: AttackKind = "melee"

    map: int | None = None
    at: Square | None = None
    conditions: Annotated[tuple[Name, ...], _Few] = ()
    lasting: Annotated[tuple[Lasting, ...], Field(max_length=200)] = ()
    # By the key of the entry.
    spent: dict[str, Spent] = Field(default_factory=dict)
    # Life that is lost first and cannot be healed, and lost life that does not regenerate.
    buffer: Count = 0
    scarred: Count = 0
    aimed: Count = 0
    slayer_points: Count = 0

    def formula(self, stat: StatName) -> Terms:
        terms = (*self._own_terms(stat), *self._gear_terms(stat))
        if stat in self.printed:
            terms += (Term(text("slayers.printed"), plain(self.printed[stat])),)
        times, bonus = GRADES[self.grade]
        if bonus and stat == "max_life":
            terms += (
                Term(
                    text("slayers.graded_life", grade=Text(f"grade.{self.grade}"), times=times),
                    total(terms) * (times - 1),
                ),
            )
        elif bonus and stat in ("defense", self.grade_attack):
            terms += (Term(Text(f"grade.{self.grade}"), bonus),)
        return terms

    def _own_terms(self, stat: StatName) -> Terms:
        if stat in BASICS:
            return (Term(text("word.base"), getattr(self, stat)),)
        if stat == "walk":
            half = Term(text("slayers.half_agility", agility=self.value("agility")), plain(self.value("agility") / 2))
            return (half, Term(text("word.base"), 1))
        pair = tuple(Term(stat_name(basic), self.value(basic)) for basic in _PAIRS[stat])
        return (*pair, Term(text("word.base"), 10)) if stat == "max_life" else pair

    def _gear_terms(self, stat: StatName) -> Iterator[Term]:
        amounts: list[tuple[str, float]] = []
        for weapon in (weapon for weapon in self.weapons if weapon.ready):
            figures = {weapon.kind: weapon.bonus, "initiative": weapon.initiative, "shoot_chant": weapon.shoot_chant}
            amounts.append((weapon.name, figures.get(stat, 0)))
        if (spell := self.spell) and spell.kind == stat:
            amounts.append((spell.name, spell.bonus))
        for piece in (piece for piece in self.armour if piece.ready):
            if stat in ("chant", "shoot_chant"):
                amounts.append((piece.name, 0 if piece.cloth else -piece.armour))
            elif stat in ("defense", "walk", "initiative", "aura"):
                amounts.append((piece.name, getattr(piece, "armour" if stat == "defense" else stat)))
        return (Term(name, plain(amount)) for name, amount in amounts if amount)

    def with_value(self, stat: StatName, value: float) -> Self:
        """An attribute or property that is still blank takes the value as its own. Anything else is overridden."""
        if stat in BASICS and not getattr(self, stat) and stat not in self.overrides:
            return self.but(**{stat: int(value)})
        return super().with_value(stat, value)

    def with_printed(self, values: Mapping[StatName, float]) -> Self:
        """The character with these derived values, whatever the formulas give."""
        bare = self.but(printed={}, grade="normal")
        times, bonus = GRADES[self.grade]
        ungraded = {
            stat: value / times if stat == "max_life" else value - bonus * (stat in ("defense", self.grade_attack))
            for stat, value in values.items()
        }
        if ungraded.get("max_life", 0) % 1:
            return bare.with_printed(values)
        differences = {stat: value - bare.value(stat) for stat, value in ungraded.items()}
        return self.edited({"printed": {stat: amount for stat, amount in differences.items() if amount}})

    def weapon(self, kind: str) -> Weapon | None:
        """With no melee weapon entered there are no weapon figures; with none of them in hand, it is unarmed."""
        entered = [weapon for weapon in self.weapons if weapon.kind == kind]
        return next((w for w in entered if w.ready), UNARMED if entered and kind == "melee" else None)

    @property
    def spell(self) -> Spell | None:
        return next((spell for spell in self.spells if spell.ready), None)

    @property
    def state(self) -> Literal["standing", "unconscious", "dead"]:
        if self.standing:
            return "standing"
        holds_on = self.side == "hero" or self.important
        return "unconscious" if holds_on and self.life >= -self.value("body") else "dead"

    @property
    def stats(self) -> dict[StatName, float]:
        return {stat: self.value(stat) for stat in (*BASICS, "life", *DERIVED)}


def condition_name(condition: str) -> Text | str:
    return Text(f"condition.{condition}") if condition in CONDITIONS else condition
