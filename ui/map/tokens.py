"""Drawing one token. Heroes are round, allies shields, neutrals diamonds, foes eight-sided and objects square."""

import re
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from referee.engine.scene import Badge, Token
from ui import icons, theme
from ui.widgets.rows import draw_life

Shape = Literal["friend", "ally", "neutral", "foe", "object"]
_CUT = 0.28
_CORNERS: dict[Shape, list[tuple[float, float]]] = {
    "foe": [(_CUT, 0), (1 - _CUT, 0), (1, _CUT), (1, 1 - _CUT), (1 - _CUT, 1), (_CUT, 1), (0, 1 - _CUT), (0, _CUT)],
    "ally": [(0.5, -0.03), (0.97, 0.1), (0.95, 0.6), (0.78, 0.86), (0.5, 1.04), (0.22, 0.86), (0.05, 0.6), (0.03, 0.1)],
    "neutral": [(0.5, -0.07), (1.07, 0.5), (0.5, 1.07), (-0.07, 0.5)],
}
_MOST_CONDITIONS = 3
_SMALL = 14


def draw(painter: QPainter, token: Token, place: QRectF, portrait: QPixmap | None, selected: bool, alone: bool) -> None:
    side = place.width()
    shape = _shape_of(token)
    if selected or token.active:
        _draw_ring(painter, place, token.active, selected)
    pixels = max(1, round(side * painter.device().devicePixelRatio()))
    icon = icons.of_role(token.role, token.icon)
    face = _face(icon, token.badge, shape, token.down, token.hidden, pixels, portrait, theme.current())
    painter.drawPixmap(place, face, QRectF(0, 0, pixels, pixels))
    if token.down or side < _SMALL:
        return
    # Bars and badges grow less than a large token does.
    unit = side / token.span * (1 + (token.span - 1) * 0.15)
    if token.life is not None:
        height = max(2.0, unit * 0.115)
        draw_life(
            painter, QRectF(place.x() + side * 0.15, place.bottom() - height, side * 0.7, height), token.life, "ink"
        )
    height = max(min(12.0, unit * 0.58), unit * 0.36)
    if words := _corner_words(token, alone):
        painter.setFont(theme.font(round(height * 0.72), True))
        width = max(height, painter.fontMetrics().horizontalAdvance(words) + 5)
        draw_tag(painter, QPointF(place.right() - width + 1, place.top() - 1), words, height)
    shown = [icons.CONDITIONS.get(name, "alert-circle") for name in token.conditions] or ["alert-circle"] * token.marked
    if len(shown) > _MOST_CONDITIONS:
        shown[_MOST_CONDITIONS - 1 :] = ["dots-horizontal"]
    for index, name in enumerate(shown):
        disc = QRectF(place.left() - 2, place.top() - 1 + index * height * 0.85, height, height)
        draw_sign(painter, name, disc, "accent_fill")


def draw_sign(painter: QPainter, icon: str, disc: QRectF, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("plate"))
    painter.drawEllipse(disc)
    icons.draw(painter, icon, disc, theme.colour(colour), 0.78)


def draw_tag(painter: QPainter, corner: QPointF, words: str, height: float, widest: float = 160) -> None:
    """Light words on a dark plate, which can be read on any ground."""
    painter.setFont(theme.font(round(height * 0.72), True))
    words = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, int(widest))
    plate = QRectF(corner.x(), corner.y(), max(height, painter.fontMetrics().horizontalAdvance(words) + 5), height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("plate"))
    painter.drawRoundedRect(plate, height / 2, height / 2)
    painter.setPen(theme.colour("on_plate"))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, words)


def _shape_of(token: Token) -> Shape:
    if token.role == "object":
        return "object"
    if token.side == "ally":
        return "ally"
    if token.side == "neutral":
        return "neutral"
    return "friend" if token.friendly else "foe"


def _corner_words(token: Token, alone: bool) -> str:
    if token.number > 1:
        return f"×{token.number}"
    if token.mark is not None or token.badge:
        return token.mark or ""
    found = re.search(r" (\d{1,3})$", token.name) if alone else None
    return found[1] if found else ""


def _draw_ring(painter: QPainter, place: QRectF, active: bool, selected: bool) -> None:
    """Gold for whose turn it is, and another colour for the selected. Its dark rim sets it off from the floor."""
    width = max(1.5, min(5.0, place.width() / 11))
    radius = place.width() / 2 + width * 0.2
    painter.setBrush(theme.colour("selection", 150) if selected else Qt.BrushStyle.NoBrush)
    for colour, thick in (("ink", width + 1.4), ("accent_fill" if active else "selection", width)):
        painter.setPen(QPen(theme.colour(colour, 150 if colour == "ink" else 255), thick))
        painter.drawEllipse(place.center(), radius, radius)


def _outline(place: QRectF, shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if shape == "friend":
        path.addEllipse(place)
    elif shape == "object":
        path.addRoundedRect(place, place.width() / 8, place.width() / 8)
    else:
        path.addPolygon(QPolygonF([place.topLeft() + QPointF(x, y) * place.width() for x, y in _CORNERS[shape]]))
        path.closeSubpath()
    return path


@lru_cache(maxsize=512)
def _face(
    icon: str,
    badge: Badge | None,
    shape: Shape,
    down: bool,
    hidden: bool,
    pixels: int,
    portrait: QPixmap | None,
    _theme: str,
) -> QPixmap:
    face, edge = icons.blank(pixels), pixels * (0.075 if pixels >= _SMALL else 0)
    inner = QRectF(face.rect()).adjusted(edge, edge, -edge, -edge)
    outline = _outline(inner, shape)
    fill = theme.hero_colour(badge.colour) if badge else theme.colour("stone" if down else f"token_{shape}")
    on_it = theme.colour("on_foe" if shape == "foe" and not down else "ink")
    with QPainter(face) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(0.55 if down or hidden else 1)
        painter.fillPath(outline, fill)
        if pixels < _SMALL:
            painter.strokePath(outline, QPen(theme.colour("ink"), 0.8))
            return face
        if down and not badge:
            icons.draw(painter, "close", inner, on_it, 0.7)
        elif portrait:
            rim = pixels * 0.075
            painter.setClipPath(_outline(inner.adjusted(rim, rim, -rim, -rim), shape))
            scaled = portrait.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)
            painter.drawPixmap(inner, scaled, QRectF(scaled.rect()))
            painter.setClipping(False)
        elif badge:
            painter.setFont(theme.font(round(pixels * (0.37 if len(badge.initials) < 3 else 0.28)), True))
            painter.setPen(on_it)
            painter.drawText(inner, Qt.AlignmentFlag.AlignCenter, badge.initials)
        else:
            icons.draw(painter, icon, inner, on_it, 0.66)
        if down and badge:
            painter.setPen(QPen(theme.on_map("foe"), pixels / 14))
            painter.drawLine(QPointF(0.2, 0.8) * pixels, QPointF(0.8, 0.2) * pixels)
        style = Qt.PenStyle.DotLine if hidden else Qt.PenStyle.SolidLine
        painter.strokePath(outline, QPen(theme.colour("ink"), max(1.2, min(pixels / 20, 2 + pixels / 70)), style))
    return face
