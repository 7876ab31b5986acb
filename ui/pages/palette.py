"""Searching the menus by keyboard."""

from collections.abc import Sequence

from referee.base.text import tr
from ui.actions import Action
from ui.panels.side_panel import Page
from ui.widgets.basics import column, row
from ui.widgets.listing import Item, Listing
from ui.widgets.search import Search


class Palette(Page):
    def __init__(self, actions: Sequence[Action]) -> None:
        super().__init__()
        self.title = tr("action.palette")
        self._actions = actions
        self.listing = Listing(self.title)
        self.listing.picked.connect(self._run)
        self.search = Search(tr("sheet.search"), self.listing)
        self.search.moved.connect(self.refresh)
        self.search.escaped.connect(self.finished)
        column(row(self.search, margins=(12, 4, 12, 0)), self.listing, on=self)

    def begin(self) -> None:
        self.search.setFocus()

    def refresh(self) -> None:
        words = self.search.text().casefold().split()
        found = [
            (n, a)
            for n, a in enumerate(self._actions)
            if all(w in f"{a.text} {tr(f'menu.{a.menu}')}".casefold() for w in words)
        ]
        self.listing.put(
            [Item(n, a.text, a.shown_keys, chosen=row == self.search.row) for row, (n, a) in enumerate(found)]
        )

    def _run(self, number: int) -> None:
        self.finished.emit()
        self._actions[number].act()
