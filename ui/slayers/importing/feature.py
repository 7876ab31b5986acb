"""Looking over an imported adventure, in the window. Its pages are loaded only once there is one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from referee.base.text import Text, tr
from referee.campaign.table import Outcome
from referee.engine.scene import Scene
from referee.slayers.commands.adventure import beginning
from referee.slayers.commands.adventure.results import AdventureImported
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import open_questions
from referee.slayers.views import review
from ui.actions import Action, action
from ui.desk import Job
from ui.panels.top_bar import Status
from ui.slayers.adventure.feature import Adventure
from ui.slayers.adventure.party_list import select_party
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice

if TYPE_CHECKING:
    from ui.slayers.importing.review_page import ReviewPage


class Importing(Feature):
    def __init__(self, view: Navigator, adventure: Adventure) -> None:
        super().__init__(view)
        self._adventure = adventure
        self._page: ReviewPage | None = None
        # By adventure, the PDF that it was read from since the window opened.
        self._pdfs: dict[int | None, Path] = {}
        self.desk.done.connect(self._show_results)

    @property
    def page(self) -> "ReviewPage | None":
        """While it is open."""
        return self._page if self._page is not None and self._page is self.view.side.sheet else None

    def actions(self) -> list[Action]:
        return [
            action("adventure/adventures", "review_adventure", self.open),
            action("file/imports", "map_from_pdf", partial(self._take_map, ask=True)),
        ]

    def open(self, remarks: Sequence[Text] = ()) -> None:
        from ui.slayers.importing.review_page import ReviewPage

        if ownership.current(self.state) is None:
            self.desk.say(tr("adventures.none"))
            return
        if self._page is None:
            self.view.side.sheet_changed.connect(self._follow_soon)
        self._page = ReviewPage(self.view, remarks, self._adventure.guide.open_room, self._take_map)
        self.view.side.show_sheet(self._page)
        self.view.refresh()
        # Last, so that a list of hundreds of rooms is worded once.
        self.view.tabs.show_tab(self._adventure.list)

    def statuses(self) -> list[Status]:
        if self.page is None or not self.state.maps:
            return []
        tally = review.tally(self.state)
        return [
            Status("grid", tr("review.grid"), f"{self.state.map.width} × {self.state.map.height}", minor=True),
            Status("pinned", tr("review.pinned"), tr("review.so_many_of", count=tally.pinned, all=tally.rooms)),
        ]

    def primary(self) -> Choice | None:
        return Choice(tr("review.begin"), self._begin) if self.page and not self.state.fight else None

    def scene(self, scene: Scene) -> Scene:
        """The draft is shown as the floor that it will be, unless it is being mended."""
        if self.page is None or self.view.map.tool is not self.page.tool:
            return scene
        if self.page.tool.as_players:
            return review.as_explored(self.state)
        drafted = self.state.map.as_drafted()
        return replace(scene, rows=drafted.rows, walls=drafted.walls, editing=False, revealed=None, light=None)

    def tool_changed(self, name: str) -> None:
        if name == "select":
            self._follow_soon()

    def imported(self, path: Path) -> None:
        if path.suffix.lower() == ".pdf":
            self._pdfs[self.state.current_adventure] = path

    def _follow_soon(self) -> None:
        QTimer.singleShot(0, self.view.map, self._follow_page)

    def _follow_page(self) -> None:
        """The tool comes and goes with the page."""
        in_hand = self.view.map.tool.name
        if self.page and in_hand == "select":
            self.view.use_tool(self.page.tool)
            self.view.refresh()
        elif self.page is None and in_hand == "review":
            self.view.use_tool("select")
            self.view.refresh()

    def _begin(self) -> None:
        def lead_on() -> None:
            self.view.side.close_sheet()
            self._follow_page()
            select_party(self.view)
            here, rooms = self.state.exploration.here, ownership.rooms_of(self.state)
            if rooms:
                self._adventure.guide.pick(here if here in rooms and here else rooms[0])

        self.desk.run(Job(beginning.begin, then=lead_on))

    def _take_map(self, ask: bool = False) -> None:
        from ui.file_dialogs import ask_to_open
        from ui.slayers.importing.pdf_page import PdfPage

        known = None if ask else self._pdfs.get(self.state.current_adventure)
        path = known or ask_to_open(self.view.map, tr("action.map_from_pdf").rstrip("…"), (".pdf",))
        if path:
            back: Callable[[], object] = self.open if ownership.current(self.state) else self.view.side.close_sheet
            self.view.side.show_sheet(PdfPage(self.view, path, back))

    def _show_results(self, outcome: Outcome) -> None:
        """An adventure with nothing to look over opens at its first page."""
        for imported in (result for result in outcome.results if isinstance(result, AdventureImported)):
            state = self.state
            adventure = ownership.current(state)
            is_scan = adventure is not None and not (adventure.rooms or imported.table_ids)
            has_maps = adventure is not None and bool(adventure.maps) and bool(imported.room_ids or is_scan)
            if has_maps or open_questions.distinct(state, imported.room_ids):
                # Saving a long adventure has held the window already, so it takes its inputs first.
                QTimer.singleShot(0, self.view.map, partial(self.open, imported.remarks))
            else:
                self._adventure.guide.welcome(imported)
