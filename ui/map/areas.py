"""Drawing squares that belong together: as one tinted area with a rim, or as a dot on each."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from referee.engine.scene import Square
from ui import theme


def draw_area(painter: QPainter, squares: frozenset[Square], cell: float, colour: str, alpha: int) -> None:
    if not squares:
        return
    boxes, rim = _shape(squares, cell)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.on_map(colour, alpha))
    painter.drawRects(boxes)
    painter.setPen(QPen(theme.on_map(colour, min(255, alpha * 7)), 1))
    painter.drawLines(rim)
    painter.restore()


def draw_dots(painter: QPainter, squares: frozenset[Square], cell: float, share: float) -> None:
    """Each is so wide a share of its square. They are copied row by row, as hundreds of circles are slow to draw."""
    runs, sharpness = list(_runs(squares)), painter.device().devicePixelRatioF()
    if runs:
        longest = 1 << (max(end - x for _, x, end in runs) - 1).bit_length()
        row = _row_of_dots(longest, cell, max(2.0, cell * share), sharpness, theme.current())
        height = row.height()
        for y, x, end in runs:
            corner = QPointF(x * cell, (y + 0.5) * cell - height / sharpness / 2)
            painter.drawPixmap(corner, row, QRectF(0, 0, (end - x) * cell * sharpness, height))


@lru_cache(maxsize=16)
def _row_of_dots(number: int, cell: float, width: float, sharpness: float, _theme: str) -> QPixmap:
    row = QPixmap(ceil(number * cell * sharpness), ceil(width * sharpness) + 2)
    row.setDevicePixelRatio(sharpness)
    row.fill(Qt.GlobalColor.transparent)
    with QPainter(row) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.on_map("friend", 150), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints([QPointF((x + 0.5) * cell, row.height() / sharpness / 2) for x in range(number)])
    return row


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
