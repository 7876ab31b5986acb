"""The page of dice tables: a list, and the chosen one to edit and roll."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count

from PySide6.QtWidgets import QSizePolicy, QWidget

from referee.base.text import local_name, tr, words
from referee.campaign.table import Outcome
from referee.slayers.commands.adventure import loot, tables
from referee.slayers.model.adventure import DiceTable
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import loot_rows, room_key, table_rows
from referee.slayers.queries.things.loot_tables import LootTable
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.adventure.adventure_page import belongs_to
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, row
from ui.widgets.cards import CardRow, Cards
from ui.widgets.fields import Field, Input, NoteField
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.search import Search

_NO_LIMIT = 16_777_215
_RESULTS_KEPT = 3


class TablesPage(Page):
    wide = True

    def __init__(self, view: Navigator, ask_to_import: Callable[[], object], chosen: int | None = None) -> None:
        super().__init__()
        self.view, self.desk = view, view.desk
        self.title = tr("dice_table.page")
        # The id of a table of the campaign, or the code of one of the book's.
        self.chosen: int | str | None = chosen
        self._results: list[str] = []
        self.listing = Listing(self.title)
        self.search = Search(tr("dice_table.search"), self.listing)
        self.search.moved.connect(self._follow_search)
        self.listing.picked.connect(lambda table_id, _: self._choose(table_id))
        self.listing.opened.connect(lambda _: self._roll())
        adding = row(Button(tr("dice_table.new"), self._add), Button(tr("dice_table.import"), ask_to_import))
        left = boxed(column(self.search, self.listing, adding))
        left.setFixedWidth(260)

        self.name, self.code, self.dice = (self._field(name) for name in ("title", "code", "dice"))
        self.rows = NoteField(tr("dice_table.rows"), lambda typed: self.desk.do(tables.write, self._own_id, typed))
        self.rows.setMinimumHeight(80)
        self.rows.setMaximumHeight(_NO_LIMIT)
        self.rows.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.value = Input(tr("dice_table.value"), tr("dice_table.value"))
        self.value.setToolTip(tr("dice_table.value_tip"))
        self.value.returnPressed.connect(self._roll)
        for narrow, width in ((self.code, 64), (self.dice, 80), (self.value, 110)):
            narrow.setFixedWidth(width)
        self.button = Button(tr("room.roll"), self._roll, "strong")
        self.button.setMinimumWidth(110)
        self.delete = Button(tr("dice_table.delete"), lambda: self.desk.do(tables.delete, self._own_id), "link")
        self.home = Button("", look="link")
        self.results, self.note = Cards(), Label(colour="dim", size=11, wrap=True)
        self.editor = QWidget()
        top, rolling = (
            row(self.name, self.code, self.dice),
            row(self.button, self.value, STRETCH, self.home, self.delete),
        )
        column(top, rolling, self.results, self.rows, self.note, on=self.editor)
        self.empty = Label(tr("dice_table.none_yet"), "dim", wrap=True)
        right = column(self.empty, self.editor)
        row(left, right, spacing=16, margins=(16, 4, 16, 12), on=self).setStretch(1, 1)
        self.desk.done.connect(self._show_results)

    def refresh(self) -> None:
        state = self.desk.state
        own = ownership.nearest_first(state, "tables", state.current_adventure)
        book = {table.code: table for table in loot_rows.in_force(state)}
        if self.chosen not in own and self.chosen not in book:
            self.chosen = next(iter(own)) if own else next(iter(book))
        self.listing.put([*self._own_items(own), *self._book_items(book.values())])
        self.empty.setVisible(not own)
        if isinstance(self.chosen, str):
            self._show(loot_rows.as_dice_table(book[self.chosen]), tr("loot_table.fixed"))
        elif self.chosen is not None:
            self._show(own[self.chosen], tr("dice_table.hint"))
            self.home.offer(belongs_to(self.view, "tables", self.chosen))
        self.results.put([self._result(index, result) for index, result in enumerate(self._results)])

    @property
    def _own_id(self) -> int:
        return self.chosen if isinstance(self.chosen, int) else 0

    def _is_wanted(self, title: str) -> bool:
        return self.search.text().casefold() in title.casefold()

    def _own_items(self, own: Mapping[int, DiceTable]) -> list[Item]:
        state = self.desk.state
        homes = {key: state.adventures[owner].title for key, owner in ownership.owners(state, "tables").items()}
        return [
            Item(key, table.title, table.dice, below=homes.get(key, table.subject), chosen=key == self.chosen)
            for key, table in own.items()
            if self._is_wanted(f"{table.title} {table.subject}")
        ]

    def _book_items(self, book: Iterable[LootTable]) -> list[Item]:
        source = tr("loot_table.book")
        items = (Item(table.code, words(table.title), table.dice, below=source) for table in book)
        return [item._replace(chosen=item.key == self.chosen) for item in items if self._is_wanted(item.title)]

    def _show(self, table: DiceTable, hint: str) -> None:
        for field, value in ((self.name, table.title), (self.code, table.code or ""), (self.dice, table.dice)):
            field.put(value, subject=f"table {self.chosen} title" if field is self.name else "")
        self.rows.put(tables.written_rows(table), f"table {self.chosen} rows")
        for editor in (self.name, self.code, self.dice, self.rows):
            editor.setReadOnly(not self._own_id)
        for button in (self.home, self.delete):
            button.setVisible(bool(self._own_id))
        along = tr("dice_table.along", tables=table.along) if table.along else ""
        self.note.put("\n".join(filter(None, (along, table.note[:400], hint))))

    def _field(self, name: str) -> Field:
        def change(typed: str) -> None:
            self.desk.do(tables.edit, self._own_id, {name: (typed.strip() or None) if name == "code" else typed})

        field = Field(tr(f"dice_table.{name}"), change)
        field.setPlaceholderText(tr(f"dice_table.{name}"))
        return field

    def _result(self, index: int, result: str) -> CardRow:
        heroes = room_key.heroes(self.desk.state)
        takers = [Choice(local_name(hero.name), partial(self._hand, result, (hero.id,))) for hero in heroes]
        takers += [Choice(), Choice(tr("room.share"), partial(self._hand, result, tuple(hero.id for hero in heroes)))]
        links = [Choice(tr("room.give_to"), choices=takers)] if heroes else []
        return CardRow(index, result, links=links, chosen=index == 0, summary=result if len(result) > 70 else "")

    def _hand(self, result: str, heroes: tuple[int, ...]) -> None:
        def forget() -> None:
            self._results.remove(result)
            self.refresh()

        self.desk.run(Job(lambda play: loot.deal_result(play, result, heroes), then=forget))

    def _roll(self) -> None:
        value = self.value.text().strip()
        if self._own_id:
            self.desk.do(tables.roll_this, self._own_id, value)
        else:
            self.desk.do(tables.roll, f"{self.chosen}:{value}" if value else str(self.chosen))

    def _show_results(self, outcome: Outcome) -> None:
        rolled = [result.result for result in outcome.results if isinstance(result, tables.TableRolled)]
        if rolled == [""]:
            self.desk.say(str(outcome.entries[0].text))
        elif rolled:
            self._results = [*rolled, *self._results][:_RESULTS_KEPT]
            self.refresh()

    def _add(self) -> None:
        taken = {table.title for table in self.desk.state.tables.values()}
        title = next(t for number in count(1) if (t := tr("dice_table.untitled", number=number)) not in taken)

        def begin() -> None:
            self._choose(table_rows.id_of(self.desk.state, title))
            self.name.setFocus()

        self.desk.run(Job(lambda play: tables.add(play, title, "d6"), then=begin))

    def _follow_search(self) -> None:
        self.refresh()
        found = self.listing.items[self.search.row].key if self.search.row < len(self.listing.items) else None
        if isinstance(found, int | str):
            self._choose(found)

    def _choose(self, chosen: int | str) -> None:
        self.chosen = chosen
        self.refresh()
