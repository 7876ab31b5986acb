"""A map of the players' window on which the wizard's player sees his prices, and clicks a tile."""

from collections.abc import Callable
from math import floor

from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from referee.wizard.places import Place, on_grid
from referee.wizard.steering import Steering
from ui.map.canvas import Canvas
from ui.map.geometry import box
from ui.map.tool import outline, tint
from ui.wizard.tools import draw_price


class TileMarks(QWidget):
    """It lies over the map, and `frame` holds both. While nothing is being picked, it leaves clicks to the window."""

    def __init__(self, canvas: Canvas, clicked: Callable[[Place], object]) -> None:
        super().__init__()
        self._canvas, self._clicked = canvas, clicked
        self._steering: Steering | None = None
        self.frame = QWidget()
        both = QGridLayout(self.frame)
        both.setContentsMargins(0, 0, 0, 0)
        both.addWidget(canvas, 0, 0)
        both.addWidget(self, 0, 0)

    def put(self, steering: Steering | None) -> None:
        self._steering = steering
        self.setVisible(steering is not None)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, scene = self._canvas.in_squares(event.position()), self._canvas.scene
        if scene is None or scene.key is None:
            return
        place = (scene.key, floor(point.y()), floor(point.x()))
        if on_grid(place):
            self._clicked(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on tiles must not make the window full screen."""

    def paintEvent(self, event: QPaintEvent) -> None:
        steering, scene, cell = self._steering, self._canvas.scene, self._canvas.cell
        if steering is None or scene is None:
            return
        picked = [place for place in (steering.site, steering.place) if place and place[0] == scene.key]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self._canvas.origin)
            tint(painter, [(x, y) for _, y, x in picked], cell, "accent", 110)
            for (z, y, x), price in steering.prices.items():
                if z == scene.key:
                    outline(painter, box((x, y), cell))
                    if price:
                        draw_price(painter, (x, y), cell, price)
