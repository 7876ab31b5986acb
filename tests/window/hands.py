"""A GM's hands on a real window: real mouse and key events, and the widgets found by what they say."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QMenu

from tests.gm import Gm

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEY = Qt.KeyboardModifier.NoModifier


class Hands:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.clicks = 0
        self.patient = True

    @property
    def view(self):
        return self.window.view

    @property
    def gm(self):
        return Gm(self.view.desk.table)

    @property
    def state(self):
        return self.view.desk.state

    @property
    def notice(self):
        return self.view.status.notice.message if self.view.status.notice else None

    def settle(self):
        """Until all is painted, and the work beside the window has ended."""
        while self.patient and self.view and self.view.background.busy:
            QApplication.processEvents()
        for _ in range(3):
            QApplication.processEvents()

    def set_up(self, *lines):
        """Typed commands, for what a test is not about."""
        self.gm(*lines)
        self.view.desk.changed.emit()
        self.settle()

    def find(self, kind, name, within=None):
        """The visible widgets of a kind that have this accessible name or text."""
        widgets = (within or self.window).findChildren(kind)
        named = [w for w in widgets if w.isVisible() and name in (w.accessibleName(), getattr(w, "text", str)())]
        assert named, f"no {kind.__name__} called {name!r} shows"
        return sorted(named, key=lambda widget: widget.mapTo(self.window, QPoint()).toTuple()[::-1])

    def texts(self, within):
        labels = [label for label in within.findChildren(QLabel) if label.isVisible() and label.text().strip()]
        labels.sort(key=lambda label: label.mapTo(self.window, label.rect().center()).toTuple()[::-1])
        return [label.text().strip() for label in labels]

    def click(self, widget, button=LEFT, held=NO_KEY, at=None):
        QTest.mouseClick(widget, button, held, at or widget.rect().center())
        self.clicks += 1
        self.settle()

    def press(self, name, within=None):
        self.click(self.find(QAbstractButton, name, within)[0])

    def primary(self):
        self.click(self.view.top.primary)

    def roll(self, die):
        self.click(self.view.tray.dice)
        self.choose(die)

    def use_dice(self, mode):
        self.click(self.view.tray.mode)
        self.choose(mode)

    def tool(self, name):
        self.click(self.view.tool_buttons[name])

    def click_square(self, x, y, button=LEFT, held=NO_KEY):
        self.click(self.view.map, button, held, self.view.map.on_screen((x, y)).center())

    def point_at(self, x, y):
        # A pointer that an earlier test left on this very spot would not move.
        QTest.mouseMove(self.view.map, QPoint(1, 1))
        QTest.mouseMove(self.view.map, self.view.map.on_screen((x, y)).center())
        self.settle()

    def drag(self, *squares, held=NO_KEY):
        points = [self.view.map.on_screen(square).center() for square in squares]
        QTest.mousePress(self.view.map, LEFT, held, points[0])
        for point in points[1:]:
            QTest.mouseMove(self.view.map, point)
        QTest.mouseRelease(self.view.map, LEFT, held, points[-1])
        self.clicks += 1
        self.settle()

    def pick(self, listing, title, button=LEFT, held=NO_KEY):
        """Clicks the row of a listing whose title ends so."""
        row = next(row for row, item in enumerate(listing.items) if item.title.endswith(title))
        listing.bring_into_view(row)
        at = listing.visualRect(listing.model().index(row)).center()
        self.click(listing.viewport(), button, held, at)
        if button == RIGHT:
            reason = QContextMenuEvent.Reason.Mouse
            QApplication.sendEvent(listing.viewport(), QContextMenuEvent(reason, at, listing.mapToGlobal(at)))
            self.settle()

    def choose(self, *path):
        """Clicks through the menu that is open, by the beginnings of its entries."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for title in path:
            entry = next(entry for entry in menu.actions() if entry.text().startswith(title))
            at = menu.actionGeometry(entry).center()
            # A menu ignores a click until the pointer has moved in it.
            for shift in range(8, -1, -1):
                QTest.mouseMove(menu, at + QPoint(shift, 0))
            # PySide 6.8 deletes the menu that `entry.menu()` gives, as soon as nothing holds it.
            below = next((child for child in menu.findChildren(QMenu) if child.menuAction() is entry), None)
            self.click(menu, at=at)
            if menu := below:
                self.qtbot.waitUntil(menu.isVisible)

    def menu(self, name, *path):
        bar = self.window.menuBar()
        entry = next(entry for entry in bar.actions() if entry.text().replace("&", "") == name)
        self.click(bar, at=bar.actionGeometry(entry).center())
        self.choose(*path)

    def fill(self, name, text, within=None, enter=True, which=0):
        """Clicks a field and types over it."""
        self.click(self.find(QLineEdit, name, within)[which])
        self.type(text, enter)

    def type(self, text, enter=True):
        """Types into whatever has the focus."""
        QTest.keyClicks(QApplication.focusWidget(), text)
        if enter:
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        self.settle()

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()
