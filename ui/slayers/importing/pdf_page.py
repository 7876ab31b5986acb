"""The page on which the GM drags a box over a page of a PDF, to take what lies in it as a map."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from referee.base.progress import Progress
from referee.base.text import tr
from referee.exchange.pdf import map_taking
from ui.desk import Job
from ui.map.tool import outline
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Label, column, row
from ui.widgets.work import Work

# In pixels: less is a click.
_SMALLEST_BOX = 12


class PageView(QWidget):
    # In parts of the page.
    boxed = Signal(QRectF)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("pdf.page_view"))
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(160, 100)
        self.picture = QImage()
        self._corners: tuple[QPointF, QPointF] | None = None

    @property
    def place(self) -> QRectF:
        size = QSizeF(self.picture.size()).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF(QPointF(), size)
        place.moveCenter(QRectF(self.rect()).center())
        return place

    def put(self, picture: QImage) -> None:
        self.picture, self._corners = picture, None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.place, self.picture)
            if self._corners:
                outline(painter, self._box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.picture.isNull():
            self._corners = event.position(), event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._corners:
            self._corners = self._corners[0], event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        box, place = self._box, self.place
        if min(box.width(), box.height()) < _SMALLEST_BOX:
            self.put(self.picture)
            return
        box.translate(-place.topLeft())
        across, down = place.width(), place.height()
        self.boxed.emit(QRectF(box.x() / across, box.y() / down, box.width() / across, box.height() / down))

    @property
    def _box(self) -> QRectF:
        return QRectF(*self._corners).normalized().intersected(self.place) if self._corners else QRectF()


class PdfPage(Page):
    """`taken` is called once the map is in the campaign."""

    wide = True

    def __init__(self, view: Navigator, path: Path, taken: Callable[[], object]) -> None:
        super().__init__()
        self.title = tr("pdf.take_title", name=path.name)
        self._view, self._path, self._taken = view, path, taken
        self._number, self._pages = 0, 1
        self.sheet = PageView()
        self.sheet.boxed.connect(self._take)
        self.counter = Label(colour="dim")
        self.back = Button(tr("pdf.previous_page"), lambda: self._turn_to(self._number - 1), "flat", "chevron-left")
        self.on = Button(tr("pdf.next_page"), lambda: self._turn_to(self._number + 1), "flat", "chevron-right")
        whole = Button(tr("pdf.whole_page"), lambda: self._take(QRectF(0, 0, 1, 1)))
        bar = row(Label(tr("pdf.drag_hint"), "dim", elide=True), STRETCH, self.back, self.counter, self.on, whole)
        column(bar, self.sheet, margins=(16, 0, 16, 10), on=self).setStretch(1, 1)
        self._drawing: Work | None = None

    def begin(self) -> None:
        self._turn_to(0)

    def end(self) -> None:
        if self._drawing:
            self._drawing.stop()

    def _turn_to(self, number: int) -> None:
        def draw(_: Progress) -> tuple[QImage, int]:
            png, pages = map_taking.page_picture(self._path, number)
            return QImage.fromData(png), pages

        self.end()
        self._number = number
        self._show_number()
        self._drawing = self._view.background.run(tr("window.reading", name=self._path.name), draw, self._show)
        self._drawing.ended.connect(self._forget_drawing)

    def _forget_drawing(self) -> None:
        self._drawing = None

    def _show(self, drawn: tuple[QImage, int]) -> None:
        picture, self._pages = drawn
        self.sheet.put(picture)
        self._show_number()

    def _show_number(self) -> None:
        self.counter.put(tr("pdf.page_of", page=self._number + 1, pages=self._pages))
        self.back.setEnabled(self._number > 0)
        self.on.setEnabled(self._number + 1 < self._pages)

    def _take(self, part: QRectF) -> None:
        desk, taken = self._view.desk, self._taken
        edges = part.left(), part.top(), part.right(), part.bottom()
        read = partial(map_taking.command, self._path, self._number, edges, desk.state)
        title = tr("window.reading", name=self._path.name)
        self._view.background.run(title, lambda _: read(), lambda command: desk.run(Job(command, then=taken)))
