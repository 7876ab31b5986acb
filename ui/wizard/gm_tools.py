"""The GM's own tools in the wizard's game: painting tiles, placing units, and fog."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import get_args

from PySide6.QtGui import QPainter

from referee.base.text import local_name, tr
from referee.engine import fog
from referee.engine.state import FogMode
from referee.wizard import building, editing, parties
from referee.wizard.catalogue import Facility, MonsterKind, TrapKind
from referee.wizard.places import SIDE, Place
from referee.wizard.rules import RANKS
from referee.wizard.state import Tile
from ui import icons
from ui.map.tool import Pointer, tint
from ui.widgets.basics import Choice
from ui.widgets.rows import Item
from ui.wizard.tools import WizardTool, at, stroke_squares, tile_icon

_PARTY_SIZES = range(1, 13)
_FOG_MODES: tuple[FogMode, ...] = get_args(FogMode)


class _Brush(WizardTool):
    def draw_above(self, painter: QPainter, cell: float) -> None:
        super().draw_above(painter, cell)
        tint(painter, stroke_squares(self.stroke), cell, "override", 110)


class Edit(_Brush):
    name, icon = "edit", "pencil"
    option: Hashable = "floor"

    def tiles(self) -> dict[Hashable, tuple[Tile, str]]:
        plain = {"floor": "square", "earth": "terrain"}
        found: dict[Hashable, tuple[Tile, str]] = {
            kind: (Tile(kind=kind), plain.get(kind) or icons.MARKS[kind][0])
            for kind in ("floor", "earth", "down", "up", "core", "circle", "portal")
        }
        traps = {("trap", kind.name): building.trap_tile(kind) for kind in self.state.kinds_of(TrapKind)}
        others = {("facility", kind.name): building.facility_tile(kind) for kind in self.state.kinds_of(Facility)}
        return found | {key: (tile, tile_icon(tile)) for key, tile in (traps | others).items()}

    def options(self) -> list[Item]:
        units = (("party", "sword"), ("monster", "emoticon-devil"), ("concentration", "numeric"))
        items = [Item(key, tr(f"dungeon.place_{key}"), icon=icon, colour="override") for key, icon in units]
        items += [
            Item(key, local_name(str(tile.label)), icon=icon, colour="override")
            for key, (tile, icon) in self.tiles().items()
        ]
        return [item._replace(active=item.key == self.option) for item in items]

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        places = [(self.view.floor, y, x) for x, y in stroke_squares(stroke)]
        if not places:
            return
        if self.option in ("party", "monster"):
            choices = party_choices if self.option == "party" else monster_choices
            self.view.pop_up(choices(self, places[-1]), stroke[-1].on_screen)
        elif self.option == "concentration":
            self.view.edit_tile(places[-1])
        elif self.option == "portal":
            self.view.ask_for_tile("hint.portal_exit", at(editing.paint_portal, places[-1]))
        elif self.option in self.tiles():
            self.desk.do(editing.paint, self.tiles()[self.option][0], *places)


def party_choices(tool: WizardTool, place: Place) -> list[Choice]:
    return [
        Choice(
            f"{rank} · {local_name(parties.CALLED[rank])}",
            choices=[
                Choice(f"× {size}", partial(tool.desk.do, editing.place_party, rank, size, place))
                for size in _PARTY_SIZES
            ],
        )
        for rank in RANKS
    ]


def monster_choices(tool: WizardTool, place: Place) -> list[Choice]:
    return [
        Choice(local_name(kind.name), partial(tool.desk.do, editing.place_monster, kind, place))
        for kind in tool.state.kinds_of(MonsterKind)
    ]


class Fog(_Brush):
    name, icon = "fog", "weather-fog"
    option: Hashable = "reveal"

    def options(self) -> list[Item]:
        brushes = [
            Item(key, tr(f"option.{key}"), active=key == self.option) for key in ("reveal", "reveal_room", "cover")
        ]
        modes = [Item(mode, tr(f"fog.{mode}"), chosen=mode == self.state.fog) for mode in _FOG_MODES]
        return [*brushes, Item("floor", tr("option.reveal_floor")), Item(None, tr("tool.fog"), is_heading=True), *modes]

    def choose(self, option: Hashable) -> None:
        if mode := next((mode for mode in _FOG_MODES if mode == option), None):
            self.desk.do(fog.set_mode, mode)
        elif option == "floor":
            self.desk.do(
                fog.brush, self.view.floor, (SIDE, SIDE), [(x, y) for x in range(SIDE) for y in range(SIDE)], True
            )
        else:
            self.option = option

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        if self.option == "reveal_room":
            self.desk.do(editing.fog_room, self.place(stroke[0]), not stroke[0].shift)
        else:
            self.desk.do(fog.brush, self.view.floor, (SIDE, SIDE), stroke_squares(stroke), self.option == "reveal")
