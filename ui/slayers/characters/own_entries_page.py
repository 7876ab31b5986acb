"""The page on which the GM makes talents, spells, abilities and gear."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit

from referee.base.text import local_name, tr, words
from referee.slayers.book import rulebook
from referee.slayers.commands.characters import own_entries, shop
from referee.slayers.model.homemade import Definition
from referee.slayers.queries.characters import describing, goods, levels, market
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.characters.definition_form import DefinitionForm
from ui.slayers.characters.definition_lines import Lines, Path
from ui.slayers.characters.page_parts import Columns, Offers
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, boxed, column
from ui.widgets.cards import CardRow, SectionHeading
from ui.widgets.stable_groups import Buttons


class OwnEntriesPage(Page):
    wide = True

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("editor.title")
        self._view, self._desk = view, view.desk
        self.number = max(self._desk.state.own_entries, default=0)
        self._revealed: set[Path] = set()
        new = Buttons(3)
        new.put([Choice(tr(f"sort.{sort}"), partial(self._add_new, sort)) for sort in own_entries.SORTS])
        self.listing = Offers(tr("editor.search"), self._found)
        self.listing.search.setPlaceholderText(tr("editor.search"))
        self.listing.heading.put(tr("editor.yours"))
        self.basics, self.workings = (DefinitionForm(self._change, self._desk.complain) for _ in range(2))
        self._head, self.in_words = SectionHeading(), Label(wrap=True)
        summary = boxed(column(self.in_words, margins=(10, 6, 10, 6)), "prompt")
        self.columns = Columns(
            (SectionHeading(tr("editor.new")), new, self.listing), (self._head, summary, self.basics), (self.workings,)
        )
        column(self.columns, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        if self.number not in state.own_entries:
            self.number = max(state.own_entries, default=0)
        self.listing.refresh()
        made = state.own_entries[self.number].made if self.number else None
        lines = Lines(state, self._change, self._revealed, self._reveal)
        self.basics.put(lines.basics(made) if made else [], f"entry {self.number}")
        self.workings.put(lines.workings(made) if made else [], f"entry {self.number}")
        self._head.put(tr("editor.in_words"), self._links(made) if made else [])
        self.in_words.put(str(own_entries.in_words(made)) if made else tr("editor.hint"))

    def add(self, model: Definition, is_copy: bool = False) -> None:
        def edit_it() -> None:
            self.listing.search.clear()
            self._open(max(self._desk.state.own_entries))
            name = self.basics.widgets[("name",), "words"].editor
            if isinstance(name, QLineEdit):
                name.setFocus()

        self._desk.run(Job(partial(own_entries.add, model=model, is_copy=is_copy), then=edit_it))

    def edit(self, made: Definition) -> None:
        """One of ours is copied first."""
        if number := own_entries.number_of(self._desk.state, made):
            self._open(number)
        else:
            self.add(made, is_copy=True)

    def _add_new(self, sort: own_entries.Sort) -> None:
        self.add(own_entries.starter(sort))

    def _links(self, made: Definition) -> list[Choice]:
        state = self._desk.state
        selected = (state.units[key] for key in self._desk.selection)
        units = {unit.id: unit for unit in (*selected, *levels.party(state), *state.units.values())}
        giving = [
            Choice(local_name(unit.name), partial(self._desk.do, shop.give, unit.id, made))
            for unit in list(units.values())[:30]
        ]
        return [
            *([Choice(tr("editor.give_to"), choices=giving)] if giving else []),
            Choice(tr("action.duplicate"), partial(self.add, made)),
            Choice(tr("editor.delete"), partial(self._desk.do, own_entries.delete, self.number)),
        ]

    def _found(self, search: str) -> list[Callable[[], CardRow]]:
        """The GM's own, and with a search also ours."""
        own = {homemade.made.id: number for number, homemade in self._desk.state.own_entries.items()}
        made = market.matching((homemade.made for homemade in self._desk.state.own_entries.values()), search)
        ours: list[Definition] = []
        if search:
            entries = (entry for kind in rulebook.KINDS for entry in rulebook.entries(kind).values())
            ours = market.matching([*entries, *goods.every(None)], search)
        return [
            *(partial(self._own_card, own[homemade.id]) for homemade in made),
            *(partial(self._our_card, entry) for entry in ours),
        ]

    def _own_card(self, number: int) -> CardRow:
        made = self._desk.state.own_entries[number].made
        sort = tr(f"sort.{own_entries.sort_of(made)}")
        return CardRow(number, made.name, note=sort, chosen=number == self.number, act=partial(self._open, number))

    def _our_card(self, ours: Definition) -> CardRow:
        sort = own_entries.sort_of(ours)
        copying = Choice(tr("editor.copy"), partial(self.add, ours, True))
        summary = str(describing.summary(ours))
        return CardRow((sort, ours.name), words(ours.title), note=tr(f"sort.{sort}"), links=[copying], summary=summary)

    def _open(self, number: int) -> None:
        self.number = number
        self._revealed.clear()
        self.refresh()

    def _reveal(self, path: Path, shows: bool) -> None:
        (self._revealed.add if shows else self._revealed.discard)(path)
        self.refresh()

    def _change(self, path: Path, value: Any) -> None:
        self._desk.do(own_entries.change, self.number, path, value)
        # What was refused does not stay in its box.
        self.refresh()
