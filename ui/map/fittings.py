"""Drawing what is built into a dungeon: doors, windows and stairs."""

from collections.abc import Collection

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from referee.engine.scene import EARTH, SOLID, UNSEEN, DoorMark, Scene, Square
from ui import theme
from ui.map.geometry import box, segment
from ui.map.tokens import draw_sign

_OPENED_DEGREES = 68
_STEPS = 5
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def draw_door(painter: QPainter, scene: Scene, door: DoorMark, cell: float, doorways: Collection[Square]) -> None:
    """A closed door lies across its passage, and an open one has swung on its hinge."""
    x, y = door.at
    upright = _openness(scene, door.at, (1, 0), doorways) > _openness(scene, door.at, (0, 1), doorways)
    leaf = segment(door.line or ((x + 0.5, y, x + 0.5, y + 1) if upright else (x, y + 0.5, x + 1, y + 0.5)), cell)
    thick, length = max(2.5, cell * 0.2), leaf.length()
    painter.save()
    painter.translate(leaf.p1())
    painter.rotate(-leaf.angle())
    if door.state == "open":
        painter.translate(cell * 0.1, 0)
        painter.rotate(_OPENED_DEGREES)
        length = min(length, cell) * 0.8
    painter.setPen(QPen(theme.colour("ink"), max(0.8, cell / 22), j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(theme.colour("secret" if door.state == "secret" else "wood"))
    painter.drawRect(QRectF(0, -thick / 2, length, thick))
    painter.restore()
    if door.locked and cell >= 10:
        disc = QRectF(0, 0, max(11, cell * 0.5), max(11, cell * 0.5))
        disc.moveCenter(leaf.center())
        draw_sign(painter, "lock", disc, "secret" if door.state == "secret" else "accent_fill")
    elif door.state == "secret" and cell >= 20:
        disc = QRectF(0, 0, cell * 0.42, cell * 0.42)
        disc.moveCenter(leaf.center())
        painter.setPen(QPen(theme.colour("ink"), max(0.8, cell / 30)))
        painter.setBrush(theme.colour("secret"))
        painter.drawEllipse(disc)
        painter.setFont(theme.font(round(cell * 0.3), True))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, "S")


def draw_window(painter: QPainter, pane: QLineF, cell: float) -> None:
    for colour, width in (("ink", cell * 0.17), ("glass", cell * 0.09)):
        painter.setPen(QPen(theme.colour(colour), max(1.0, width), c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(pane)


def draw_stairs(painter: QPainter, scene: Scene, at: Square, down: bool, cell: float) -> None:
    """They lead away from the open side. Steps that go down get shorter and darker, and those that go up longer."""
    dx, dy = min(
        _WAYS,
        key=lambda way: (
            _open(scene, (at[0] + way[0], at[1] + way[1]), ()) - _open(scene, (at[0] - way[0], at[1] - way[1]), ())
        ),
    )
    painter.save()
    painter.translate(box(at, cell).center())
    painter.rotate(-QLineF(0, 0, dx, dy).angle())
    for step in range(_STEPS):
        along, depth = (step / _STEPS - 0.5) * cell, step if down else _STEPS - 1 - step
        theme.fill(painter, QRectF(along, -cell / 2, cell / _STEPS, cell), "ink", 12 + depth * (22 if down else 7))
        half, middle = cell * (0.43 - 0.055 * depth), along + cell / _STEPS / 2
        painter.setPen(QPen(theme.colour("ink", 215), max(1.0, cell / 22)))
        painter.drawLine(QPointF(middle, -half), QPointF(middle, half))
    painter.restore()


def _openness(scene: Scene, at: Square, way: Square, doorways: Collection[Square]) -> int:
    return sum(_open(scene, (at[0] + way[0] * sign, at[1] + way[1] * sign), doorways) for sign in (1, -1))


def _open(scene: Scene, square: Square, doorways: Collection[Square]) -> int:
    """1 for floor, −1 for rock or another door, and 0 for what the reader has not seen."""
    x, y = square
    letter = scene.rows[y][x] if 0 <= x < scene.width and 0 <= y < scene.height else SOLID
    if letter in (SOLID, EARTH) or square in doorways:
        return -1
    return 0 if letter == UNSEEN else 1
