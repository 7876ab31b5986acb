"""Fields that are edited in place: click, type, Enter. An update never overwrites what is half typed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QToolTip, QWidget

from referee.base import limits
from referee.base.text import number, read_number, tr
from ui import icons, theme
from ui.widgets import complaints, drafts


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

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Only the field that has the focus is filtered, as every event that passes through Python costs time."""
        self.installEventFilter(self)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.removeEventFilter(self)
        super().focusOutEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            return history and not (self.isModified() and self.text())
        return False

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
        self._subject = ""
        # What was typed and not taken. It stays in view until it is mended, Esc is pressed or the value changes.
        self._left_over: str | None = None
        self.returnPressed.connect(self._leave)
        self.editingFinished.connect(self.enter)
        self.textEdited.connect(self._keep)

    def put(self, text: str, colour: str = "text", subject: str = "") -> None:
        """With a `subject` it holds the GM's own words, which wait as a draft until they are taken."""
        if text != self._shown or subject != self._subject:
            draft = drafts.waiting(subject)
            self._left_over = draft.text if draft else None
        self._shown, self._subject = text, subject
        self._show()
        if self._left_over is not None:
            colour = "foe"
        if colour != self._colour:
            self._colour = colour
            self.setPalette(theme.ink(colour))

    def enter(self) -> None:
        if self.isModified():
            self.take(self._put_back())

    def take(self, typed: str) -> None:
        if not self.entered or typed == self._shown:
            return
        if complaints.during(partial(self.entered, typed)) and typed.strip():
            self._leave_over(typed)

    def escape(self) -> None:
        """The GM's own words go only with a second Esc."""
        keeps = self._subject and self.isModified()
        typed = self._put_back()
        if keeps:
            self._leave_over(typed)
        super().escape()

    def _leave(self) -> None:
        if self._left_over is not None:
            self.setModified(True)
        release_focus(self)
        self.enter()

    def _put_back(self) -> str:
        """Shows the saved value again, and gives what stood in its place."""
        typed, was_left_over = self.text(), self._left_over is not None
        self._left_over = None
        drafts.drop(self._subject)
        self.setText(self._shown)
        self.setModified(False)
        if was_left_over:
            self.put(self._shown, subject=self._subject)
        return typed

    def _leave_over(self, typed: str) -> None:
        self._left_over = typed
        self._keep(typed)
        self.put(self._shown, subject=self._subject)

    def _keep(self, typed: str) -> None:
        if self._subject:
            drafts.keep(self._subject, typed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show()

    def _show(self) -> None:
        """A name that is too long for a flat field is shortened until it is clicked."""
        text = self._left_over or self._shown
        if self._elides and not self.hasFocus():
            text = theme.fitting(text, self.font(), self.width() - 10)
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
    """Up and Down count by one. `previewed` follows every key.

    In an amount, a sign means a change, and `=-2` sets a negative value. In a bonus, shown signed, it is the value's.
    """

    previewed = Signal(object)

    def __init__(
        self, name: str, changed: Callable[[Any], object] | None = None, look: str = "cell", width: int | None = 52
    ) -> None:
        super().__init__(name, None, look)
        self._elides = False
        self.changed = changed
        self.changed_by: Callable[[Any], object] | None = None
        # For a life field that is typed as 12/20.
        self.changed_with_most: Callable[[int, int], object] | None = None
        self.fractions = False
        # The value stands for several, so typing it again sets the others.
        self.of_several = False
        self._signed = False
        self.value: float = 0
        self.setMaxLength(14)
        self.setAlignment(Qt.AlignmentFlag.AlignRight if look != "flat" else Qt.AlignmentFlag.AlignCenter)
        if width:
            self.setFixedWidth(width)
        self.textEdited.connect(self._preview)

    def put_number(self, value: float, signed: bool = False, colour: str = "text", suffix: str = "") -> None:
        self.value, self._signed = value, signed
        self.put(number(value, signed) + suffix, colour)

    def take(self, typed: str) -> None:
        value = self._read(typed)
        if value is None:
            message = tr("window.needs_number" if self.fractions else "window.needs_whole_number")
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), message, self)
            self.previewed.emit(self.value)
        elif self.changed_with_most and isinstance(most := read_number(typed.partition("/")[2]), int):
            self.changed_with_most(int(value), most)
        elif self.changed_by and _has_sign(typed):
            self.changed_by(value - self.value)
        elif self.changed and (value != self.value or self.of_several):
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
        if value is not None and _has_sign(typed) and "/" not in typed and (self.changed_by or not self._signed):
            value += self.value
        if value is None:
            return None
        if value % 1:
            return value if self.fractions else None
        return int(value)

    def _preview(self, typed: str) -> None:
        value = self._read(typed)
        if value is not None and abs(value) <= limits.STAT:
            self.previewed.emit(value)


def _has_sign(typed: str) -> bool:
    return typed.strip().startswith(("+", "-", "−", "–"))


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
        elif self.currentIndex() >= 0 and self.value == chosen:
            return
        self.setCurrentIndex(next((index for index, (value, _) in enumerate(options) if value == chosen), -1))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icons.icon("chevron-down").paint(painter, self.width() - 20, 0, 18, self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change it."""
        event.ignore()

    def _pick(self) -> None:
        if self.picked:
            self.picked(self.value)


class NoteField(QPlainTextEdit):
    """Several lines, entered when the focus leaves. Until they are taken they wait as a draft, with the reason."""

    def __init__(self, name: str, entered: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setTabChangesFocus(True)
        self.setFixedHeight(76)
        self._entered = entered
        self._saved, self._subject = "", ""
        self.reason = QLabel(self)
        self.reason.setTextFormat(Qt.TextFormat.PlainText)
        self.reason.setWordWrap(True)
        self.reason.setFont(theme.font(10))
        self.reason.setStyleSheet(f"color: {theme.colour('foe').name()}")
        self.reason.hide()
        self.textChanged.connect(self._keep)

    def put(self, text: str, subject: str) -> None:
        self._saved, self._subject = text, subject
        self._show()

    def enter(self) -> None:
        subject = self._subject
        if (draft := drafts.waiting(subject)) is None:
            return
        drafts.drop(subject)
        if refusal := complaints.during(partial(self._entered, draft.text)):
            drafts.keep(subject, draft.text, refusal)
            self._show()
        self._show_reason()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.enter()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_reason()

    def _keep(self) -> None:
        typed = self.toPlainText()
        if typed == self._saved:
            drafts.drop(self._subject)
        else:
            drafts.keep(self._subject, typed)
        self._show_reason()

    def _show(self) -> None:
        draft = drafts.waiting(self._subject)
        text = draft.text if draft else self._saved
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)
        self._show_reason()

    def _show_reason(self) -> None:
        draft = drafts.waiting(self._subject)
        reason = draft.refusal if draft else ""
        if draft and not reason and not self.hasFocus():
            reason = tr("typing.unsaved")
        if reason or self.reason.text():
            self.reason.setText(reason)
            self.reason.setVisible(bool(reason))
            height = min(self.reason.heightForWidth(self.width() - 12), self.height() // 2) if reason else 0
            self.reason.setGeometry(6, self.height() - height - 2, self.width() - 12, height)
            if height != self.viewportMargins().bottom():
                self.setViewportMargins(0, 0, 0, height)
