"""Buttons in a row, which goes on in the next line where the room ends."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.widgets.basics import Button, Choice
from ui.widgets.fields import release_focus

_GAP = 4
_ENDLESS = 100_000


class ButtonFlow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.widgets: list[Button] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def put(self, choices: Sequence[Choice]) -> None:
        before = [button.text() for button in self.widgets]
        while len(self.widgets) > len(choices):
            release_focus(button := self.widgets.pop())
            button.hide()
            button.deleteLater()
        while len(self.widgets) < len(choices):
            self.widgets.append(button := Button(""))
            button.setParent(self)
            button.show()
        for button, choice in zip(self.widgets, choices, strict=True):
            button.offer(choice)
            button.mark(bool(choice.checked))
        if before != [button.text() for button in self.widgets]:
            self.updateGeometry()
            self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(
            max((place.right() + 1 for place in self._places(_ENDLESS)), default=0), self.heightForWidth(_ENDLESS)
        )

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        places = self._places(self.width())
        spare = max(0, self.height() - self.heightForWidth(self.width())) // 2
        for button, place in zip(self.widgets, places, strict=True):
            button.setGeometry(place.translated(0, spare))

    def _places(self, width: int) -> list[QRect]:
        places, x, y = [], 0, 0
        for size in (button.sizeHint() for button in self.widgets):
            if x and x + size.width() > width:
                x, y = 0, y + size.height() + _GAP
            places.append(QRect(x, y, min(width, size.width()), size.height()))
            x += size.width() + _GAP
        return places
