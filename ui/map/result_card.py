"""The card that shows results on the map, and the number that floats over each target."""

from collections import Counter
from collections.abc import Sequence
from math import cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from referee.base.text import Text, number, tr, words
from referee.engine.flash import Flash
from ui import theme
from ui.map.geometry import places_around
from ui.widgets.direction import in_order

_MOST_ROWS = 8
_PAD = 12
_WIDEST_TEXT = 300
_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))
_CENTRED = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class _Piece(NamedTuple):
    text: str
    colour: str
    size: int
    bold: bool = False
    # The width of the die that it is written on, if it is.
    die: int = 0

    @property
    def width(self) -> float:
        return self.die or min(_WIDEST_TEXT, theme.text_width(self.text, theme.font(self.size, self.bold)) + 1)


def card(flashes: Sequence[Flash], scale: float, sharpness: float) -> QPixmap:
    """One result is written large under its title. Several get a row each."""
    if len(flashes) == 1:
        rows = [([_Piece(words(flashes[0].title), "dim", 13)], 20), (_pieces(flashes[0], large=True), 46)]
    else:
        heading, labels = _told_once(shown := flashes[-_MOST_ROWS:])
        rows = [
            ([_Piece(label, "dim", 13), *_pieces(f, large=False)], 29) for label, f in zip(labels, shown, strict=True)
        ]
        if len(flashes) > _MOST_ROWS:
            rows.insert(0, ([_Piece(tr("flash.more", count=len(flashes) - _MOST_ROWS), "dim", 12)], 18))
        if heading:
            rows.insert(0, ([_Piece(heading, "text", 13, True)], 22))
    rows = [(pieces, height) for pieces, height in rows if pieces]
    # Under each other, the dice begin in one column.
    indent = max((pieces[0].width for pieces, _ in rows if pieces[1:]), default=0) if len(flashes) > 1 else 0
    widths = [[max(indent, pieces[0].width), *(piece.width for piece in pieces[1:])] for pieces, _ in rows]
    size = QSizeF(max(sum(row) + 8 * (len(row) - 1) for row in widths) + 2 * _PAD, sum(h for _, h in rows) + 16)
    picture = QPixmap((size * scale * sharpness).toSize())
    picture.setDevicePixelRatio(sharpness)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.setPen(theme.colour("dim", 130))
        painter.setBrush(theme.colour("panel", 244))
        painter.drawRoundedRect(QRectF(QPointF(), size).adjusted(0.5, 0.5, -1, -1), 10, 10)
        y = 8.0
        for (pieces, height), row in zip(rows, widths, strict=True):
            x = float(_PAD)
            for piece, width in zip(pieces, row, strict=True):
                _draw(painter, piece, QRectF(x, y, width, height))
                x += width + 8
            y += height
    return picture


def place_for(size: QSizeF, targets: Sequence[QRectF], others: Sequence[QRectF], room: QRectF) -> QRectF:
    """Near the last target and inside the room: on no target if that can be, and on as few others as can be."""
    if not targets:
        return QRectF(QPointF(room.center().x() - size.width() / 2, room.top() + 6), size)
    anchor, places, taken = targets[-1], [], [*targets, *others]
    gaps = (share * max(24, min(anchor.width(), 60)) for share in (0.3, 1.2, 2.4, 5))
    for place in places_around(anchor, size, room, gaps, _SIDES):
        if not any(map(place.intersects, taken)):
            return place
        places.append(place)
    return min(places, key=lambda place: (sum(map(place.intersects, targets)), sum(map(place.intersects, others))))


def changes(flashes: Sequence[Flash]) -> dict[tuple[tuple[int, int], int], int]:
    """The life won or lost, by square and span."""
    summed: Counter[tuple[tuple[int, int], int]] = Counter()
    for flash in flashes:
        if flash.at and flash.change:
            summed[flash.at, flash.span] += flash.change
    return dict(summed)


def floating(change: int, over: QRectF, taken: Sequence[QRectF]) -> QPainterPath | None:
    """Over its target, or on another free side of it. With all sides taken, only the card tells it."""
    path = QPainterPath()
    path.addText(0, 0, theme.font(round(max(15, min(over.width() * 0.5, 40))), True), number(change, signed=True))
    written = path.boundingRect()
    across, down = (over.width() + written.width()) / 2 + 3, (over.height() + written.height()) / 2 + 4
    for x, y in ((0, -down), (0, down), (-across, 0), (across, 0)):
        way = over.center() + QPointF(x, y) - written.center()
        if not any(map(written.translated(way).intersects, taken)):
            return path.translated(way)
    return None


def draw_floating(painter: QPainter, path: QPainterPath, change: int) -> None:
    painter.strokePath(path, QPen(theme.colour("on_plate"), 3.5, j=Qt.PenJoinStyle.RoundJoin))
    painter.fillPath(path, theme.colour("foe" if change < 0 else "good", theme="light"))


def _told_once(flashes: Sequence[Flash]) -> tuple[str, list[str]]:
    """Who did it and with what, where all have that in common, and the rest of each title."""
    titles = [
        flash.title.args for flash in flashes if isinstance(flash.title, Text) and flash.title.key == "blow.title"
    ]
    if len(titles) < len(flashes) or len({str(title["what"]) for title in titles}) > 1:
        return "", [words(flash.title) for flash in flashes]
    if len({str(title["name"]) for title in titles}) == 1:
        return tr("blow.own_title", **titles[0]), [tr("flash.target", **title) for title in titles]
    return tr("word.plain", value=titles[0]["what"]), [tr("flash.pair", **title) for title in titles]


def _pieces(flash: Flash, large: bool) -> list[_Piece]:
    die, figure, big = (42, 17, 24) if large else (26, 12, 17)
    pieces = []
    if flash.roll is not None:
        pieces.append(_Piece(number(flash.roll), _die_colour(flash), figure, True, die))
    if flash.defended is not None:
        pieces += [_Piece("−", "dim", 13)] if pieces else []
        pieces.append(_Piece(number(flash.defended), "token_friend", figure, True, die))
    if flash.change is not None:
        after_dice = flash.roll is not None and flash.defended is not None
        # Armour that is pierced or a resistance may come between the dice and the damage.
        is_sum = after_dice and max(0, (flash.roll or 0) - (flash.defended or 0)) == -flash.change
        pieces += [_Piece("=" if is_sum else "→", "dim", 13)] if pieces else []
        shown = number(-flash.change) if after_dice or not flash.change else number(flash.change, signed=True)
        pieces.append(_Piece(shown, _change_colour(flash.change), big, True))
    if flash.life and flash.life[0] != flash.life[1]:
        pieces.append(_Piece(tr("flash.life", before=flash.life[0]), "dim", 13))
        pieces.append(_Piece(number(flash.life[1]), "text", 14, True))
    if flash.verdict:
        pieces.append(_Piece(words(flash.verdict), "dim" if flash.failed else "accent", 17 if large else 13, True))
    return pieces


def _die_colour(flash: Flash) -> str:
    if flash.failed:
        return "stone"
    is_attack = flash.defended is not None or (flash.change or 0) < 0
    return "die_attack" if is_attack else "life"


def _change_colour(change: int) -> str:
    if change == 0:
        return "dim"
    return "foe" if change < 0 else "good"


def _draw(painter: QPainter, piece: _Piece, place: QRectF) -> None:
    painter.setFont(theme.font(piece.size, piece.bold))
    if not piece.die:
        painter.setPen(theme.colour(piece.colour))
        shown = theme.fitting(piece.text, painter.font(), int(place.width()) + 1)
        painter.drawText(place, _LEFT, in_order(shown))
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(piece.colour))
    turns = (pi / 6 + corner * pi / 3 for corner in range(6))
    painter.drawPolygon([place.center() + QPointF(cos(turn), sin(turn)) * (piece.die * 0.52) for turn in turns])
    painter.setPen(theme.colour("ink"))
    painter.drawText(place, _CENTRED, piece.text)
