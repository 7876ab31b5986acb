"""The journal as it is saved: evenings, each with its lines of story."""

from datetime import date, datetime, timedelta
from typing import Literal

from referee.base.model import Model
from referee.base.text import Text

Kind = Literal["story", "place", "journey", "good", "harm", "note"]
# An evening that goes on past midnight is still one evening.
_NIGHT_ENDS = timedelta(hours=6)


def today() -> date:
    return (datetime.now() - _NIGHT_ENDS).date()


class JournalLine(Model):
    text: Text
    kind: Kind = "story"
    # The game's time.
    time: Text | None = None
    # The units that the line gives away. Hiding one of them takes the line from the players.
    about: tuple[int, ...] = ()
    # What the players read: nothing, the same line, or one of their own.
    public: Text | bool = False


class Evening(Model):
    day: date
    # The adventure that was played.
    title: str = ""
    # What the GM has let the players read of it.
    told_title: str = ""
    ended: bool = False
    lines: tuple[JournalLine, ...] = ()

    @property
    def was_played(self) -> bool:
        """Notes alone are the GM's preparation."""
        return any(line.kind != "note" for line in self.lines)

    @property
    def is_over(self) -> bool:
        return self.ended or (self.was_played and self.day < today())
