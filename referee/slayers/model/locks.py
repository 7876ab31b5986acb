"""A lock, and who has tried it."""

from typing import Annotated

from pydantic import Field

from referee.base import limits
from referee.base.model import Count, Model
from referee.engine.scene import Segment, Square

LockValue = Annotated[int, Field(ge=0, le=100)]


class Tries(Model):
    """How often one character has failed at a lock. A new level is a new start."""

    level: Count = 1
    picks: Count = 0
    spells: Count = 0


class Lock(Model):
    """It is on the door that `map`, `at` and `line` name, on the chest `pile`, or only in the text of `room`."""

    map: int | None = None
    at: Square | None = None
    line: Segment | None = None
    pile: int | None = None
    room: int | None = None

    value: LockValue = 0
    reinforced: bool = False
    # The name of the thing that opens it.
    key: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    locked: bool = True
    # After a fumble only force opens it.
    jammed: bool = False
    # Whether the players have found it locked.
    known: bool = False
    # What a spell adds against picks, force and magic, and who cast it.
    ward: Count = 0
    warded_by: int | None = None
    tries: dict[int, Tries] = Field(default_factory=dict)

    def tries_of(self, unit_id: int, level: int) -> Tries:
        tries = self.tries.get(unit_id)
        return tries if tries and tries.level >= level else Tries(level=level)

    def opened(self) -> "Lock":
        """A ward ends as its lock opens."""
        return self.but(locked=False, known=False, jammed=False, ward=0, warded_by=None)
