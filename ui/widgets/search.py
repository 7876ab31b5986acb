"""A search field over a listing: Up and Down move through what was found, and Enter picks it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from ui.widgets.fields import Input
from ui.widgets.listing import Listing


class Search(Input):
    # The words or the marked row are different.
    moved = Signal()

    def __init__(self, name: str, listing: Listing) -> None:
        super().__init__(name, name)
        self.row = 0
        self._listing = listing
        self.textEdited.connect(lambda: self._move_to(0))
        self.returnPressed.connect(self._pick)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self._move_to(max(0, min(len(self._listing.items) - 1, self.row + step)))
        else:
            super().keyPressEvent(event)

    def _move_to(self, row: int) -> None:
        self.row = row
        self.moved.emit()
        self._listing.bring_into_view(row)

    def _pick(self) -> None:
        if self.row < len(self._listing.items):
            self._listing.picked.emit(self._listing.items[self.row].key, False)
