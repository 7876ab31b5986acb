"""The bestiary in the window, which is open while the tool that adds creatures is in hand."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from referee.base.text import tr
from referee.campaign.table import Outcome
from referee.engine.scene import Square
from referee.slayers.book import opening
from referee.slayers.model.character import Character
from ui.actions import Action, Found, action
from ui.map.tool import Pointer, Tool
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool
from ui.widgets.basics import Choice
from ui.widgets.work import Work

if TYPE_CHECKING:
    from ui.slayers.characters.bestiary_page import Bestiary

# Once the window has been painted.
_READ_BOOK_AFTER_MS = 300


class Add(SlayersTool):
    """Puts what is chosen in the bestiary on the map."""

    name, icon = "add", "account-plus"

    def __init__(self, view: Navigator, add_at: Callable[[Square], None]) -> None:
        super().__init__(view)
        self._add_at = add_at

    @property
    def hint(self) -> str:
        return tr("hint.add" if self.state.maps else "map.add_without")

    def clicked(self, pointer: Pointer) -> None:
        self._add_at(pointer.square)


class Creatures(Feature):
    def __init__(self, view: Navigator) -> None:
        super().__init__(view)
        self._latest = Outcome()
        self._page: Bestiary | None = None
        self.desk.done.connect(self._remember)
        reading = Work(view.map)
        QTimer.singleShot(_READ_BOOK_AFTER_MS, reading, lambda: reading.start(opening.read_through()))

    def tools(self) -> list[Tool]:
        return [Add(self.view, lambda square: self.open().add(square))]

    def actions(self) -> list[Action]:
        files = self.view.files
        return [
            action("file/imports", "import_bestiary", partial(files.ask_to_import, "bestiary")),
            action("file/exports", "export_bestiary", partial(files.ask_to_export, "bestiary")),
            action("adventure/characters", "bestiary", partial(self.view.use_tool, "add"), "B"),
            action("help", "look_up", self._open_index),
        ]

    def things_to_find(self, words: str) -> list[Found]:
        from ui.slayers.characters import looking_up

        return looking_up.found(self.view, words, self._choose)

    def primary(self) -> Choice | None:
        is_bare = not (self.state.units or self.state.rooms or any(of.draft for of in self.state.maps.values()))
        return Choice(tr("table.add_characters"), partial(self.view.use_tool, "add")) if is_bare else None

    def tool_changed(self, name: str) -> None:
        if name == "add":
            self.open().begin()
        elif self._page is not None and self.view.side.sheet is self._page:
            self.view.side.close_sheet()

    def imported(self, path: Path) -> None:
        from referee.exchange.bestiary.results import ListImported

        if any(isinstance(result, ListImported) for result in self._latest.results):
            self.view.use_tool("add")
            if self._latest.answers or len(self._latest.entries) > 1:
                self.open().tell([*(entry.text for entry in self._latest.entries), *self._latest.answers])

    def open(self) -> "Bestiary":
        from ui.slayers.characters.bestiary_page import Bestiary

        side = self.view.side
        self._page = side.sheet if isinstance(side.sheet, Bestiary) else side.show_sheet(Bestiary(self.view))
        return self._page

    def _remember(self, outcome: Outcome) -> None:
        self._latest = outcome

    def _open_index(self) -> None:
        from ui.pages.palette import Palette

        self.view.side.show_sheet(Palette((), self.things_to_find, tr("action.look_up")))

    def _choose(self, creature: Character) -> None:
        self.view.use_tool("add")
        self.open().choose(creature)
