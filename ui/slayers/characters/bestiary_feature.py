"""The bestiary in the window, which is open while the tool that adds creatures is in hand."""

from functools import partial
from pathlib import Path

from referee.base.text import tr
from ui.actions import Action, action
from ui.map.tool import Tool
from ui.slayers.characters.bestiary_page import Bestiary
from ui.slayers.feature import Feature
from ui.slayers.maps import map_tools
from ui.widgets.basics import Choice


class Creatures(Feature):
    def tools(self) -> list[Tool]:
        return [map_tools.Add(self.view)]

    def actions(self) -> list[Action]:
        files = self.view.files
        return [
            action("file/imports", "import_bestiary", partial(files.ask_to_import, "bestiary")),
            action("file/exports", "export_bestiary", partial(files.ask_to_export, "bestiary")),
            action("game/characters", "bestiary", partial(self.view.use_tool, "add"), "B"),
        ]

    def primary(self) -> Choice | None:
        return None if self.state.units else Choice(tr("table.add_characters"), partial(self.view.use_tool, "add"))

    def tool_changed(self, name: str) -> None:
        if name == "add":
            self.open().begin()
        elif isinstance(self.view.side.sheet, Bestiary):
            self.view.side.close_sheet()

    def imported(self, path: Path) -> None:
        from referee.exchange import importing

        if path.suffix.lower() in importing.SHEETS:
            self.view.use_tool("add")

    def open(self) -> Bestiary:
        side = self.view.side
        return side.sheet if isinstance(side.sheet, Bestiary) else side.show_sheet(Bestiary(self.view))
