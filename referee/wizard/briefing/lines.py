"""Lines of words and figures, for a front end to lay out."""

from typing import Literal, NamedTuple

# Of one list. More would make all the lines small.
MOST_ROWS = 8


class Cell(NamedTuple):
    words: str
    # Its share of the line's width.
    share: float = 1
    right: bool = False
    colour: str = "text"


class Line(NamedTuple):
    """Prose has one cell. A prompt has two: the question, and what can be answered."""

    cells: tuple[Cell, ...]
    style: Literal["row", "bold", "heading", "prose", "prompt"] = "row"


def heading(title: str, note: str = "") -> Line:
    return Line((Cell(title.upper(), colour="dim"), Cell(note, right=True, colour="dim")), "heading")


def prose(told: str, colour: str = "text") -> Line:
    return Line((Cell(told, colour=colour),), "prose")


def prompt(question: str, answers: str, colour: str = "accent") -> Line:
    return Line((Cell(question, colour=colour), Cell(answers)), "prompt")
