"""Drawing a scene. The GM's map, the players' screen and exported pictures all come from here."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, floor

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPen, QPixmap

from referee.engine.scene import (
    EARTH,
    FLOOR,
    FOREST,
    OBSTACLE,
    SOLID,
    UNSEEN,
    WATER,
    DoorMark,
    Mark,
    Scene,
    Segment,
    Square,
    Token,
)
from ui import icons, theme
from ui.map import tokens

Pictures = Callable[[str], QPixmap]
_GROUND = {FLOOR: "floor", OBSTACLE: "floor", WATER: "water", EARTH: "earth", FOREST: "forest"}
_GLYPHS = {OBSTACLE: ("pillar", "text", 0.7), WATER: ("waves", "friend", 0.4), FOREST: ("pine-tree", "growth", 0.5)}
_IN_A_CORNER = ("goal", "dropped")
# Squares smaller than this, in pixels, show no icons or numbers.
_LEGIBLE = 12


def picture_source(fetch: Callable[[str], bytes]) -> Pictures:
    @lru_cache(maxsize=48)
    def picture(digest: str) -> QPixmap:
        pixmap = QPixmap()
        pixmap.loadFromData(fetch(digest))
        return pixmap

    return picture


def box(square: Square, cell: float) -> QRectF:
    return QRectF(square[0] * cell, square[1] * cell, cell, cell)


def segment(line: Segment, cell: float) -> QLineF:
    return QLineF(line[0] * cell, line[1] * cell, line[2] * cell, line[3] * cell)


def token_boxes(scene: Scene, cell: float, within: QRect) -> list[tuple[Token, QRectF]]:
    """Tokens that share a square stand side by side, smaller. Those that are down lie beneath."""
    left, top, right, bottom = within.left(), within.top(), within.right(), within.bottom()
    standing: defaultdict[Square, list[Token]] = defaultdict(list)
    placed = []
    for token in scene.tokens:
        if left <= token.at[0] <= right and top <= token.at[1] <= bottom:
            if token.down:
                placed.append((token, box(token.at, cell)))
            else:
                standing[token.at].append(token)
    for square, together in standing.items():
        whole = box(square, cell)
        if len(together) == 1:
            placed.append((together[0], whole))
            continue
        corners = ((0, 0), (1, 1), (1, 0), (0, 1))
        side = cell * 0.62
        for token, (across, down) in zip(together, corners * len(together), strict=False):
            placed.append(
                (token, QRectF(whole.x() + across * (cell - side), whole.y() + down * (cell - side), side, side))
            )
    return placed


class ScenePainter:
    """Draws the part of a scene that lies in an area, with the map's corner at the painter's origin."""

    def __init__(self, painter: QPainter, scene: Scene, cell: float, area: QRectF, pictures: Pictures) -> None:
        self.painter, self.scene, self.cell, self._pictures = painter, scene, cell, pictures
        left, top = max(0, floor(area.left() / cell) - 1), max(0, floor(area.top() / cell) - 1)
        right, bottom = (
            min(scene.width, ceil(area.right() / cell) + 1),
            min(scene.height, ceil(area.bottom() / cell) + 1),
        )
        self._squares = QRect(left, top, max(0, right - left), max(0, bottom - top))
        self._whole = QRectF(0, 0, scene.width * cell, scene.height * cell)

    def draw_ground(self) -> None:
        painter, scene = self.painter, self.scene
        painter.fillRect(self._whole, theme.colour("solid"))
        painter.fillRect(self._whole, QBrush(theme.colour("hatch"), Qt.BrushStyle.BDiagPattern))
        if scene.backdrop:
            self._draw_backdrop()
            self._fill(scene.rows, {SOLID: ("solid", 255), WATER: ("water", 130)})
        else:
            self._fill(scene.rows, {letter: (colour, 255) for letter, colour in _GROUND.items()})
        if scene.revealed:
            self._fill(scene.revealed, {"0": ("fog", 125)})
        self._draw_grid()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.cell >= _LEGIBLE:
            self._draw_glyphs()
        painter.setPen(self._wall_pen("foe" if scene.backdrop else "text"))
        painter.drawLines([segment(wall, self.cell) for wall in scene.walls])
        for door in scene.doors:
            self._draw_door(door)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self._fill(scene.rows, {UNSEEN: ("back", 255)})

    def draw_figures(self, selection: Sequence[int] = ()) -> None:
        painter, cell = self.painter, self.cell
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("foe"), max(1.5, cell / 26), Qt.PenStyle.DashLine))
        for trail in self.scene.trails:
            painter.drawPolyline([box(square, cell).center() for square in trail])
        marks = [mark for mark in self.scene.marks if self._squares.contains(*mark.at)]
        for mark in marks:
            self._draw_mark(mark)
        chosen, placed = set(selection), token_boxes(self.scene, cell, self._squares)
        for token, place in placed:
            portrait = self._pictures(token.portrait) if token.portrait else None
            tokens.draw(
                painter, token, place, portrait, not chosen.isdisjoint(token.units), alone=place.width() == cell
            )

        covered = {token.at for token, _ in placed} if marks and cell >= 2 * _LEGIBLE else set()
        for mark in (mark for mark in marks if mark.at in covered and mark.kind not in _IN_A_CORNER):
            self._draw_covered_mark(mark)

    def _draw_covered_mark(self, mark: Mark) -> None:
        """What a token stands on shows in the square's corner."""
        name, colour = icons.MARKS[mark.kind]
        corner = box(mark.at, self.cell).adjusted(-1, self.cell * 0.52, -self.cell * 0.6, -self.cell * 0.06)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(theme.colour("token"))
        self.painter.drawEllipse(corner)
        icons.draw(self.painter, name, corner, theme.colour(colour), 0.85)

    def _fill(self, rows: tuple[str, ...], colours: dict[str, tuple[str, int]]) -> None:
        """One pixel for each square, scaled up: far quicker than a rectangle each."""
        letters = "".join(rows)
        if not any(letter in letters for letter in colours):
            return
        data = letters.encode("ascii")
        image = QImage(data, len(rows[0]), len(rows), len(rows[0]), QImage.Format.Format_Indexed8)
        table = [0] * 128
        for letter, (name, alpha) in colours.items():
            table[ord(letter)] = theme.colour(name, alpha).rgba()
        image.setColorTable(table)
        self.painter.drawImage(self._whole, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))

    def _draw_backdrop(self) -> None:
        assert self.scene.backdrop
        digest, *rectangle = self.scene.backdrop
        picture = self._pictures(digest)
        self.painter.save()
        self.painter.setClipRect(self._whole, Qt.ClipOperation.IntersectClip)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.drawPixmap(QRectF(*(side * self.cell for side in rectangle)), picture, QRectF(picture.rect()))
        self.painter.restore()

    def _draw_grid(self) -> None:
        cell, seen = self.cell, self._squares
        if cell < 5:
            return
        across = [QLineF(x * cell, 0, x * cell, self._whole.height()) for x in range(seen.left(), seen.right() + 2)]
        down = [QLineF(0, y * cell, self._whole.width(), y * cell) for y in range(seen.top(), seen.bottom() + 2)]
        self.painter.setPen(QPen(theme.colour("grid", 90 if self.scene.backdrop or cell < _LEGIBLE else 170), 1))
        self.painter.drawLines(across + down)

    def _draw_glyphs(self) -> None:
        painter, seen, numbers = self.painter, self._squares, self.scene.numbers
        for y in range(seen.top(), seen.bottom() + 1):
            letters = self.scene.rows[y]
            for found in re.compile(f"[{''.join(_GLYPHS)}]").finditer(letters, seen.left(), seen.right() + 1):
                name, colour, share = _GLYPHS[found[0]]
                icons.draw(painter, name, box((found.start(), y), self.cell), theme.colour(colour), share)
            if numbers:
                painter.setFont(theme.font(max(9, round(self.cell / 4.6))))
                for x in range(seen.left(), seen.right() + 1):
                    painter.setPen(theme.colour("text", 230 if letters[x] == FLOOR else 125))
                    painter.drawText(box((x, y), self.cell).adjusted(3, 1, 0, 0), str(numbers[y][x]))

    def _wall_pen(self, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        """Over a picture, which shows its own walls, ours are thin."""
        width = max(1.5, self.cell / (22 if self.scene.backdrop and colour == "foe" else 9))
        return QPen(theme.colour(colour), width, style, Qt.PenCapStyle.RoundCap)

    def _draw_door(self, door: DoorMark) -> None:
        colour = "override" if door.state == "secret" else "accent_fill"
        if door.line:
            style = {"closed": Qt.PenStyle.SolidLine, "open": Qt.PenStyle.DotLine, "secret": Qt.PenStyle.DashLine}
            self.painter.setPen(self._wall_pen(colour, style[door.state]))
            self.painter.drawLine(segment(door.line, self.cell))
            return
        place = box(door.at, self.cell)
        if door.state != "open":
            self.painter.fillRect(
                place.adjusted(1, 1, 0, 0), theme.colour("earth" if door.state == "closed" else "solid")
            )
        name = {"closed": "door-closed", "open": "door-open", "secret": "alpha-s-box-outline"}[door.state]
        icons.draw(self.painter, name, place, theme.colour("override" if door.state == "secret" else "accent"), 0.75)

    def _draw_mark(self, mark: Mark) -> None:
        name, colour = icons.MARKS[mark.kind]
        place = box(mark.at, self.cell)
        if mark.kind in _IN_A_CORNER:
            corner = QPointF(self.cell * 0.27, self.cell * (-0.27 if mark.kind == "goal" else 0.27))
            icons.draw(self.painter, name, place.translated(corner), theme.colour(colour), 0.4)
            return
        icons.draw(self.painter, name, place, theme.colour(colour, 215 if mark.secret else 255), 0.6)
        if mark.label and self.cell >= 2 * _LEGIBLE:
            self.painter.setFont(theme.font(max(9, round(self.cell / 4.8)), True))
            self.painter.setPen(theme.colour("text"))
            self.painter.drawText(place.adjusted(3, 0, 0, 0), Qt.AlignmentFlag.AlignBottom, mark.label)
