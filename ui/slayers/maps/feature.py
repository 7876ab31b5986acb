"""The maps in the window: their tools, menus and clicks."""

from functools import partial
from pathlib import Path
from textwrap import shorten

from referee.base.text import tr
from referee.engine.scene import Square
from referee.slayers.characters.character import Character
from referee.slayers.maps import drawing, marching, walking
from ui.actions import Action, action
from ui.map.tool import Pointer, Tool
from ui.slayers.feature import Feature
from ui.slayers.maps import map_tools
from ui.slayers.maps.map_settings import MapSettings
from ui.slayers.maps.square_pad import SquarePad
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice

_LONGEST_NOTE_SHOWN = 400


def walk_to(view: Navigator, square: Square) -> None:
    if len(view.desk.selection) > 1:
        view.desk.do(marching.walk_together, view.desk.selection, square)
    else:
        view.with_selected(lambda unit: view.desk.do(walking.walk_or_run, unit, square))


class Maps(Feature):
    def tools(self) -> list[Tool]:
        kinds = (
            map_tools.Floor,
            map_tools.Wall,
            map_tools.Door,
            map_tools.Trap,
            map_tools.Note,
            map_tools.Erase,
            map_tools.Fog,
            map_tools.Measure,
        )
        return [kind(self.view) for kind in kinds]

    def actions(self) -> list[Action]:
        view = self.view
        return [
            action("file/imports", "import_map", partial(view.files.ask_to_import, "map")),
            action("game/maps", "map_settings", lambda: view.side.show_sheet(MapSettings(view)), "M"),
            action("game/maps", "align", self.align_grid),
        ]

    def unit_choices(self, unit: Character) -> list[Choice]:
        placed = [key for key in self.desk.selection if self.state.units[key].at]
        take_off = partial(self.view.for_each, placed, walking.take_off)
        return [Choice(tr("table.take_off"), take_off if placed else None)]

    def square_choices(self, pointer: Pointer) -> list[Choice]:
        do, square, unit = self.desk.do, pointer.square, self.view.character
        choices = []
        if unit:
            reach = walking.reach(self.state, unit)
            going = tr("walk.run_here" if reach and reach.takes_a_run(square) else "table.walk_here")
            choices += [
                Choice(going, partial(walk_to, self.view, square) if self.state.square_of(unit) else None),
                Choice(tr("table.place_here", name=unit.name), partial(do, walking.place, unit.id, square)),
                Choice(),
            ]
        if door := drawing.door_near(self.state.map, pointer.point):
            put = self.desk.doing(drawing.put_door, door.at)
            states = ("open", "closed", "secret")
            choices += [Choice(tr(f"option.{s}"), partial(put, s, door.line), s == door.state) for s in states]
            choices.append(Choice())
        if self.state.map.trap_at(square):
            choices.append(Choice(tr("tool.trap"), partial(self.inspect, square)))
        return [
            *choices,
            Choice(tr("word.note"), partial(self.inspect, square, writing=True)),
            Choice(tr("option.reveal_room"), partial(do, drawing.fog_room, square, True)),
            Choice(tr("table.cover_room"), partial(do, drawing.fog_room, square, False)),
        ]

    def clicked(self, pointer: Pointer) -> bool:
        unit, square, ground = self.view.character, pointer.square, self.state.map
        door, trap = drawing.door_near(ground, pointer.point), ground.trap_at(square)
        walks = unit is not None and walking.may_walk(self.state, unit) and not (pointer.shift or pointer.control)
        in_turn = unit is not None and unit is self.state.active
        if door and (door.state != "open" or door.line or not walks):
            self.desk.do(drawing.put_door, door.at, "closed" if door.state == "open" else "open", door.line)
        elif (trap and (trap.armed or not walks)) or (ground.note_at(square) and not in_turn):
            self.inspect(square)
        else:
            return False
        return True

    def remarks(self, pointer: Pointer) -> list[str]:
        trap, note = self.state.map.trap_at(pointer.square), self.state.map.note_at(pointer.square)
        remarks = [shorten(note.text, _LONGEST_NOTE_SHOWN, placeholder="…")] if note else []
        if trap:
            seen = "spent" if not trap.armed else "known" if trap.noticed else "hidden"
            remarks.append(tr(f"map.card_{seen}", trap=trap.name, attack=trap.attack, concealment=trap.concealment))
        return remarks

    def follow(self) -> None:
        if self.view.map.tool.name == "align" and not (self.state.maps and self.state.map.picture):
            self.view.use_tool("select")

    def imported(self, path: Path) -> None:
        from referee.exchange import importing

        if path.suffix.lower() in importing.PICTURES:
            self.align_grid()

    def inspect(self, square: Square, writing: bool = False) -> None:
        self.view.side.show_pad(SquarePad(self.view, square, writing))

    def align_grid(self) -> None:
        if self.state.maps and self.state.map.picture:
            self.view.use_tool(map_tools.Align(self.view))
        else:
            self.desk.say(tr("map.no_picture"))
