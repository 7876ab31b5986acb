"""Drawing squares that belong together, as one tinted area with a rim."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from referee.engine.scene import Square
from ui import theme
from ui.map.geometry import box, segment


def draw_area(painter: QPainter, squares: frozenset[Square], cell: float, colour: str, alpha: int) -> None:
    boxes, rim = _shape(squares, cell)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.on_map(colour, alpha))
    painter.drawRects(boxes)
    painter.setPen(QPen(theme.on_map(colour, min(255, alpha * 4)), 1))
    painter.drawLines(rim)
    painter.restore()


@lru_cache(maxsize=16)
def _shape(squares: frozenset[Square], cell: float) -> tuple[list[QRectF], list[QLineF]]:
    """Kept, as a tool's preview is painted again whenever the pointer moves."""
    rim = [
        segment(line, cell)
        for x, y in squares
        for beside, line in (
            ((x, y - 1), (x, y, x + 1, y)),
            ((x, y + 1), (x, y + 1, x + 1, y + 1)),
            ((x - 1, y), (x, y, x, y + 1)),
            ((x + 1, y), (x + 1, y, x + 1, y + 1)),
        )
        if beside not in squares
    ]
    return [box(square, cell) for square in squares], rim
