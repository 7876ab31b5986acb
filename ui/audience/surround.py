"""What stands around the map in the players' window. A game may bring its own."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from referee.base.text import Text
from referee.engine.intents import Intent
from referee.engine.scene import PlayerView
from ui.map.canvas import Canvas


class Reins(NamedTuple):
    """What lets a player act by clicking in the players' window."""

    # Sends an intent in his name, and returns why it was refused.
    send: Callable[[Intent], Text | None]
    may_walk: bool
    # Whether his last deed waits for a real die.
    waits: bool


class Surround(QWidget):
    """It lays out the map and the log, which the window fills, among panels of its own."""

    # Whether the map shows coordinates.
    rulers = False

    def __init__(self, map_area: Canvas, log: QWidget) -> None:
        super().__init__()
        # It is set before each `put`. With None, the players only watch.
        self.reins: Reins | None = None

    def put(self, seen: PlayerView) -> None:
        raise NotImplementedError
