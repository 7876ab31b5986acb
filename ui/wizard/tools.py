"""The wizard's actions as map tools. Legal tiles light up with their price, found by trying the rule itself."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from referee.base.errors import RefereeError
from referee.base.text import local_name, number, tr
from referee.engine.play import Command
from referee.engine.scene import Square
from referee.wizard import deeds, editing, monsters, price_preview, scenes, travel
from referee.wizard.catalogue import MonsterKind
from referee.wizard.places import Place, beside, level, on_grid, shifted
from referee.wizard.state import Tile, WizardState
from ui import icons, theme
from ui.desk import Job
from ui.map.geometry import box
from ui.map.tool import Pointer, Tool, dashes, outline
from ui.widgets.rows import Item
from ui.wizard import overlays
from ui.wizard.navigation import Navigator
from ui.wizard.selection import selected_monsters


def at(rule: Callable[..., object], *before: Any) -> Callable[[Place], Command]:
    """A rule that takes a place last, as a command for any place."""

    def command(play: Any, place: Place) -> None:
        rule(play, *before, place)

    return lambda place: partial(command, place=place)


def tile_icon(tile: Tile) -> str:
    return icons.MARKS[scenes.mark_kind(tile)][0]


def stroke_squares(stroke: Sequence[Pointer]) -> list[Square]:
    """A quick hand skips squares. They are filled in side to side, so that a corridor can be walked."""
    squares = [pointer.square for pointer in stroke[:1]]
    for (x, y), end in pairwise(pointer.square for pointer in stroke):
        while (x, y) != end:
            if abs(end[0] - x) >= abs(end[1] - y):
                x += 1 if end[0] > x else -1
            else:
                y += 1 if end[1] > y else -1
            squares.append((x, y))
    return [(x, y) for x, y in dict.fromkeys(squares) if on_grid((0, y, x))]


def draw_price(painter: QPainter, square: Square, cell: float, price: int) -> None:
    painter.setFont(theme.font(max(9, round(cell / 4)), True))
    corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
    tag = painter.boundingRect(box(square, cell).adjusted(0, 0, -4, -2), corner, number(price)).adjusted(-2, 0, 2, 0)
    theme.fill(painter, tag, "accent_fill")
    painter.setPen(theme.colour("on_accent"))
    painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, number(price))


class WizardTool(Tool):
    def __init__(self, view: Navigator) -> None:
        self.view, self.desk = view, view.desk

    @property
    def state(self) -> WizardState:
        return self.desk.state

    def place(self, pointer: Pointer) -> Place:
        return self.view.floor, pointer.square[1], pointer.square[0]

    def select(self, pointer: Pointer) -> None:
        units = pointer.token.units if pointer.token else ()
        self.view.select_at(self.place(pointer), units, pointer.control or pointer.shift)

    def toward(self, step: Square) -> Place:
        return shifted(self.state.wizard.at, (0, step[1], step[0]))

    def allows(self, command: Command) -> bool:
        return isinstance(price_preview.price_of(self.state, command), int)

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        overlays.draw_beneath(self.view, painter, cell)

    def draw_above(self, painter: QPainter, cell: float) -> None:
        overlays.draw_above(self.view, painter, cell)


class Select(WizardTool):
    name, icon = "select", "cursor-default"

    @property
    def hint(self) -> str:
        if not self.state.tiles:
            return tr("hint.first_stairs")
        return tr("hint.order" if selected_monsters(self.view.desk) else "hint.select_wizard")

    def refresh(self) -> bool:
        return True

    def clicked(self, pointer: Pointer) -> None:
        self.select(pointer)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if token := stroke[0].token:
            self.desk.do(editing.place_units, token.units, self.place(stroke[-1]))

    def right_clicked(self, pointer: Pointer) -> bool:
        ordered = selected_monsters(self.view.desk)
        if not ordered or pointer.control or (pointer.token and ordered[0] in pointer.token.units):
            return False
        self.desk.do(monsters.give_order, "patrol" if pointer.shift else "go", self.place(pointer), *ordered)
        return True

    def arrow(self, step: Square) -> None:
        self.desk.do(travel.dig_or_stride, self.toward(step))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) > 1 and self.stroke[0].token:
            dashes(painter, [self.stroke[0].square, self.stroke[-1].square], cell)
        super().draw_above(painter, cell)


class TileAction(WizardTool):
    """An action on one tile."""

    reaches_far = False
    _known: tuple[object, ...] = ()
    legal: dict[Place, int]
    obstacle: RefereeError | None = None

    @property
    def hint(self) -> str:
        return tr("offer.nowhere", reason=self.obstacle.text) if self.obstacle else super().hint

    def command(self, place: Place) -> Command:
        raise NotImplementedError

    def places(self) -> list[Place]:
        return level(self.view.floor) if self.reaches_far else [*beside(self.state.wizard.at), self.state.wizard.at]

    def refresh(self) -> bool:
        known = (self.desk.table.position.revision, self.view.floor, self.option)
        if known != self._known:
            self._known = known
            self.legal, self.obstacle = price_preview.survey(self.state, self.command, self.places())
        return True

    def use_on(self, place: Place) -> None:
        self.desk.run(Job(self.command(place)))

    def clicked(self, pointer: Pointer) -> None:
        self.use_on(self.place(pointer))

    def arrow(self, step: Square) -> None:
        self.use_on(self.toward(step))

    def draw_above(self, painter: QPainter, cell: float) -> None:
        super().draw_above(painter, cell)
        for (z, y, x), price in self.legal.items():
            if z == self.view.floor:
                outline(
                    painter, box((x, y), cell), "friend" if self.pointer and self.pointer.square == (x, y) else "accent"
                )
                draw_price(painter, (x, y), cell, price)


class Summon(WizardTool):
    name, icon = "summon", "emoticon-devil"
    # How many one click summons.
    number = 1

    def set_number(self, number: int) -> None:
        self.number = number
        self.desk.changed.emit()

    def options(self) -> list[Item]:
        items = [
            Item(
                kind.name,
                local_name(kind.name),
                number(self.number * kind.price),
                scenes.ICONS[kind.look],
                "friend",
                below=str(deeds.monster_line(self.state, kind)),
                faded=not self.allows(partial(monsters.summon, number=self.number, kind=kind)),
                detail_colour="friend",
            )
            for kind in self.state.kinds_of(MonsterKind)
        ]
        return [*items, Item(0, tr("dungeon.own_kinds"), icon="pencil")]

    def choose(self, option: Hashable) -> None:
        kind = next((kind for kind in self.state.kinds_of(MonsterKind) if kind.name == option), None)
        if kind:
            number, self.number = self.number, 1
            self.desk.do(monsters.summon, kind, number)
        else:
            self.view.open_catalogue("monster")

    def clicked(self, pointer: Pointer) -> None:
        self.select(pointer)


class Move(TileAction):
    name, icon, reaches_far = "move", "walk", True

    def command(self, place: Place) -> Command:
        return at(travel.stride_or_climb)(place)


class Teleport(TileAction):
    name, icon, reaches_far = "teleport", "flash", True

    def command(self, place: Place) -> Command:
        return at(travel.teleport)(place)


class Pick(TileAction):
    """Asks for one tile, on any floor, and then gives way to another tool."""

    reaches_far = True

    def __init__(self, view: Navigator, hint: str, command: Callable[[Place], Command], then: str) -> None:
        super().__init__(view)
        self._hint, self._command, self.then = hint, command, then
        self._asked_at = self.desk.table.position.revision

    @property
    def hint(self) -> str:
        return tr("offer.or_cancel", hint=tr(self._hint))

    @property
    def is_over(self) -> bool:
        """After any change, whoever the tile was meant for may be gone."""
        return self._asked_at != self.desk.table.position.revision

    def command(self, place: Place) -> Command:
        return self._command(place)

    def arrow(self, step: Square) -> None:
        """The tile is chosen with the pointer."""

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if any(self.legal.values()):
            super().draw_above(painter, cell)
            return
        for _, y, x in self.legal:
            outline(
                painter, box((x, y), cell), "accent" if self.pointer and self.pointer.square == (x, y) else "friend"
            )
