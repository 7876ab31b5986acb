"""Fields that are edited in place: click, type, Enter. An update never overwrites what is half typed."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QToolTip, QWidget

from referee.base import limits
from referee.base.text import number, read_number, tr
from ui import icons, theme


def restyle(widget: QWidget, **properties: object) -> None:
    """Sets properties that the style sheet selects by."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    if widget.testAttribute(Qt.WidgetAttribute.WA_StyleSheet):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def release_focus(widget: QWidget) -> None:
    """Hands the focus back to the map, so that the next key is a shortcut and lands in no field."""
    focused, holder = QApplication.focusWidget(), widget.parentWidget()
    if focused is None or not (focused is widget or widget.isAncestorOf(focused)):
        return
    while holder and not holder.property("home"):
        holder = holder.parentWidget()
    if holder:
        holder.setFocus()
    else:
        focused.clearFocus()


class Input(QLineEdit):
    """While nothing is typed in it, undo and redo go to the campaign."""

    escaped = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if history and not (self.isModified() and self.text()):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escape()
        else:
            super().keyPressEvent(event)

    def escape(self) -> None:
        self.escaped.emit()
        release_focus(self)


class Field(Input):
    def __init__(self, name: str, entered: Callable[[str], object] | None = None, look: str = "boxed") -> None:
        super().__init__(name)
        self.setProperty("look", look)
        self.entered = entered
        self._shown, self._colour, self._elides = "", "text", look == "flat"
        self.returnPressed.connect(self._leave)
        self.editingFinished.connect(self.enter)

    def put(self, text: str, colour: str = "text") -> None:
        self._shown = text
        self._show()
        if colour != self._colour:
            self._colour = colour
            restyle(self, tone=colour)

    def enter(self) -> None:
        if self.isModified():
            typed = self.text()
            self.setText(self._shown)
            self.setModified(False)
            self.take(typed)

    def _leave(self) -> None:
        release_focus(self)
        self.enter()

    def take(self, typed: str) -> None:
        if self.entered and typed != self._shown:
            self.entered(typed)

    def escape(self) -> None:
        self.setText(self._shown)
        self.setModified(False)
        super().escape()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show()

    def _show(self) -> None:
        """A name that is too long for a flat field is shortened until it is clicked."""
        text = self._shown
        if self._elides and not self.hasFocus():
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 10)
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show()
        if not self.isModified():
            # After the click that gave the focus has put the cursor down.
            QTimer.singleShot(0, self, self._select_unless_typed)

    def _select_unless_typed(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()


class NumberField(Field):
    """Up and Down count by one. `previewed` follows every key, and with `changed_by` set, a sign means a change."""

    previewed = Signal(object)

    def __init__(
        self, name: str, changed: Callable[[Any], object] | None = None, look: str = "cell", width: int | None = 52
    ) -> None:
        super().__init__(name, None, look)
        self._elides = False
        self.changed = changed
        self.changed_by: Callable[[int], object] | None = None
        # For a life field that is typed as 12/20.
        self.changed_with_most: Callable[[int, int], object] | None = None
        self.fractions = False
        self.value: float = 0
        self.setMaxLength(14)
        self.setAlignment(Qt.AlignmentFlag.AlignRight if look != "flat" else Qt.AlignmentFlag.AlignCenter)
        if width:
            self.setFixedWidth(width)
        self.textEdited.connect(self._preview)

    def put_number(self, value: float, signed: bool = False, colour: str = "text", suffix: str = "") -> None:
        self.value = value
        self.put(number(value, signed) + suffix, colour)

    def take(self, typed: str) -> None:
        value = self._read(typed)
        if value is None:
            message = tr("window.needs_number" if self.fractions else "window.needs_whole_number")
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), message, self)
            self.previewed.emit(self.value)
        elif self.changed_with_most and isinstance(most := read_number(typed.partition("/")[2]), int):
            self.changed_with_most(int(value), most)
        elif self.changed_by and typed.strip()[0] in "+-−–":
            self.changed_by(int(value))
        elif self.changed and value != self.value:
            self.changed(value)

    def escape(self) -> None:
        super().escape()
        self.previewed.emit(self.value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if step and self.changed:
            self.enter()
            self.changed(self.value + step)
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def _read(self, typed: str) -> float | None:
        value = read_number(typed.partition("/")[0].removeprefix("="))
        return None if value is None or (value % 1 and not self.fractions) else value if value % 1 else int(value)

    def _preview(self, typed: str) -> None:
        value = self._read(typed)
        if value is not None and abs(value) <= limits.STAT:
            self.previewed.emit(value)


class Picker(QComboBox):
    def __init__(self, name: str, picked: Callable[[Any], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(24)
        self.picked = picked
        self._options: Sequence[tuple[Any, str]] = ()
        self.activated.connect(self._pick)

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def put(self, options: Sequence[tuple[Any, str]], chosen: Any) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([label for _, label in options])
        self.setCurrentIndex(next((index for index, (value, _) in enumerate(options) if value == chosen), -1))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icons.draw(
                painter, "chevron-down", QRectF(self.width() - 20, 0, 18, self.height()), theme.colour("dim"), 0.7
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it."""
        event.ignore()

    def _pick(self) -> None:
        if self.picked:
            self.picked(self.value)


class NoteField(QPlainTextEdit):
    """Several lines, saved when the focus leaves."""

    def __init__(self, name: str, entered: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setTabChangesFocus(True)
        self.setFixedHeight(76)
        self._entered = entered

    def put(self, text: str) -> None:
        if not self.document().isModified() and text != self.toPlainText():
            self.setPlainText(text)

    def enter(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self._entered(self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.enter()
