"""One row of a list, and how it is drawn: badge or icon, title, detail, life bars and chips."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from referee.engine.scene import Badge
from ui import icons, theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CUT_END = Qt.TextElideMode.ElideRight
CHIP_HEIGHT = 17


class Chip(NamedTuple):
    text: str
    colour: str = "good"


class Item(NamedTuple):
    key: Hashable
    title: str
    detail: str = ""
    icon: str = ""
    colour: str = "dim"
    life: float | None = None
    below: str = ""
    is_heading: bool = False
    chosen: bool = False
    active: bool = False
    faded: bool = False
    detail_colour: str = "dim"
    # A hero's disc, in place of the icon.
    badge: Badge | None = None
    # A short text in place of the icon, such as a room's key. An empty one only indents.
    lead: str | None = None
    # One life bar for each of a group, in place of `life`.
    lives: tuple[float, ...] = ()
    chips: tuple[Chip, ...] = ()
    # Icons at the right end, each with its colour.
    trailing: tuple[tuple[str, str], ...] = ()
    # Unless None, an arrow shows whether what belongs to the row is folded away.
    folded: bool | None = None
    bold: bool = False

    @property
    def height(self) -> int:
        chips = CHIP_HEIGHT + 2 if self.chips else 0
        if self.below:
            return 42 + chips
        return (36 if self.life is not None or self.lives else 28) + chips


@lru_cache(maxsize=200)
def picture(item: Item, width: int, scale: float, sharpness: float, lit: bool, _theme: str) -> QPixmap:
    """Kept as a picture, as scrolling would else draw every row again."""
    row = QPixmap(ceil(width * sharpness), ceil(item.height * scale * sharpness))
    row.setDevicePixelRatio(sharpness)
    row.fill(Qt.GlobalColor.transparent)
    with QPainter(row) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        box = QRectF(5.5, 0.5, width / scale - 11, item.height - 1)
        if item.chosen or item.active or lit:
            painter.setPen(QPen(theme.colour("accent")) if item.active else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("raised" if item.chosen and not item.active else "card"))
            painter.drawRoundedRect(box, 7, 7)
        _draw(painter, item, box.adjusted(7, 0, -7, 0))
    return row


def draw_life(painter: QPainter, bar: QRectF, life: float, behind: str) -> None:
    radius = bar.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(behind))
    painter.drawRoundedRect(bar, radius, radius)
    painter.setBrush(theme.colour("life" if life > 0.4 else "life_low"))
    painter.drawRoundedRect(QRectF(bar.left(), bar.top(), bar.width() * life, bar.height()), radius, radius)


def draw_badge(painter: QPainter, badge: Badge, disc: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.hero_colour(badge.colour))
    painter.drawEllipse(disc)
    painter.setFont(theme.font(round(disc.height() * (0.42 if len(badge.initials) < 3 else 0.33)), True))
    painter.setPen(theme.colour("ink"))
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, badge.initials)


def draw_chip(painter: QPainter, chip: Chip, place: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(chip.colour, 42))
    painter.drawRoundedRect(place, place.height() / 2, place.height() / 2)
    painter.setPen(theme.colour(chip.colour))
    shown = theme.fitting(chip.text, painter.font(), int(place.width()) - 8)
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, shown)


def _draw(painter: QPainter, item: Item, box: QRectF) -> None:
    box.setLeft(box.left() + _draw_start(painter, item, box))
    lives = item.lives or (() if item.life is None else (item.life,))
    top = QRectF(box.left(), box.top() + (3 if item.is_heading else 0), box.width(), 23 if lives or item.below else 27)
    if item.below:
        painter.setFont(theme.font(11))
        painter.setPen(theme.colour("dim"))
        below = theme.fitting(item.below, theme.font(11), int(top.width()))
        painter.drawText(top.translated(0, 16), _LEFT, below)
    room = int(top.width() - _draw_end(painter, item, QRectF(top)))
    is_bold = item.bold or (item.active and theme.text_width(item.title, theme.font(12, True)) <= room)
    painter.setFont(theme.heading_font() if item.is_heading else theme.font(12, is_bold))
    painter.setPen(theme.colour("dim" if item.faded or item.is_heading else "text"))
    title = item.title.upper() if item.is_heading else item.title
    # The end of a unit's name is its number, which must not be the part that is cut.
    cut = Qt.TextElideMode.ElideMiddle if lives and title[-1:].isdigit() else _CUT_END
    painter.drawText(top, _LEFT, theme.fitting(title, painter.font(), room, cut))
    gap = _gap_between(len(lives))
    for index, life in enumerate(lives if not item.below else ()):
        each = (box.width() + gap) / len(lives)
        draw_life(painter, QRectF(box.left() + index * each, box.top() + 24, each - gap, 4), life, "line")
    _draw_chips(painter, item.chips, QRectF(box.left(), box.bottom() - CHIP_HEIGHT - 4, box.width(), CHIP_HEIGHT))


def _gap_between(bars: int) -> int:
    if bars < 12:
        return 3
    return 1 if bars < 40 else 0


def _draw_start(painter: QPainter, item: Item, box: QRectF) -> float:
    """Says how much room it took."""
    if item.badge:
        painter.setOpacity(0.45 if item.faded else 1)
        draw_badge(painter, item.badge, QRectF(box.left(), box.center().y() - 12, 24, 24))
        painter.setOpacity(1)
        return 31
    if item.icon:
        side = 24 if item.life is not None or item.lives else 18
        place = QRectF(box.left(), box.center().y() - side / 2, side, side)
        icons.draw(painter, item.icon, place, theme.colour("dim" if item.faded else item.colour))
        return side + 7
    if item.lead is None:
        return 0
    painter.setFont(theme.font(12, True))
    painter.setPen(theme.colour("accent"))
    lead = theme.fitting(item.lead, painter.font(), 48)
    painter.drawText(QRectF(box.left(), box.top(), 48, 23 if item.below else 27), _LEFT, lead)
    return max(22, painter.fontMetrics().horizontalAdvance(lead) + 6)


def _draw_end(painter: QPainter, item: Item, line: QRectF) -> float:
    """Says how much room it took."""
    whole = line.width()
    ends: list[tuple[str, QColor]] = [(name, theme.colour(colour)) for name, colour in item.trailing]
    if item.folded is not None:
        ends.append(
            ("menu-right" if item.folded else "menu-down", theme.colour("accent" if item.is_heading else "dim"))
        )
    for name, colour in reversed(ends):
        icons.draw(painter, name, QRectF(line.right() - 14, line.center().y() - 8, 16, 16), colour)
        line.setRight(line.right() - (13 if name.startswith("menu-") else 20))
    if item.detail:
        painter.setFont(theme.font(11))
        detail = theme.fitting(item.detail, theme.font(11), int(line.width() * 0.68))
        painter.setPen(theme.colour(item.detail_colour))
        painter.drawText(line, _RIGHT, detail)
        line.setRight(line.right() - theme.text_width(detail, theme.font(11)) - 6)
    return whole - line.width()


def _draw_chips(painter: QPainter, chips: Sequence[Chip], line: QRectF) -> None:
    """Those that do not fit are counted."""
    painter.setFont(theme.font(10))
    for index, chip in enumerate(chips):
        later, wanted = len(chips) - index - 1, painter.fontMetrics().horizontalAdvance(chip.text) + 14
        room = line.width() - (29 if later else 0)
        if index and wanted > room:
            draw_chip(painter, Chip(f"+{later + 1}", "dim"), QRectF(line.left(), line.top(), 26, line.height()))
            return
        draw_chip(painter, chip, QRectF(line.left(), line.top(), min(wanted, room), line.height()))
        line.setLeft(line.left() + min(wanted, room) + 3)
