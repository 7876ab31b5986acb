"""What a map tool is. The active one gets the pointer, and owns its preview."""

from collections.abc import Hashable, Iterable, Sequence
from heapq import nsmallest
from itertools import product
from math import dist, floor
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from referee.base.text import tr
from referee.engine.scene import Square, Token
from ui import theme
from ui.map.areas import draw_area
from ui.map.canvas import Canvas
from ui.map.geometry import box
from ui.widgets.listing import Item

_MOST_AVOIDED = 24
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))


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


def tint(painter: QPainter, squares: Iterable[Square], cell: float, colour: str, alpha: int) -> None:
    """Fainter than `alpha`, as the rim tells more than the fill and the floor should stay floor."""
    draw_area(painter, frozenset(squares), cell, colour, alpha // 3)


def dots(painter: QPainter, squares: Iterable[Square], cell: float, share: float, alpha: int) -> None:
    """One in the middle of each square, so wide a share of it."""
    painter.setPen(QPen(theme.on_map("friend", alpha), max(2.0, cell * share), c=Qt.PenCapStyle.RoundCap))
    painter.drawPoints([QPointF((x + 0.5) * cell, (y + 0.5) * cell) for x, y in squares])


def outline(painter: QPainter, area: QRectF, colour: str = "accent") -> None:
    painter.setPen(QPen(theme.on_map(colour), 2))
    painter.setBrush(theme.on_map(colour, 45))
    painter.drawRoundedRect(area.adjusted(1.5, 1.5, -0.5, -0.5), 3, 3)


def dashes(painter: QPainter, squares: Sequence[Square], cell: float, colour: str = "accent") -> None:
    painter.setPen(QPen(theme.on_map(colour), max(2, min(3.5, cell / 14)), Qt.PenStyle.DashLine))
    painter.drawPolyline([box(square, cell).center() for square in squares])


def card(
    painter: QPainter,
    beside: Square,
    cell: float,
    title: str,
    lines: Sequence[str] = (),
    colour: str = "accent",
    avoid: Iterable[Square] = (),
) -> None:
    """A few lines next to a square, inside the canvas and on the side where they cover the fewest of `avoid`."""
    canvas = painter.device()
    clear = canvas.room() if isinstance(canvas, Canvas) else QRectF(painter.window())
    room = painter.worldTransform().inverted()[0].mapRect(clear)
    sizes = []
    for index, text in enumerate((title, "\n".join(lines))):
        painter.setFont(theme.font(12, not index))
        sizes.append(painter.boundingRect(QRectF(0, 0, 380, 400), Qt.TextFlag.TextWordWrap, text))
    anchor = box(beside, cell)
    frame = QRectF(
        0, 0, max(size.width() for size in sizes) + 18, sizes[0].height() + (sizes[1].height() + 2 if lines else 0) + 12
    )
    across, down = (frame.width() + cell) / 2 + 8, (frame.height() + cell) / 2 + 8
    places = []
    for away, (x, y) in product((0, 30, 70, 120), _SIDES):
        frame.moveCenter(anchor.center() + QPointF(x * (across + away), y * (down + away)))
        frame.moveLeft(max(room.left(), min(frame.left(), room.right() - frame.width())))
        frame.moveTop(max(room.top(), min(frame.top(), room.bottom() - frame.height())))
        places.append(QRectF(frame))
    nearest = [box(square, cell) for square in nsmallest(_MOST_AVOIDED, avoid, lambda square: dist(square, beside))]
    result = canvas.signs.card_place.translated(-canvas.origin) if isinstance(canvas, Canvas) else QRectF()
    frame = min(places, key=lambda at: (at.intersects(anchor), at.intersects(result), sum(map(at.intersects, nearest))))
    painter.setPen(QPen(theme.colour(colour)))
    painter.setBrush(theme.colour("panel", 240))
    painter.drawRoundedRect(frame, 6, 6)
    inside = frame.adjusted(9, 6, -8, 0)
    painter.setFont(theme.font(12, True))
    painter.drawText(inside, Qt.TextFlag.TextWordWrap, title)
    painter.setFont(theme.font(12))
    painter.setPen(theme.colour("text"))
    painter.drawText(inside.adjusted(0, sizes[0].height() + 2, 0, 0), Qt.TextFlag.TextWordWrap, "\n".join(lines))
