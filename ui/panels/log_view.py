"""The log. It is drawn from the newest line upward, and reads from the file only the lines that it shows."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from referee.base.text import tr
from referee.engine.log import Entry
from ui import theme
from ui.desk import AnyDesk
from ui.widgets.basics import own_parts

TONES = {"quiet": "dim", "harm": "foe", "good": "good", "alert": "accent", "gm": "override", "note": "friend"}
_STAMP = 58
_MOST_CHARACTERS = 600


class LogView(QAbstractScrollArea):
    picked = Signal(object)

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        own_parts(self)
        self.setAccessibleName(tr("window.log"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(40)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().setPageStep(4)
        self._desk = desk
        self._wanted: Callable[[Entry], bool] | None = None
        # The numbers of the lines that pass the filter, while there is one.
        self._found: list[int] = []
        self._position = desk.table.position._replace(revision=-1, log_end=0)
        self.loaded: dict[int, tuple[Entry, str]] = {}
        self.drawn: list[tuple[QRect, Entry]] = []

    def filter(self, wanted: Callable[[Entry], bool] | None) -> None:
        if wanted is None and self._wanted is None:
            return
        self._wanted = wanted
        self._found = [number for number, entry in enumerate(self._desk.table.log()) if wanted(entry)] if wanted else []
        self._scroll(to_end=True)

    def refresh(self) -> None:
        table, old = self._desk.table, self._position
        if table.position.revision == old.revision:
            return
        self._position = now = table.position
        # After more than one write, any line may have been undone and replaced.
        kept = min(old.log_end, now.log_end) if now.revision == old.revision + 1 else 0
        self.loaded = {number: line for number, line in self.loaded.items() if kept - 100 <= number < kept}
        if self._wanted:
            new = enumerate(table.file.log(kept, now.log_end), kept)
            self._found = [n for n in self._found if n < kept] + [n for n, entry in new if self._wanted(entry)]
        bar = self.verticalScrollBar()
        self._scroll(to_end=bar.value() == bar.maximum())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.viewport().rect()
        self.drawn, bottom = [], area.height()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, theme.colour("panel"))
            for row in range(min(self.verticalScrollBar().value(), self._count() - 1), -1, -1):
                entry, text = self._line(self._found[row] if self._wanted else row)
                look = (TONES.get(entry.tone, "text"), area.width(), self.devicePixelRatioF(), theme.current())
                picture = _picture(str(entry.stamp or ""), text, *look)
                height = round(picture.deviceIndependentSize().height())
                # A line is left out rather than cut in half, unless it is the only one.
                if height > bottom + 4 and self.drawn:
                    break
                bottom -= height
                painter.drawPixmap(0, bottom, picture)
                self.drawn.insert(0, (QRect(0, bottom, area.width(), height), entry))
            if not self.drawn:
                painter.setPen(theme.colour("dim"))
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignCenter, tr("window.no_match" if self._wanted else "window.empty_log")
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for place, entry in self.drawn:
            if place.contains(event.position().toPoint()):
                self.picked.emit(entry)
                return

    def _count(self) -> int:
        return len(self._found) if self._wanted else self._desk.table.position.log_end

    def _line(self, number: int) -> tuple[Entry, str]:
        if number not in self.loaded:
            entry = self._desk.table.file.log(number, number + 1)[0]
            text = str(entry.text)
            self.loaded[number] = entry, text if len(text) < _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"
        return self.loaded[number]

    def _scroll(self, to_end: bool) -> None:
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, self._count() - 1))
        if to_end:
            bar.setValue(bar.maximum())
        self.viewport().update()


@lru_cache(maxsize=64)
def _picture(stamp: str, text: str, colour: str, width: int, sharpness: float, _theme: str) -> QPixmap:
    """Every new line moves the others up, and laying them out again would slow each click."""
    wrapped = Qt.TextFlag.TextWordWrap
    height = QFontMetrics(theme.font(12)).boundingRect(0, 0, width - _STAMP, 1000, wrapped, text).height() + 4
    picture = QPixmap(QSize(width, height) * sharpness)
    picture.setDevicePixelRatio(sharpness)
    picture.fill(theme.colour("panel"))
    with QPainter(picture) as painter:
        painter.setFont(theme.font(12))
        painter.setPen(theme.colour("dim"))
        painter.drawText(QRect(2, 2, _STAMP, height), 0, stamp)
        painter.setPen(theme.colour(colour))
        painter.drawText(QRect(_STAMP, 2, width - _STAMP, height), wrapped, text)
    return picture
