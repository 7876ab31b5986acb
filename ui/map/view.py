"""The GM's map: a canvas that zooms and pans, and hands the pointer and the arrow keys to the active tool."""

from math import floor

from PySide6.QtCore import QEvent, QMargins, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QWheelEvent

from referee.base.text import tr
from referee.engine.scene import Square
from ui.map import pointer_card
from ui.map.canvas import Canvas
from ui.map.geometry import box, token_boxes
from ui.map.pictures import Pictures
from ui.map.players_frame import PlayersFrame
from ui.map.tool import Pointer, Tool
from ui.widgets.basics import finish_typing

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_DRAG_PIXELS = 6
# How far a preview may reach beyond its squares, in pixels.
_PREVIEW_MARGIN = QMargins(6, 6, 6, 6)


class MapView(Canvas):
    pointed = Signal()
    # A right click that the tool had no use for.
    menu_wanted = Signal(object)

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self.setAccessibleName(tr("window.map"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(220, 200)
        self.tool = Tool()
        # While a page lies over it, the arrow keys must not move what cannot be seen.
        self.is_covered = False
        self.players_frame = PlayersFrame(self)
        self._pressed_at = QPointF()
        self._origin_at_press = QPointF()
        self._has_dragged = False
        # Where the preview was last drawn. None is anywhere.
        self._previewed: list[QRect] | None = None
        self.moved.connect(self._forget_preview)
        self.signs.results_changed.connect(self._move_card)

    def use(self, tool: Tool) -> None:
        tool.pointer, tool.stroke = self.tool.pointer, ()
        self.tool = tool
        tool.refresh()
        self._forget_preview()
        self.update()

    def show_preview(self) -> None:
        """After the tool's preview has changed."""
        old, self._previewed = self._previewed, self._preview_areas()
        if old is None or self._previewed is None:
            self.update()
        else:
            for area in (*old, *self._previewed):
                self.update(area)

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        around = around or QPointF(self.rect().center())
        cell = max(2.0, min(160.0, self.cell * factor))
        self.look_at(around - self.in_squares(around) * cell, cell)

    def bring_into_view(self, square: Square) -> None:
        if self.frame and not self.room().toRect().contains(self.on_screen(square)):
            self.look_at(self.origin + QPointF(self.rect().center() - self.on_screen(square).center()), self.cell)

    def draw_beneath(self, painter: QPainter) -> None:
        self.tool.draw_beneath(painter, self.cell)

    def draw_above(self, painter: QPainter) -> None:
        self.players_frame.draw(painter)
        self.tool.draw_above(painter, self.cell)
        if card := self.tool.card():
            pointer_card.draw(painter, card, self._place_of(card))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        if event.button() == Qt.MouseButton.LeftButton:
            self.players_frame.grab(event.position())
        self._pressed_at, self._origin_at_press, self._has_dragged = event.position(), self.origin, False
        self._point_at(event)
        if event.button() == Qt.MouseButton.LeftButton and self.tool.pointer:
            self.tool.stroke = [self.tool.pointer]

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks are two clicks."""
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.signs.give_way(event.position())
        travelled = event.position() - self._pressed_at
        self._has_dragged |= event.buttons() != Qt.MouseButton.NoButton and travelled.manhattanLength() > _DRAG_PIXELS
        if self._has_dragged and self.players_frame.drag(event.position()):
            self.tool.stroke = ()
            return
        if event.buttons() & (Qt.MouseButton.MiddleButton | Qt.MouseButton.RightButton):
            if self._has_dragged:
                self.look_at(self._origin_at_press + travelled, self.cell)
            return
        self._point_at(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.players_frame.release()
        tool = self.tool
        self._point_at(event)
        stroke, tool.stroke = tool.stroke, ()
        if len(stroke) > 1:
            self.update()
        if event.button() == Qt.MouseButton.LeftButton and stroke:
            if self._has_dragged and any(pointer.square != stroke[0].square for pointer in stroke):
                tool.dragged(stroke)
            elif self._on_map(stroke[0].square):
                tool.clicked(stroke[0])
        elif event.button() == Qt.MouseButton.RightButton and not self._has_dragged:
            pointer = tool.pointer
            if pointer and self._on_map(pointer.square) and not tool.right_clicked(pointer):
                self.menu_wanted.emit(pointer)

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.pointer = None
        self._pointer_moved()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and zoom with Ctrl, which is how Windows reports a pinch."""
        fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x() != 0
        if fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            way = QPointF(event.angleDelta()) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
            if not way.isNull():
                self.look_at(self.origin + way, self.cell)
        elif notches := max(-2.0, min(2.0, event.angleDelta().y() / 120)):
            self.zoom(1.2**notches, event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), event.position())
            elif event.gestureType() == Qt.NativeGestureType.SmartZoomNativeGesture:
                self.show_frame(None)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := ARROWS.get(Qt.Key(event.key()))) and not self.is_covered:
            self.tool.arrow(step)
        else:
            super().keyPressEvent(event)

    def _on_map(self, square: Square) -> bool:
        return self.scene is not None and 0 <= square[0] < self.scene.width and 0 <= square[1] < self.scene.height

    def _point_at(self, event: QMouseEvent) -> None:
        if self.scene is None:
            return
        point, held, old = self.in_squares(event.position()), event.modifiers(), self.tool.pointer
        on_square = token_boxes(self.scene, 1, QRect(floor(point.x()), floor(point.y()), 1, 1))
        nearest = min(
            on_square,
            key=lambda pair: (pair[0].down, pair[0].span, (pair[1].center() - point).manhattanLength()),
            default=None,
        )
        pointer = self.tool.pointer = Pointer(
            (point.x(), point.y()),
            nearest[0] if nearest else None,
            event.globalPosition().toPoint(),
            bool(held & Qt.KeyboardModifier.ShiftModifier),
            bool(held & Qt.KeyboardModifier.ControlModifier),
        )
        if self.tool.stroke and self._has_dragged:
            self.tool.stroke = [*self.tool.stroke, pointer]
            self._pointer_moved()
        elif old is None or (old.square, old.token) != (pointer.square, pointer.token):
            self._pointer_moved()

    def _pointer_moved(self) -> None:
        if self.tool.refresh():
            self.show_preview()
        self.pointed.emit()

    def _preview_areas(self) -> list[QRect] | None:
        if (squares := self.tool.previewed()) is None:
            return None
        areas = [self._place_of(card)] if (card := self.tool.card()) else []
        if squares:
            across, down = [x for x, _ in squares], [y for _, y in squares]
            areas.append(box((min(across), min(down)), self.cell).united(box((max(across), max(down)), self.cell)))
        return [area.translated(self.origin).toAlignedRect().marginsAdded(_PREVIEW_MARGIN) for area in areas]

    def _place_of(self, card: pointer_card.PointerCard) -> QRectF:
        room, results = self.room().translated(-self.origin), self.signs.card_place.translated(-self.origin)
        return pointer_card.place_for(card, self.cell, room, results)

    def _forget_preview(self) -> None:
        self._previewed = None

    def _move_card(self) -> None:
        if self.tool.card():
            self.show_preview()
