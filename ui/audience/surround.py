"""What stands around the map in the players' window. A game may bring its own."""

from PySide6.QtWidgets import QWidget

from referee.engine.scene import PlayerView


class Surround(QWidget):
    """It lays out the map and the log, which the window fills, among panels of its own."""

    # Whether the map shows coordinates.
    rulers = False

    def __init__(self, map_area: QWidget, log: QWidget) -> None:
        super().__init__()

    def put(self, seen: PlayerView) -> None:
        raise NotImplementedError
