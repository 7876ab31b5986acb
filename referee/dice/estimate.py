"""How sure a forecast by repeated play is."""

from dataclasses import dataclass
from math import sqrt

from referee.base.text import Text, text

TARGET_MARGIN = 0.03
_Z = 1.96


@dataclass
class Estimate:
    runs: int = 0
    hits: int = 0

    def add(self, hit: bool) -> None:
        self.runs += 1
        self.hits += hit

    @property
    def chance(self) -> float:
        return self.hits / self.runs if self.runs else 0.0

    @property
    def margin(self) -> float:
        """How far the far end of the 95 % Wilson interval lies from the chance. It is honest near 0 and 1 too."""
        if not self.runs:
            return 1.0
        spread = _Z * sqrt(self.hits * (1 - self.chance) + _Z**2 / 4) / (self.runs + _Z**2)
        return spread + abs((self.hits + _Z**2 / 2) / (self.runs + _Z**2) - self.chance)

    @property
    def progress(self) -> float:
        return min(1.0, (TARGET_MARGIN / self.margin) ** 2)

    @property
    def text(self) -> Text:
        return text("odds.estimate", chance=round(self.chance * 100), margin=round(self.margin * 100, 1))
