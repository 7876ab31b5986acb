"""The colours and fonts of the dark and the light theme."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from referee.base.shipped import FOLDER, shipped_json, shipped_text

_chosen = "dark"
_for_a_moment = ContextVar("theme", default="")
_HERO_COLOURS = 8
_ROLES = {
    "Window": "back", "WindowText": "text", "Base": "back", "AlternateBase": "card", "Text": "text", "Button": "raised",
    "ButtonText": "text", "Highlight": "accent_fill", "HighlightedText": "on_accent", "PlaceholderText": "dim",
    "ToolTipBase": "card", "ToolTipText": "text", "Link": "accent", "Accent": "accent_fill",
}  # fmt: skip
# The colour of each side's icons in lists.
SIDES = {"hero": "friend", "ally": "good", "neutral": "dim", "foe": "foe"}


def current() -> str:
    return _for_a_moment.get() or _chosen


@contextmanager
def used(name: str) -> Iterator[None]:
    """Another theme for a moment and for this thread alone, such as the light one for paper."""
    earlier = _for_a_moment.set(name)
    try:
        yield
    finally:
        _for_a_moment.reset(earlier)


def colour(name: str, alpha: int = 255, theme: str | None = None) -> QColor:
    return _colour(theme or current(), name, alpha)


def fill(painter: QPainter, area: QRect | QRectF, name: str, alpha: int = 255) -> None:
    """`fillRect` would have PySide build the two hundred presets of gradients, which slows the first paint."""
    painter.setBackground(colour(name, alpha))
    painter.eraseRect(area)


def on_map(name: str, alpha: int = 255) -> QColor:
    """The floor is light in both themes, so what is drawn on it has shades of its own."""
    return colour(f"map_{name}" if f"map_{name}" in _colours()[current()] else name, alpha)


def ink(name: str) -> QPalette:
    """For a label or a field. Through the style sheet, each change of colour would style it anew."""
    return _ink(current(), name)


@cache
def _ink(theme: str, name: str) -> QPalette:
    palette = QPalette()
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text):
        palette.setColor(role, colour(name, theme=theme))
    return palette


def hero_colour(number: int) -> QColor:
    return colour(f"hero_{number % _HERO_COLOURS}")


def _colours() -> dict[str, dict[str, str]]:
    return shipped_json("themes/colours.json")


@cache
def _colour(theme: str, name: str, alpha: int) -> QColor:
    found = QColor(_colours()[theme][name])
    found.setAlpha(alpha)
    return found


@cache
def font(pixels: int = 13, bold: bool = False) -> QFont:
    made = QFont(QApplication.font())
    # Without a window, Windows has no default font, and Qt would take the first by the alphabet.
    made.setFamilies([made.family(), "Segoe UI", "DejaVu Sans"])
    made.setPixelSize(max(1, pixels))
    made.setBold(bold)
    return made


@lru_cache(maxsize=512)
def text_width(text: str, written_in: QFont) -> int:
    return QFontMetrics(written_in).horizontalAdvance(text)


def fitting(text: str, written_in: QFont, width: int, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
    """The text, shortened if it is wider than this."""
    return text if text_width(text, written_in) < width else QFontMetrics(written_in).elidedText(text, cut, width)


@cache
def heading_font() -> QFont:
    made = QFont(font(10, True))
    made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return made


def apply(name: str, window: QWidget) -> None:
    """The style sheet is the window's and not the application's, so widgets are styled once, as they join it."""
    global _chosen
    _chosen = name
    palette = QPalette(colour("raised"), colour("panel"))
    for role, colour_name in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], colour(colour_name))
    QApplication.setPalette(palette)
    QApplication.setFont(font(12))
    dress(window)


def dress(window: QWidget) -> None:
    values = {
        **_colours()[current()],
        "folder": (FOLDER / "themes").as_posix(),
    }
    window.setStyleSheet(Template(shipped_text("themes/style.qss")).substitute(values))
