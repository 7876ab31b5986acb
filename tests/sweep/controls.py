"""Finding whatever can be operated in the window just now, and operating it with real mouse and key events."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from referee.engine.scene import FLOOR
from ui.map.view import MapView
from ui.panels.log_view import LogView
from ui.panels.side_panel import Page
from ui.widgets.cards import Card
from ui.widgets.fields import Field, NoteField, NumberField
from ui.widgets.listing import Listing

LEFT, RIGHT, NO_KEY = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.KeyboardModifier.NoModifier
_ROWS_LOOKED_AT = 30
# A longer menu lists things of one kind, such as every condition.
_LONGEST_MIXED_MENU = 16


class Control(NamedTuple):
    place: str
    name: str
    widget: QWidget
    operate: Callable[[], object]
    # Controls that run the same code, such as the rows of a list, have one kind, and only a few of them are tried.
    kind: object = None
    # For a control that holds a value: what it shows.
    value: Callable[[], object] | None = None

    @property
    def key(self):
        return self.place, self.name


def on_show(window):
    """While a menu is open, only its entries can be reached."""
    if isinstance(menu := QApplication.activePopupWidget(), QMenu):
        return list(_entries(menu))
    roots = [root for root in (window, window.players) if root and root.isVisible()]
    return list(_told_apart(control for root in roots for widget in usable(root) for control in _of(widget)))


def usable(parent):
    for child in parent.children():
        if child.isWidgetType() and child.isVisible() and child.isEnabled():
            yield child
            yield from usable(child)


@cache
def _ways_for(kind):
    return next((ways for base, ways in _WAYS.items() if issubclass(kind, base)), None)


def _told_apart(controls):
    times = Counter()
    for control in controls:
        times[control.key] += 1
        if times[control.key] == 1:
            yield control
        else:
            yield control._replace(name=f"{control.name} ({times[control.key]})")


def _of(widget):
    ways = _ways_for(type(widget))
    for name, operate, *more in ways(widget) if ways else ():
        yield Control(_place_of(widget), name, widget, partial(_scrolled_to, widget, operate), *more)


def _place_of(widget):
    """Its page, or else the outermost part of the window that is a class of ours."""
    ours = []
    while (widget := widget.parentWidget()) and not widget.property("home"):
        if isinstance(widget, Page):
            return type(widget).__name__
        if type(widget).__module__.startswith("ui.") and not type(widget).__module__.startswith("ui.widgets"):
            ours.append(type(widget).__name__)
    return ours[0] if ours else "window"


def _scrolled_to(widget, operate):
    area = widget
    while area := area.parentWidget():
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget)
    operate()


def _code_of(act):
    """What a click comes down to: the functions that it calls, without their data."""
    if isinstance(act, partial):
        return _code_of(act.func), *(_code_of(given) for given in act.args if callable(given))
    cells = (cell.cell_contents for cell in getattr(act, "__closure__", None) or ())
    return getattr(act, "__code__", None), *(inner.__code__ for inner in cells if hasattr(inner, "__code__"))


def _click(widget, at=None, button=LEFT):
    QTest.mouseClick(widget, button, NO_KEY, at or widget.rect().center())


def _right_click(widget, at=None):
    at = at or widget.rect().center()
    _click(widget, at, RIGHT)
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at)))


def _double_click(widget, at):
    QTest.mouseDClick(widget, LEFT, NO_KEY, at)
    QTest.mouseRelease(widget, LEFT, NO_KEY, at)


def _drag(widget, start, end):
    QTest.mousePress(widget, LEFT, NO_KEY, start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, NO_KEY, end)


def _button(button):
    act = getattr(button, "act", None)
    name = button.accessibleName() or button.text()
    kind = _code_of(act) if act and not name.endswith("▾") else None
    yield name, partial(_click, button), kind


def _tick_box(box):
    yield box.accessibleName() or box.text(), partial(_click, box, QPoint(7, box.height() // 2)), None, box.isChecked


def _line(field):
    if not field.isReadOnly():
        holds_value = isinstance(field, Field)
        yield f"type in {field.accessibleName()}", partial(_type_over, field), None, field.text if holds_value else None


def _type_over(field):
    _click(field)
    QApplication.processEvents()
    typed = _something_else_for(field)
    field.selectAll()
    for letter in typed:
        QTest.keyClicks(field, letter)
        QApplication.processEvents()
    QTest.keyClick(field, Qt.Key.Key_Return)


def _something_else_for(field):
    shown = field.text() or field.placeholderText()
    if isinstance(field, NumberField):
        return f"={int(field.value) + 1}"
    if field.accessibleName() == "Command line":
        return "help"
    if not re.search(r"\d", shown):
        return "elf" if shown == "orc" else "orc"
    if shown.isascii() and len(shown) < 30:
        return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), shown, count=1)
    return "2"


def _lines(field):
    def write():
        _click(field.viewport())
        QTest.keyClick(field, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(field, "x")
        if isinstance(field, NoteField):
            QTest.keyClick(field, Qt.Key.Key_Tab)

    if not field.isReadOnly():
        yield f"write in {field.accessibleName()}", write, None, field.toPlainText


def _picker(picker):
    def pick_next():
        _click(picker)
        QApplication.processEvents()
        step = Qt.Key.Key_Down if picker.currentIndex() + 1 < picker.count() else Qt.Key.Key_Up
        for key in (step, Qt.Key.Key_Return):
            QTest.keyClick(picker.view(), key)

    if picker.count() > 1:
        yield f"pick in {picker.accessibleName()}", pick_next, None, picker.currentText


def _rows(listing):
    """One row of each look."""

    def at(row):
        listing.bring_into_view(row)
        return listing.visualRect(listing.model().index(row)).center()

    looks, page, title = {}, listing.viewport(), listing.accessibleName()
    for row in range(min(len(listing.items), _ROWS_LOOKED_AT)):
        item = listing.items[row]
        if item.key is not None:
            looks.setdefault(
                (type(item.key), item.is_heading, item.colour, item.active, item.folded, item.lead == ""), row
            )
    for look, row in looks.items():
        name = f"{title}: {listing.items[row].title}"
        yield name, lambda row=row: _click(page, at(row)), (title, look, "click")
        yield f"right click {name}", lambda row=row: _right_click(page, at(row)), (title, look, "right")
        yield f"double click {name}", lambda row=row: _double_click(page, at(row)), (title, "double")
    if len(listing.items) > 2:
        yield f"drag in {title}", lambda: _drag(page, at(2), at(1))


def _card(card):
    shown = card.shown
    if shown.act:
        yield f"card {shown.title}", partial(_click, card, QPoint(4, 4)), _code_of(shown.act)
    if shown.menu:
        yield f"right click {shown.title}", partial(_right_click, card), tuple(_code_of(c.act) for c in shown.menu)


def _links(label):
    def follow(place):
        label.setFocus()
        for _ in range(place + 1):
            QTest.keyClick(label, Qt.Key.Key_Tab)
        QTest.keyClick(label, Qt.Key.Key_Return)

    if label.textFormat() == Qt.TextFormat.RichText:
        for place, words in enumerate(re.findall(r"<a href[^>]*>(.*?)</a>", label.text())[:4]):
            yield f"link {words}", partial(follow, place), ("link", place)
        yield "right click on the text", partial(_right_click, label), "text"


def _log(log):
    if log.drawn:
        yield "a line of the log", partial(_click, log.viewport(), log.drawn[-1][0].center())


def _map(view):
    """With the tool in hand: free floor, a token of each side, and each kind of mark."""
    scene = view.scene
    if scene is None or view.is_covered:
        return
    tool = " ".join(str(part) for part in (view.tool.name, view.tool.option) if part is not None)
    things = {f"a {'friend' if token.friendly else 'foe'}": token.at for token in reversed(scene.tokens)}
    x, y = things.get("a friend", (scene.width // 2, scene.height // 2))
    taken = {thing.at for thing in (*scene.tokens, *scene.marks)}
    near = [(x + dx, y + dy) for dx in (0, 1, -1) for dy in (1, -1, 0)]
    near = [(x, y) for x, y in near if 0 <= x < scene.width and 0 <= y < scene.height and (x, y) not in taken]
    things |= {"floor" if scene.rows[y][x] == FLOOR else "rock": (x, y) for x, y in reversed(near)}
    if view.tool.name == "select":
        things |= {mark.kind: mark.at for mark in scene.marks} | {f"{door.state} door": door.at for door in scene.doors}

    def point(square):
        view.bring_into_view(square)
        at = view.on_screen(square).center()
        QTest.mouseMove(view, at)
        return at

    for name, square in things.items():
        kind = view.tool.name, name
        yield f"{tool}: click {name}", lambda square=square: _click(view, point(square)), kind
        if view.tool.name == "select" or name == "floor":
            yield f"{tool}: right click {name}", lambda at=square: _click(view, point(at), RIGHT), (*kind, "right")
    far = view.on_screen((x + 2, y + 1)).center
    yield f"{tool}: drag", lambda: _drag(view, point((x, y)), far()), (view.tool.name, "drag")


def _menus(bar):
    """From the right, so that the imports of the first menu lead to no page by a long way round."""
    for entry in reversed(bar.actions()):
        yield entry.text().replace("&", ""), partial(_click, bar, bar.actionGeometry(entry).center())


def _entries(menu):
    def choose(entry):
        at = menu.actionGeometry(entry).center()
        # A menu ignores a click until the pointer has moved in it.
        for shift in range(8, -1, -1):
            QTest.mouseMove(menu, at + QPoint(shift, 0))
        _click(menu, at)

    entries = [entry for entry in menu.actions() if entry.text() and entry.isEnabled()]
    in_bar, is_inner = isinstance(menu.parent(), QMenuBar), isinstance(menu.parent(), QMenu)
    if is_inner or (len(entries) > _LONGEST_MIXED_MENU and not in_bar):
        entries = list(dict.fromkeys((*entries[:1], *entries[-1:])))
    for entry in entries:
        name = entry.text().partition("\t")[0]
        kind = None if in_bar else re.sub(r"\d+", "", name)
        yield Control("menu bar" if in_bar else "menu", name, menu, partial(choose, entry), kind)


_WAYS = {
    QCheckBox: _tick_box,
    QAbstractButton: _button,
    QLineEdit: _line,
    QPlainTextEdit: _lines,
    QComboBox: _picker,
    Listing: _rows,
    Card: _card,
    QLabel: _links,
    LogView: _log,
    MapView: _map,
    QMenuBar: _menus,
}
