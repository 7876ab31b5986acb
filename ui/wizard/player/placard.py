"""Lines of words and figures, drawn as large as their room allows, to be read from across the table."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from referee.wizard.briefing.lines import Cell, Line
from ui import theme

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_WRAP = Qt.TextFlag.TextWordWrap
_SMALLEST, _PADDING = 8, 4
# The width holds about so many letters of the largest size.
_LETTERS = 27


class Placard(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines: Sequence[Line] = ()

    def put(self, lines: Sequence[Line]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.setAccessibleDescription("\n".join(" ".join(c.words for c in line.cells if c.words) for line in lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        sizes = range(max(_SMALLEST, self.width() // _LETTERS), _SMALLEST - 1, -1)
        fitting = (size for size in sizes if sum(self._height(line, size) for line in self.lines) <= self.height())
        size, top = next(fitting, _SMALLEST), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line in self.lines:
                box = QRectF(0, top, self.width(), self._height(line, size))
                self._draw(painter, line, box, size)
                top = box.bottom()

    def _height(self, line: Line, size: int) -> float:
        if line.style == "prose":
            return _wrapped(line.cells[0].words, size, self.width()) + 0.5 * size
        if line.style == "prompt":
            question, answers = line.cells
            room = self.width() - 2 * size
            return _wrapped(question.words, _large(size), room, True) + _wrapped(answers.words, size, room) + 2.2 * size
        return size * (2.2 if line.style == "heading" else 1.5)

    def _draw(self, painter: QPainter, line: Line, box: QRectF, size: int) -> None:
        first = line.cells[0]
        if line.style == "prompt":
            _draw_prompt(painter, line, box, size)
        elif line.style == "prose":
            painter.setFont(theme.font(size))
            painter.setPen(theme.colour(first.colour))
            painter.drawText(box.adjusted(0, 0.3 * size, 0, 0), _WRAP, first.words)
        elif line.style == "heading":
            _draw_cells(painter, line.cells, box.adjusted(0, 0.8 * size, 0, 0), round(0.8 * size), True)
        else:
            _draw_cells(painter, line.cells, box, size, line.style == "bold")


def _large(size: int) -> int:
    return round(1.3 * size)


def _wrapped(words: str, size: int, width: int, bold: bool = False) -> int:
    metrics = QFontMetrics(theme.font(size, bold))
    return metrics.boundingRect(0, 0, width, 10_000, _WRAP, words).height() if words else 0


def _draw_prompt(painter: QPainter, line: Line, box: QRectF, size: int) -> None:
    question, answers = line.cells
    painter.setPen(QPen(theme.colour(question.colour), 2))
    painter.setBrush(theme.colour("card"))
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -0.5 * size), 7, 7)
    inside = box.adjusted(size, 0.7 * size, -size, 0)
    painter.setFont(theme.font(_large(size), True))
    painter.drawText(inside, _WRAP, question.words)
    inside.setTop(inside.top() + _wrapped(question.words, _large(size), round(inside.width()), True) + 0.3 * size)
    painter.setFont(theme.font(size))
    painter.setPen(theme.colour("text"))
    painter.drawText(inside, _WRAP, answers.words)


def _draw_cells(painter: QPainter, cells: Sequence[Cell], box: QRectF, size: int, bold: bool) -> None:
    """Words that are too long for their cell shrink by up to a third, and are cut only then."""
    metrics, left = QFontMetrics(theme.font(size, bold)), box.left()
    needs = [metrics.horizontalAdvance(cell.words) + _PADDING for cell in cells]
    for cell, need, width in zip(cells, needs, _widths(cells, needs, box.width()), strict=True):
        painter.setFont(theme.font(max(round(size * 0.67), min(size, int(size * width / need))), bold))
        painter.setPen(theme.colour(cell.colour))
        words = painter.fontMetrics().elidedText(cell.words, Qt.TextElideMode.ElideRight, int(width))
        painter.drawText(QRectF(left, box.top(), width, box.height()), _RIGHT if cell.right else _LEFT, words)
        left += width


def _widths(cells: Sequence[Cell], needs: Sequence[int], width: float) -> list[float]:
    """A label and the figure after it share the room between them by need."""
    widths = [width * cell.share / sum(cell.share for cell in cells) for cell in cells]
    for index, (label, figure) in enumerate(pairwise(cells)):
        if figure.right and not label.right:
            room = widths[index] + widths[index + 1]
            widths[index] = room * needs[index] / (needs[index] + needs[index + 1])
            widths[index + 1] = room - widths[index]
    return widths
