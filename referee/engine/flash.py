"""A result as it shows on the map, beside the one whom it befell."""

from dataclasses import dataclass
from typing import Any

from referee.base.text import Text
from referee.engine.play import Result
from referee.engine.scene import Square


@dataclass(frozen=True)
class Flash(Result):
    """It reads: title, then `roll − defended = change`, then the verdict and the life. Any part may be missing."""

    # Such as "Giant rat 2 bites Borin".
    title: Text | str
    # The target's square. Without one, the card shows at the map's edge.
    at: Square | None = None
    span: int = 1
    # The map or floor. None is whichever is on show.
    level: int | None = None
    # Where it came from. The card keeps clear of that square too.
    source: Square | None = None
    roll: int | None = None
    failed: bool = False
    defended: int | None = None
    # Of life: −8 is damage, and +3 healing.
    change: int | None = None
    # Before and after.
    life: tuple[int, int] | None = None
    # Such as "misses" or "falls asleep".
    verdict: Text | str = ""
    # The units that it gives away. The players get nothing unless they see them all.
    about: tuple[int, ...] = ()
    # What the players get: their names for the foes, and none of the GM's numbers.
    public: "Flash | None" = None

    def as_json(self) -> dict[str, Any]:
        return {}
