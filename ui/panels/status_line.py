"""The line at the map's lower edge: the tool's options and hint, or a refusal with "Do it anyway"."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from referee.base.text import tr
from ui import theme
from ui.desk import Notice
from ui.map.view import MapView
from ui.widgets.basics import Button, Choice, Label, boxed, row, tip
from ui.widgets.button_flow import ButtonFlow

# The room that a hint of two lines and the buttons for zooming need, in pixels.
_BESIDE_OPTIONS = 400
# Kept for what the pointer is on, so that the hint is not laid out anew at each move.
_WHERE = 120


class StatusLine(QWidget):
    HEIGHT = 28
    rearranged = Signal()

    def __init__(self, map_view: MapView) -> None:
        super().__init__()
        self.options = ButtonFlow()
        self.message = Label(size=11, wrap=True)
        self.offer = Button("", look="strong")
        self.where = Label(colour="dim", size=11)
        self.where.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.notice: Notice | None = None
        self._hint, self._only_notices = "", False
        zooms = (
            Button(tr("action.zoom_out"), lambda: map_view.zoom(0.8), "flat", "magnify-minus-outline"),
            Button(tr("action.zoom_in"), lambda: map_view.zoom(1.25), "flat", "magnify-plus-outline"),
            Button(tr("action.fit"), lambda: map_view.show_frame(None), "flat", "fit-to-screen-outline"),
        )
        self._zooms = boxed(row(*zooms, spacing=0))
        line = row(self.message, self.offer, self.where, self._zooms)
        line.setStretch(0, 1)
        self._layout = row(self.options, line, spacing=6, margins=(10, 1, 8, 2), on=self)
        self.options.hide()
        self.offer.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def put_hint(self, hint: str, where: str) -> None:
        self.where.put(where)
        if hint != self._hint:
            was_short, self._hint = self._is_short, hint
            if self.notice is None:
                self.message.put(hint, "dim")
            if not (was_short and self._is_short):
                self._show()

    def put_options(self, choices: Sequence[Choice]) -> None:
        if choices or self.options.widgets:
            self.options.put(choices)
            self._show()

    def put_notice(self, notice: Notice | None) -> None:
        if notice or self.notice:
            self.notice = notice
            self.offer.put(notice.offer if notice else "")
            self.offer.act = notice.take_offer if notice else None
            self.offer.setVisible(bool(notice and notice.offer))
            self.message.setToolTip(tip(notice.message if notice else ""))
            self._show()
            self.update()

    def only_notices(self, only: bool) -> None:
        """While a page covers the map."""
        self._only_notices = only
        self._zooms.setVisible(not only)
        self._show()

    def arrange(self, width: int) -> tuple[int, int]:
        """The options stand beside the hint, or over it where they are many.

        Gives the height of the whole, and the part of it that the map must stay clear of.
        """
        options = 0 if self.options.isHidden() else self.options.sizeHint().width()
        stacked = options > 0 and options + _BESIDE_OPTIONS > width
        self._layout.setDirection(QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight)
        self._layout.setStretch(1, int(not stacked))
        lasting = self.HEIGHT + (self.options.heightForWidth(width - 18) + 6 if stacked else 0)
        return max(lasting, min(180, self.heightForWidth(width))), lasting

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.fill(painter, event.rect(), "solid")
            if self.notice is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.colour("foe" if self.notice.is_problem else "raised"))
            painter.setBrush(theme.colour("panel"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2.5, 0.5, -2.5, -1.5), 7, 7)

    @property
    def _is_short(self) -> bool:
        """Whether the message takes one line, so that nothing need move for it."""
        return self.isVisible() and self.message.whole_width < self.message.width()

    def _show(self) -> None:
        notice = self.notice
        self.options.setVisible(bool(self.options.widgets) and not self._only_notices)
        self.where.setVisible(notice is None)
        self.where.setMinimumWidth(0 if self.options.widgets else _WHERE)
        if notice:
            self.message.put(notice.message, "foe" if notice.is_problem else "text")
        else:
            self.message.put(self._hint, "dim")
        if self.parentWidget():
            self.setVisible(notice is not None or not self._only_notices)
        self.rearranged.emit()
