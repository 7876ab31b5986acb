"""The journal: one evening to read and annotate, where the party stands, and the other evenings."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from referee.base.text import Text, tr
from referee.campaign import journal as reading
from referee.engine import journal
from referee.exchange import journals
from ui import theme
from ui.audience.audience import Audience
from ui.desk import AnyDesk, Job
from ui.files import Files
from ui.panels.side_panel import Page
from ui.widgets import drafts
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, heading, pop_up, row, scrolling
from ui.widgets.fields import Field, Input
from ui.widgets.listing import LazyItems, Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Keyed

_WIDEST = 860
_EVENINGS_SHOWN, _EVENING_HEIGHT = 8, 28
_COLOURS = {"good": "good", "harm": "foe"}


class JournalPage(Page):
    wide = own_heading = True

    def __init__(self, desk: AnyDesk, audience: Audience, files: Files) -> None:
        super().__init__()
        self.title = tr("journal.title")
        self.desk, self._audience = desk, audience
        # The evening that the GM has turned to. Until then it is the latest.
        self._chosen: int | None = None
        self.name, self.when = Label(size=22, bold=True), Label(colour="dim", size=13, elide=True)
        self.telling = Button(tr("room.show_passage"), self._show_to_players)
        self.ending = Button(tr("action.end_evening"), desk.doing(journal.end_evening))
        export = Button("")
        whose = {"journal.export_gms": False, "journal.export_players": True}
        exports = [Choice(tr(key), partial(files.ask_to_export, "journal", players)) for key, players in whose.items()]
        export.offer(Choice(tr("journal.export"), choices=exports))
        self.standing = Label(size=13, wrap=True)
        stands = column(heading(tr("journal.standing")), self.standing, spacing=2, margins=(12, 8, 12, 10))
        self.card = boxed(stands, "card")
        self.lines = Keyed(lambda _: _LineRow(desk), spacing=2)
        self.empty = Label(tr("journal.empty"), "dim", 13, wrap=True)
        self.note = Input(tr("journal.write_note"), tr("journal.write_note"))
        self.note.setMinimumHeight(34)
        self.note.returnPressed.connect(self._take_note)
        drafts.keep_typed(self.note, "journal note")
        self.untold = Label(colour="dim", size=11, wrap=True)
        tell_titles = Button(tr("journal.tell_places"), self._tell_places, "link")
        titles = row(self.untold, tell_titles)
        titles.setStretch(0, 1)
        self.titles = boxed(titles)
        self.others = Listing(tr("journal.evenings"))
        self.others.picked.connect(lambda number, _: self._turn_to(number))
        top = row(self.name, self.when, STRETCH, self.ending, self.telling, export, spacing=8)
        parts = (top, self.card, self.lines, self.empty, self.note, self.titles, self.others)
        page = boxed(column(*parts, STRETCH, spacing=12))
        page.setMaximumWidth(_WIDEST)
        centred = row(STRETCH, page, STRETCH)
        centred.setStretch(1, 100)
        column(scrolling(centred, margins=(24, 18, 24, 12)), on=self)

    @property
    def number(self) -> int | None:
        return self._chosen if self._chosen in self.desk.state.evenings else reading.latest(self.desk.table)

    def next_thing(self) -> Choice | None:
        state = self.desk.state
        if not state.evenings or journal.tonight(state) is not None:
            return None
        begin = Job(journal.begin_evening, then=self.finished.emit)
        return Choice(tr("journal.begin", number=journal.next_number(state)), partial(self.desk.run, begin))

    def refresh(self) -> None:
        table, number = self.desk.table, self.number
        evening = None if number is None else reading.evening(table, number)
        self.name.put(str(evening.name) if evening else self.title)
        self.when.put(" · ".join(filter(None, (str(evening.date), evening.title))) if evening else "")
        self.ending.setVisible(number is not None and number == journal.tonight(table.state))
        self.telling.setVisible(evening is not None)
        standing = reading.standing(table) if number == reading.latest(table) else []
        self.standing.put(" ".join(map(str, standing)))
        self.card.setVisible(bool(standing))
        lines = evening.lines if evening else ()
        for widget, line in zip(self.lines.keep(range(len(lines))), lines, strict=True):
            widget.put(number or 0, line)
        self.empty.setVisible(not lines)
        untold = () if number is None else reading.untold_titles(table, number)
        self.untold.put(tr("journal.untold", titles=untold))
        self.titles.setVisible(bool(untold))
        others = [other for other in reversed(table.state.evenings) if other != number]
        self.others.put(LazyItems(len(others), lambda index: self._item(others[index])))
        self.others.setFixedHeight(min(len(others), _EVENINGS_SHOWN) * _EVENING_HEIGHT + 2)
        self.others.setVisible(bool(others))

    def _item(self, number: int) -> Item:
        return Item(number, str(reading.gist(self.desk.table, number)), icon="menu-right", faded=True)

    def _turn_to(self, number: int) -> None:
        self._chosen = number
        self.refresh()

    def _take_note(self) -> None:
        written, number = self.note.text().strip(), self.number
        if written:
            self.desk.run(Job(lambda play: journal.note(play, written, number), then=self.note.clear))

    def _tell_places(self) -> None:
        self.desk.do(journal.tell_places, self.number or 0)

    def _show_to_players(self) -> None:
        table = self.desk.table
        theirs = reading.evening(table, self.number or 0, players=True)
        standing = reading.standing(table, players=True) if self.number == reading.latest(table) else []
        if theirs.lines:
            self._audience.show_passage(str(theirs.heading), journals.as_passage(theirs, standing))
        else:
            self.desk.say(tr("journal.players_know_nothing"))


class _LineRow(QWidget):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self._desk = desk
        self.time = Label(colour="dim")
        self.time.setFixedWidth(96)
        self.words = QLabel()
        self.words.setTextFormat(Qt.TextFormat.RichText)
        self.words.setWordWrap(True)
        self.words.setMinimumWidth(1)
        self.words.setFont(theme.font(13))
        self.editor = Field(tr("journal.rewrite"))
        self.editor.hide()
        self.editor.editingFinished.connect(self._stop_editing)
        self.editor.escaped.connect(self._stop_editing)
        self.mark = Label(colour="dim", size=11)
        self.more = Button(tr("journal.line_menu"), look="flat", icon="dots-horizontal")
        layout = row(self.time, self.words, self.editor, self.mark, self.more, on=self)
        layout.setStretchFactor(self.words, 1)
        layout.setStretchFactor(self.editor, 1)

    def put(self, number: int, line: reading.Line) -> None:
        def doing(rule: Callable[..., None], *rest: object) -> Callable[..., None]:
            return self._desk.doing(rule, number, line.index, *rest)

        self.time.put(str(line.time or ""))
        self.words.setText(_markup(line))
        self.words.setAccessibleName(str(line.whole))
        self.mark.put(str(_mark(line) or ""))
        self.editor.entered = doing(journal.rewrite)
        self.editor.put(str(line.text), subject=f"journal {number} {line.index}")
        choices = [
            Choice(tr("journal.tell"), doing(journal.set_public, line.is_secret), not line.is_secret),
            Choice(tr("journal.rewrite"), self._edit),
            Choice(tr("journal.strike_out"), doing(journal.strike_out)),
        ]
        self.more.act = partial(pop_up, choices, self.more)

    def _edit(self) -> None:
        self.words.hide()
        self.editor.show()
        self.editor.setFocus()

    def _stop_editing(self) -> None:
        self.editor.hide()
        self.words.show()


def _mark(line: reading.Line) -> Text | None:
    if line.is_secret:
        return Text("journal.only_you")
    return Text("journal.your_note") if line.kind == "note" else None


def _markup(line: reading.Line) -> str:
    is_secret = line.is_secret and line.kind != "place"
    colour = theme.colour("override" if is_secret else _COLOURS.get(line.kind, "text")).name()
    slant = "italic" if line.kind == "note" else "normal"
    weight = "bold" if line.kind in ("place", "good") else "normal"
    place = f"<b>{escape(str(line.place))}</b> " if line.place else ""
    style = f"color: {colour}; font-style: {slant}; font-weight: {weight}"
    return f'{place}<span style="{style}">{escape(str(line.text))}</span>'
