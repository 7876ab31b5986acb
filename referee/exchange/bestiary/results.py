"""What the import of a list of creatures tells the window, which needs no spreadsheet library to hear it."""

from dataclasses import dataclass

from referee.engine.play import Result


@dataclass(frozen=True)
class ListImported(Result):
    creatures: int
