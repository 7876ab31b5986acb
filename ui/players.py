"""The players' window, for a second screen. It is given only the players' view and the players' log."""

from itertools import islice
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QScreen
from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr
from referee.campaign import reports
from referee.engine.scene import UNSEEN, Scene, Seen
from ui import icons
from ui.map.canvas import Canvas
from ui.table_view import TableView
from ui.widgets.basics import STRETCH, Label, boxed, column, row
from ui.widgets.listing import Item, Listing

_LINES = 3
_FEWEST_SQUARES = 8


class PlayersWindow(QWidget):
    def __init__(self, view: TableView[Any]) -> None:
        super().__init__(view, Qt.WindowType.Window)
        self.setWindowTitle(tr("action.players"))
        self.resize(1100, 680)
        self._view = view
        self.map = Canvas(view.map.pictures)
        self.title, self.status = Label(size=20, bold=True, wrap=True), Label(colour="accent", size=18, bold=True)
        self.roster = Listing(tr("window.roster"), scale=1.35)
        self.roster.setEnabled(False)
        self.lines = [Label(colour="text" if n == _LINES - 1 else "dim", size=17, wrap=True) for n in range(_LINES)]
        left = boxed(column(column(self.title, self.status, margins=(16, 14, 12, 6)), self.roster), "panel")
        left.setFixedWidth(310)
        log = boxed(column(STRETCH, *self.lines, spacing=2, margins=(16, 6, 16, 10)), "panel")
        log.setFixedHeight(156)
        row(left, column(self.map, log, spacing=1), spacing=1, on=self)
        view.refreshed.connect(self.refresh)
        view.map.moved.connect(self._follow)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self.screen_removed)
        self._screen: QScreen | None = None

    def present(self) -> None:
        """Full screen on another screen if there is one, and else a window that can be dragged there."""
        self._screen = next((screen for screen in QGuiApplication.screens() if screen is not self._view.screen()), None)
        if self._screen:
            self.setScreen(self._screen)
            self.setGeometry(self._screen.geometry())
            self.showFullScreen()
        else:
            self.showNormal()
        self.refresh()

    def screen_removed(self, screen: QScreen) -> None:
        """Qt moves the window to the GM's screen, which it must not cover."""
        if self.isVisible() and screen is self._screen:
            self._screen = None
            self.showNormal()
            self.hide()
            self._view.desk.say(tr("window.screen_gone"))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        table = self._view.desk.table
        seen = table.game.player_view(table.state, self._view.players_level())
        self.title.put(local_name(seen.title))
        self.status.put(seen.status)
        self.roster.put([_item(unit) for unit in seen.units])
        for index in (index for index, unit in enumerate(seen.units) if unit.active):
            self.roster.bring_into_view(index)
        self.map.put(seen.scene)
        self._follow()
        newest = [str(entry.text) for entry in islice(table.log(players=True, newest_first=True), _LINES)]
        for label, line in zip(reversed(self.lines), [*newest, *[""] * _LINES], strict=False):
            label.put(line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        self._screen = self.screen()
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _follow(self) -> None:
        """Where the GM has zoomed in, or else all that the players have seen."""
        frame = self._view.map.frame or _seen_part(self.map.scene)
        if frame != self.map.frame:
            self.map.show_frame(frame)


def _seen_part(scene: Scene | None) -> QRectF | None:
    rows = {y: row for y, row in enumerate(scene.rows) if row.strip(UNSEEN)} if scene else {}
    if not scene or not rows or not any(UNSEEN in row for row in scene.rows):
        return None
    left = min(len(row) - len(row.lstrip(UNSEEN)) for row in rows.values())
    right = max(len(row.rstrip(UNSEEN)) for row in rows.values())
    part = QRectF(left, min(rows), right - left, max(rows) + 1 - min(rows))
    least = QRectF(0, 0, _FEWEST_SQUARES, _FEWEST_SQUARES)
    least.moveCenter(part.center())
    return part.united(least)


def _item(unit: Seen) -> Item:
    life = None if unit.life is None else max(0.0, min(1.0, unit.life / max(1, unit.max_life or 1)))
    colour, health = "friend" if unit.friendly else "foe", str(reports.health(unit))
    return Item(
        None,
        local_name(unit.name),
        health,
        icons.ROLES[unit.role],
        colour,
        life,
        active=unit.active,
        faded=unit.health == "down",
    )
