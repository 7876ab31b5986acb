"""Drawing squares that belong together, as one tinted area with a rim."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from referee.engine.scene import Square
from ui import theme


def draw_area(painter: QPainter, squares: frozenset[Square], cell: float, colour: str, alpha: int) -> None:
    boxes, rim = _shape(squares, cell)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.on_map(colour, alpha))
    painter.drawRects(boxes)
    painter.setPen(QPen(theme.on_map(colour, min(255, alpha * 7)), 1))
    painter.drawLines(rim)
    painter.restore()


@lru_cache(maxsize=16)
def _shape(squares: frozenset[Square], cell: float) -> tuple[list[QRectF], list[QLineF]]:
    """Kept, as a tool's preview is painted again whenever the pointer moves."""
    boxes = [QRectF(x * cell, y * cell, (end - x) * cell, cell) for y, x, end in _runs(squares)]
    rim = [QLineF(x, run.top(), x, run.bottom()) for run in boxes for x in (run.left(), run.right())]
    for y, x, end in _runs(squares ^ {(x, y + 1) for x, y in squares}):
        rim.append(QLineF(x * cell, y * cell, end * cell, y * cell))
    return boxes, rim


def _runs(squares: frozenset[Square]) -> Iterator[tuple[int, int, int]]:
    """The unbroken rows of squares, each as its y, its first x and the x after its last."""
    for x, y in squares:
        if (x - 1, y) not in squares:
            end = x + 1
            while (end, y) in squares:
                end += 1
            yield y, x, end
