"""The tools that draw on a map. One stroke is one undo step."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import pairwise
from math import dist
from typing import get_args

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from referee.base.text import tr
from referee.engine import fog
from referee.engine.scene import Segment, Square
from referee.engine.state import FogMode
from referee.slayers.maps import backdrop, drawing
from referee.slayers.maps.ground import distance, line_of, steps_apart
from referee.slayers.maps.model import DoorState
from ui import theme
from ui.desk import Job
from ui.map.painter import box, segment
from ui.map.tool import Pointer, card, dashes, outline, tint
from ui.slayers.tool import SlayersTool
from ui.widgets.basics import Choice, pop_up
from ui.widgets.listing import Item

# In squares. A shorter move within one square is a slip of the hand.
_SHORTEST_DRAG = 0.5


def _within_square(tool: SlayersTool, pressed: Pointer) -> list[Pointer]:
    """The map reports a drag that stays on one square as a click, though it may follow a whole edge."""
    released = tool.pointer or pressed
    return [pressed, released] if dist(pressed.point, released.point) > _SHORTEST_DRAG else [pressed]


class _Drawing(SlayersTool):
    """The options named in `boxes` drag out a rectangle, those in `lines` a line on the grid, and the rest paint."""

    choices: tuple[str, ...] = ()
    boxes: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()

    @property
    def chosen(self) -> str:
        return str(self.option or self.choices[0])

    def options(self) -> list[Item]:
        return [Item(name, tr(f"option.{name}"), active=name == self.chosen) for name in self.choices]

    def clicked(self, pointer: Pointer) -> None:
        self.dragged(_within_square(self, pointer))

    def squares(self, stroke: Sequence[Pointer]) -> list[Square]:
        ground = self.state.map
        if self.choices and self.chosen in self.boxes:
            corners = [
                (max(0, min(ground.width - 1, p.square[0])), max(0, min(ground.height - 1, p.square[1])))
                for p in (stroke[0], stroke[-1])
            ]
            return drawing.rectangle(ground, *corners)
        joined = (
            square for one, other in pairwise([stroke[0], *stroke]) for square in line_of(one.square, other.square)
        )
        return [square for square in dict.fromkeys(joined) if ground.holds(square)]

    def line(self, stroke: Sequence[Pointer]) -> Segment:
        """From corner to corner of the grid. A click means the nearest edge."""
        (x, y), (end_x, end_y) = stroke[0].point, stroke[-1].point
        if (round(x), round(y)) != (round(end_x), round(end_y)):
            return round(x), round(y), round(end_x), round(end_y)
        upright = abs(x - round(x)) < abs(y - round(y))
        return (round(x), int(y), round(x), int(y) + 1) if upright else (int(x), round(y), int(x) + 1, round(y))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) < 2:
            return
        if self.choices and self.chosen in self.lines:
            painter.setPen(QPen(theme.colour("accent"), max(2, cell / 9)))
            painter.drawLine(segment(self.line(self.stroke), cell))
        elif self.choices and self.chosen in self.boxes:
            first, last = self.stroke[0].square, self.stroke[-1].square
            outline(painter, box(first, cell).united(box(last, cell)))
            card(painter, last, cell, f"{abs(first[0] - last[0]) + 1} × {abs(first[1] - last[1]) + 1}")
        else:
            tint(painter, self.squares(self.stroke), cell, "accent_fill", 120)


class Floor(_Drawing):
    name, icon = "floor", "floor-plan"
    choices, boxes = ("room", "brush", "obstacle", "water"), ("room",)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "room" and len(stroke) > 1:
            self.desk.do(drawing.draw_room, self.squares(stroke))
        else:
            self.desk.do(
                drawing.paint, self.chosen if self.chosen in drawing.TERRAIN else "floor", self.squares(stroke)
            )


class Wall(_Drawing):
    name, icon = "wall", "wall"
    choices, boxes, lines = ("brush", "block", "thin"), ("block",), ("thin",)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "thin":
            self.desk.do(drawing.add_wall, self.line(stroke))
        else:
            self.desk.do(drawing.paint, "wall", self.squares(stroke))


class Door(_Drawing):
    name, icon = "door", "door"
    choices = lines = ("closed", "open", "secret")

    def clicked(self, pointer: Pointer) -> None:
        if len(stroke := _within_square(self, pointer)) > 1:
            self.dragged(stroke)
            return
        door = drawing.door_near(self.state.map, pointer.point)
        self.desk.do(drawing.put_door, door.at if door else pointer.square, self._state, door.line if door else None)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        self.desk.do(drawing.put_thin_door, self.line(stroke), self._state)

    @property
    def _state(self) -> DoorState:
        return "open" if self.chosen == "open" else "secret" if self.chosen == "secret" else "closed"


class Trap(SlayersTool):
    name, icon = "trap", "spider-web"

    def clicked(self, pointer: Pointer) -> None:
        lay = partial(drawing.edit_trap, square=pointer.square, changes={})
        self.desk.run(Job(lay, then=partial(self.view.inspect_square, pointer.square)))


class Note(SlayersTool):
    name, icon = "note", "note-text"

    def clicked(self, pointer: Pointer) -> None:
        self.view.inspect_square(pointer.square, writing=True)


class Erase(_Drawing):
    name, icon = "erase", "eraser"

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        self.desk.do(drawing.erase, [pointer.point for pointer in stroke])


class Fog(_Drawing):
    name, icon = "fog", "weather-fog"
    choices = ("reveal_room", "reveal", "cover")

    def options(self) -> list[Item]:
        return [*super().options(), Item("mode", tr("map.fog_mode", mode=tr(f"option.fog_{self.state.fog}")))]

    @property
    def hint(self) -> str:
        return ""

    def choose(self, option: Hashable) -> None:
        if option in self.choices:
            self.option = option
            return
        modes = [
            Choice(tr(f"option.fog_{mode}"), partial(self.desk.do, fog.set_mode, mode), mode == self.state.fog)
            for mode in get_args(FogMode)
        ]
        pop_up(modes, self.view.status.options.widgets[len(self.choices)])

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "reveal_room":
            self.desk.do(drawing.fog_room, stroke[0].square, not stroke[0].shift)
        else:
            self.desk.do(drawing.fog_squares, self.squares(stroke), self.chosen == "reveal")


class Measure(SlayersTool):
    name, icon = "measure", "ruler"
    measured: tuple[Square, Square] | None = None
    _map: int | None = None

    def refresh(self) -> bool:
        if self._map != self.state.current_map:
            self._map, self.measured = self.state.current_map, None
        return super().refresh()

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        self.measured = (stroke[0].square, stroke[-1].square) if len(stroke) > 1 else None
        self.view.map.update()

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if ends := (self.stroke[0].square, self.stroke[-1].square) if len(self.stroke) > 1 else self.measured:
            dashes(painter, ends, cell)
            card(painter, ends[1], cell, tr("table.measured", straight=distance(*ends), steps=steps_apart(*ends)))


class Add(SlayersTool):
    """Puts what is chosen in the bestiary on the map."""

    name, icon = "add", "account-plus"

    @property
    def hint(self) -> str:
        return tr("hint.add" if self.state.maps else "map.add_without")

    def clicked(self, pointer: Pointer) -> None:
        self.view.add_from_bestiary(pointer.square)


class Align(SlayersTool):
    """Lines the grid up with a picture's own."""

    name = "align"
    option: Hashable = 3

    def options(self) -> list[Item]:
        sizes = [Item(across, f"{across} × {across}", active=across == self.option) for across in (1, 3, 5, 10)]
        return [*sizes, Item("done", tr("map.aligned"))]

    def choose(self, option: Hashable) -> None:
        if option == "done":
            self.view.use_tool("select")
        else:
            self.option = option

    def clicked(self, pointer: Pointer) -> None:
        self.dragged(_within_square(self, pointer))

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        corner, other, squares = stroke[0].point, stroke[-1].point, int(str(self.option))
        align = partial(backdrop.align_picture, corner=corner, other=other, squares=squares)
        self.desk.run(Job(align, then=partial(self.view.map.show_frame, None)))

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        """The map's own grid is too faint to be compared with the picture's."""
        width, height = self.state.map.size
        painter.setPen(QPen(theme.colour("friend", 170), 1))
        for line in (*((x, 0, x, height) for x in range(width)), *((0, y, width, y) for y in range(height))):
            painter.drawLine(segment(line, cell))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) > 1:
            area = QRectF(
                *(QPointF(*pointer.point) * cell for pointer in (self.stroke[0], self.stroke[-1]))
            ).normalized()
            across = int(str(self.option))
            painter.setPen(QPen(theme.colour("accent_fill"), 1.5))
            for step in (index / across for index in range(across + 1)):
                x, y = area.left() + area.width() * step, area.top() + area.height() * step
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
                painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
