"""What a page or a tool may ask of the view that holds it."""

from collections.abc import Callable, Iterable
from typing import Protocol

from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from ui.audience.audience import Audience
from ui.desk import Desk
from ui.files import Files
from ui.map.tool import Tool
from ui.map.view import MapView
from ui.panels.background import Background
from ui.panels.side_panel import SidePanel
from ui.panels.status_line import StatusLine
from ui.panels.top_bar import TopBar
from ui.widgets.basics import Choice
from ui.widgets.tabs import Tabs


class Navigator(Protocol):
    desk: Desk[SlayersState]
    background: Background
    files: Files
    map: MapView
    side: SidePanel
    status: StatusLine
    tabs: Tabs
    top: TopBar
    audience: Audience

    @property
    def state(self) -> SlayersState: ...
    @property
    def character(self) -> Character | None: ...
    def select(self, unit_ids: Iterable[int], extend: bool = False) -> None: ...
    def with_selected(self, act: Callable[[int], object]) -> None: ...
    def refresh(self) -> None: ...
    def use_tool(self, tool: str | Tool) -> None: ...
    def open_test(self, test: str | None = None) -> None: ...
    def unit_menu(self) -> list[Choice]: ...
    def open_journal(self) -> None: ...
    def open_forecast(self) -> None: ...
    def open_encounter(self) -> None: ...
    def add_from_bestiary(self, square: Square) -> None: ...
    def duplicate(self) -> None: ...
