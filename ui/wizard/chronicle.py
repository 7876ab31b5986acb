"""The banner for what must not be missed, and the chronicle with its charts."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from referee.wizard import chronicle
from referee.wizard.state import Event, WizardState
from ui import theme
from ui.panels.side_panel import Page
from ui.widgets.basics import Choice, Label, column, scrolling, tip
from ui.widgets.charts import Trend
from ui.widgets.stable_groups import Buttons, Ledger, LedgerRow
from ui.wizard.navigation import WizardDesk


class Banner(QWidget):
    """A lost core, a new rank or the game's end, across the whole window. A click puts it away."""

    def __init__(self) -> None:
        super().__init__()
        self.words, self._is_bad, self._size = "", False, 17
        self._news: tuple[object, ...] = ()
        # What had happened before the window opened is no news.
        self._old: list[Event] | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tip(tr("dungeon.put_away")))
        self.scale(1)
        self.hide()

    def scale(self, by: float) -> None:
        self._size = round(17 * by)
        self.setFixedHeight(2 * self._size + 4)

    def put(self, state: WizardState) -> None:
        if self._old is None:
            self._old = chronicle.news(state)
        events = [event for event in chronicle.news(state) if event not in self._old]
        if state.phase == "over":
            told, is_bad = [chronicle.verdict(state)], not state.is_won
        else:
            told = [chronicle.headline(state, event) for event in events]
            is_bad = any(event.kind == "core_lost" for event in events)
        if (news := (*told, *events)) != self._news:
            self._news, self._is_bad = news, is_bad
            self.words = "  ·  ".join(map(str, told))
            self.setAccessibleName(self.words)
            self.setVisible(bool(told))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("foe" if self._is_bad else "accent_fill", theme="dark"))
            painter.setFont(theme.font(self._size, True))
            painter.setPen(theme.colour("on_accent"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.words)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Charts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.trends = {
            "mana": Trend(tr("wizard.mana"), "friend"),
            "reputation": Trend(tr("wizard.reputation"), "accent"),
        }
        column(*self.trends.values(), on=self)

    def put(self, state: WizardState) -> None:
        for name, points in chronicle.chart(state).items():
            self.trends[name].put(points)


class Chronicle(Page):
    def __init__(self, desk: WizardDesk) -> None:
        super().__init__()
        self.title, self._desk = tr("action.chronicle"), desk
        self.verdict = Label(size=14, bold=True, wrap=True)
        self.lines, self.charts, self.buttons = Ledger(), Charts(), Buttons(1)
        column(self.verdict, self.buttons, self.lines, self.charts, spacing=8, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        colour = "text" if state.ending is None else "good" if state.is_won else "foe"
        self.verdict.put(str(chronicle.verdict(state)), colour)
        self.lines.put([LedgerRow(index, str(line)) for index, line in enumerate(chronicle.lines(state))])
        self.charts.put(state)
        play_on = Choice(tr("dungeon.play_on"), partial(self._desk.do, chronicle.play_on))
        self.buttons.put([play_on] if state.phase == "over" else [])


class ChronicleSheet(Page):
    def __init__(self, desk: WizardDesk) -> None:
        super().__init__()
        self._chronicle = Chronicle(desk)
        self.title = self._chronicle.title
        column(scrolling(self._chronicle), on=self)

    def refresh(self) -> None:
        self._chronicle.refresh()
