"""A map as it is saved. One square is one metre."""

from typing import Annotated, Literal

from pydantic import Field

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.model import Count, Model, Name, Note
from referee.engine.scene import FLOOR, SOLID, Segment, Square


class Door(Model):
    """It fills its square, or with a line it stands between squares like a wall."""

    at: Square
    line: Segment | None = None
    state: Literal["open", "closed", "secret"] = "closed"


class Trap(Model):
    at: Square
    name: Name = "Trap"
    concealment: Annotated[int, Field(ge=0, le=8)] = 2
    attack: Annotated[int, Field(ge=0, le=limits.TEST_VALUE)] = 12
    defendable: bool = True
    # For the d100 trap break.
    strength: Count = 20
    noticed: bool = False
    armed: bool = True


class MapNote(Model):
    at: Square
    text: Note = ""


class Picture(Model):
    """A stored picture, and the rectangle in squares that it covers."""

    hash: str
    x: float = 0
    y: float = 0
    width: Annotated[float, Field(gt=0)]
    height: Annotated[float, Field(gt=0)]


class Map(Model):
    name: Name
    rows: tuple[str, ...]
    walls: Annotated[tuple[Segment, ...], Field(max_length=limits.WALLS)] = ()
    doors: tuple[Door, ...] = ()
    traps: tuple[Trap, ...] = ()
    notes: tuple[MapNote, ...] = ()
    picture: Picture | None = None

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def size(self) -> Square:
        return self.width, self.height

    @property
    def open_cells(self) -> int:
        return sum(len(row) - row.count(SOLID) for row in self.rows)

    def holds(self, square: Square) -> bool:
        return 0 <= square[1] < len(self.rows) and 0 <= square[0] < len(self.rows[0])

    def trap_at(self, square: Square) -> Trap | None:
        return next((trap for trap in self.traps if trap.at == square), None)

    def note_at(self, square: Square) -> MapNote | None:
        return next((note for note in self.notes if note.at == square), None)


def blank_rows(width: int, height: int, letter: str = FLOOR) -> tuple[str, ...]:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Malformed("map.size", width=width, height=height, limit=limits.MAP_SIDE)
    return (letter * width,) * height
