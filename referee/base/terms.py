"""The terms by which a number explains itself."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from referee.base.text import Text


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a calculation: a part of a sum, its result, or with no amount a remark."""

    label: Text | str
    amount: int | float | None = None
    result: bool = False
    # The key of the talent, spell or item that adds it. The log does not keep this.
    source: str = field(default="", compare=False)


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> float:
    return sum(term.amount for term in terms if term.amount and not term.result)
