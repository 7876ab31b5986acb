"""Little pictures of one square each: hatched rock, water, rubble, trees and columns.

Their strokes are scattered by fixed seeds, so that a map looks the same each time it is drawn.
"""

from collections.abc import Callable
from functools import lru_cache
from math import cos, hypot, pi, sin
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from referee.engine.scene import EARTH, FOREST, OBSTACLE, ROUGH, SOLID, THICKET, WATER
from ui import icons, theme

# The eight neighbours of a square and the square itself, row by row. A set flag marks one that it is set off from.
Around = str
_LEFT, _RIGHT, _ABOVE, _BELOW = 3, 5, 1, 7
_TURNS = 10
_THIRDS = (1 / 6, 1 / 2, 5 / 6)
# Where the nine tufts of a square lie, each with its distances to the squares around.
_PLACES = [
    (x, y, [hypot(max(dx - x, 0, x - dx - 1), max(dy - y, 0, y - dy - 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)])
    for y in _THIRDS
    for x in _THIRDS
]


@lru_cache(maxsize=400)
def stamp(letter: str, around: Around, variant: int, pixels: int, _theme: str) -> QPixmap:
    picture = icons.blank(pixels)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _DRAWN[letter](painter, around, Random(int(f"1{around}", 2) * 100 + variant), pixels)
    return picture


def draw_column(painter: QPainter, middle: QPointF, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("ink", 55))
    painter.drawEllipse(middle + QPointF(radius * 0.22, radius * 0.26), radius, radius)
    painter.setPen(QPen(theme.colour("ink"), max(1.0, radius / 5.5)))
    painter.setBrush(theme.colour("stone"))
    painter.drawEllipse(middle, radius, radius)


def _hatching(colour: str) -> Callable[[QPainter, Around, Random, int], None]:
    def draw(painter: QPainter, around: Around, chance: Random, side: int) -> None:
        """Tufts of parallel strokes, each turned its own way, which thin out away from the floor."""
        for index, (x, y, distances) in enumerate(_PLACES):
            if min(away for away, flag in zip(distances, around, strict=True) if flag == "1") < chance.uniform(
                0.44, 0.8
            ):
                turn = index % 2 * _TURNS // 2 + chance.randrange(_TURNS // 2)
                tuft = _tuft(colour, turn, side, theme.current())
                painter.drawPixmap(round(x * side - tuft.width() / 2), round(y * side - tuft.height() / 2), tuft)

    return draw


@lru_cache(maxsize=100)
def _tuft(colour: str, turn: int, side: int, _theme: str) -> QPixmap:
    tuft, count, reach = icons.blank(side // 2 + 2), 2 + (side >= 18) + (side >= 30), side * 0.15
    with QPainter(tuft) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(tuft.width() / 2, tuft.height() / 2)
        painter.rotate((turn + 0.4) * 180 / _TURNS)
        painter.setPen(QPen(theme.colour(colour), max(0.8, side / 42)))
        offsets = ((2 * stroke + 1 - count) * reach / count for stroke in range(count))
        painter.drawLines([QLineF(-reach, offset, reach, offset) for offset in offsets])
    return tuft


def _water(painter: QPainter, around: Around, chance: Random, side: int) -> None:
    """It runs on into its neighbours, and has a rounded bank where it ends."""
    line = max(1.0, side / 22)
    left, top, right, bottom = (line / 2 if around[way] == "1" else -side for way in (_LEFT, _ABOVE, _RIGHT, _BELOW))
    painter.setPen(QPen(theme.colour("bank"), line))
    painter.setBrush(theme.colour("water"))
    painter.drawRoundedRect(QRectF(0, 0, side, side).adjusted(left, top, -right, -bottom), side / 3, side / 3)
    x, y = side * chance.uniform(0.2, 0.32), side * chance.uniform(0.4, 0.6)
    wave = QPainterPath(QPointF(x, y))
    wave.cubicTo(x + side * 0.17, y - side * 0.2, x + side * 0.3, y + side * 0.2, x + side * 0.47, y)
    painter.strokePath(wave, QPen(theme.colour("ripple"), max(1.0, side / 34)))


def _rubble(painter: QPainter, _around: Around, chance: Random, side: int) -> None:
    painter.setPen(QPen(theme.colour("ink", 150), max(0.7, side / 48)))
    painter.setBrush(theme.colour("stone", 150))
    for x, y in ((0.25, 0.28), (0.7, 0.22), (0.5, 0.52), (0.22, 0.74), (0.76, 0.72)):
        middle = QPointF(x + chance.uniform(-0.07, 0.07), y + chance.uniform(-0.07, 0.07)) * side
        turns = (corner * 2 * pi / 5 + chance.random() for corner in range(5))
        painter.drawPolygon([middle + QPointF(cos(t), sin(t)) * (side * chance.uniform(0.06, 0.12)) for t in turns])


def _thicket(painter: QPainter, _around: Around, chance: Random, side: int) -> None:
    theme.fill(painter, QRectF(0, 0, side, side), "map_good", 45)
    for x, y in ((0.03, 0.03), (0.5, 0.15), (0.2, 0.5)):
        place = QRectF((x + chance.uniform(0, 0.05)) * side, y * side, side * 0.46, side * 0.46)
        icons.draw(painter, "grass", place, theme.colour("bush"))


def _forest(painter: QPainter, _around: Around, chance: Random, side: int) -> None:
    place = QRectF(chance.uniform(-0.1, 0.1) * side, chance.uniform(0, 0.1) * side, side, side)
    icons.draw(painter, "pine-tree", place, theme.colour("growth"), chance.uniform(0.5, 0.66))


def _obstacle(painter: QPainter, _around: Around, _chance: Random, side: int) -> None:
    draw_column(painter, QPointF(side / 2, side / 2), side * 0.33)


_DRAWN: dict[str, Callable[[QPainter, Around, Random, int], None]] = {
    SOLID: _hatching("hatch"),
    EARTH: _hatching("earth_hatch"),
    WATER: _water,
    ROUGH: _rubble,
    THICKET: _thicket,
    FOREST: _forest,
    OBSTACLE: _obstacle,
}
