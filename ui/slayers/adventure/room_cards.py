"""The cards under a room's text. Their numbers are changed in place, and a line of typing adds one."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLayout, QWidget

from referee.base.text import tr
from ui.widgets import drafts
from ui.widgets.basics import Choice, column
from ui.widgets.cards import Card, CardRow, SectionHeading
from ui.widgets.fields import Input, NumberField, release_focus
from ui.widgets.stable_groups import Keyed


class Line(NamedTuple):
    card: CardRow
    number: int | None = None
    changed: Callable[[int], object] | None = None


class CountedCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.number = NumberField(tr("room.number"), look="flat", width=24)
        self.number.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.top.insertWidget(self.top.indexOf(self.title), self.number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the number field is not meant for the card."""
        if self.hasFocus():
            super().keyPressEvent(event)

    def put_line(self, line: Line) -> None:
        self.put(line.card)
        self.number.setVisible(line.number is not None)
        if (number := line.number) is not None:
            self.number.setFixedWidth(12 + 8 * len(str(number)))
            self.number.put_number(number, colour="dim" if line.card.faded else "text")
            self.number.setReadOnly(line.changed is None)
            self.number.changed = changed = line.changed
            self.number.changed_by = (lambda by: changed(number + by)) if changed else None


class RoomSection(QWidget):
    """`add` is given what was typed, and what to call once it has been taken."""

    def __init__(
        self,
        title: str,
        example: str,
        subject: str,
        add: Callable[[str, Callable[[], None]], object],
        known: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        super().__init__()
        self.title, self._known, self._add, self._enter = title, known, add, add
        self._subject = subject
        self.heading, self.cards = SectionHeading(), Keyed(lambda _: CountedCard(), spacing=5)
        self.typing = Input(title, example)
        self.typing.returnPressed.connect(
            lambda: self._enter(self.typing.text(), self._taken) if self.typing.text() else None
        )
        self.typing.escaped.connect(self._close)
        self.typing.textEdited.connect(self._keep)
        self._offers = QStringListModel(self)
        self.typing.textEdited.connect(self._offer)
        self._column = column(self.heading, self.typing, self.cards, spacing=3, on=self)
        self.typing.hide()

    def put_under_heading(self, part: QLayout) -> None:
        self._column.insertLayout(1, part)

    def put(self, lines: Sequence[Line], links: Sequence[Choice] = ()) -> None:
        self.heading.put(self.title, [Choice(tr("room.add"), self._ask_to_add), *links])
        for card, line in zip(self.cards.keep(range(len(lines))), lines, strict=True):
            card.put_line(line)

    def ask(self, enter: Callable[[str, Callable[[], None]], object], typed: str = "") -> None:
        self._enter = enter
        self.typing.setText(typed)
        self.typing.selectAll()
        if self.typing.completer() is None:
            completer = QCompleter(self._offers, self)
            completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self.typing.setCompleter(completer)
        self.typing.show()
        self.typing.setFocus(Qt.FocusReason.OtherFocusReason)

    def _ask_to_add(self) -> None:
        draft = drafts.waiting(self._subject)
        self.ask(self._add, draft.text if draft else "")

    def _keep(self, typed: str) -> None:
        drafts.keep(self._subject, typed)

    def _taken(self) -> None:
        drafts.drop(self._subject)
        self._close()

    def _offer(self, typed: str) -> None:
        """The number in front stays as it is."""
        name = typed.lstrip("0123456789 ")
        fitting = (known for known in self._known() if name.casefold() in known.casefold()) if len(name) > 1 else ()
        ranked = sorted(set(fitting), key=lambda known: (not known.casefold().startswith(name.casefold()), known))
        self._offers.setStringList([typed.removesuffix(name) + known for known in ranked[:12]])

    def _close(self) -> None:
        release_focus(self.typing)
        self.typing.clear()
        self.typing.hide()
