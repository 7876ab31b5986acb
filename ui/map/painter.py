"""Drawing a scene. The GM's map, the players' screen and exported pictures all come from here."""

from collections.abc import Sequence
from math import ceil, floor

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from referee.engine.scene import Mark, Pin, Scene, Zone
from ui import icons, theme
from ui.map import tokens
from ui.map.areas import draw_area
from ui.map.geometry import LEGIBLE, box, token_boxes
from ui.map.ground import STAIRS, GroundPainter
from ui.map.pictures import Pictures

_IN_A_CORNER = ("goal", "dropped")


class ScenePainter:
    """Draws the part of a scene that lies in an area, with the map's corner at the painter's origin."""

    def __init__(self, painter: QPainter, scene: Scene, cell: float, area: QRectF, pictures: Pictures) -> None:
        self.painter, self.scene, self.cell, self._pictures = painter, scene, cell, pictures
        corner = max(0, floor(area.left() / cell) - 1), max(0, floor(area.top() / cell) - 1)
        right = min(scene.width, ceil(area.right() / cell) + 1)
        bottom = min(scene.height, ceil(area.bottom() / cell) + 1)
        self._squares = QRect(*corner, max(0, right - corner[0]), max(0, bottom - corner[1]))

    def draw_ground(self) -> None:
        if not self._squares.isEmpty():
            GroundPainter(self.painter, self.scene, self.cell, self._squares, self._pictures).draw()

    def draw_figures(self, selection: Sequence[int] = ()) -> None:
        painter, scene, cell = self.painter, self.scene, self.cell
        if self._squares.isEmpty():
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for zone in scene.zones:
            self._draw_zone(zone)
        for trail in scene.trails:
            painter.setPen(QPen(theme.on_map("foe"), max(1.5, cell / 22), Qt.PenStyle.DashLine))
            painter.drawPolyline([box(square, cell).center() for square in trail])
        marks = [mark for mark in scene.marks if self._squares.contains(*mark.at)]
        for mark in marks:
            self._draw_mark(mark)
        chosen, placed = set(selection), token_boxes(scene, cell, self._squares)
        covered = {token.at for token, _ in placed} if marks or scene.pins else set()
        for pin in scene.pins:
            self._draw_pin(pin)
        for token, place in placed:
            portrait = self._pictures(token.portrait) if token.portrait else None
            tokens.draw(painter, token, place, portrait, not chosen.isdisjoint(token.units), place.width() >= cell)
        for mark in marks if cell >= 2 * LEGIBLE else ():
            if mark.at in covered and mark.kind not in _IN_A_CORNER:
                self._draw_covered_mark(mark)

    def _draw_zone(self, zone: Zone) -> None:
        painter, cell = self.painter, self.cell
        draw_area(painter, zone.squares, cell, zone.colour, 50)
        if zone.label and zone.squares and cell >= LEGIBLE:
            first = min(zone.squares, key=lambda square: square[::-1])
            tokens.draw_tag(painter, box(first, cell).topLeft() + QPointF(3, 3), zone.label, max(13, cell * 0.36))

    def _draw_pin(self, pin: Pin) -> None:
        painter, height = self.painter, max(14.0, self.cell * 0.56)
        painter.setFont(theme.font(round(height * 0.58), True))
        plate = QRectF(0, 0, max(height, painter.fontMetrics().horizontalAdvance(pin.label) + height * 0.4), height)
        plate.moveCenter(box(pin.at, self.cell).center())
        painter.setPen(QPen(theme.colour("accent_fill"), max(1.0, height / 20)))
        painter.setBrush(theme.colour("accent_fill" if pin.current else "plate"))
        painter.drawRoundedRect(plate, height / 4.5, height / 4.5)
        painter.setPen(theme.colour("on_accent" if pin.current else "accent_fill"))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, pin.label)

    def _draw_covered_mark(self, mark: Mark) -> None:
        """What a token stands on shows in the square's corner."""
        name, colour = icons.MARKS[mark.kind]
        corner = box(mark.at, self.cell).adjusted(-1, self.cell * 0.52, -self.cell * 0.62, -self.cell * 0.08)
        self.painter.setPen(QPen(theme.colour("ink"), 1))
        self.painter.setBrush(theme.colour("floor"))
        self.painter.drawEllipse(corner)
        icons.draw(self.painter, name, corner, theme.on_map(colour), 0.8)

    def _draw_mark(self, mark: Mark) -> None:
        painter, cell = self.painter, self.cell
        name, colour = icons.MARKS[mark.kind]
        place = box(mark.at, cell)
        if mark.kind in _IN_A_CORNER:
            corner = QPointF(cell * 0.27, cell * (-0.27 if mark.kind == "goal" else 0.27))
            icons.draw(painter, name, place.translated(corner), theme.on_map(colour), 0.4)
            return
        if self.scene.backdrop or (mark.secret and mark.kind not in STAIRS):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("floor", 170))
            painter.drawEllipse(place.center(), cell * 0.38, cell * 0.38)
        if self.scene.backdrop or mark.kind not in STAIRS:
            icons.draw(painter, name, place, theme.on_map(colour), 0.62)
        elif cell >= 2 * LEGIBLE:
            sign = place.adjusted(cell * 0.58, cell * 0.06, -cell * 0.06, -cell * 0.58)
            tokens.draw_sign(painter, "arrow-down-thick" if STAIRS[mark.kind] else "arrow-up-thick", sign, "on_plate")
        if mark.label and cell >= 2.6 * LEGIBLE:
            height = max(12, cell * 0.25)
            tokens.draw_tag(painter, place.bottomLeft() + QPointF(2, -height - 2), mark.label, height, cell * 2)
