"""A list of headings and entries with icons and life bars. It draws only the rows that show."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from ui import icons, theme
from ui.widgets.basics import finish_typing, own_parts, tip

Index = QModelIndex | QPersistentModelIndex
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Item(NamedTuple):
    key: Hashable
    title: str
    detail: str = ""
    icon: str = ""
    colour: str = "dim"
    life: float | None = None
    below: str = ""
    is_heading: bool = False
    chosen: bool = False
    active: bool = False
    faded: bool = False
    detail_colour: str = "dim"

    @property
    def height(self) -> int:
        return 42 if self.life is not None or self.below else 28


class LazyItems(Sequence[Item]):
    """Rows of one height that are made only when they are drawn."""

    def __init__(self, length: int, make: Callable[[int], Item]) -> None:
        self._length, self._make = length, make
        self._made: dict[int, Item] = {}

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if not 0 <= index < self._length:
            raise IndexError(index)
        if index not in self._made:
            self._made[index] = self._make(index)
        return self._made[index]


class _Model(QAbstractListModel):
    items: Sequence[Item] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.items)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return " ".join(self.items[index.row()][1:3])
        if role == Qt.ItemDataRole.ToolTipRole:
            item = self.items[index.row()]
            return tip("\n".join(part for part in (item.title, item.below, item.detail) if part))
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, listing: "Listing") -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, round(self._listing.items[index.row()].height * self._listing.scale))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item = self._listing.items[index.row()]
        lit = index.row() == self._listing.pointed_row and item.key is not None
        sharpness = painter.device().devicePixelRatioF()
        row = _row(item._replace(key=None), option.rect.width(), self._listing.scale, sharpness, lit, theme.current())
        painter.drawPixmap(option.rect.topLeft(), row)


@lru_cache(maxsize=200)
def _row(item: Item, width: int, scale: float, sharpness: float, lit: bool, _theme: str) -> QPixmap:
    """Kept as a picture, as scrolling would else draw every row again."""
    row = QPixmap(ceil(width * sharpness), ceil(item.height * scale * sharpness))
    row.setDevicePixelRatio(sharpness)
    row.fill(Qt.GlobalColor.transparent)
    with QPainter(row) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        box = QRectF(5.5, 1.5, width / scale - 11, item.height - 3)
        if item.chosen or item.active or lit:
            painter.setPen(QPen(theme.colour("accent")) if item.active else Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("raised" if item.chosen else "card"))
            painter.drawRoundedRect(box, 6, 6)
        _draw(painter, item, box.adjusted(7, 0, -7, 0))
    return row


def _draw(painter: QPainter, item: Item, box: QRectF) -> None:
    if item.icon:
        icons.draw(
            painter,
            item.icon,
            QRectF(box.left() - 2, box.center().y() - 10, 20, 20),
            theme.colour("dim" if item.faded else item.colour),
        )
        box.setLeft(box.left() + 25)
    top = QRectF(box.left(), box.top() + (3 if item.is_heading else 0), box.width(), 25 if item.height == 28 else 23)
    painter.setFont(theme.font(11))
    detail = painter.fontMetrics().elidedText(item.detail, Qt.TextElideMode.ElideRight, int(top.width() * 0.6))
    painter.setPen(theme.colour(item.detail_colour))
    painter.drawText(top, _RIGHT, detail)
    room = int(top.width()) - (painter.fontMetrics().horizontalAdvance(detail) + 6 if detail else 0)
    if item.below:
        painter.setPen(theme.colour("dim"))
        below = painter.fontMetrics().elidedText(item.below, Qt.TextElideMode.ElideRight, int(top.width()))
        painter.drawText(top.translated(0, 16), _LEFT, below)
    painter.setFont(theme.font(11, True) if item.is_heading else theme.font(12, item.active))
    painter.setPen(theme.colour("dim" if item.faded or item.is_heading else "text"))
    title = item.title.upper() if item.is_heading else item.title
    # The end of a unit's name is its number, which must not be the part that is cut.
    cut = Qt.TextElideMode.ElideMiddle if item.life is not None and title[-1].isdigit() else Qt.TextElideMode.ElideRight
    painter.drawText(top, _LEFT, painter.fontMetrics().elidedText(title, cut, room))
    if item.life is not None:
        draw_life(painter, QRectF(box.left(), box.bottom() - 12, box.width(), 4), item.life, "line")


def draw_life(painter: QPainter, bar: QRectF, life: float, behind: str) -> None:
    painter.fillRect(bar, theme.colour(behind))
    painter.fillRect(
        QRectF(bar.left(), bar.top(), bar.width() * life, bar.height()), theme.colour("good" if life > 0.4 else "foe")
    )


class Listing(QListView):
    """What is chosen comes from the items. A click only reports its key, and whether Ctrl or Shift was held."""

    picked = Signal(object, bool)
    opened = Signal(object)
    right_clicked = Signal(object, QPoint)
    dragged = Signal(object, object)

    def __init__(self, name: str, scale: float = 1) -> None:
        super().__init__()
        own_parts(self)
        self.scale = scale
        self.pointed_row = -1
        self._model = _Model(self)
        self._pressed: Hashable = None
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    @property
    def items(self) -> Sequence[Item]:
        return self._model.items

    def put(self, items: Sequence[Item]) -> None:
        old = self.items
        if not isinstance(items, LazyItems) and len(old) == len(items):
            differing = [index for index, (one, other) in enumerate(zip(old, items, strict=True)) if one != other]
            if all(old[index].height == items[index].height for index in differing):
                self._model.items = items
                for index in differing:
                    self.update(self._model.index(index))
                return
        position = self.verticalScrollBar().value()
        self.setUniformItemSizes(isinstance(items, LazyItems))
        self._model.beginResetModel()
        self._model.items = items
        self._model.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def bring_into_view(self, index: int) -> None:
        self.scrollTo(self._model.index(index))

    def fit_height(self, most: int) -> None:
        self.setFixedHeight(min(most, sum(item.height for item in self.items)) + 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.indexAt(event.position().toPoint()).row())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(-1)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._point_at(current.row())

    def _point_at(self, row: int) -> None:
        for changed in {row, self.pointed_row} if row != self.pointed_row else ():
            self.update(self._model.index(changed))
        self.pointed_row = row

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        self._pressed = (
            self._key_at(event.position().toPoint()) if event.button() == Qt.MouseButton.LeftButton else None
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, key, self._pressed = self._pressed, self._key_at(event.position().toPoint()), None
        if pressed is not None and key == pressed:
            held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
            self.picked.emit(key, bool(held))
        elif pressed is not None and key is not None:
            self.dragged.emit(pressed, key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (key := self._key_at(event.position().toPoint())) is not None
        ):
            self.opened.emit(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (key := self._key_at(event.pos())) is not None:
            self.right_clicked.emit(key, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            if (key := self.items[self.currentIndex().row()].key) is not None:
                self.picked.emit(key, False)
        else:
            super().keyPressEvent(event)

    def _key_at(self, point: QPoint) -> Hashable:
        index = self.indexAt(point)
        return self.items[index.row()].key if index.isValid() else None
