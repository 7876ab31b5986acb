"""Damage on its way to one character."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from referee.base import limits
from referee.base.terms import Terms, total
from referee.base.text import Text
from referee.dice.check import Check, Style
from referee.engine.rolls import Trial
from referee.slayers.model import formulas
from referee.slayers.model.character import Character


class Cause(NamedTuple):
    """What strikes. With a trial, its roll is told in the same line."""

    what: Text | str
    source: Character | None
    style: Style
    tags: frozenset[str] = frozenset()
    trial: Trial | None = None
    rolled: Check | None = None


class Harm(NamedTuple):
    """The damage before the defense, what is added to a wound after it, and what then multiplies it."""

    amount: int
    defense: Trial | None = None
    added: Terms = ()
    times: tuple[tuple[Text | str, float], ...] = ()

    def damage(self, undefended: int) -> int:
        if not undefended or not (self.added or self.times):
            return undefended
        wound = max(0, undefended + total(self.added))
        return min(formulas.rounded(prod((times for _, times in self.times), start=wound)), limits.TOTAL)


@dataclass(frozen=True, slots=True)
class Blow:
    """What came of a roll for one target."""

    target: int
    success: bool
    life_before: int
    life_after: int
    damage: int = 0
    defense: Check | None = None
