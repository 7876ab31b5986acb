"""What units of both games share: a name, life, overrides and modifiers, and how these make a value."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Generic, Literal, Self

from pydantic import Field
from typing_extensions import TypeVar

from referee.base import limits
from referee.base.caching import remembered
from referee.base.model import Amount, Count, Model, Name, Note, plain
from referee.base.terms import Term, Terms, total
from referee.base.text import Text, text

# The stats of one game, as a literal.
StatName = TypeVar("StatName", bound=str, default=Any)
ALL_TESTS = "all_tests"
# A maximum is a sum of stats and modifiers, so life can lie far above the limit of each.
Life = Annotated[int, Field(ge=-limits.STAT, le=limits.TOTAL)]
# In rounds: some 150 years.
LONGEST = 10**9


class Timer(Model):
    """Counts rounds down, once a round, as the turn in which it began comes round."""

    rounds: Annotated[int, Field(ge=1, le=LONGEST)]
    # Whose turn it began in; with nobody's, it counts as a round begins.
    turn_of: int | None = None
    counted_in: Count = 0


class Modifier(Model):
    name: Name
    stat: str
    amount: Amount
    on: bool = True
    secret: bool = False
    timer: Timer | None = None
    until: Literal["start", "end", "rest"] | None = None
    until_turn_of: int | None = None

    @property
    def text(self) -> Text:
        return text("modifier.named", name=self.name, stat=stat_name(self.stat), amount=self.amount)


class Unit(Model, Generic[StatName]):
    LIFE: ClassVar[Any]
    MAX_LIFE: ClassVar[Any]
    # The stats that take overrides and modifiers.
    STATS: ClassVar[tuple[Any, ...]]

    id: int = 0
    name: Name
    side: str
    # None while unhurt, so that life follows its maximum.
    life_left: Life | None = None
    overrides: dict[str, Amount] = Field(default_factory=dict)
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=limits.MODIFIERS)] = ()
    notes: Note = ""

    def formula(self, stat: StatName) -> Terms:
        raise NotImplementedError

    def terms(self, stat: StatName) -> Terms:
        """A value is its formula, or the GM's override in the formula's place, plus its modifiers."""
        if stat == self.LIFE:
            return (Term(stat_name(self.MAX_LIFE), self.max_life), Term(text("word.damage"), self.life - self.max_life))
        if stat not in self.STATS:
            raise LookupError(f"{type(self).__name__} has no stat {stat!r}")
        base = (Term(text("word.override"), self.overrides[stat]),) if stat in self.overrides else self.formula(stat)
        return base + self.modifier_terms(stat)

    def modifier_terms(self, stat: str) -> Terms:
        return tuple(Term(m.name, m.amount) for m in self.modifiers if m.on and m.stat == stat)

    def value(self, stat: StatName) -> float:
        return self.life if stat == self.LIFE else self._value(stat)

    @remembered("life_left")
    def _value(self, stat: StatName) -> float:
        return plain(total(self.terms(stat)))

    def with_value(self, stat: StatName, value: float) -> Self:
        return self.but(overrides={**self.overrides, stat: value})

    def with_life(self, life: int) -> Self:
        return self.but(life_left=None if life == self.max_life else max(life, -limits.STAT))

    def hurt(self, damage: int) -> Self:
        return self.with_life(self.life - damage)

    def without_secrets(self) -> Self:
        if not any(modifier.secret for modifier in self.modifiers):
            return self
        known = self.but(modifiers=tuple(modifier for modifier in self.modifiers if not modifier.secret))
        return known.but(life_left=None) if known.max_life < known.life <= self.max_life else known

    @property
    def max_life(self) -> int:
        return int(self._value(self.MAX_LIFE))

    @property
    def life(self) -> int:
        return self.max_life if self.life_left is None else self.life_left

    @property
    def standing(self) -> bool:
        life = self.life_left
        return (self.max_life if life is None else life) > 0


def stat_name(stat: str) -> Text:
    return Text(f"stat.{stat}")


def names(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.name for unit in units)


def ids(units: Iterable[Unit]) -> tuple[int, ...]:
    return tuple(unit.id for unit in units)
