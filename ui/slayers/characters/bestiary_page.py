"""The bestiary: finding creatures, and adding them to the game."""

import re
from functools import partial

from PySide6.QtWidgets import QCheckBox

from referee.base.errors import RefereeError
from referee.base.text import local_name, text, tr
from referee.campaign.table import Outcome
from referee.engine.scene import Square
from referee.slayers.characters import bestiary
from referee.slayers.characters.character import Character
from referee.storage import library
from ui import icons
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, column, row
from ui.widgets.fields import NumberField
from ui.widgets.listing import Item, LazyItems, Listing
from ui.widgets.search import Search
from ui.widgets.stable_groups import Buttons

_COUNTS = (1, 2, 3, 4, 5, 6)


class Bestiary(Page):
    """A search such as `6 goblin` sets the count too."""

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.bestiary")
        self._view, self._desk = view, view.desk
        self._count, self._found = 1, list[Character]()
        self._library = list[Character]()
        self._searched: tuple[object, ...] = ()
        self.listing = Listing(self.title)
        self.listing.picked.connect(self._pick)
        self.listing.opened.connect(lambda _: self.add(None))
        self.search = Search(tr("table.search_bestiary"), self.listing)
        self.search.moved.connect(self._typed)
        self.search.returnPressed.connect(self._entered)
        self.counts, self.buttons, self.new = Buttons(6), Buttons(2), Buttons(3)
        self.count = NumberField(tr("table.how_many"), self._set_count, "boxed", 44)
        self.hidden = QCheckBox(tr("table.add_hidden"))
        self.new.put(
            [*view.adding_choices()[:2], Choice(tr("sheet.import"), partial(view.files.ask_to_import, "bestiary"))]
        )
        top = column(self.new, self.search, row(self.counts, self.count), margins=(12, 4, 12, 4))
        column(top, self.listing, column(self.hidden, self.buttons, margins=(12, 4, 12, 10)), on=self)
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
        state, words = self._desk.state, re.sub(r"^\s*\d+\s+", "", self.search.text())
        searched = (words, state.bestiary, self._library)
        if (
            not self._searched
            or words != self._searched[0]
            or any(a is not b for a, b in zip(searched[1:], self._searched[1:], strict=True))
        ):
            self._searched, self._found = searched, bestiary.matching([*self._library, *bestiary.every(state)], words)
        self.listing.put(LazyItems(len(self._found), self._item))
        self.counts.put([Choice(str(n), partial(self._set_count, n), n == self._count) for n in _COUNTS])
        self.count.put_number(self._count)
        chosen = self.chosen
        in_library, own = self._is_from_library(chosen), any(chosen is other for other in state.bestiary.values())
        keep = (
            Choice(tr("table.from_library"), self._forget_in_library)
            if in_library
            else Choice(tr("table.to_library"), self._keep_in_library if chosen else None)
        )
        delete = partial(self._desk.do, bestiary.forget, chosen) if chosen and own else None
        export = Choice(tr("sheet.export"), partial(self._view.files.ask_to_export, "bestiary"))
        self.buttons.put(
            [
                Choice(tr("table.add_off_map"), partial(self.add, None) if chosen else None),
                keep,
                Choice(tr("action.delete"), delete),
                export,
            ]
        )

    def add(self, near: Square | None) -> None:
        if chosen := self.chosen:
            self._desk.do(library.add_copies, self._count, chosen, near, self.hidden.isChecked())

    def _item(self, index: int) -> Item:
        creature = self._found[index]
        detail = (
            tr("table.library")
            if self._is_from_library(creature)
            else tr("table.challenge", challenge=creature.challenge) * bool(creature.challenge)
        )
        colour = "friend" if creature.side == "hero" else "foe"
        return Item(
            index,
            local_name(creature.name),
            detail,
            icons.ROLES[creature.role],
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
        self.refresh()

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
        def keep(creature: Character) -> Outcome:
            library.keep(creature, self._desk.table.file.picture(creature.portrait or ""))
            self._read_library()
            return Outcome(answers=[text("table.in_library", name=creature.name)])

        if chosen := self.chosen:
            self._desk.attempt(partial(keep, chosen))

    def _forget_in_library(self) -> None:
        """The library is outside undo, so the creature is kept in this campaign first."""
        if chosen := self.chosen:
            self._desk.do(library.take_into_campaign, chosen)
            self._desk.attempt(partial(library.forget, chosen.name))
            self._read_library()
            self.refresh()
