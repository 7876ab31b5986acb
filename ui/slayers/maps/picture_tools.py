"""The tools for a map that is a picture: lining the grid up with it, and mending the draft of its floor."""

from collections.abc import Hashable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from referee.base.text import tr
from referee.engine.play import Command
from referee.engine.scene import SOLID
from referee.slayers.commands.maps import backdrop
from ui import theme
from ui.desk import Job
from ui.map.geometry import segment
from ui.map.tool import Pointer
from ui.slayers.maps.map_tools import Drawing, within_square
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool
from ui.widgets.rows import Item


def align_grid(view: Navigator) -> None:
    if view.state.maps and view.state.map.picture:
        view.use_tool(Align(view))
    else:
        view.desk.say(tr("map.no_picture"))


def draft_floor(view: Navigator) -> None:
    from referee.exchange import slayers_imports

    def offer(command: Command) -> None:
        view.desk.run(Job(command, then=lambda: view.use_tool(Draft(view))))

    if not (view.state.maps and view.state.map.picture):
        view.desk.say(tr("map.no_picture"))
    elif view.state.map.draft:
        view.use_tool(Draft(view))
    else:
        state, stored = view.state, view.desk.table.file.picture(view.state.map.picture.hash)
        view.background.run(tr("action.draft_floor"), lambda _: slayers_imports.new_draft(state, stored), offer)


class Draft(Drawing):
    name = "draft"

    def options(self) -> list[Item]:
        return [Item(name, tr(f"draft.{name}")) for name in ("accept", "drop", "align")]

    def choose(self, option: Hashable) -> None:
        if option == "align":
            align_grid(self.view)
        else:
            self.desk.do(backdrop.accept_draft if option == "accept" else backdrop.drop_draft)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        """A stroke that begins on floor makes rock, and one that begins on rock makes floor."""
        if (squares := self.squares(stroke)) and (draft := self.state.map.draft):
            x, y = squares[0]
            self.desk.do(backdrop.mend_draft, squares, draft.rows[y][x] != SOLID)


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
        self.dragged(within_square(self, pointer))

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        corner, other, squares = stroke[0].point, stroke[-1].point, int(str(self.option))
        align = partial(backdrop.align_picture, corner=corner, other=other, squares=squares)
        self.desk.run(Job(align, then=partial(self.view.map.show_frame, None)))

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        """The map's own grid is too faint to be compared with the picture's."""
        width, height = self.state.map.size
        painter.setPen(QPen(theme.on_map("friend", 170), 1))
        for line in (*((x, 0, x, height) for x in range(width)), *((0, y, width, y) for y in range(height))):
            painter.drawLine(segment(line, cell))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) > 1:
            area = QRectF(
                *(QPointF(*pointer.point) * cell for pointer in (self.stroke[0], self.stroke[-1]))
            ).normalized()
            across = int(str(self.option))
            painter.setPen(QPen(theme.on_map("accent_fill"), 1.5))
            for step in (index / across for index in range(across + 1)):
                x, y = area.left() + area.width() * step, area.top() + area.height() * step
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
                painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
