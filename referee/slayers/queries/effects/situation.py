"""The moment at which effects are asked, as one party sees it: whether each fits, and what its formulas read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple, cast

from referee.base.terms import Term
from referee.slayers.model import formulas
from referee.slayers.model.character import Character, StatName
from referee.slayers.model.gear import Weapon
from referee.slayers.model.holdings import Held, attack_tags_fit, is_a, own_tags_fit
from referee.slayers.model.vocabulary import Modify, When

Values = Mapping[str, float]
NOTHING: Values = MappingProxyType({})
_NONE: frozenset[str] = frozenset()


class Situation(NamedTuple):
    own: Character
    other: Character | None = None
    # The stat of the attack or spell in question, and whether it is one's own.
    attack: str | None = None
    attacking: bool = False
    tags: frozenset[str] = _NONE
    using: frozenset[str] = _NONE
    test: str | None = None
    # The first die, once it is rolled.
    face: int | None = None
    ran: float = 0
    metres: float | None = None
    # Such as `result` and `damage`.
    values: Values = NOTHING

    def turned(self) -> "Situation":
        """As the other party sees it."""
        assert self.other is not None
        return Situation(self.other, self.own, self.attack, not self.attacking, *self[4:])

    def knowing(self, **values: float) -> "Situation":
        return self._replace(values={**self.values, **values})

    def fits(self, held: Held, before_roll: bool = False) -> bool:
        """`before_roll` asks whether it would fit, given the right die."""
        if self.attacking and isinstance(held.of, Weapon) and held.key not in self.using:
            return False
        return self.allows(held.effect.when, held.values, held.choices, before_roll)

    def allows(
        self, when: When | None, values: Values = NOTHING, choices: Iterable[str] = (), before_roll: bool = False
    ) -> bool:
        if when is None:
            return True
        if not (self._attack_fits(when, choices) and self._parties_fit(when)):
            return False
        if when.face and not before_roll and (self.face is None or self.face > self.whole(when.face, values)):
            return False
        if when.ran and self.ran < max(1, int(self.exact(when.ran, values))):
            return False
        if when.within and self.metres is not None and self.metres > self.exact(when.within, values):
            return False
        return not when.positive or self.exact(when.positive, values) > 0

    def exact(self, formula: str, values: Values = NOTHING, die: Callable[[int], int] | None = None) -> float:
        """With no `die` to roll, dice count as their mean."""

        def read(name: str) -> float:
            if name in values:
                return values[name]
            if die and (sides := formulas.sides_of(name)):
                return die(sides)
            return self.read(name)

        return formulas.exact(formula, read)

    def whole(self, formula: str, values: Values = NOTHING, die: Callable[[int], int] | None = None) -> int:
        return formulas.rounded(self.exact(formula, values, die))

    def read(self, name: str) -> float:
        if name in self.values:
            return self.values[name]
        party, dot, stat = name.partition(".")
        if party == "rank_of":
            return self.own.rank_of(stat)
        if dot:
            return _stat(self.other or self.own, stat)
        if name in formulas.STATS:
            return _stat(self.own, name)
        if name == "size_gap":
            return self.own.size_step - self.other.size_step if self.other else 0
        return {"metres": self.metres or 0, "rank": 1, "uses": 1, "targets": 1}.get(name, formulas.mean_of(name))

    def bearing_on(
        self, quantities: Iterable[str], passing: Iterable[Held] = (), counted: Iterable[str] = ()
    ) -> Iterator[Held[Modify]]:
        """The modifiers of these quantities that fit, or would with the right die.

        `passing` are effects that hold for this roll only. Of the quantities in `counted`, the sheet's value has
        whatever always holds.
        """
        modifies = self.own.holdings.modifies
        for quantity in quantities:
            for held in modifies.get(quantity, ()):
                if not (quantity in counted and held.on_sheet) and self.fits(held, before_roll=True):
                    yield held
        for other in passing:
            if is_a(other, Modify) and any(what in quantities for what in other.effect.what) and self.fits(other, True):
                yield other

    def term(self, held: Held[Modify]) -> Term:
        return Term(held.title, self.whole(held.effect.add, held.values))

    def sum_of(self, quantity: str, passing: Iterable[Held] = ()) -> int:
        return sum(self.whole(held.effect.add, held.values) for held in self.bearing_on((quantity,), passing))

    def _attack_fits(self, when: When, choices: Iterable[str]) -> bool:
        tags = self.tags
        return not (
            (when.attack and self.attack not in when.attack)
            or not attack_tags_fit(when, tags)
            or (when.using and self.using.isdisjoint(when.using))
            or (when.chosen and tags.isdisjoint(choices) and self.using.isdisjoint(map(str.casefold, choices)))
            or (when.tests and self.test not in when.tests)
        )

    def _parties_fit(self, when: When) -> bool:
        if (when.own or when.not_own) and not own_tags_fit(when, self.own.all_tags):
            return False
        if self.other is None:
            return not when.other
        if when.other or when.not_other:
            tags = self.other.all_tags
            if (when.other and tags.isdisjoint(when.other)) or not tags.isdisjoint(when.not_other):
                return False
        return when.least_size_gap is None or self.own.size_step - self.other.size_step >= when.least_size_gap


def _stat(unit: Character, name: str) -> float:
    if name == "level":
        return unit.level
    return unit.size_step if name == "size" else unit.value(cast(StatName, name))
