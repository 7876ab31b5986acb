"""What a map tool is. The active one gets the pointer, and owns its preview."""

from collections.abc import Hashable, Iterable, Sequence
from math import floor
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from referee.base.text import tr
from referee.engine.scene import Square, Token
from ui import theme
from ui.map.areas import draw_area
from ui.map.geometry import box
from ui.map.pointer_card import PointerCard
from ui.widgets.rows import Item


class Pointer(NamedTuple):
    # In squares, with fractions.
    point: tuple[float, float]
    token: Token | None
    on_screen: QPoint
    shift: bool = False
    control: bool = False

    @property
    def square(self) -> Square:
        return floor(self.point[0]), floor(self.point[1])


class Tool:
    name = ""
    icon = ""
    # While it is in hand, rock and walls show over a map's picture.
    edits_ground = False
    # Where the pointer is, and the way that it has been dragged with the left button.
    pointer: Pointer | None = None
    stroke: Sequence[Pointer] = ()
    option: Hashable = None

    @property
    def hint(self) -> str:
        return tr(f"hint.{self.name}")

    def options(self) -> list[Item]:
        return []

    def choose(self, option: Hashable) -> None:
        self.option = option

    def refresh(self) -> bool:
        """Called when the state or the pointer's square has changed. Says whether the preview must be drawn anew."""
        return bool(self.stroke)

    def clicked(self, pointer: Pointer) -> None:
        self.dragged([pointer])

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        """The left button was let go on another square than it was pressed on."""

    def right_clicked(self, pointer: Pointer) -> bool:
        """Says whether it made use of the click."""
        return False

    def arrow(self, step: Square) -> None:
        """An arrow key was pressed."""

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        """Between the ground and the tokens."""

    def draw_above(self, painter: QPainter, cell: float) -> None:
        """Over the tokens."""

    def card(self) -> PointerCard | None:
        """It lies over all else."""
        return None

    def previewed(self) -> Sequence[Square] | None:
        """Squares that span all that it draws but the card, so that the rest is not painted again. None is anywhere."""
        return None


def tint(painter: QPainter, squares: Iterable[Square], cell: float, colour: str, alpha: int) -> None:
    """Fainter than `alpha`, as the rim tells more than the fill and the floor should stay floor."""
    draw_area(painter, frozenset(squares), cell, colour, alpha // 3)


def outline(painter: QPainter, area: QRectF, colour: str = "accent") -> None:
    painter.setPen(QPen(theme.on_map(colour), 2))
    painter.setBrush(theme.on_map(colour, 45))
    painter.drawRoundedRect(area.adjusted(1.5, 1.5, -0.5, -0.5), 3, 3)


def dashes(painter: QPainter, squares: Sequence[Square], cell: float, colour: str = "accent") -> None:
    painter.setPen(QPen(theme.on_map(colour), max(2, min(3.5, cell / 14)), Qt.PenStyle.DashLine))
    painter.drawPolyline([box(square, cell).center() for square in squares])
