"""Log entries, and the terms by which a number explains itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from referee.text import Text

Tone = Literal["plain", "quiet", "roll", "harm", "good", "alert", "gm", "note"]


@dataclass(frozen=True, slots=True)
class Term:
    """One line of a calculation: a part of a sum, its result, or with no amount a remark."""

    label: Text | str
    amount: int | float | None = None
    result: bool = False


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> float:
    return sum(term.amount for term in terms if term.amount and not term.result)


@dataclass(frozen=True, slots=True)
class Entry:
    text: Text
    stamp: Text | None = None
    tone: Tone = "plain"
    terms: Terms = ()
    # The units that the line gives away. Hiding one of them takes the line from the players.
    about: tuple[int, ...] = ()
    # What the players read: nothing, the same line, or one without the GM's numbers.
    public: Text | bool = False
