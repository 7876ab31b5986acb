"""Drawing one token. Friends are round and foes eight-sided, so the sides differ by shape too."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from referee.engine.scene import Token
from ui import icons, theme
from ui.widgets.rows import draw_life

_CUT = 0.26
_CORNERS = [(_CUT, 0), (1 - _CUT, 0), (1, _CUT), (1, 1 - _CUT), (1 - _CUT, 1), (_CUT, 1), (0, 1 - _CUT), (0, _CUT)]


def draw(painter: QPainter, token: Token, place: QRectF, portrait: QPixmap | None, selected: bool, alone: bool) -> None:
    side, colour = place.width(), "friend" if token.friendly else "foe"
    if selected or token.active:
        painter.setPen(QPen(theme.colour("accent_fill" if token.active else "text"), max(1.5, side / 16)))
        painter.setBrush(theme.colour("accent_fill", 110) if selected else Qt.BrushStyle.NoBrush)
        painter.drawPath(_outline(place, token.friendly))
    pixels = max(1, round(side * painter.device().devicePixelRatio()))
    face = _face(token.role, token.friendly, token.down, token.hidden, pixels, portrait, theme.current())
    painter.drawPixmap(place, face, QRectF(0, 0, pixels, pixels))
    if token.life is not None and not token.down:
        bar = QRectF(place.x() + side * 0.14, place.y() + side * 0.89, side * 0.72, max(1.5, side * 0.09))
        draw_life(painter, bar, token.life, "token")
    if side < 14 or token.down:
        return
    if token.number > 1:
        _badge(painter, place if alone else place.translated(4, -2), f"{'×' * alone}{token.number}", colour)
    elif alone and (found := re.search(r" (\d{1,3})$", token.name)):
        _badge(painter, place, found[1], "token")
    if token.marked:
        icons.draw(painter, "alert-circle", place.translated(-side * 0.34, -side * 0.34), theme.colour("accent"), 0.38)


def _badge(painter: QPainter, place: QRectF, text: str, fill: str) -> None:
    height = max(11, place.width() * 0.33)
    painter.setFont(theme.font(round(height * 0.78), True))
    width = max(height, painter.fontMetrics().horizontalAdvance(text) + 4)
    badge = QRectF(place.right() - width + 1, place.top() - 1, width, height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(fill))
    painter.drawRoundedRect(badge, height / 2, height / 2)
    painter.setPen(theme.colour("text" if fill == "token" else "token"))
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


def _outline(place: QRectF, friendly: bool) -> QPainterPath:
    path = QPainterPath()
    if friendly:
        path.addEllipse(place)
    else:
        path.addPolygon(QPolygonF([place.topLeft() + QPointF(x, y) * place.width() for x, y in _CORNERS]))
        path.closeSubpath()
    return path


@lru_cache(maxsize=512)
def _face(
    role: str, friendly: bool, down: bool, hidden: bool, pixels: int, portrait: QPixmap | None, shades: str
) -> QPixmap:
    face = icons.blank(pixels)
    inner = QRectF(face.rect()).adjusted(*(pixels * share for share in (0.09, 0.09, -0.09, -0.09)))
    colour, outline = (
        theme.colour("friend" if friendly else "dim" if down else "foe", theme=shades),
        _outline(inner, friendly),
    )
    with QPainter(face) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(0.55 if down or hidden else 1)
        painter.fillPath(outline, theme.colour("token", theme=shades))
        if portrait and not down:
            painter.setClipPath(outline)
            painter.drawPixmap(inner, portrait, QRectF(portrait.rect()))
            painter.setClipping(False)
        else:
            icons.draw(painter, "close" if down else icons.ROLES[role], inner, colour, 0.64)
        style = Qt.PenStyle.DotLine if hidden else Qt.PenStyle.SolidLine
        painter.strokePath(outline, QPen(colour, max(1.2, pixels / 20), style))
    return face
