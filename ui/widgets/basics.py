"""Labels, buttons, menus and layouts. Whatever a user typed is shown as plain text."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from referee.base.terms import Terms
from referee.base.text import number, words
from ui import icons, theme
from ui.widgets.direction import in_order
from ui.widgets.fields import Field, NoteField, release_focus

STRETCH = None
Part = QWidget | QLayout | None
# What a button that shortens its words keeps free beside them, by its look.
_PADDING = {"primary": 18, "tab": 2, "caption": 2, "name": 4}
_SMALLEST_WORDS = 10
# The width of a scroll bar in the style sheet.
_BAR = 9


class Label(QLabel):
    """It wraps, or with `elide` shortens itself and shows the whole text as its tooltip."""

    def __init__(
        self,
        text: str = "",
        colour: str = "text",
        size: int = 12,
        bold: bool = False,
        wrap: bool = False,
        elide: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self._elides, self._whole, self._look = elide, "", (colour, bold)
        self.setFont(theme.font(size, bold))
        self.setPalette(theme.ink(colour))
        if elide or wrap:
            self.setMinimumWidth(1)
        self.put(text)

    def put(self, text: str, colour: str | None = None, bold: bool | None = None) -> None:
        old, self._look = self._look, (colour or self._look[0], self._look[1] if bold is None else bold)
        if self._look[0] != old[0]:
            self.setPalette(theme.ink(self._look[0]))
        if self._look[1] != old[1]:
            self.setFont(theme.font(self.font().pixelSize(), self._look[1]))
        if text != self._whole:
            self._whole = text
            self._show()
            # Its size hint follows the whole text, though what shows of it may be the same.
            self.updateGeometry()

    @property
    def whole_width(self) -> int:
        """What the text would need on one line."""
        return theme.text_width(self._whole, self.font()) + 1

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(self.whole_width, hint.height()) if self._elides else hint

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._elides:
            self._show()

    def _show(self) -> None:
        shown = theme.fitting(self._whole, self.font(), self.width() + 1) if self._elides else self._whole
        self.setText(in_order(shown))
        if self._elides:
            self.setToolTip(tip(self._whole) if shown != self._whole else "")


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        clicked: Callable[[], object] | None = None,
        look: str = "plain",
        icon: str = "",
        elide: bool = False,
    ) -> None:
        """A flat button with an icon shows only that, and has its text as name and tooltip."""
        super().__init__()
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # Space is the primary button's key, so Enter presses a button that has the focus.
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._bare, self._elides, self._text = bool(icon) and look == "flat", elide, ""
        self._icon, self.act = icon, clicked
        if icon:
            self.setIcon(icons.icon(icon, "on_accent" if look == "primary" else "text"))
        if look == "caption":
            self.setFont(theme.font(11))
        if elide:
            self.setProperty("tight", True)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.put(text)
        self.clicked.connect(self._act)

    def fix_width(self, width: int) -> None:
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedWidth(width)

    def put(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            if self._bare:
                self.setToolTip(tip(text))
            else:
                self._fit()

    def offer(self, choice: "Choice") -> None:
        """It stands for this choice. One with choices of its own opens them as a menu."""
        self.put(f"{choice.text} ▾" if choice.choices else choice.text)
        self.act = partial(pop_up, choice.choices, self) if choice.choices else choice.act
        self.setEnabled(self.act is not None)

    def mark(self, checked: bool) -> None:
        if self._icon and not self.isCheckable():
            self.setIcon(icons.icon(self._icon, "text", checkable=True))
        self.setCheckable(True)
        self.setChecked(checked)

    def nextCheckState(self) -> None:
        """The state decides what is checked, and not the click."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._elides:
            self._fit()

    def _fit(self) -> None:
        """Words that do not fit are first written smaller, and only then shortened."""
        shown = self._text
        if self._elides:
            look = self.property("look")
            room, usual = self.width() - _PADDING.get(look, 6), 11 if look in ("caption", "name") else 12
            bold, sizes = look in ("primary", "strong"), range(usual, _SMALLEST_WORDS - 1, -1)
            fonts = [theme.font(size, bold) for size in sizes]
            font = next((font for font in fonts if theme.text_width(shown, font) < room), fonts[-1])
            shown = theme.fitting(shown, font, room)
            self.setFont(font)
        self.setText(literal(in_order(shown)))

    def _act(self) -> None:
        finish_typing()
        if self.act:
            self.act()


class Choice(NamedTuple):
    """An entry of a menu. With choices of its own it is a submenu, and with no text a separator."""

    text: str = ""
    act: Callable[[], object] | None = None
    checked: bool | None = None
    choices: "Iterable[Choice]" = ()


def pop_up(choices: Iterable[Choice], parent: QWidget, at: QPoint | None = None) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _fill(menu, choices)
    menu.popup(at or parent.mapToGlobal(parent.rect().bottomLeft()))
    return menu


def _fill(menu: QMenu, choices: Iterable[Choice]) -> None:
    for choice in choices:
        if not choice.text:
            menu.addSeparator()
        elif choice.choices:
            _fill(menu.addMenu(literal(choice.text)), choice.choices)
        else:
            action = menu.addAction(literal(choice.text))
            action.setCheckable(choice.checked is not None)
            action.setChecked(bool(choice.checked))
            action.setEnabled(choice.act is not None)
            action.triggered.connect(lambda _=False, act=choice.act: act())


def finish_typing() -> None:
    """Buttons take no focus, so what is half typed in a field is entered before they act."""
    if isinstance(field := QApplication.focusWidget(), Field | NoteField):
        field.enter()
        release_focus(field)


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str, terms: Terms = ()) -> str:
    """Qt takes a tooltip for markup if it looks like it, so every one is escaped markup."""
    rows = "".join(
        f"<tr><td>{escape(words(term.label))}&nbsp;&nbsp;</td><td align=right>"
        f"{'' if term.amount is None else number(term.amount)}</td></tr>"
        for term in terms[:40]
    )
    body = escape(text).replace("\n", "<br>")
    if terms:
        return f"<qt><b>{body}</b><table>{rows}</table></qt>"
    return f"<qt>{body}</qt>" if text else ""


def heading(text: str) -> Label:
    label = Label(text.upper(), "dim", 10, bold=True, elide=True)
    label.setFont(theme.heading_font())
    # The dots of an Ü reach above the line.
    label.setMinimumHeight(15)
    return label


def row(
    *parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0), on: QWidget | None = None
) -> QHBoxLayout:
    layout = QHBoxLayout(on) if on else QHBoxLayout()
    _lay_out(layout, parts, spacing, margins)
    return layout


def column(
    *parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0), on: QWidget | None = None
) -> QVBoxLayout:
    layout = QVBoxLayout(on) if on else QVBoxLayout()
    _lay_out(layout, parts, spacing, margins)
    return layout


def _lay_out(layout: QBoxLayout, parts: Iterable[Part], spacing: int, margins: tuple[int, int, int, int]) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def boxed(layout: QLayout, name: str = "") -> QFrame:
    """A frame around a layout. The style sheet knows the names panel, card and prompt."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def rule() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


def scrolling(
    *parts: Part, filler: QWidget | None = None, margins: tuple[int, int, int, int] = (12, 8, 12, 8)
) -> QScrollArea:
    """A `filler` takes the spare room, so that its parts keep their sizes while one of them comes or goes."""
    page = QWidget()
    page.setObjectName("page")
    layout = column(*parts, STRETCH, margins=margins, on=page)
    if filler and (own := filler.layout()):
        own.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout.insertWidget(len(parts), filler, 10_000)
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.viewport().setAutoFillBackground(False)
    area.setWidget(page)
    # The bar takes its room from the margin, so that nothing moves when it appears.
    left, top, right, bottom = margins
    area.verticalScrollBar().rangeChanged.connect(
        lambda _, most: layout.setContentsMargins(left, top, max(0, right - _BAR) if most else right, bottom)
    )
    return area
