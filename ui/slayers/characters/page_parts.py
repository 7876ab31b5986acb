"""What the wide pages about heroes are built from."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from referee.base.text import tr
from ui.widgets.basics import STRETCH, Button, Choice, Label, Part, boxed, column, row, scrolling
from ui.widgets.cards import Card, CardRow, Cards, SectionHeading
from ui.widgets.fields import Input, release_focus
from ui.widgets.stable_groups import Keyed

_THREE_FIT = 900
_A_PAGE = 8


class Columns(QWidget):
    """Three columns that scroll together. Where they do not fit, the third goes under the second."""

    def __init__(self, *columns: Sequence[Part]) -> None:
        super().__init__()
        self._columns = [boxed(column(*parts, STRETCH, spacing=5)) for parts in columns]
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(20)
        self._grid.setRowStretch(1, 1)
        self._is_narrow: bool | None = None
        self.area = scrolling(self._grid, margins=(16, 0, 12, 40))
        column(self.area, on=self)
        self._arrange(False)

    def to_top(self) -> None:
        self.area.verticalScrollBar().setValue(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.width() < _THREE_FIT)

    def _arrange(self, is_narrow: bool) -> None:
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            places = ((0, 0, 2, 1), (0, 1, 1, 1), (1, 1, 1, 1)) if is_narrow else [(0, at, 2, 1) for at in range(3)]
            for widget, place in zip(self._columns, places, strict=True):
                # Its contents must not make one column wider than the others.
                widget.setMinimumWidth(1)
                self._grid.addWidget(widget, *place)
            for index in range(3):
                self._grid.setColumnStretch(index, int(index < 2 or not is_narrow))


class Unfolding(QWidget):
    """A heading over cards, of which one can show a form beneath it."""

    def __init__(self, form: Callable[[Hashable], QWidget]) -> None:
        super().__init__()
        self.heading = SectionHeading()
        self.rows: Keyed[QWidget] = Keyed(lambda key: form(key[1]) if key[0] == "form" else Card(), spacing=5)
        self._layout = column(self.heading, self.rows, spacing=3, on=self)

    def put_under_heading(self, line: QLayout) -> None:
        self._layout.insertLayout(1, line)

    def put(self, title: str, cards: Sequence[CardRow], links: Sequence[Choice], unfolded: Hashable) -> QWidget | None:
        """Gives the form, if it is under one of these cards."""
        self.heading.put(title, links)
        keys = [
            (part, card.key) for card in cards for part in ("card", "form") if part == "card" or card.key == unfolded
        ]
        self.rows.keep(keys)
        for card in cards:
            widget = self.rows.widgets["card", card.key]
            assert isinstance(widget, Card)
            widget.put(card)
        self.setVisible(bool(cards or links))
        return self.rows.widgets.get(("form", unfolded))


class Offers(QWidget):
    """A search field over what can be had. Enter takes the first. Cards are worked out only as far as they show."""

    def __init__(self, name: str, find: Callable[[str], Sequence[Callable[[], CardRow]]]) -> None:
        super().__init__()
        self._find, self._shown = find, _A_PAGE
        self.heading, self.cards = SectionHeading(), Cards()
        self.search = Input(name, tr("sheet_page.search"))
        self.search.textEdited.connect(self.begin_again)
        self.search.returnPressed.connect(self._take_first)
        self._more = Button("", self._show_more, "link")
        self._nothing = Label(tr("sheet_page.nothing_found"), "dim", wrap=True)
        self.searching = row(self.search)
        column(self.heading, self.searching, self.cards, self._nothing, row(self._more, STRETCH), spacing=5, on=self)

    def refresh(self) -> None:
        found = self._find(self.search.text().strip())
        self.cards.put([make() for make in found[: self._shown]])
        self._nothing.setVisible(not found and bool(self.search.text().strip()))
        self._more.setVisible(len(found) > self._shown)
        self._more.put(tr("sheet_page.more", count=len(found) - self._shown))

    def begin_again(self) -> None:
        self._shown = _A_PAGE
        self.refresh()

    def _show_more(self) -> None:
        self._shown += 4 * _A_PAGE
        self.refresh()

    def _take_first(self) -> None:
        if first := next(iter(self.cards.widgets.values()), None):
            if first.shown.links:
                next(iter(first.links.widgets.values())).click()
            elif first.shown.act:
                first.shown.act()
            self.search.selectAll()


class Prompt(QWidget):
    """Asks for a few words, in a line that shows only meanwhile."""

    def __init__(self) -> None:
        super().__init__()
        self._question, self.answer = Label(wrap=True), Input("")
        self._take: Callable[[str], object] = str
        self.answer.returnPressed.connect(self._enter)
        self.answer.escaped.connect(self.drop)
        buttons = Button(tr("tray.enter"), self._enter), Button(tr("sheet_page.cancel"), self.drop, "flat", "close")
        column(boxed(row(self._question, self.answer, *buttons, margins=(10, 4, 4, 4)), "prompt"), on=self)
        self.hide()

    def asking(self, question: str, take: Callable[[str], object]) -> Callable[[], None]:
        return partial(self._ask, question, take)

    def drop(self) -> None:
        release_focus(self)
        self.hide()

    def _ask(self, question: str, take: Callable[[str], object]) -> None:
        self._take = take
        self._question.put(question)
        self.answer.setAccessibleName(question)
        self.answer.clear()
        self.show()
        self.answer.setFocus()

    def _enter(self) -> None:
        typed = self.answer.text().strip()
        self.drop()
        if typed:
            self._take(typed)
