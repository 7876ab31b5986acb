"""The effects that hold for one character, whatever they come from, sorted by what asks for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Generic, Literal, TypeGuard, cast

from typing_extensions import TypeVar

from referee.base.caching import remembered
from referee.base.text import Text
from referee.slayers.model import formulas
from referee.slayers.model.entries import Named, Owned
from referee.slayers.model.lasting import Lasting
from referee.slayers.model.vocabulary import Attack, Effect, Modify, Remind, Resist, Trait, Waive
from referee.slayers.model.when import When
from referee.slayers.model.words import AttackTag, Moment, Quantity

E = TypeVar("E", bound=Effect, covariant=True, default=Effect)
F = TypeVar("F", bound=Effect)
Origin = Literal["weapon", "armour", "item", "grade", "modifier", "owned", "lasting", "declared", "use"]
# These change with a character's life and spells, so the sheet does not count what depends on them.
FLEETING = frozenset(("down", "dead", "hurt", "caster"))
_OF_THE_MOMENT = frozenset(("result", "damage", "size_gap", "attribute", "targets", "metres", "life", "option"))
_ALWAYS = When()


@dataclass(frozen=True, slots=True)
class Held(Generic[E]):
    """An effect, with what its formulas and its line on the pad need to know of where it comes from."""

    effect: E
    title: Text | str
    origin: Origin
    of: Named | Lasting | None = None
    values: Mapping[str, float] = field(default_factory=dict)
    choices: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.of.key if self.of else ""

    @property
    def tags(self) -> tuple[AttackTag, ...]:
        return self.of.tags if self.of else ()

    @property
    def is_magic(self) -> bool:
        given = isinstance(self.effect, Modify) and self.effect.magic
        is_enchantment = "magic" in self.tags and self.origin not in ("weapon", "armour")
        return given or self.origin == "item" or is_enchantment

    @property
    def on_sheet(self) -> bool:
        """Whether it depends on nothing but its owner, and so is part of the values that the sheet shows."""
        needs = _needs(self.effect)
        return needs is not None and self.origin not in ("declared", "use") and needs <= self.values.keys()

    def holds_for_spell(self, tags: frozenset[str]) -> bool:
        """Whether it adds a plain figure to a spell with these tags, and asks about nothing else."""
        effect, when = self.effect, self.effect.when or _ALWAYS
        if not isinstance(effect, Modify) or effect.times is not None or when.subjects() - {"tag"}:
            return False
        return _read_now(effect) <= self.values.keys() and when.suits(tag=tags)

    def carrying(self, effect: F) -> "Held[F]":
        return Held(effect, self.title, self.origin, self.of, self.values, self.choices)

    @property
    def source(self) -> str:
        """Its key, if it is a bonus that the GM can switch off for one roll."""
        return self.key if self.origin in ("owned", "lasting", "item") else ""

    def asks(self, subject: str) -> bool:
        return self.effect.when is not None and subject in self.effect.when.subjects()

    def waives(self, *what: str) -> bool:
        return isinstance(self.effect, Waive) and self.effect.what in what

    def suits(self, own_tags: frozenset[str]) -> bool:
        return self.effect.when is None or self.effect.when.suits(own=own_tags)


class Holdings:
    def __init__(self, effects: Iterable[Held]) -> None:
        self.all = tuple(effects)
        self.modifies: defaultdict[str, list[Held[Modify]]] = defaultdict(list)
        self.at: defaultdict[Moment, list[Held]] = defaultdict(list)
        standing = []
        for held in self.all:
            if is_a(held, Modify):
                for quantity in held.choices if "chosen" in held.effect.what else held.effect.what:
                    self.modifies[quantity].append(held)
            elif held.effect.on:
                self.at[held.effect.on].append(held)
            else:
                standing.append(held)
        self.traits = [held for held in standing if is_a(held, Trait)]
        self.resists = [held for held in standing if is_a(held, Resist)]
        self.waives = [held for held in standing if is_a(held, Waive)]
        self.attacks = [held for held in standing if is_a(held, Attack)]
        self.notes = [held for held in standing if is_a(held, Remind)]


def is_a(held: Held, kind: type[E]) -> TypeGuard[Held[E]]:
    return type(held.effect) is kind


@lru_cache(maxsize=1024)
def plus(what: str, amount: float, magic: bool = False) -> Modify:
    """A plain figure, such as a weapon's bonus or the GM's modifier, as an effect."""
    return Modify.model_construct(kind="modify", what=(cast(Quantity, what),), add=str(amount), magic=magic)


@remembered()
def of_owned(owned: Owned) -> tuple[Held, ...]:
    """For a chosen weapon or spell, only the ranks count that went to it."""
    entry = owned.entry
    found: list[Held] = []
    for effect in entry.effects:
        held = Held(effect, entry.title, "owned", entry, {"rank": owned.rank, "uses": 1}, owned.choices)
        if held.asks("chosen") and entry.choice in ("weapon", "spell"):
            ranks = Counter(owned.picks)
            found += (replace(held, values={"rank": ranks[pick], "uses": 1}, choices=(pick,)) for pick in ranks)
        else:
            found.append(held)
    return tuple(found)


def of_lasting(lasting: Lasting) -> Iterator[Held]:
    """Whoever casts a zone bears it, but only its copies take effect."""
    for effect in () if lasting.zone else lasting.state.effects:
        yield Held(effect, lasting.title, "lasting", lasting, lasting.values, lasting.choices)


@remembered()
def _needs(effect: Effect) -> frozenset[str] | None:
    """The names of the moment that an effect reads, or None if its `when` asks about more than its owner."""
    facts = effect.when.facts() if effect.when else ()
    if any(subject != "own" or word in FLEETING for subject, word in facts):
        return None
    return _read_now(effect)


def _read_now(effect: Effect) -> frozenset[str]:
    spelt = (effect.add, effect.times or "1") if isinstance(effect, Modify) else ()
    names = (name for formula in spelt for name in formulas.compiled(formula).names)
    return frozenset(name for name in names if name in _OF_THE_MOMENT or name.startswith("target."))
