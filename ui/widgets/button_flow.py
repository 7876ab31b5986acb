"""Buttons in a row, which goes on in the next line where the room ends."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

from ui.widgets.basics import Button, Choice
from ui.widgets.stable_groups import discard

_GAP = 4
_ENDLESS = 100_000


class FlowLayout(QLayout):
    def __init__(self, on: QWidget) -> None:
        super().__init__(on)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._size_within(width).height()

    def sizeHint(self) -> QSize:
        return self._size_within(_ENDLESS)

    def setGeometry(self, room: QRect) -> None:
        super().setGeometry(room)
        spare = max(0, room.height() - self.heightForWidth(room.width()))
        for item, place in zip(self._items, self._places(room.width()), strict=True):
            item.setGeometry(place.translated(room.x(), room.y() + spare // 2))

    def _size_within(self, width: int) -> QSize:
        places = self._places(width)
        right = max((place.right() for place in places), default=-1)
        bottom = max((place.bottom() for place in places), default=-1)
        return QSize(right + 1, bottom + 1)

    def _places(self, width: int) -> list[QRect]:
        places, x, y = [], 0, 0
        for size in (item.sizeHint() for item in self._items):
            if x and x + size.width() > width:
                x, y = 0, y + size.height() + _GAP
            places.append(QRect(x, y, min(width, size.width()), size.height()))
            x += size.width() + _GAP
        return places


class ButtonFlow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.widgets: list[Button] = []
        self._flow = FlowLayout(self)

    def put(self, choices: Sequence[Choice]) -> None:
        while len(self.widgets) > len(choices):
            surplus = self.widgets.pop()
            self._flow.removeWidget(surplus)
            discard(surplus)
        while len(self.widgets) < len(choices):
            self.widgets.append(Button(""))
            self._flow.addWidget(self.widgets[-1])
            self.widgets[-1].show()
        for button, choice in zip(self.widgets, choices, strict=True):
            button.offer(choice)
            button.mark(bool(choice.checked))
