"""A list of headings and entries with icons and life bars. It draws only the rows that show."""

from collections.abc import Callable, Hashable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from ui import theme
from ui.widgets.basics import finish_typing, tip
from ui.widgets.rows import Item, picture

Index = QModelIndex | QPersistentModelIndex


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
            chips = (chip.text for chip in item.chips)
            return tip("\n".join(part for part in (item.title, item.below, item.detail, *chips) if part))
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, listing: "Listing") -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, round(self._listing.items[index.row()].height * self._listing.scale))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._listing.picture_of(index.row(), option.rect.width(), painter.device().devicePixelRatioF())
        painter.drawPixmap(option.rect.topLeft(), row)


class Listing(QListView):
    """What is chosen comes from the items. A click only reports its key, and whether Ctrl or Shift was held."""

    picked = Signal(object, bool)
    opened = Signal(object)
    right_clicked = Signal(object, QPoint)
    dragged = Signal(object, object)
    # The arrow of a row that folds was clicked. A heading reports `picked` instead.
    fold_clicked = Signal(object)

    def __init__(self, name: str, scale: float = 1) -> None:
        super().__init__()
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
            replaced = compress(count(), map(is_not, old, items))
            differing = [index for index in replaced if old[index] != items[index]]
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

    def show_from(self, index: int) -> None:
        """A row and those that follow it. It scrolls by pages, so that the rows stay put from turn to turn."""
        wanted = (self.visualRect(self._model.index(row)) for row in (index, min(index + 1, len(self.items) - 1)))
        if any(row.top() < 0 or row.bottom() >= self.viewport().height() for row in wanted):
            self.scrollTo(self._model.index(index), QListView.ScrollHint.PositionAtTop)

    def picture_of(self, row: int, width: int, sharpness: float) -> QPixmap:
        item = self.items[row]
        lit = row == self.pointed_row and item.key is not None
        return picture(item._replace(key=None), width, self.scale, sharpness, lit, theme.current())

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
        if pressed is not None and key == pressed and self._on_arrow(event.position().toPoint()):
            self.fold_clicked.emit(key)
        elif pressed is not None and key == pressed:
            held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
            self.picked.emit(key, bool(held))
        elif pressed is not None and key is not None:
            self.dragged.emit(pressed, key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        key = self._key_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and key is not None:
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

    def _on_arrow(self, point: QPoint) -> bool:
        item = self.items[self.indexAt(point).row()]
        return item.folded is not None and not item.is_heading and point.x() > self.viewport().width() - 34 * self.scale

    def _key_at(self, point: QPoint) -> Hashable:
        index = self.indexAt(point)
        return self.items[index.row()].key if index.isValid() else None
