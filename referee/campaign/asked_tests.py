"""A test that the GM asks of several heroes at once, and its tally."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.base.errors import Impossible
from referee.base.text import text
from referee.campaign.table import Outcome
from referee.engine import rolls
from referee.engine.play import Play
from referee.engine.units import names


@dataclass
class Tally:
    # Those whose test has been neither rolled nor given up.
    awaited: set[int]
    passed: dict[int, bool] = field(default_factory=dict)

    @property
    def is_due(self) -> bool:
        return not self.awaited and len(self.passed) > 1

    def tell(self, play: Play[Any]) -> None:
        units = play.state.units
        passed = [units[key] for key in sorted(self.passed) if self.passed[key] and key in units]
        count = text("check.group", passed=len(passed), count=len(self.passed))
        play.log(text("request.tally", count=count, names=names(passed)) if passed else count)


@dataclass(frozen=True)
class AskedTest:
    """One hero's, as a command."""

    unit: int
    trial: Callable[[Any], rolls.Trial]
    tally: Tally

    def __call__(self, play: Play[Any]) -> None:
        if self.unit not in play.state.units:
            raise Impossible("rights.outdated")
        rolls.check(play, self.trial(play.state.units[self.unit]))

    def count(self, outcome: Outcome | None) -> None:
        """None is for one that was given up."""
        self.tally.awaited.discard(self.unit)
        for result in outcome.results if outcome else ():
            if isinstance(result, rolls.Tested):
                self.tally.passed[self.unit] = result.success


def asked_of(unit_ids: Sequence[int], trial: Callable[[Any], rolls.Trial]) -> list[AskedTest]:
    tally = Tally(set(unit_ids))
    return [AskedTest(unit_id, trial, tally) for unit_id in dict.fromkeys(unit_ids)]
