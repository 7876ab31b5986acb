"""What passes between the table's thread and the server's."""

from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from referee.base import limits
from referee.base.model import Model

_Short = Annotated[str, Field(max_length=64)]
_Coordinate = Annotated[int, Field(ge=0, le=limits.MAP_SIDE)]


class Part(NamedTuple):
    """One of the few pieces of a phone's screen, each of which is sent whole when it changes."""

    # It grows with each change, so that a phone can tell the newer of two.
    stamp: int
    # A digest of the HTML. A tap names it, to say what the player was looking at.
    version: str
    html: str


Screen = Mapping[str, Part]


class Tap(Model):
    """All that a phone can say: which of the things that it was shown has been touched."""

    # The same for a retry and for a double tap.
    id: _Short
    part: _Short
    version: _Short
    offer: Annotated[int, Field(ge=0)] | None = None
    fields: dict[_Short, str] = Field(default_factory=dict, max_length=40)
    square: tuple[_Coordinate, _Coordinate] | None = None


class Picture(NamedTuple):
    kind: str
    # It is called on the server's side, so that packing a picture does not hold the window.
    packed: Callable[[], bytes]
