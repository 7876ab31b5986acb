"""The d100 trap break: ST + d100 − trap strength must be over the target."""

from dataclasses import dataclass

from referee.base.terms import Term, Terms
from referee.base.text import Text, text
from referee.dice.source import Face


@dataclass(frozen=True)
class TrapBreak:
    st: int
    strength: int
    modifier: int
    target: int

    def total(self, face: int) -> int:
        return self.st + face - self.strength + self.modifier

    def breaks(self, face: int) -> bool:
        return self.total(face) > self.target

    @property
    def chance(self) -> float:
        return sum(self.breaks(face) for face in range(1, 101)) / 100

    @property
    def needs(self) -> Text:
        lowest = self.target + 1 - self.total(0)
        return text("trap.needs", face=max(lowest, 1)) if lowest <= 100 else text("trap.hopeless")

    def verdict(self, face: Face) -> Text:
        return text("trap.breaks" if self.breaks(face.value) else "trap.holds")

    def text(self, face: Face) -> Text:
        return text(
            "trap.modified_sum" if self.modifier else "trap.sum",
            st=self.st,
            face=face.text,
            strength=self.strength,
            modifier=self.modifier,
            total=self.total(face.value),
            target=self.target,
            needs=self.needs,
            verdict=self.verdict(face),
        )

    def terms(self, face: Face) -> Terms:
        return (
            Term(text("stat.st"), self.st),
            Term(text("trap.die", face=face.text), face.value),
            Term(text("trap.strength"), -self.strength),
            Term(text("word.modifier"), self.modifier),
            Term(text("trap.total", target=self.target), self.total(face.value), result=True),
        )


def any_breaks(attempts: list[TrapBreak]) -> float:
    """The chance that at least one of a party breaks the trap."""
    all_fail = 1.0
    for attempt in attempts:
        all_fail *= 1 - attempt.chance
    return round(1 - all_fail, 12)
