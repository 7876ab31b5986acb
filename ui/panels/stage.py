"""The middle of the window: the map with what floats over it, or a wide page in its place."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QMargins, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from referee.base.text import tr
from ui import icons
from ui.actions import keys_here
from ui.map.tool import Tool
from ui.map.view import MapView
from ui.panels.status_line import StatusLine
from ui.widgets.basics import tip

_STEP, _LEAST_STEP = 31, 23
_EDGE = 7


def tool_key(number: int) -> str:
    """The first ten tools have a key."""
    return f"Alt+{number % 10}" if number <= 10 else ""


class Stage(QWidget):
    def __init__(
        self, map_view: MapView, status: StatusLine, wide: QWidget, tools: Sequence[Tool], use: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.setMinimumSize(300, 200)
        self._map, self._status, self._wide = map_view, status, wide
        self._corner: QWidget | None = None
        self._at_top: QWidget | None = None
        self._strip = QFrame()
        self._strip.setObjectName("floating")
        for part in (map_view, wide, self._strip, status):
            part.setParent(self)
        wide.hide()
        self.buttons = {tool.name: self._button(n, tool, partial(use, tool.name)) for n, tool in enumerate(tools, 1)}
        for button in self.buttons.values():
            button.installEventFilter(self)
        status.rearranged.connect(self._arrange)

    def cover(self, covered: bool) -> None:
        """The map only lies beneath, so that it still takes the focus that a field gives up."""
        self._wide.setVisible(covered)
        self._map.is_covered = covered
        self._map.setUpdatesEnabled(not covered)
        self._strip.setVisible(not covered)
        self._status.only_notices(covered)
        self._arrange()

    def float_in_corner(self, widget: QWidget) -> None:
        self._corner = widget
        widget.setParent(self)
        widget.stackUnder(self._wide)
        widget.installEventFilter(self)

    def float_at_top(self, widget: QWidget) -> None:
        """Over a wide page too."""
        self._at_top = widget
        widget.setParent(self)
        widget.installEventFilter(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        is_resized = watched is self._corner and event.type() == QEvent.Type.Resize
        if is_resized or event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._arrange()
        return False

    def _arrange(self) -> None:
        """In a low window the tools move closer together, and then into a second column."""
        shown = [button for button in self.buttons.values() if not button.isHidden()]
        height, lasting = self._status.arrange(self.width())
        room = self.height() - _EDGE - lasting - 4
        step = max(_LEAST_STEP, min(_STEP, room // max(1, len(shown))))
        rows = max(1, min(len(shown), room // step))
        for index, button in enumerate(shown):
            button.setGeometry(3 + index // rows * _STEP, 3 + index % rows * step, _STEP - 1, step - 1)
        self._strip.setGeometry(_EDGE, _EDGE, 5 + ceil(len(shown) / rows) * _STEP, 5 + rows * step)
        if self._at_top:
            self._at_top.move((self.width() - self._at_top.width()) // 2, _EDGE)
        top = 0
        if self._corner and not self._corner.isHidden():
            self._corner.move(self.width() - self._corner.width() - _EDGE, 4)
            top = _STEP
        self._map.keep_clear(QMargins(self._strip.geometry().right(), top, 0, lasting - 6))
        self._map.setGeometry(self.rect())
        self._wide.setGeometry(self.rect().adjusted(0, 0, 0, 0 if self._status.isHidden() else -height))
        self._status.setGeometry(0, self.height() - height, self.width(), height)

    def _button(self, number: int, tool: Tool, use: Callable[[], object]) -> QToolButton:
        button = QToolButton(self._strip)
        button.setText(tr(f"tool.{tool.name}"))
        button.setAccessibleName(button.text())
        key = f" ({keys_here(tool_key(number))})" if tool_key(number) else ""
        button.setToolTip(tip(f"{button.text()}{key}\n{tr(f'hint.{tool.name}')}"))
        button.setIcon(icons.icon(tool.icon, checkable=True))
        button.setIconSize(QSize(20, 20))
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setCheckable(True)
        button.clicked.connect(lambda: use())
        return button
