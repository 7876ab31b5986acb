"""The frame on the GM's map around what the players' window shows. It is dragged by its label."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen

from referee.base.text import tr
from ui import theme
from ui.map.canvas import Canvas


class PlayersFrame(QObject):
    # Where its top left corner is wanted, in squares.
    dragged = Signal(QPointF)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self.squares: QRectF | None = None
        self.label = QRectF()
        self._grip: QPointF | None = None

    def put(self, squares: QRectF | None) -> None:
        if squares != self.squares:
            self.squares, self.label = squares and QRectF(squares), QRectF()
            self._canvas.update()

    def grab(self, point: QPointF) -> None:
        """A press on the label that is not dragged stays a click on the map."""
        if self.squares and self.label.contains(point):
            self._grip = self._canvas.in_squares(point) - self.squares.topLeft()

    def drag(self, point: QPointF) -> bool:
        if self._grip is not None:
            self.dragged.emit(self._canvas.in_squares(point) - self._grip)
        return self._grip is not None

    def release(self) -> None:
        self._grip = None

    def draw(self, painter: QPainter) -> None:
        """What reaches beyond the canvas is drawn along its edge. While they see the whole map, it has no frame."""
        canvas = self._canvas
        if self.squares is None or canvas.scene is None:
            return
        if self.squares.adjusted(-0.1, -0.1, 0.1, 0.1).contains(QRectF(0, 0, canvas.scene.width, canvas.scene.height)):
            self.label = QRectF()
            return
        whole = QRectF(self.squares.topLeft() * canvas.cell + canvas.origin, self.squares.size() * canvas.cell)
        frame = whole.intersected(canvas.room())
        if frame.isEmpty():
            return
        painter.save()
        painter.translate(-canvas.origin)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(theme.colour("friend"), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(frame)
        painter.setFont(theme.font(10, True))
        self.label = QRectF(
            frame.left(), frame.top(), painter.fontMetrics().horizontalAdvance(tr("players.frame")) + 12, 17
        )
        theme.fill(painter, self.label, "token_friend")
        painter.setPen(theme.colour("ink"))
        painter.drawText(self.label, Qt.AlignmentFlag.AlignCenter, tr("players.frame"))
        painter.restore()
