"""Where squares, lines and tokens lie in pixels, with the map's corner at the origin."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from PySide6.QtCore import QLineF, QRect, QRectF, QSizeF

from referee.engine.scene import Scene, Segment, Square, Token

# Squares smaller than this, in pixels, show no icons, numbers or fine strokes.
LEGIBLE = 11
_SHARED = 0.62


def box(square: Square, cell: float, span: int = 1) -> QRectF:
    return QRectF(square[0] * cell, square[1] * cell, cell * span, cell * span)


def segment(line: Segment, cell: float) -> QLineF:
    return QLineF(line[0] * cell, line[1] * cell, line[2] * cell, line[3] * cell)


def places_around(
    anchor: QRectF, size: QSizeF, room: QRectF, gaps: Iterable[float], sides: Iterable[Square]
) -> Iterator[QRectF]:
    """Where a card could lie: at each gap from the anchor, on each of its sides, and moved into the room."""
    width, height, middle = size.width(), size.height(), anchor.center()
    for gap, (x, y) in product(gaps, sides):
        left = middle.x() + x * ((width + anchor.width()) / 2 + gap) - width / 2
        top = middle.y() + y * ((height + anchor.height()) / 2 + gap) - height / 2
        left, top = min(left, room.right() - width), min(top, room.bottom() - height)
        yield QRectF(max(room.left(), left), max(room.top(), top), width, height)


def token_boxes(scene: Scene, cell: float, within: QRect) -> list[tuple[Token, QRectF]]:
    """From the bottom up: those that are down, the large ones, the rest. Those that share a square are smaller."""
    left, top, right, bottom = within.left(), within.top(), within.right(), within.bottom()
    standing: defaultdict[Square, list[Token]] = defaultdict(list)
    down: list[tuple[Token, QRectF]] = []
    placed: list[tuple[Token, QRectF]] = []
    for token in scene.tokens:
        x, y = token.at
        if x <= right and y <= bottom and x + token.span > left and y + token.span > top:
            if token.down or token.span > 1:
                (down if token.down else placed).append((token, box(token.at, cell, token.span)))
            else:
                standing[token.at].append(token)
    for square, together in standing.items():
        whole = box(square, cell)
        if len(together) == 1:
            placed.append((together[0], whole))
            continue
        corners, side = ((0, 0), (1, 1), (1, 0), (0, 1)), cell * _SHARED
        for token, (across, lower) in zip(together, corners * len(together), strict=False):
            corner = whole.x() + across * (cell - side), whole.y() + lower * (cell - side)
            placed.append((token, QRectF(*corner, side, side)))
    return down + placed
