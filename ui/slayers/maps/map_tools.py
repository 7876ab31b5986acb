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
from referee.slayers.commands.maps import covering, drawing, fixtures
from referee.slayers.commands.things import locking
from referee.slayers.model.map import DoorState
from referee.slayers.queries.maps import bounds
from referee.slayers.queries.maps.ground import distance, line_of, steps_apart
from ui import theme
from ui.map.geometry import box, segment
from ui.map.pointer_card import PointerCard
from ui.map.tool import Pointer, dashes, outline, tint
from ui.slayers.tool import SlayersTool
from ui.widgets.basics import Choice, pop_up
from ui.widgets.rows import Item

# In squares. A shorter move within one square is a slip of the hand.
_SHORTEST_DRAG = 0.5


def within_square(tool: SlayersTool, pressed: Pointer) -> list[Pointer]:
    """The map reports a drag that stays on one square as a click, though it may follow a whole edge."""
    released = tool.pointer or pressed
    return [pressed, released] if dist(pressed.point, released.point) > _SHORTEST_DRAG else [pressed]


class Drawing(SlayersTool):
    """The options named in `boxes` drag out a rectangle, those in `lines` a line on the grid, and the rest paint."""

    edits_ground = True
    choices: tuple[str, ...] = ()
    boxes: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()

    @property
    def chosen(self) -> str:
        return str(self.option or self.choices[0])

    def options(self) -> list[Item]:
        return [Item(name, tr(f"option.{name}"), active=name == self.chosen) for name in self.choices]

    def clicked(self, pointer: Pointer) -> None:
        self.dragged(within_square(self, pointer))

    def squares(self, stroke: Sequence[Pointer]) -> list[Square]:
        ground = self.state.map
        if self.choices and self.chosen in self.boxes:
            corners = [
                (max(0, min(ground.width - 1, p.square[0])), max(0, min(ground.height - 1, p.square[1])))
                for p in (stroke[0], stroke[-1])
            ]
            return bounds.rectangle(ground, *corners)
        joined = (
            square
            for pointer, other in pairwise([stroke[0], *stroke])
            for square in line_of(pointer.square, other.square)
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
            painter.setPen(QPen(theme.on_map("accent"), max(2, cell / 9)))
            painter.drawLine(segment(self.line(self.stroke), cell))
        elif self.choices and self.chosen in self.boxes:
            first, last = self.stroke[0].square, self.stroke[-1].square
            outline(painter, box(first, cell).united(box(last, cell)))
        else:
            tint(painter, self.squares(self.stroke), cell, "accent_fill", 120)

    def card(self) -> PointerCard | None:
        if not (len(self.stroke) > 1 and self.choices and self.chosen in self.boxes):
            return None
        first, last = self.stroke[0].square, self.stroke[-1].square
        return PointerCard(last, f"{abs(first[0] - last[0]) + 1} × {abs(first[1] - last[1]) + 1}")


class Floor(Drawing):
    name, icon = "floor", "floor-plan"
    choices, boxes = ("room", "brush", "obstacle", "water", "rough", "thicket"), ("room",)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "room" and len(stroke) > 1:
            self.desk.do(drawing.draw_room, self.squares(stroke))
        else:
            self.desk.do(
                drawing.paint, self.chosen if self.chosen in drawing.TERRAIN else "floor", self.squares(stroke)
            )


class Wall(Drawing):
    name, icon = "wall", "wall"
    choices, boxes, lines = ("brush", "block", "thin", "window", "column"), ("block",), ("thin", "window")

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "thin":
            self.desk.do(drawing.add_wall, self.line(stroke))
        elif self.chosen == "window":
            self.desk.do(fixtures.add_window, self.line(stroke))
        elif self.chosen == "column":
            x, y = stroke[-1].point
            self.desk.do(fixtures.add_column, (round(x), round(y)))
        else:
            self.desk.do(drawing.paint, "wall", self.squares(stroke))


class Door(Drawing):
    name, icon = "door", "door"
    choices = lines = ("closed", "open", "locked", "secret")

    def clicked(self, pointer: Pointer) -> None:
        if len(stroke := within_square(self, pointer)) > 1:
            self.dragged(stroke)
            return
        door = bounds.door_near(self.state.map, pointer.point)
        square, line = (door.at, door.line) if door else (pointer.square, None)
        if self.chosen == "locked":
            self.desk.do(locking.lock_door, square, line=line)
        else:
            self.desk.do(drawing.put_door, square, self._state, line)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "locked":
            self.desk.do(locking.lock_thin_door, self.line(stroke))
        else:
            self.desk.do(drawing.put_thin_door, self.line(stroke), self._state)

    @property
    def _state(self) -> DoorState:
        return "open" if self.chosen == "open" else "secret" if self.chosen == "secret" else "closed"


class Erase(Drawing):
    name, icon = "erase", "eraser"

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        self.desk.do(drawing.erase, [pointer.point for pointer in stroke])


class Fog(Drawing):
    name, icon = "fog", "weather-fog"
    edits_ground = False
    choices = ("reveal_room", "reveal", "cover", "paint_out")

    def options(self) -> list[Item]:
        has_picture = self.state.current_map is not None and self.state.map.picture
        ways = [option for option in super().options() if has_picture or option.key != "paint_out"]
        return [*ways, Item("mode", tr("map.fog_mode", mode=tr(f"option.fog_{self.state.fog_on(None)}")))]

    @property
    def hint(self) -> str:
        return ""

    def choose(self, option: Hashable) -> None:
        if option in self.choices:
            self.option = option
            return
        modes = [
            Choice(tr(f"option.fog_{mode}"), partial(self.desk.do, fog.set_mode, mode), mode == self.state.fog_on(None))
            for mode in get_args(FogMode)
        ]
        pop_up(modes, self.view.status.options.widgets[len(self.options()) - 1])

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.chosen == "reveal_room":
            self.desk.do(drawing.fog_room, stroke[0].square, not stroke[0].shift)
        elif self.chosen == "paint_out" and len(stroke) > 1:
            self.desk.do(covering.paint_out, stroke[0].point, stroke[-1].point)
        elif self.chosen == "paint_out":
            self.desk.do(covering.toggle, stroke[0].point)
        else:
            self.desk.do(drawing.fog_squares, self.squares(stroke), self.chosen == "reveal")

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if self.chosen != "paint_out":
            super().draw_above(painter, cell)
        elif len(self.stroke) > 1:
            first, last = (QPointF(*pointer.point) * cell for pointer in (self.stroke[0], self.stroke[-1]))
            outline(painter, QRectF(first, last).normalized())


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
        if ends := self._ends:
            dashes(painter, ends, cell)

    def card(self) -> PointerCard | None:
        ends = self._ends
        return ends and PointerCard(ends[1], tr("table.measured", straight=distance(*ends), steps=steps_apart(*ends)))

    @property
    def _ends(self) -> tuple[Square, Square] | None:
        return (self.stroke[0].square, self.stroke[-1].square) if len(self.stroke) > 1 else self.measured


class Add(SlayersTool):
    """Puts what is chosen in the bestiary on the map."""

    name, icon = "add", "account-plus"

    @property
    def hint(self) -> str:
        return tr("hint.add" if self.state.maps else "map.add_without")

    def clicked(self, pointer: Pointer) -> None:
        self.view.add_from_bestiary(pointer.square)
