"""The top bar: the game's status, undo and redo, and the one button that does the next thing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QWidget

from referee.base.terms import Terms
from referee.base.text import local_name, tr
from referee.engine import by_hand
from ui import icons, theme
from ui.desk import AnyDesk
from ui.widgets.basics import STRETCH, Button, Label, column, row, tip
from ui.widgets.fields import Field, NumberField
from ui.widgets.stable_groups import Keyed

_WIDEST = 260


class Status(NamedTuple):
    """A caption over a value. With a number and `changed`, the number comes first and can be edited."""

    key: str
    caption: str
    text: str = ""
    colour: str = "text"
    number: float | None = None
    changed: Callable[[Any], object] | None = None
    changed_by: Callable[[int], object] | None = None
    terms: Terms = ()
    explanation: str = ""


class _StatusWidget(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.text = Label(colour="dim", size=11, elide=True), Label(size=15, bold=True, elide=True)
        self.field = NumberField("", look="flat")
        self.field.setFont(theme.font(15, True))
        self.field.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.field.fractions = True
        self._shown: tuple[object, ...] = ()
        self._width = 0
        column(self.caption, row(self.field, self.text, STRETCH, spacing=0), spacing=0, margins=(0, 0, 20, 0), on=self)

    def put(self, status: Status) -> None:
        self.field.changed, self.field.changed_by = status.changed, status.changed_by
        if (shown := (*status[:5], *status[7:])) == self._shown:
            return
        self._shown = shown
        self.caption.put(status.caption)
        self.text.put(status.text, status.colour)
        self.field.setVisible(status.number is not None)
        self.setToolTip(tip(status.explanation, status.terms))
        if status.number is not None:
            self.field.setAccessibleName(status.caption)
            self.field.fractions = status.key == "reputation"
            self.field.put_number(status.number, colour=status.colour)
            self.field.setFixedWidth(self.field.fontMetrics().horizontalAdvance(self.field.text()) + 12)
        # It never shrinks, so that its neighbours stay where they are from turn to turn.
        value = self.text.sizeHint().width() + (0 if status.number is None else self.field.width())
        if (wanted := min(_WIDEST, max(value, self.caption.sizeHint().width()) + 22)) > self._width:
            self._width = wanted
            self.setFixedWidth(wanted)


class TopBar(QFrame):
    def __init__(self, desk: AnyDesk, show_players: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedHeight(44)
        self._desk = desk
        self.title = Field(tr("window.campaign_name"), lambda title: desk.do(by_hand.set_title, title), "flat")
        self.title.setFont(theme.font(13, True))
        self.title.setFixedWidth(190)
        self.title.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.statuses = Keyed(lambda _: _StatusWidget(), columns=8, spacing=0, stretch=False)
        self.undo = Button(tr("action.undo"), lambda: desk.attempt(desk.table.undo), "flat", "undo")
        self.redo = Button(tr("action.redo"), lambda: desk.attempt(desk.table.redo), "flat", "redo")
        self.undo.setIcon(icons.fading("undo"))
        self.redo.setIcon(icons.fading("redo"))
        players = Button(tr("action.players"), show_players, "flat", "monitor-eye")
        for button in (self.undo, self.redo, players):
            button.setIconSize(QSize(22, 22))
        self.primary = Button("", look="primary", elide=True)
        self.primary.fix_width(276)
        self.primary.setToolTip(tip(tr("window.primary_tip")))
        row(
            self.title,
            self.statuses,
            STRETCH,
            self.undo,
            self.redo,
            players,
            self.primary,
            margins=(10, 0, 12, 6),
            on=self,
        )

    def put(self, statuses: Sequence[Status], primary: str) -> None:
        self.title.put(local_name(self._desk.state.title))
        for widget, status in zip(self.statuses.keep([status.key for status in statuses]), statuses, strict=True):
            widget.put(status)
        self.undo.setEnabled(self._desk.table.can_undo)
        self.redo.setEnabled(self._desk.table.can_redo)
        self.primary.put(primary)
