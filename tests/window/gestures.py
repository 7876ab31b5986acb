"""Rarer things that a GM's hands do: lists that drop down, files, and drags that begin between squares."""

import warnings

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QScrollArea

from tests.window.hands import LEFT, NO_KEY

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def pick_from(hands, name, entry):
    """Opens a list that drops down, and clicks the entry that begins so."""
    picker = hands.find(QComboBox, name)[0]
    for area in hands.view.side.findChildren(QScrollArea):
        if area.isAncestorOf(picker):
            area.ensureWidgetVisible(picker)
    hands.click(picker)
    entries = picker.view()
    index = entries.model().index(picker.findText(entry, Qt.MatchFlag.MatchStartsWith), 0)
    entries.scrollTo(index)
    at = entries.visualRect(index).center()
    QTest.mouseMove(entries.viewport(), at)
    hands.click(entries.viewport(), at=at)


def tick(hands, name):
    box = hands.find(QCheckBox, name)[0]
    hands.click(box, at=QPoint(7, box.height() // 2))


def drag_points(hands, start, end):
    """From one point of the map to another, in squares with fractions."""
    canvas = hands.view.map
    points = [(canvas.origin + QPointF(*point) * canvas.cell).toPoint() for point in (start, end)]
    _drag(hands, canvas, *points)


def drag_row(hands, listing, title, onto):
    rows = [next(r for r, item in enumerate(listing.items) if item.title.endswith(name)) for name in (title, onto)]
    _drag(hands, listing.viewport(), *(listing.visualRect(listing.model().index(row)).center() for row in rows))


def drop(hands, path, onto):
    """Through the window, which finds the widget that takes it."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    at = onto.mapTo(hands.window, onto.rect().center())
    for event in (QDragEnterEvent, QDropEvent):
        # The newest PySide warns of a QPoint, which is all that older ones take.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            dragged = event(at, Qt.DropAction.CopyAction, data, LEFT, NO_KEY)
        QApplication.sendEvent(hands.window.windowHandle(), dragged)
    hands.settle()


def answer_file_dialog(hands, path):
    """Types the path into the dialog that the next click opens."""

    def answer():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            name = dialog.findChild(QLineEdit, "fileNameEdit")
            name.setText(str(path))
            QTest.keyClick(name, Qt.Key.Key_Return)
            QTimer.singleShot(0, hands.window.activateWindow)

    timer = QTimer(hands.window, interval=10)
    timer.timeout.connect(answer)
    timer.start()


def roll(hands, *faces):
    """Types real dice, which must be all that were asked for."""
    for face in faces:
        assert hands.view.desk.needed, hands.notice
        hands.type(str(face))
    assert not hands.view.desk.needed


def _drag(hands, widget, start, end):
    QTest.mousePress(widget, LEFT, NO_KEY, start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, NO_KEY, end)
    hands.clicks += 1
    hands.settle()
