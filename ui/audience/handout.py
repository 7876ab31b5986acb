"""A picture or a passage that the GM shows to the players, over their map."""

from PySide6.QtCore import QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPaintEvent, QPalette, QPixmap, QTextDocument
from PySide6.QtWidgets import QWidget

from ui import theme

_SIZES = (34, 30, 26, 23, 20, 18, 16, 14, 12, 10)
_WIDEST = 1000
_PAD = 32


class _Passage(QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Nothing that a text names is fetched. Given None, Qt would go and look for the file itself."""
        blank = QPixmap(1, 1)
        blank.fill(Qt.GlobalColor.transparent)
        return blank


class Handout(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.title = ""
        self.picture: QPixmap | None = None
        self.passage = _Passage(self)
        self.hide()

    def put(self, title: str, content: QPixmap | str) -> None:
        """A string is Markdown."""
        self.title, self.picture = title, content if isinstance(content, QPixmap) else None
        features = QTextDocument.MarkdownFeature
        self.passage.setMarkdown(
            content if isinstance(content, str) else "", features.MarkdownDialectGitHub | features.MarkdownNoHTML
        )
        self.setAccessibleName(title)
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(24, 24, -24, -24)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            theme.fill(painter, self.rect(), "solid", 255 if self.picture else 205)
            if self.picture:
                size = self.picture.size().toSizeF().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
                painter.drawPixmap(_centred(size, room), self.picture, QRectF(self.picture.rect()))
            else:
                self._draw_passage(painter, room)

    def _draw_passage(self, painter: QPainter, room: QRectF) -> None:
        """As large as it fits."""
        width, heading = min(_WIDEST, room.width()), 46 if self.title else 0
        self.passage.setTextWidth(width - 2 * _PAD)
        for size in _SIZES:
            self.passage.setDefaultFont(theme.font(size))
            if (height := self.passage.size().height() + heading + 2 * _PAD) <= room.height():
                break
        sheet = _centred(QSizeF(width, min(height, room.height())), room)
        painter.setPen(theme.colour("accent"))
        painter.setBrush(theme.colour("panel"))
        painter.drawRoundedRect(sheet, 12, 12)
        inside = sheet.adjusted(_PAD, _PAD, -_PAD, 0)
        painter.setFont(theme.font(26, True))
        title = painter.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, int(inside.width()) - 4)
        painter.drawText(inside.adjusted(4, 0, 0, 0), 0, title)
        painter.setClipRect(sheet)
        painter.translate(inside.left(), inside.top() + heading)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, theme.colour("text"))
        self.passage.documentLayout().draw(painter, context)


def _centred(size: QSizeF, room: QRectF) -> QRectF:
    place = QRectF(room.topLeft(), size)
    place.moveCenter(room.center())
    return place
