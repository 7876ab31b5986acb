"""The bestiary: finding creatures, and adding them to the game."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox

from referee.base.errors import RefereeError
from referee.base.text import Text, local_name, text, tr, words
from referee.campaign.table import Outcome
from referee.engine.scene import Square
from referee.slayers.commands.characters import stocking
from referee.slayers.model.character import Character
from referee.slayers.queries.characters import bestiary, facts
from referee.storage import library
from ui import icons, theme
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.characters.entry_page import Description
from ui.slayers.characters.feature import new_character_choices
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column, row, scrolling
from ui.widgets.cards import Card, CardRow
from ui.widgets.fields import NumberField
from ui.widgets.listing import LazyItems, Listing
from ui.widgets.rows import Item
from ui.widgets.search import Search
from ui.widgets.stable_groups import Buttons

_NAMED_ON_THE_CARD = 7
_COUNTS = (1, 2, 3, 4, 5, 6)


class Bestiary(Page):
    """A search such as `6 goblin` sets the count too."""

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.bestiary")
        self._view, self._desk = view, view.desk
        self._count, self._found = 1, list[Character]()
        self._library = list[Character]()
        self._sources: tuple[object, ...] = ()
        self._index = bestiary.Index(())
        self._searched: str | None = None
        self.listing = Listing(self.title)
        self.listing.picked.connect(self._pick)
        self.listing.opened.connect(lambda _: self.add(None))
        self.search = Search(tr("table.search_bestiary"), self.listing)
        self.search.moved.connect(self._typed)
        self.search.returnPressed.connect(self._entered)
        self.counts, self.buttons, self.new = Buttons(6), Buttons(2), Buttons(3)
        self.count = NumberField(tr("table.how_many"), self._set_count, "boxed", 44)
        self.hidden = QCheckBox(tr("table.add_hidden"))
        importing = Choice(tr("sheet.import"), partial(view.files.ask_to_import, "bestiary"))
        self.new.put([*new_character_choices(view)[:2], importing])
        self.card, self.description = Card(), Description(None)
        self.remarks = Label(wrap=True)
        self._described = scrolling(self.remarks, self.description, margins=(12, 0, 12, 4))
        self._described.hide()
        top = column(self.new, self.search, row(self.counts, self.count), margins=(12, 4, 12, 4))
        bottom = column(self.card, self.hidden, self.buttons, margins=(12, 4, 12, 10))
        layout = column(top, self.listing, self._described, bottom, on=self)
        for part in (self.listing, self._described):
            layout.setStretchFactor(part, 1)
        self._read_library()

    @property
    def chosen(self) -> Character | None:
        return self._found[self.search.row] if self.search.row < len(self._found) else None

    def begin(self) -> None:
        self.search.setFocus()

    def end(self) -> None:
        """Without the bestiary in sight, a click on the map must add nothing."""
        if self._view.map.tool.name == "add":
            self._view.use_tool("select")

    def refresh(self) -> None:
        state, wanted = self._desk.state, re.sub(r"^\s*\d+\s+", "", self.search.text())
        sources = (state.bestiary, state.adventures, state.current_adventure, self._library)
        if not self._sources or any(new is not old for new, old in zip(sources, self._sources, strict=True)):
            self._index = bestiary.Index([*self._library, *bestiary.every(state, self._library)])
            self._sources, self._searched = sources, None
        if wanted != self._searched:
            self._searched, self._found = wanted, self._index.matching(wanted)
        self.listing.put(LazyItems(len(self._found), self._item))
        self.counts.put([Choice(str(n), partial(self._set_count, n), n == self._count) for n in _COUNTS])
        self.count.put_number(self._count)
        chosen = self.chosen
        self._describe(chosen)
        in_library, own = self._is_from_library(chosen), chosen in bestiary.own(state).values()
        keep = (
            Choice(tr("table.from_library"), self._forget_in_library)
            if in_library
            else Choice(tr("table.to_library"), self._keep_in_library if chosen else None)
        )
        delete = partial(self._desk.do, stocking.forget, chosen) if chosen and own else None
        export = Choice(tr("sheet.export"), partial(self._view.files.ask_to_export, "bestiary"))
        self.buttons.put(
            [
                Choice(tr("table.add_off_map"), partial(self.add, None) if chosen else None),
                keep,
                Choice(tr("action.delete"), delete),
                export,
            ]
        )

    def tell(self, lines: Sequence[Text]) -> None:
        """What an import has to say stands in the list's place, until the GM goes on."""
        self._open_description(True, "\n\n".join(map(str, lines)))

    def choose(self, creature: Character) -> None:
        self.search.setText(local_name(creature.name))
        self.refresh()
        self._pick(next((index for index, unit in enumerate(self._found) if unit == creature), 0))

    def add(self, near: Square | None) -> None:
        if chosen := self.chosen:
            self._desk.do(library.add_copies, self._count, chosen, near, self.hidden.isChecked())

    def _describe(self, creature: Character | None) -> None:
        """The card names what it can do, and opens the whole stat block in the list's place."""
        is_open = not self._described.isHidden()
        self.card.setVisible(creature is not None)
        if creature is None:
            return
        groups = facts.parts(creature)
        groups.pop("facts.armour", None)
        titles = list(dict.fromkeys(words(part.title) for parts in groups.values() for part in parts))
        if len(titles) > _NAMED_ON_THE_CARD:
            titles[_NAMED_ON_THE_CARD:] = [tr("facts.and_more", count=len(titles) - _NAMED_ON_THE_CARD)]
        toggle = partial(self._open_description, not is_open)
        link = Choice(tr("facts.to_list" if is_open else "facts.details"), toggle)
        summary = "" if is_open else " · ".join(titles)
        self.card.put(CardRow(None, local_name(creature.name), links=[link], summary=summary, act=toggle))
        if is_open:
            self.description.put(creature)

    def _open_description(self, is_open: bool, remarks: str = "") -> None:
        self.remarks.put(remarks)
        self.remarks.setVisible(bool(remarks))
        self.description.setVisible(not remarks)
        self._described.setVisible(is_open)
        self.listing.setVisible(not is_open)
        self.refresh()

    def _item(self, index: int) -> Item:
        creature = self._found[index]
        detail = tr("table.challenge", challenge=creature.challenge) if creature.challenge else ""
        detail = tr("table.library") if self._is_from_library(creature) else detail
        colour = theme.SIDES[creature.side]
        return Item(
            index,
            local_name(creature.name),
            detail,
            icons.of_role(creature.role),
            colour,
            below=str(bestiary.outline(creature)),
            active=index == self.search.row,
        )

    def _is_from_library(self, creature: Character | None) -> bool:
        return any(creature is other for other in self._library)

    def _entered(self) -> None:
        if self._desk.state.maps:
            self._view.map.setFocus()
        else:
            self.add(None)

    def _typed(self) -> None:
        if counted := re.match(r"\s*(\d{1,4})\s", self.search.text()):
            self._count = int(counted[1])
        self._open_description(False)

    def _pick(self, index: int) -> None:
        self.search.row = index
        self.refresh()

    def _set_count(self, count: int) -> None:
        self._count = count
        self.refresh()

    def _read_library(self) -> None:
        try:
            self._library = list(library.read().creatures)
        except RefereeError as error:
            self._desk.complain(error)

    def _keep_in_library(self) -> None:
        if (chosen := self.chosen) is None:
            return

        def keep() -> Outcome:
            library.keep(chosen, self._desk.table.file.picture(chosen.portrait or ""))
            self._read_library()
            return Outcome(answers=[text("table.in_library", name=chosen.name)])

        self._read_library()
        if displaced := library.displaced_by(chosen, self._library):
            self._take_into_campaign(displaced, then=keep)
        else:
            self._desk.attempt(keep)

    def _forget_in_library(self) -> None:
        def forget() -> None:
            library.forget(name)
            self._read_library()

        if chosen := self.chosen:
            name = chosen.name
            self._take_into_campaign(chosen, then=forget)

    def _take_into_campaign(self, creature: Character, then: Callable[[], Outcome | None]) -> None:
        """The library changes only once the campaign is saved."""

        def go_on() -> None:
            self._desk.attempt(then)
            self.refresh()

        self._desk.run(Job(partial(library.take_into_campaign, creature=creature), then=go_on))
