"""A scene on the screen, at some zoom and position. It takes no input."""

from math import ceil, floor

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from referee.scene import Scene, Square
from ui import theme
from ui.map.painter import Pictures, ScenePainter, box

_LARGEST_FIT = 110


class Canvas(QWidget):
    moved = Signal()

    def __init__(self, pictures: Pictures, rulers: int = 0) -> None:
        """`rulers` is the room for coordinates at the top and left, in pixels."""
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.pictures = pictures
        self.scene: Scene | None = None
        self.selection: tuple[int, ...] = ()
        self.empty_text = ""
        self.cell = 32.0
        self.origin = QPointF()
        # The squares that fill the canvas; None for the whole map.
        self.frame: QRectF | None = None
        self._rulers = rulers

    def put(self, scene: Scene | None, selection: tuple[int, ...] = ()) -> None:
        old, chosen = self.scene, set(selection) ^ set(self.selection)
        self.scene, self.selection = scene, selection
        if not old or not scene or (old.width, old.height) != (scene.width, scene.height):
            self.show_frame(None)
        elif vars(old) | {"tokens": ()} != vars(scene) | {"tokens": ()}:
            self.update()
        else:
            differing = set(old.tokens).symmetric_difference(scene.tokens)
            if chosen:
                differing.update(token for token in scene.tokens if not chosen.isdisjoint(token.units))
            for token in differing:
                self.update(self.on_screen(token.at).adjusted(-12, -12, 12, 12))

    def show_frame(self, frame: QRectF | None) -> None:
        self.frame = frame
        if self.scene:
            shown = frame or QRectF(0, 0, self.scene.width, self.scene.height)
            room = self._room()
            cell = max(1.0, min(room.width() / shown.width(), room.height() / shown.height()))
            self.cell = cell if frame or cell < 8 else floor(min(cell, _LARGEST_FIT))
            self.origin = QPointF((room.center() - shown.center() * self.cell).toPoint())
        self.update()
        self.moved.emit()

    def look_at(self, origin: QPointF, cell: float) -> None:
        room = self._room()
        self.show_frame(QRectF((room.topLeft() - origin) / cell, room.size() / cell))

    def in_squares(self, point: QPointF) -> QPointF:
        return (point - self.origin) / self.cell

    def on_screen(self, square: Square) -> QRect:
        return box(square, self.cell).translated(self.origin).toAlignedRect()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_frame(self.frame)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("back"))
            if self.scene is None:
                painter.setPen(theme.colour("dim"))
                painter.drawText(
                    self.rect().adjusted(40, 0, -40, 0),
                    Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                    self.empty_text,
                )
                return
            painter.translate(self.origin)
            drawing = ScenePainter(
                painter, self.scene, self.cell, QRectF(event.rect()).translated(-self.origin), self.pictures
            )
            drawing.draw_ground()
            self.draw_beneath(painter)
            drawing.draw_figures(self.selection)
            self.draw_above(painter)
            if self._rulers:
                self._draw_rulers(painter, self.scene, event.rect())

    def draw_beneath(self, painter: QPainter) -> None:
        """Between the ground and the tokens."""

    def draw_above(self, painter: QPainter) -> None:
        """Over the tokens."""

    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(self._rulers + 4, self._rulers + 2, -6, -6)

    def _draw_rulers(self, painter: QPainter, scene: Scene, area: QRect) -> None:
        """Along the map's edge, or along the canvas's while that edge is out of view."""
        cell, size = self.cell, self._rulers
        every = next(step for step in (1, 2, 5, 10, 25) if step * cell >= 22 or step == 25)
        left, top = max(-size, -self.origin.x()), max(-size, -self.origin.y())
        painter.setFont(theme.font(10))
        painter.setPen(theme.colour("dim"))
        if area.top() < top + size + self.origin.y():
            painter.fillRect(QRectF(left, top, self.width(), size), theme.colour("back", 215))
            for x in range(ceil((left + size) / cell / every) * every, scene.width, every):
                painter.drawText(QRectF((x + 0.5) * cell - 20, top, 40, size), Qt.AlignmentFlag.AlignCenter, str(x))
        if area.left() < left + size + self.origin.x():
            painter.fillRect(QRectF(left, top + size, size, self.height()), theme.colour("back", 215))
            for y in range(ceil((top + size) / cell / every) * every, scene.height, every):
                painter.drawText(QRectF(left, (y + 0.5) * cell - 10, size, 20), Qt.AlignmentFlag.AlignCenter, str(y))
