"""The log. It is drawn from the newest line upward, and reads from the file only the lines that it shows."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTextLayout
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from referee.base.text import tr
from referee.engine.log import Entry
from ui import icons, theme
from ui.desk import AnyDesk
from ui.panels.log_lines import LogLine, worded
from ui.panels.log_search import LogSearch
from ui.widgets.basics import tip

TONES = {"quiet": "dim", "harm": "foe", "good": "good", "alert": "accent", "gm": "override", "note": "friend"}
# The widths of the columns at the right: the stamp, and the count of folded lines.
_STAMP, _FOLD = 52, 36
_MOST_FOLDED = 40
_MOST_KEPT = 100


class LogView(QAbstractScrollArea):
    """Routine lines fold into the line that follows them."""

    picked = Signal(object)

    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self.setAccessibleName(tr("window.log"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumHeight(18)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().setPageStep(4)
        self._desk = desk
        self.search: LogSearch | None = None
        self._is_shut = False
        self._position = desk.table.position._replace(revision=-1, log_end=0)
        # The numbers of the lines whose routine lines the GM has unfolded.
        self._unfolded: set[int] = set()
        self.loaded: dict[int, LogLine] = {}
        self.drawn: list[tuple[QRect, Entry]] = []
        self.folds: dict[int, QRect] = {}

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def filter(self, wanted: Callable[[Entry], bool] | None) -> None:
        if self._is_shut or (wanted is None and self.search is None):
            return
        if self.search:
            self.search.stop()
        self.search = LogSearch(self._desk.table, wanted) if wanted else None
        if self.search:
            self.search.advanced.connect(self._show_older)
            self.search.go_on()
        self._scroll(to_end=True)

    def shut(self) -> None:
        self._is_shut = True
        if self.search:
            self.search.stop()

    def refresh(self) -> None:
        table, old, bar = self._desk.table, self._position, self.verticalScrollBar()
        if table.position.revision == old.revision:
            return
        self._position = now = table.position
        at_end = bar.value() == bar.maximum()
        # After more than one write, any line may have been undone and replaced.
        kept = min(old.log_end, now.log_end) if now.revision == old.revision + 1 else 0
        if kept < old.log_end or len(self.loaded) > 2 * _MOST_KEPT:
            self.loaded = {number: line for number, line in self.loaded.items() if kept - _MOST_KEPT <= number < kept}
        self._unfolded = {number for number in self._unfolded if number < kept}
        if self.search:
            self.search.follow(kept)
        self._scroll(at_end)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, search = self.viewport().rect(), self.search
        self.drawn, self.folds, bottom = [], {}, area.height()
        with QPainter(self.viewport()) as painter:
            theme.fill(painter, area, "panel")
            for number, folded in self._rows():
                line = self._line(number)
                colour = "text" if line.result and line.entry.tone != "gm" else TONES.get(line.entry.tone, "text")
                words = (line.result, line.result_colour, line.short, colour, str(line.entry.stamp or ""))
                fold = -folded if number in self._unfolded else folded
                picture = _picture(*words, fold, area.width(), self.devicePixelRatioF(), theme.current())
                height = round(picture.deviceIndependentSize().height())
                # A line is left out rather than cut in half. If it is the only one, its beginning shows.
                if height > bottom + 3 and self.drawn:
                    break
                bottom = max(bottom - height, 0 if not self.drawn else -3)
                painter.drawPixmap(0, bottom, picture)
                self.drawn.insert(0, (QRect(0, bottom, area.width(), height), line.entry))
                if folded:
                    self.folds[number] = QRect(area.width() - _STAMP - _FOLD, bottom, _FOLD, height)
            if search and search.unread:
                done = 1 - search.unread / max(1, self._position.log_end)
                theme.fill(painter, QRectF(0, 0, round(area.width() * done), 2), "accent_fill")
            if not self.drawn:
                painter.setPen(theme.colour("dim"))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._why_empty())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if clicked := {number for number, place in self.folds.items() if place.contains(point)}:
            self._unfolded ^= clicked
            self.viewport().update()
        elif entry := next((entry for place, entry in self.drawn if place.contains(point)), None):
            self.picked.emit(entry)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        on_fold = any(place.contains(event.pos()) for place in self.folds.values())
        under = (worded(entry).whole for place, entry in self.drawn if place.contains(event.pos()))
        QToolTip.showText(event.globalPos(), tip(tr("window.folded_tip") if on_fold else next(under, "")), self)
        return True

    def _rows(self) -> Iterator[tuple[int, int]]:
        """From the bottom up: each line's number, and how many routine lines before it belong to it."""
        number = min(self.verticalScrollBar().value(), self._count() - 1)
        if self.search:
            yield from ((self.search.found[row], 0) for row in range(number, -1, -1))
            return
        while number >= 0:
            first = number
            while first > max(0, number - _MOST_FOLDED) and self._line(first - 1).is_routine:
                first -= 1
            yield number, number - first
            if number in self._unfolded:
                yield from ((routine, 0) for routine in range(number - 1, first - 1, -1))
            number = first - 1

    def _why_empty(self) -> str:
        if self.search is None:
            return tr("window.empty_log")
        return tr("window.searching" if self.search.unread else "window.no_match")

    def _count(self) -> int:
        return len(self.search.found) if self.search else self._desk.table.position.log_end

    def _line(self, number: int) -> LogLine:
        if number not in self.loaded:
            self.loaded[number] = worded(self._desk.table.file.log(number, number + 1)[0])
        return self.loaded[number]

    def _show_older(self) -> None:
        """Older lines have been found, which must not move those on show."""
        bar = self.verticalScrollBar()
        from_end = bar.maximum() - bar.value()
        self._scroll(to_end=False)
        bar.setValue(bar.maximum() - from_end)

    def _scroll(self, to_end: bool) -> None:
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, self._count() - 1))
        if to_end:
            bar.setValue(bar.maximum())
        self.viewport().update()


@lru_cache(maxsize=64)
def _picture(
    result: str,
    result_colour: str,
    text: str,
    colour: str,
    stamp: str,
    fold: int,
    width: int,
    sharpness: float,
    _theme: str,
) -> QPixmap:
    """Every new line moves the others up, and laying them out again would slow each click.

    `fold` is the number of routine lines, and negative while they are unfolded.
    """
    left = min(width // 3, theme.text_width(result, theme.font(12, True)) + 9) if result else 0
    right = (_STAMP if stamp or fold else 0) + (_FOLD if fold else 0)
    lines = _wrapped(text, width - left - right)
    height = ceil(lines.boundingRect().height()) + 4
    picture = QPixmap(QSize(width, height) * sharpness)
    picture.setDevicePixelRatio(sharpness)
    picture.fill(theme.colour("panel"))
    with QPainter(picture) as painter:
        if result:
            painter.setFont(theme.font(12, True))
            painter.setPen(theme.colour(result_colour))
            painter.drawText(QRect(0, 2, left, height), 0, result)
        painter.setPen(theme.colour(colour))
        lines.draw(painter, QPointF(left, 2))
        painter.translate(width - _STAMP - _FOLD, 0)
        _draw_end(painter, stamp, fold)
    return picture


def _draw_end(painter: QPainter, stamp: str, fold: int) -> None:
    """The two columns at the right."""
    painter.setFont(theme.font(10))
    painter.setPen(theme.colour("dim"))
    painter.drawText(QRect(0, 4, _STAMP + _FOLD - 4, 14), Qt.AlignmentFlag.AlignRight, stamp)
    if fold:
        painter.setPen(theme.colour("accent"))
        painter.drawText(QRect(0, 4, _FOLD - 15, 14), Qt.AlignmentFlag.AlignRight, str(abs(fold)))
        arrow = QRectF(_FOLD - 16, 2, 16, 16)
        icons.draw(painter, "menu-right" if fold > 0 else "menu-up", arrow, theme.colour("accent"))


def _wrapped(text: str, width: int) -> QTextLayout:
    """Laid out once, for measuring and for drawing."""
    lines, top = QTextLayout(text.replace("\n", "\u2028"), theme.font(12)), 0
    lines.setCacheEnabled(True)
    lines.beginLayout()
    while (line := lines.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += ceil(line.height())
    lines.endLayout()
    return lines
