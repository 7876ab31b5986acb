"""The right-hand panel: the inspector over the calculation pad, or a sheet in their place."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedLayout, QWidget

from referee.base.text import tr
from ui.widgets.basics import Button, Choice, Label, boxed, column, finish_typing, heading, row, rule, scrolling
from ui.widgets.failures import on_its_own
from ui.widgets.fields import release_focus

# What the inspector keeps for itself, however long the pad is. In a low window it keeps less.
_INSPECTOR_HEIGHT = 250
_LAYOUT_PASSES = 4
_REARRANGING = (QEvent.Type.LayoutRequest, QEvent.Type.Resize)


class Page(QWidget):
    """A pad or a sheet."""

    title = ""
    # The button that the roll key presses.
    button: Button | None = None
    # As a sheet, it takes the place of the map and of this panel.
    wide = False
    # As a sheet, it gets no title row from the panel.
    own_heading = False
    finished = Signal()
    # Its title or its length has changed without a change of state.
    rearranged = Signal()

    def refresh(self) -> None:
        """Writes what differs after a change of state."""

    def next_thing(self) -> Choice | None:
        """As a wide sheet, what the primary button does in place of going back to the map."""
        return None

    def begin(self) -> None:
        """Called once it shows, to take the focus."""

    def end(self) -> None:
        """Called before it is closed."""


P = TypeVar("P", bound=Page)


class SidePanel(QFrame):
    # A sheet has opened or closed.
    sheet_changed = Signal()

    def __init__(self, inspector: Page, home_pad: Page) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setMinimumWidth(300)
        self.inspector, self.home_pad = inspector, home_pad
        self.pad = home_pad
        self.sheet: Page | None = None
        self._pad_title, self._sheet_title = heading(""), Label(size=16, bold=True, elide=True)
        self._close_pad = Button(tr("window.close_pad"), self.close_pad, "flat", "close")
        self._pads = column()
        self._pad_area = scrolling(self._pads, filler=home_pad, margins=(12, 0, 12, 8))
        self._inspector_area = scrolling(inspector)
        pad_head = boxed(row(self._pad_title, self._close_pad, margins=(12, 0, 8, 0)))
        pad_head.setFixedHeight(30)
        self._close_pad.setFixedWidth(26)
        main = column(self._inspector_area, rule(), pad_head, self._pad_area, spacing=0)
        main.setStretch(0, 100)
        main.setStretch(3, 1)
        close_sheet = Button(tr("window.close_sheet"), self.close_sheet, "flat", "close")
        close_sheet.setFixedWidth(26)
        self._sheet_head = boxed(row(self._sheet_title, close_sheet, margins=(12, 8, 8, 0)))
        self._sheets = column(self._sheet_head, spacing=4)
        self._wide_title = Label(size=20, bold=True, elide=True)
        self._wide_title.setContentsMargins(16, 10, 16, 0)
        self._wide_sheets = column(self._wide_title, spacing=4)
        # The view gives this its place.
        self.wide_area = boxed(self._wide_sheets, "wide")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(boxed(main))
        self._stack.addWidget(boxed(self._sheets))
        home_pad.rearranged.connect(self._retitle)
        for watched in (self._pad_area.widget(), self._inspector_area.widget()):
            if watched:
                watched.installEventFilter(self)

    @property
    def covers_map(self) -> bool:
        return self.sheet is not None and self.sheet.wide

    def refresh(self) -> None:
        for page in (self.sheet,) if self.sheet else (self.inspector, self.pad):
            with on_its_own():
                page.refresh()
        self._retitle()

    def show_pad(self, pad: P) -> P:
        self.close_pad()
        self.home_pad.hide()
        self.pad = pad
        self._pads.addWidget(pad)
        self._open(pad, self.close_pad)
        return pad

    def close_pad(self) -> None:
        pad, self.pad = self.pad, self.home_pad
        if pad is not self.home_pad:
            self._discard(pad)
            self.home_pad.show()
        self.close_sheet()

    def show_sheet(self, sheet: P) -> P:
        self.close_sheet()
        self.sheet = sheet
        (self._wide_sheets if sheet.wide else self._sheets).addWidget(sheet, 1)
        (self._wide_title if sheet.wide else self._sheet_head).setVisible(not sheet.own_heading)
        release_focus(self)
        self._stack.setCurrentIndex(1)
        self.sheet_changed.emit()
        self._open(sheet, self.close_sheet)
        return sheet

    def close_sheet(self) -> None:
        finish_typing()
        sheet, self.sheet = self.sheet, None
        if sheet:
            self._discard(sheet)
        self._stack.setCurrentIndex(0)
        if sheet:
            self.sheet_changed.emit()
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _REARRANGING:
            self._share_height()
        return False

    def _share_height(self) -> None:
        """The pad begins right under the inspector, and takes room from it when both do not fit."""
        room = self.height() - 31
        inspector, pad = (self._wanted_height(area.widget()) for area in (self._inspector_area, self._pad_area))
        least = min(_INSPECTOR_HEIGHT, room * 3 // 8)
        self._inspector_area.setMaximumHeight(min(inspector, max(least, room - pad)))

    def _wanted_height(self, page: QWidget | None) -> int:
        assert page is not None
        return page.heightForWidth(self.width()) if page.hasHeightForWidth() else page.sizeHint().height()

    def _open(self, page: Page, close: Callable[[], None]) -> None:
        page.finished.connect(close)
        page.rearranged.connect(self._retitle)
        # In a page that shows, each part that comes or goes lays out all the others.
        self.refresh()
        if page in (self.pad, self.sheet):
            page.show()
            _lay_out_now()
            page.begin()

    def _discard(self, page: Page) -> None:
        page.end()
        release_focus(page)
        page.hide()
        page.deleteLater()

    def _retitle(self) -> None:
        self._pad_title.put(self.pad.title.upper())
        self._close_pad.setVisible(self.pad is not self.home_pad)
        for label in (self._sheet_title, self._wide_title):
            label.put(self.sheet.title if self.sheet else "")


def _lay_out_now() -> None:
    """Wrapped text learns its height by one level of widgets in each pass, and would be painted clipped meanwhile."""
    for _ in range(_LAYOUT_PASSES):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
