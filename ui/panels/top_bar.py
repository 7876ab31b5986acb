"""The top bar: the game's status, undo and redo, and the one button that does the next thing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from referee.base.terms import Terms
from referee.base.text import local_name, number, tr
from referee.engine import by_hand
from ui import icons, theme
from ui.desk import AnyDesk
from ui.widgets.basics import STRETCH, Button, Label, row, tip
from ui.widgets.fields import Field, NumberField
from ui.widgets.stable_groups import Keyed

_WIDEST, _HEIGHT, _CAPTION = 280, 38, 17
_TITLE, _ICONS = 190, 140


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
    # What a click on it does.
    act: Callable[[], object] | None = None
    # It is left out when the bar has no room.
    minor: bool = False
    # Texts that it will have in other turns, for which it keeps room.
    later: tuple[str, ...] = ()


class _StatusWidget(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.text = Label(colour="dim", size=11, elide=True), Label(size=15, bold=True, elide=True)
        self.field = NumberField("", look="flat")
        self.field.setFont(theme.font(15, True))
        self.field.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.field.fractions = True
        # It has a fixed size and no layout, as its text changes with nearly every click.
        self.setFixedHeight(_HEIGHT)
        self.wanted_width, self.minor = 0, False
        # It lies over the whole, unseen until it is pointed at.
        self.button = Button("", look="cover")
        for part in (self.caption, self.field, self.text, self.button):
            part.setParent(self)
        self.button.hide()

    def put(self, status: Status) -> None:
        self.field.changed, self.field.changed_by = status.changed, status.changed_by
        self.button.act, self.minor = status.act, status.minor
        self._put_frame(status)
        self.text.put(status.text, status.colour)
        if status.number is not None:
            self.field.put_number(status.number, colour=status.colour)
        self._keep_room(self.text.whole_width + (0 if status.number is None else self.field.width()))

    def _put_frame(self, status: Status) -> None:
        self.caption.put(status.caption)
        self.button.setAccessibleName(status.caption)
        self.button.setVisible(status.act is not None)
        self.field.setVisible(status.number is not None)
        self.setToolTip(tip(status.explanation, status.terms))
        if status.number is not None:
            self.field.setAccessibleName(status.caption)
            self.field.fractions = status.key == "reputation"
            self.field.setFixedWidth(theme.text_width(number(status.number), self.field.font()) + 12)
        self._arrange()
        self._keep_room(max((self.caption.whole_width, *map(self.text.fontMetrics().horizontalAdvance, status.later))))

    def _keep_room(self, width: int) -> None:
        """It never shrinks, so that its neighbours stay where they are from turn to turn."""
        self.wanted_width = max(self.wanted_width, min(_WIDEST, width + 16))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, taken = self.width() - 12, 0 if self.field.isHidden() else self.field.width()
        self.caption.setGeometry(4, 0, width, _CAPTION)
        self.field.setGeometry(4, _CAPTION, self.field.width(), _HEIGHT - _CAPTION)
        self.text.setGeometry(4 + taken, _CAPTION, width - taken, _HEIGHT - _CAPTION)
        self.button.setGeometry(self.rect())


class TopBar(QFrame):
    def __init__(self, desk: AnyDesk, show_players: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedHeight(44)
        self.setMinimumWidth(600)
        self._desk = desk
        self.title = Field(tr("window.campaign_name"), lambda title: desk.do(by_hand.set_title, title), "flat")
        self.title.setFont(theme.font(13, True))
        self.title.setFixedWidth(_TITLE - 8)
        self.title.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.statuses = Keyed(lambda _: _StatusWidget(), columns=10, spacing=0, stretch=False)
        self.undo = Button(tr("action.undo"), lambda: desk.attempt(desk.table.undo), "flat", "undo")
        self.redo = Button(tr("action.redo"), lambda: desk.attempt(desk.table.redo), "flat", "redo")
        self.undo.setIcon(icons.fading("undo"))
        self.redo.setIcon(icons.fading("redo"))
        self.players = Button(tr("action.players"), show_players, "flat", "monitor-eye")
        for button in (self.undo, self.redo, self.players):
            button.setIconSize(QSize(22, 22))
        self.primary = Button("", look="primary", elide=True)
        self.primary.setObjectName("next")
        self.primary.fix_width(276)
        self.primary.setToolTip(tip(tr("window.primary_tip")))
        row(
            self.title,
            self.statuses,
            STRETCH,
            self.undo,
            self.redo,
            self.players,
            self.primary,
            margins=(10, 0, 12, 6),
            on=self,
        )

    def put(self, statuses: Sequence[Status], primary: str) -> None:
        self.title.put(local_name(self._desk.state.title), subject="campaign title")
        for widget, status in zip(self.statuses.keep([status.key for status in statuses]), statuses, strict=True):
            widget.put(status)
        self.undo.setEnabled(self._desk.table.can_undo)
        self.redo.setEnabled(self._desk.table.can_redo)
        self.primary.put(primary)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """In a narrow window the minor statuses give way first, then the campaign's name, and then all shrink."""
        every = list(self.statuses.widgets.values())
        self.primary.fix_width(276 if self.width() >= 1150 else 232)
        room = self.width() - self.primary.width() - _ICONS
        shown = list(every)
        for minor in [widget for widget in reversed(every) if widget.minor]:
            if sum(widget.wanted_width for widget in shown) > room - _TITLE:
                shown.remove(minor)
        wanted = sum(widget.wanted_width for widget in shown)
        self.title.setVisible(wanted <= room - _TITLE)
        spare = room - wanted - (0 if self.title.isHidden() else _TITLE)
        for widget in every:
            widget.setVisible(widget in shown)
            width = widget.wanted_width
            widget.setFixedWidth(width + min(12, spare // max(1, len(shown))) if spare >= 0 else width * room // wanted)
