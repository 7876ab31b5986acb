"""Searching the menus, and whatever the game can look up, by keyboard."""

from collections.abc import Callable, Sequence

from referee.base.text import tr
from ui.actions import Action, Found
from ui.panels.side_panel import Page
from ui.widgets.basics import column, row
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.search import Search


class Palette(Page):
    def __init__(
        self, actions: Sequence[Action], find: Callable[[str], Sequence[Found]] = lambda _: (), title: str = ""
    ) -> None:
        super().__init__()
        self.title = title or tr("action.palette")
        self._actions, self._find = actions, find
        self._found: list[Found] = []
        self.listing = Listing(self.title)
        self.listing.picked.connect(self._run)
        self.search = Search(tr("sheet.search"), self.listing)
        self.search.moved.connect(self.refresh)
        self.search.escaped.connect(self.finished)
        column(row(self.search, margins=(12, 4, 12, 0)), self.listing, on=self)

    def begin(self) -> None:
        self.search.setFocus()

    def refresh(self) -> None:
        """Actions come first, except after what has just the name that was typed."""
        words = self.search.text().casefold().split()
        actions = [
            Found(action.text, action.shown_keys, action.act)
            for action in self._actions
            if all(word in f"{action.text} {tr(f'menu.{action.menu}')}".casefold() for word in words)
        ]
        things = self._find(self.search.text()) if words else ()
        self._found = sorted([*actions, *things], key=lambda found: found.title.casefold().split() != words)
        self.listing.put(
            [
                Item(number, found.title, found.detail, found.icon, chosen=number == self.search.row)
                for number, found in enumerate(self._found)
            ]
        )

    def _run(self, number: int) -> None:
        self.finished.emit()
        self._found[number].open()
