"""What the GM's map shows besides the dungeon: the selection, monsters' ways, and the forecast of a raid."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from referee.wizard import terrain
from ui import theme
from ui.map.geometry import box
from ui.map.tool import dashes, outline, tint
from ui.wizard.navigation import Navigator
from ui.wizard.selection import selected_monsters


def draw_beneath(view: Navigator, painter: QPainter, cell: float) -> None:
    state, raid = view.desk.state, view.raid
    if raid:
        for (z, y, x), visits in raid.visits.items():
            if z == view.floor:
                tint(painter, [(x, y)], cell, "accent_fill", round(35 + 125 * raid.share(visits)))
    selected = view.selected_tile if view.desk.selected is None else None
    for place in (selected, view.fight if state.phase == "intervention" else None):
        if place and place[0] == view.floor:
            outline(painter, box((place[2], place[1]), cell))
    ordered = (state.units[unit_id] for unit_id in selected_monsters(view.desk))
    for start, goal in {(unit.at, unit.order.to) for unit in ordered if unit.order}:
        if goal:
            way = terrain.path_to(state, start, goal, portals=True) or ()
            dashes(painter, [(x, y) for z, y, x in way if z == view.floor], cell, "friend")


def draw_above(view: Navigator, painter: QPainter, cell: float) -> None:
    """The share of raids in which an adventurer falls on a tile."""
    if raid := view.raid:
        painter.setFont(theme.font(max(9, round(cell / 4.4)), True))
        painter.setPen(theme.colour("on_accent"))
        for (z, y, x), falls in raid.falls.items():
            if z == view.floor:
                band = box((x, y), cell).adjusted(1, cell * 0.68, 0, 0)
                painter.fillRect(band, theme.colour("foe", theme="dark"))
                painter.drawText(band, Qt.AlignmentFlag.AlignCenter, f"{max(1, round(100 * raid.share(falls)))} %")
