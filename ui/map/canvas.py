"""A scene on the screen, at some zoom and position. It takes no input."""

from collections.abc import Callable
from math import ceil, floor

from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from referee.engine.scene import Scene, Square
from ui import theme
from ui.map import differences
from ui.map.geometry import box
from ui.map.painter import ScenePainter
from ui.map.pictures import Pictures
from ui.map.signs import Signs

_LARGEST_FIT = 110
# How far a token's ring and badges reach beyond its square, in pixels.
_OVERHANG = 14
_RULERS = 20
_MOST_STALE = 30


class Canvas(QWidget):
    moved = Signal()

    def __init__(self, pictures: Pictures, rulers: bool = False) -> None:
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
        self.signs = Signs(self)
        self.signs.stale.connect(self._paint_again)
        self._rulers = _RULERS if rulers else 0
        self._clear = QMargins()
        self._layers: tuple[QPixmap, QPixmap] | None = None
        # What must be drawn again in the ground, and among the figures.
        self._stale: tuple[list[QRect], list[QRect]] = ([], [])

    def put(self, scene: Scene | None, selection: tuple[int, ...] = ()) -> None:
        old, chosen = self.scene, set(selection) ^ set(self.selection)
        self.scene, self.selection = scene, selection
        if old is None and scene is None:
            return
        if self.signs.flashes and _places(old) != _places(scene):
            self.signs.show_results()
        if not old or not scene or (old.key, old.width, old.height) != (scene.key, scene.width, scene.height):
            self.show_frame(None)
        elif self._layers is None or (ground := differences.in_ground(old, scene)) is None:
            self.redraw()
        else:
            figures = differences.in_tokens(old, scene, chosen)
            for stale, changed in zip(self._stale, (ground, figures), strict=True):
                for squares in changed:
                    area = QRectF(
                        QPointF(squares.topLeft()) * self.cell + self.origin, squares.size().toSizeF() * self.cell
                    )
                    pixels = area.toAlignedRect().adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)
                    stale.append(stale.pop().united(pixels) if stale and stale[-1].intersects(pixels) else pixels)
                    self.update(pixels)
                if len(stale) > _MOST_STALE:
                    stale[:] = [self.rect()]
                    self.update()

    def show_rulers(self, shown: bool) -> None:
        """Coordinates at the top and left."""
        self._rulers = _RULERS if shown else 0
        self.show_frame(self.frame)

    def redraw(self) -> None:
        """Draws the whole scene anew. A mere `update` reuses it, and draws only the tool's preview again."""
        self._layers = None
        self.update()

    def show_frame(self, frame: QRectF | None) -> None:
        self.frame = frame
        if self.scene:
            shown = frame or QRectF(0, 0, self.scene.width, self.scene.height)
            room = self.room()
            cell = max(1.0, min(room.width() / shown.width(), room.height() / shown.height()))
            self.cell = cell if frame or cell < 8 else floor(min(cell, _LARGEST_FIT))
            self.origin = QPointF((room.center() - shown.center() * self.cell).toPoint())
        self.signs.arrange()
        self.redraw()
        self.moved.emit()

    def keep_clear(self, margins: QMargins) -> None:
        """Other widgets float over these edges."""
        if margins != self._clear:
            self._clear = margins
            self.show_frame(self.frame)

    def look_at(self, origin: QPointF, cell: float) -> None:
        room = self.room()
        self.show_frame(QRectF((room.topLeft() - origin) / cell, room.size() / cell))

    def in_squares(self, point: QPointF) -> QPointF:
        return (point - self.origin) / self.cell

    def on_screen(self, square: Square) -> QRect:
        return box(square, self.cell).translated(self.origin).toAlignedRect()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_frame(self.frame)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.scene is None:
                theme.fill(painter, event.rect(), "solid")
                painter.setPen(theme.colour("dim"))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), centred, self.empty_text)
                self.signs.draw(painter, event.region())
                return
            ground, figures = self._drawn(self.scene)
            painter.drawPixmap(0, 0, ground)
            self._preview(painter, self.draw_beneath)
            painter.drawPixmap(0, 0, figures)
            self.signs.draw(painter, event.region())
            self._preview(painter, self.draw_above)

    def draw_beneath(self, painter: QPainter) -> None:
        """Between the ground and the tokens."""

    def draw_above(self, painter: QPainter) -> None:
        """Over the tokens."""

    def _preview(self, painter: QPainter, draw: Callable[[QPainter], None]) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.origin)
        draw(painter)
        painter.restore()

    def _paint_again(self, area: QRect) -> None:
        self.update(area)

    def _drawn(self, scene: Scene) -> tuple[QPixmap, QPixmap]:
        """The ground and the figures, kept as two pictures. Only where they have changed are they drawn again."""
        sharpness = self.devicePixelRatioF()
        if self._layers is None or self._layers[0].devicePixelRatio() != sharpness:
            self._layers = QPixmap(self.size() * sharpness), QPixmap(self.size() * sharpness)
            self._stale = [self.rect()], [self.rect()]
            self._layers[1].fill(Qt.GlobalColor.transparent)
            for layer in self._layers:
                layer.setDevicePixelRatio(sharpness)
        while self._stale[0]:
            area = self._stale[0].pop()
            with QPainter(self._layers[0]) as painter:
                painter.setClipRect(area)
                theme.fill(painter, self.rect(), "solid")
                self._scene_painter(painter, scene, area).draw_ground()
        while self._stale[1]:
            area = self._stale[1].pop()
            with QPainter(self._layers[1]) as painter:
                painter.setClipRect(area)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
                painter.eraseRect(self.rect())
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                self._scene_painter(painter, scene, area).draw_figures(self.selection)
                if self._rulers:
                    self._draw_rulers(painter, scene, area)
        return self._layers

    def _scene_painter(self, painter: QPainter, scene: Scene, area: QRect) -> ScenePainter:
        painter.translate(self.origin)
        return ScenePainter(painter, scene, self.cell, QRectF(area).translated(-self.origin), self.pictures)

    def room(self) -> QRectF:
        return QRectF(self.rect() - self._clear).adjusted(self._rulers + 4, self._rulers + 2, -6, -6)

    def _draw_rulers(self, painter: QPainter, scene: Scene, area: QRect) -> None:
        """Along the map's edge, or along the canvas's while that edge is out of view."""
        cell, size = self.cell, self._rulers
        every = next(step for step in (1, 2, 5, 10, 25) if step * cell >= 22 or step == 25)
        left, top = max(-size, self._clear.left() - self.origin.x()), max(-size, -self.origin.y())
        painter.setFont(theme.font(10 if cell < 50 else 12))
        painter.setPen(theme.colour("dim"))
        if area.top() < top + size + self.origin.y():
            theme.fill(painter, QRectF(left, top, self.width(), size), "solid", 215)
            for x in range(ceil((left + size) / cell / every) * every, scene.width, every):
                painter.drawText(QRectF((x + 0.5) * cell - 20, top, 40, size), Qt.AlignmentFlag.AlignCenter, str(x))
        if area.left() < left + size + self.origin.x():
            theme.fill(painter, QRectF(left, top + size, size, self.height()), "solid", 215)
            for y in range(ceil((top + size) / cell / every) * every, scene.height, every):
                painter.drawText(QRectF(left, (y + 0.5) * cell - 10, size, 20), Qt.AlignmentFlag.AlignCenter, str(y))


def _places(scene: Scene | None) -> object:
    """The card of results was laid where it covers nobody, so it goes when this changes."""
    return scene and (scene.key, {token.at for token in scene.tokens})
