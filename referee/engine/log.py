"""Log entries."""

from dataclasses import dataclass
from typing import Literal

from referee.base.terms import Terms
from referee.base.text import Text

Tone = Literal["plain", "quiet", "roll", "harm", "good", "alert", "gm", "note"]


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
