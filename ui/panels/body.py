"""How the room under the top bar is shared: lists, then the map over the log, then the side panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from ui.desk import AnyDesk
from ui.panels.side_panel import SidePanel
from ui.panels.stage import Stage
from ui.panels.tray import Tray
from ui.panels.waiting import Waiting
from ui.widgets.basics import boxed, column

# Three lines and the tray, in pixels.
_SHORT_LOG = 102


class Body(QSplitter):
    def __init__(self, desk: AnyDesk, lists: QWidget, stage: Stage, log: QWidget, tray: Tray, side: SidePanel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._desk, self._stage, self._side = desk, stage, side
        self.waiting = Waiting(desk)
        self._below = boxed(column(log, self.waiting, tray, spacing=2, margins=(10, 5, 10, 8)), "panel")
        self.centre = QSplitter(Qt.Orientation.Vertical)
        lists.setMinimumWidth(170)
        _share(self.centre, {stage: 600, self._below: _SHORT_LOG}, stretching=0)
        _share(self, {lists: 196, self.centre: 868, side: 300}, stretching=1)
        tray.longer.act = self._toggle_long_log
        side.sheet_changed.connect(self._show_sheet_or_map)
        desk.dice_changed.connect(self._show_sheet_or_map)

    def _show_sheet_or_map(self) -> None:
        """Under a wide page the tray shows only to ask something."""
        covered = self._side.covers_map
        self._stage.cover(covered)
        self._side.setVisible(not covered)
        self._below.setVisible(not covered or bool(self._desk.host.requests))

    def _toggle_long_log(self) -> None:
        above, below = self.centre.sizes()
        wanted = _SHORT_LOG if below > _SHORT_LOG + 30 else (above + below) // 2
        self.centre.setSizes([above + below - wanted, wanted])


def _share(splitter: QSplitter, parts: dict[QWidget, int], stretching: int) -> None:
    splitter.setHandleWidth(1)
    splitter.setChildrenCollapsible(False)
    for part in parts:
        splitter.addWidget(part)
    splitter.setStretchFactor(stretching, 1)
    splitter.setSizes(list(parts.values()))
