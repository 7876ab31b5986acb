"""Painting over parts of a map's picture, so that the players do not see what is printed there."""

from statistics import median_low

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from referee.engine.scene import Backdrop, Cover
from ui import theme

# In squares: how far outside a cover its colour is taken from. One rim alone may lie on the lines of the grid.
_AROUND = (0.0, 0.04, 0.15, 0.3, 0.5)
_SAMPLES = 12
# In squares, along the wall. A door's edges blur into its neighbours, and would be left standing as two seams.
_OVERLAP = 0.1


def paint(painter: QPainter, cover: Cover, backdrop: Backdrop, picture: QPixmap, cell: float) -> None:
    area = QRectF(*cover[:4])
    painter.fillRect(_scaled(area, cell), _colour_around(area, backdrop, picture))
    if cover.copied_from:
        across, down = (_OVERLAP if step else 0 for step in cover.copied_from)
        source = area.translated(*cover.copied_from).adjusted(across, down, -across, -down)
        target = area.adjusted(-across, -down, across, down)
        painter.drawPixmap(_scaled(target, cell), picture, _in_picture(source, backdrop, picture))


def outline(painter: QPainter, cover: Cover, cell: float) -> None:
    """For the GM, who sees the picture whole."""
    painter.setPen(QPen(theme.on_map("override", 190), 1, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(_scaled(QRectF(*cover[:4]), cell))


def _colour_around(area: QRectF, backdrop: Backdrop, picture: QPixmap) -> QColor:
    """The middling one of the colours at its rim, which is the ground's even beside a wall."""
    rims = (_in_picture(area.adjusted(-by, -by, by, by), backdrop, picture) for by in _AROUND)
    rim = [colour for wider in rims for colour in _colours_along(wider.toAlignedRect() & picture.rect(), picture)]
    if not rim:
        return theme.colour("solid")
    middling = median_low(colour.lightness() for colour in rim)
    return QColor(next(colour.rgb() for colour in rim if colour.lightness() == middling))


def _colours_along(part: QRect, picture: QPixmap) -> list[QColor]:
    if part.isEmpty():
        return []
    image = picture.copy(part).toImage()
    last_x, last_y = part.width() - 1, part.height() - 1
    across = [(last_x * step // _SAMPLES, y) for step in range(_SAMPLES) for y in (0, last_y)]
    down = [(x, last_y * step // _SAMPLES) for step in range(_SAMPLES) for x in (0, last_x)]
    return [image.pixelColor(x, y) for x, y in (*across, *down)]


def _in_picture(area: QRectF, backdrop: Backdrop, picture: QPixmap) -> QRectF:
    across, down = picture.width() / backdrop.width, picture.height() / backdrop.height
    left, top = area.left() - backdrop.x, area.top() - backdrop.y
    return QRectF(left * across, top * down, area.width() * across, area.height() * down)


def _scaled(area: QRectF, cell: float) -> QRectF:
    return QRectF(area.topLeft() * cell, area.size() * cell)
