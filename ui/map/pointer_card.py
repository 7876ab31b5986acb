"""The card of a few lines that a tool shows beside a square, and the search for a free place for it."""

from collections.abc import Sequence
from functools import partial
from math import dist
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from referee.engine.scene import Square
from ui import theme
from ui.map.geometry import box, places_around

_MOST_AVOIDED = 24
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
_WRAPPED = Qt.TextFlag.TextWordWrap


class PointerCard(NamedTuple):
    beside: Square
    title: str
    lines: Sequence[str] = ()
    colour: str = "accent"
    # It covers as few of these as it can.
    avoid: Sequence[Square] = ()


def place_for(card: PointerCard, cell: float, room: QRectF, result: QRectF) -> QRectF:
    """Inside the room, and off its own square and the card of results."""
    title, body = _size(card.title, True), _size("\n".join(card.lines), False)
    width = max(title.width(), body.width()) + 18
    height = title.height() + (body.height() + 2 if card.lines else 0) + 12
    anchor = box(card.beside, cell)
    nearest = [box(at, cell) for at in sorted(card.avoid, key=partial(dist, card.beside))[:_MOST_AVOIDED]]
    tried = []
    for frame in places_around(anchor, QSizeF(width, height), room, (8, 38, 78, 128), _SIDES):
        covered = frame.intersects(anchor), frame.intersects(result), sum(map(frame.intersects, nearest))
        if not any(covered):
            return frame
        tried.append((covered, frame))
    return min(tried, key=lambda pair: pair[0])[1]


def draw(painter: QPainter, card: PointerCard, frame: QRectF) -> None:
    painter.setPen(QPen(theme.colour(card.colour)))
    painter.setBrush(theme.colour("panel", 240))
    painter.drawRoundedRect(frame, 6, 6)
    inside = frame.adjusted(9, 6, -8, 0)
    painter.setFont(theme.font(12, True))
    painter.drawText(inside, _WRAPPED, card.title)
    if card.lines:
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour("text"))
        painter.drawText(
            inside.adjusted(0, _size(card.title, True).height() + 2, 0, 0), _WRAPPED, "\n".join(card.lines)
        )


def _size(text: str, bold: bool) -> QRectF:
    return QFontMetricsF(theme.font(12, bold)).boundingRect(QRectF(0, 0, 380, 400), _WRAPPED, text)
