"""Damage on its way to one character."""

from math import prod
from typing import NamedTuple

from referee.base import limits
from referee.base.terms import Terms, total
from referee.base.text import Text
from referee.dice.check import Check
from referee.engine.rolls import Trial
from referee.slayers.model import formulas
from referee.slayers.model.character import Character


class Harm(NamedTuple):
    what: Text | str
    # Before the defense.
    amount: int = 0
    source: Character | None = None
    tags: frozenset[str] = frozenset()
    defense: Trial | None = None
    # What is added to a wound after the defense, and what then multiplies it.
    added: Terms = ()
    times: tuple[tuple[Text | str, float], ...] = ()
    # The roll that it comes of, if the log is to tell that in the same line.
    trial: Trial | None = None
    rolled: Check | None = None

    @property
    def stopped_by(self) -> Text | str | None:
        return next((what for what, times in self.times if not times), None)

    def damage(self, defended: int) -> int:
        undefended = max(0, self.amount - defended)
        if not undefended or not (self.added or self.times):
            return undefended
        wound = max(0, undefended + total(self.added))
        return min(formulas.rounded(prod((times for _, times in self.times), start=wound)), limits.TOTAL)
