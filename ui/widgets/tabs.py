"""A row of tabs over their pages."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from ui.widgets.basics import Button, column, row
from ui.widgets.fields import release_focus


class Tabs(QFrame):
    """A single page gets no tab."""

    switched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.current: QWidget | None = None
        self._buttons: dict[QWidget, Button] = {}

    def fill(self, pages: Mapping[str, QWidget]) -> None:
        for title, page in pages.items() if len(pages) > 1 else ():
            self._buttons[page] = Button(title, partial(self.show_tab, page), "tab", elide=True)
        bar = row(*self._buttons.values(), spacing=4, margins=(6, 6 if self._buttons else 0, 6, 0))
        layout = column(bar, *pages.values(), spacing=4, margins=(0, 2, 0, 6), on=self)
        for page in pages.values():
            layout.setStretchFactor(page, 1)
            page.hide()
        self.show_tab(next(iter(pages.values())))

    def show_first(self) -> None:
        if self._buttons:
            self.show_tab(next(iter(self._buttons)))

    def show_tab(self, page: QWidget) -> None:
        if page is self.current:
            return
        if self.current:
            release_focus(self.current)
            self.current.hide()
        self.current = page
        page.show()
        for each, button in self._buttons.items():
            button.mark(each is page)
        self.switched.emit()
