"""What a character sets out to do, in one form for weapons, spells, abilities and items."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from referee.base.caching import remembered
from referee.base.errors import Impossible
from referee.base.text import Text
from referee.engine.units import Timer, stat_name
from referee.slayers.model import formulas
from referee.slayers.model.character import AttackKind, Character
from referee.slayers.model.entries import Named
from referee.slayers.model.gear import UNARMED, Item, Spell, Thing, Weapon
from referee.slayers.model.holdings import Held, is_a
from referee.slayers.model.vocabulary import Damage, Effect, Heal, Modify, Push, State, Use
from referee.slayers.queries.effects import uses
from referee.slayers.queries.effects.situation import NOTHING, Situation, Values

# What an item makes of whoever casts with it, at the least.
LEAST_CASTING, LEAST_MIND = 10, 4
# A ruling: how far a healing spell reaches that has no range of its own.
_HEALING_RANGE = "10"
_WOUND = Damage(kind="damage")
_STRIKES = {stat: Use(roll=stat, range="sight", effects=(_WOUND,)) for stat in ("shoot", "shoot_chant")}
_STRIKES["melee"] = Use(roll="melee", range="touch", effects=(_WOUND,))
Manoeuvre = Literal["two_weapons", "split", "push", "crowd"]


class Means(NamedTuple):
    """The key names a spell, an entry or a thing. For an attack with a weapon it may name a manoeuvre."""

    kind: Literal[
        "melee", "shoot", "shoot_chant", "spell", "entry", "thing",
        "withdraw", "switch", "ready", "escape", "aim", "wake",
    ]  # fmt: skip
    key: str = ""


@dataclass(frozen=True)
class Deed:
    means: Means
    # As it stands for this deed, with the weapon in hand or the spell active.
    doer: Character
    title: Text | str
    use: Use
    of: Named | None = None
    values: Values = field(default_factory=dict)
    choices: tuple[str, ...] = ()
    weapon: Weapon | None = None
    spell: Spell | None = None
    thing: Thing | None = None

    @property
    def key(self) -> str:
        """Under which its uses and its cooldown are counted."""
        return self.thing.key if self.thing else self.of.key if self.of else ""

    @property
    def rolls(self) -> bool:
        return self.use.roll is not None or self.use.value is not None

    @property
    def is_old_spell(self) -> bool:
        return self.spell is not None and self.spell.entry is None

    @cached_property
    def held(self) -> tuple[Held, ...]:
        of_spell = self.spell.entry.effects if self.spell and self.spell.entry else ()
        return tuple(self.holding(effect) for effect in (*self.use.effects, *of_spell))

    @cached_property
    def wound(self) -> Held[Damage] | None:
        """The damage that its own roll does, which the plan and the odds are about."""
        damage = (held for held in self.held if is_a(held, Damage) and held.effect.to != "self")
        plain = (
            held for held in damage if not (held.effect.on or held.effect.when or held.effect.save or held.effect.test)
        )
        return next(plain, None)

    @cached_property
    def helps(self) -> bool:
        """Whether it is meant for friends."""
        if self.spell and self.is_old_spell:
            return self.spell.effect != "damage" and not (self.spell.effect == "modifier" and self.spell.amount < 0)
        use = self.use
        if use.area and use.area.whom in ("allies", "enemies"):
            return use.area.whom == "allies"
        reads_target = any(name.startswith("target.") for name in formulas.compiled(use.bonus).names)
        return not (reads_target or use.save or any(_hurts(effect) for effect in use.effects if effect.to != "self"))

    @cached_property
    def tags(self) -> frozenset[str]:
        tags: set[str] = set(self.of.tags if self.of else ())
        if self.spell or self.use.roll in ("chant", "shoot_chant"):
            tags.add("magic")
        if self.wound:
            tags.update(self.wound.effect.tags)
        tags.update(self.use.tags())
        if "area" not in tags and self.use.roll in ("melee", "shoot"):
            tags.update(_weapon_tags(self.weapon))
        return frozenset(tags)

    @cached_property
    def using(self) -> frozenset[str]:
        named = (named for named in (self.of, self.weapon, self.spell) if named)
        return frozenset(
            key for thing in named for key in (thing.key, thing.name.casefold(), thing.german.casefold()) if key
        )

    def holding(self, effect: Effect) -> Held:
        return Held(effect, self.title, "use", self.of, self.values, self.choices)

    def cooling(self, unit: Character) -> Timer | None:
        if self.spell and not self.thing:
            return next((spell.cooling for spell in unit.spells if spell.key == self.spell.key), None)
        return uses.spent_of(unit, self.key).cooling if self.key else None


def means_of(unit: Character, kind: AttackKind) -> Means:
    """A shoot_chant attack is made with the active spell, if that is an aimed one that does damage."""
    if spell := spell_for(unit, kind):
        return Means("spell", spell.key)
    if kind == "spell":
        raise Impossible("spell.none_active", name=unit.name)
    return (natural_shot(unit) if kind == "shoot" else None) or Means(kind)


def spell_for(unit: Character, kind: AttackKind) -> Spell | None:
    spell = unit.spell
    is_aimed = spell is not None and spell.kind == kind and spell.effect == "damage"
    return spell if kind == "spell" or is_aimed else None


def natural_shot(unit: Character) -> Means | None:
    """A creature that spits or breathes has no other shot."""
    weapon = unit.weapon("shoot")
    keys = (key for key, (_, use) in uses.usable(unit).items() if use.roll == "shoot")
    return next((Means("entry", key) for key in keys), None) if weapon is None or weapon.natural else None


def deed_of(unit: Character, means: Means) -> Deed:
    if means.kind in _STRIKES:
        return Deed(means, unit, stat_name(means.kind), _STRIKES[means.kind], weapon=weapon_for(unit, means.kind))
    if means.kind == "entry" and (found := uses.usable(unit).get(means.key)):
        owned, use = found
        values, weapon = uses.values_of(owned, 1), weapon_for(unit, use.roll)
        return Deed(means, unit, owned.entry.title, use, owned.entry, values, owned.choices, weapon)
    if means.kind == "spell" and (spell := known_spell(unit, means.key)):
        # A ruling: a creature whose stat block has spells and no mind casts them as far as mind 1 does.
        is_mindless = unit.kind is not None and not unit.calling and unit.value("mind") < 1
        return _casting(means, unit, spell, values={"mind": 1} if is_mindless else NOTHING)
    if means.kind == "thing" and (thing := thing_of(unit, means.key)):
        values = {"mind": max(LEAST_MIND, unit.value("mind"))}
        if thing.spell:
            is_read = isinstance(thing, Item) and thing.verb == "read"
            return _casting(means, unit, thing.spell, thing, NOTHING if is_read else values)
        if isinstance(thing, Item):
            return Deed(means, unit, thing.title, thing.use or Use(), thing, values, thing=thing)
    raise Impossible("deed.lacks", name=unit.name, what=means.key)


def weapon_for(unit: Character, stat: str | None) -> Weapon | None:
    """By the book, whoever has no weapon is unarmed. A beast needs none, nor does a printed melee value."""
    if stat not in ("melee", "shoot"):
        return None
    is_beast = unit.side == "foe" and unit.kind is not None and not unit.has("humanoid")
    is_bare = stat == "melee" and "details" in unit.ruled_by and not (is_beast or "melee" in unit.printed)
    return unit.weapon(stat) or (UNARMED if is_bare else None)


def known_spell(unit: Character, key: str) -> Spell | None:
    return max((spell for spell in unit.spells if spell.key == key), key=lambda spell: spell.ready, default=None)


def thing_of(unit: Character, key: str) -> Thing | None:
    things: tuple[Thing, ...] = (*unit.items, *unit.weapons, *unit.armour)
    return max((thing for thing in things if thing.key == key), key=lambda thing: thing.ready, default=None)


def is_active(unit: Character, spell: Spell) -> bool:
    """A wand in hand keeps its spell active beside the chosen one, and so can a talent."""
    wands = (item.spell for item in unit.items if item.verb == "wand" and item.ready and item.spell)
    if spell.ready or any(other.key == spell.key for other in wands):
        return True
    using = frozenset((spell.key, spell.name.casefold(), spell.german.casefold()))
    return uses.waiver(Situation(unit, tags=spell.all_tags, using=using), "active") is not None


@remembered("ready", "cooling")
def use_of(spell: Spell) -> Use:
    if spell.entry:
        return (spell.entry.use or Use()).but(roll=spell.kind)
    if spell.effect == "damage":
        wound = _WOUND if spell.defendable else _WOUND.but(defense="none")
        return Use(roll=spell.kind, range="sight", effects=(wound,))
    if spell.effect == "healing":
        return Use(roll=spell.kind, range=_HEALING_RANGE, effects=(Heal(kind="heal"),))
    return Use(roll=spell.kind, range="sight")


def _casting(means: Means, unit: Character, spell: Spell, thing: Thing | None = None, values: Values = NOTHING) -> Deed:
    doer = unit if spell is unit.spell else unit.but(spells=(spell.but(ready=True),))
    return Deed(means, doer, spell.title, use_of(spell), spell.entry or spell, values, spell=spell, thing=thing)


def _weapon_tags(weapon: Weapon | None) -> Iterator[str]:
    yield "weapon"
    if weapon:
        yield from weapon.tags
        marks = {"two_handed": weapon.two_handed, "natural": weapon.natural, "magic": weapon.is_magical}
        yield from (tag for tag, holds in marks.items() if holds)


def _hurts(effect: Effect) -> bool:
    if isinstance(effect, State):
        return effect.condition not in (None, "invisible") or any(
            _hurts(inner) for inner in effect.effects if inner.on in (None, "turn")
        )
    if isinstance(effect, Modify):
        return effect.add.startswith("-") and not {"opponent_defense", "opponent_attack", "cooldown", "size"} & {
            *effect.what
        }
    return isinstance(effect, Damage | Push)
