"""Two small charts: the odds of a roll, and figures over the turns."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from referee.base.text import number, percent, tr
from ui import theme
from ui.widgets.basics import tip

_AXIS = 15


class _Chart(QWidget):
    """Columns of equal width, each of which explains itself under the pointer."""

    def __init__(self, name: str, height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(height)
        self.setMouseTracking(True)
        self.tips: list[str] = []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = int(event.position().x() / self.width() * len(self.tips))
        if 0 <= index < len(self.tips):
            QToolTip.showText(event.globalPosition().toPoint(), tip(self.tips[index]), self)

    def draw_axis(self, painter: QPainter, first: str, last: str) -> None:
        below = QRectF(0, self.height() - _AXIS, self.width(), _AXIS)
        theme.fill(painter, QRectF(0, below.top(), self.width(), 1), "line")
        painter.setFont(theme.font(10))
        painter.setPen(theme.colour("dim"))
        painter.drawText(below, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, first)
        painter.drawText(below, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, last)


class Histogram(_Chart):
    def __init__(self) -> None:
        super().__init__(tr("pad.histogram"), 84)
        self.bars: Sequence[tuple[int, int, float]] = ()

    def put(self, bars: Sequence[tuple[int, int, float]]) -> None:
        self.bars = bars
        self.tips = [f"{number(low)}{'' if low == high else f'…{number(high)}'}: {percent(p)}" for low, high, p in bars]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        width, room, most = self.width() / len(self.bars), self.height() - _AXIS, max(bar[2] for bar in self.bars)
        with QPainter(self) as painter:
            for index, (_, _, chance) in enumerate(self.bars):
                height = max(1, room * chance / most) if chance else 0
                theme.fill(painter, QRectF(index * width, room - height, width - 1, height), "accent_fill")
            self.draw_axis(painter, number(self.bars[0][0]), number(self.bars[-1][1]))


class Trend(_Chart):
    """One figure over the turns, on a scale from 0 to its highest."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__(name, 78)
        self._colour = colour
        self.points: dict[int, float] = {}

    def put(self, points: dict[int, float]) -> None:
        if points != self.points:
            self.points = points
            self.tips = [f"{tr('wizard.turn', turn=turn)}: {number(value)}" for turn, value in points.items()]
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        turns, most = list(self.points), max(self.points.values(), default=0)
        top, room, step = 20, self.height() - _AXIS - 22, self.width() / max(1, len(turns))
        line = [
            QPointF((i + 0.5) * step, top + room * (1 - v / (most or 1))) for i, v in enumerate(self.points.values())
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if turns:
                self.draw_axis(painter, *(tr("wizard.stamp", turn=turn) for turn in (turns[0], turns[-1])))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, tr("pad.highest", value=most))
            painter.setFont(theme.font(11, True))
            painter.setPen(QPen(theme.colour(self._colour), 1.6))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self.accessibleName())
            painter.drawPolyline(line)
            for point in line[-1:]:
                painter.drawEllipse(point, 2, 2)
