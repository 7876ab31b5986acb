"""The bestiary, a map's settings, and the forecast of a fight."""

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from referee.errors import RefereeError
from referee.scene import Square
from referee.slayers import bestiary, drawing, forecast, library, views
from referee.slayers.character import Character
from referee.slayers.forecast import Forecast
from referee.table import Outcome
from referee.text import local_name, text, tr
from ui import icons
from ui.panels.side import Page
from ui.sheets.forecasting import Runner
from ui.widgets.basics import STRETCH, Choice, Label, column, heading, row, scrolling
from ui.widgets.fields import Field, NumberField
from ui.widgets.keyed import Buttons, Editable, Ledger, Line
from ui.widgets.listing import Item, LazyItems, Listing
from ui.widgets.search import Search

if TYPE_CHECKING:
    from ui.slayers.view import SlayersView

_MARGINS = (12, 4, 12, 4)
_COUNTS = (1, 2, 3, 4, 5, 6)


class Bestiary(Page):
    """A search such as `6 goblin` sets the count too."""

    def __init__(self, view: "SlayersView") -> None:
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
        self.search.returnPressed.connect(view.map.setFocus)
        self.counts, self.buttons, self.new = Buttons(6), Buttons(2), Buttons(3)
        self.count = NumberField(tr("table.how_many"), self._set_count, "boxed", 44)
        self.hidden = QCheckBox(tr("table.add_hidden"))
        self.new.put(
            [*view.adding_choices()[:2], Choice(tr("sheet.import"), partial(view.files.ask_to_import, "bestiary"))]
        )
        top = column(self.new, self.search, row(self.counts, self.count), margins=_MARGINS)
        column(top, self.listing, column(self.hidden, self.buttons, margins=(12, 4, 12, 10)), on=self)
        self._read_library()

    @property
    def chosen(self) -> Character | None:
        return self._found[self.search.row] if self.search.row < len(self._found) else None

    def begin(self) -> None:
        self.search.setFocus()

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


class MapSettings(Page):
    def __init__(self, view: "SlayersView") -> None:
        super().__init__()
        self.title = tr("action.map_settings").rstrip("…")
        self._view, self._desk = view, view.desk
        self.name = Field(tr("field.name"), self._desk.doing(drawing.rename_map))
        self.size_lines, self.buttons, self.new = Ledger(), Buttons(2), Buttons(1)
        self.new.put(view.new_map_choices())
        column(scrolling(self.name, self.size_lines, self.buttons, heading(tr("table.another_map")), self.new), on=self)

    def refresh(self) -> None:
        state, do = self._desk.state, self._desk.do
        self.name.setVisible(bool(state.maps))
        if not state.maps:
            self.size_lines.put([])
            self.buttons.put([])
            return
        shown = state.map
        self.name.put(local_name(shown.name))
        width = Editable(shown.width, lambda n: do(drawing.resize_map, n, shown.height), signed=False)
        height = Editable(shown.height, lambda n: do(drawing.resize_map, shown.width, n), signed=False)
        self.size_lines.put([Line("width", tr("table.width"), (width,)), Line("height", tr("table.height"), (height,))])
        align = Choice(tr("action.align"), self._view.align_grid if shown.picture else None)
        self.buttons.put([align, Choice(tr("table.delete_map"), partial(do, drawing.delete_map))])


class Outlook(Page):
    """For the selected characters if both sides are among them, else for those in the fight or in view."""

    def __init__(self, view: "SlayersView") -> None:
        super().__init__()
        self.title = tr("action.forecast").rstrip("…")
        self._desk = view.desk
        state, selection = self._desk.state, self._desk.selection
        both_sides = len({state.units[unit].side for unit in selection}) > 1
        self.chosen = set(selection if both_sides else [seat.unit for seat in state.seats] or views.in_view(state))
        self._state = state
        self._started: tuple[object, ...] = ()
        self.runner = Runner(lambda: forecast.forecast(self._state, sorted(self.chosen)), self._report)
        self.verdict, self.rounds = Label(colour="accent", size=14, bold=True, wrap=True), Label(wrap=True)
        self.listing = Listing(self.title)
        self.listing.picked.connect(self._toggle)
        self._found: Forecast | None = None
        top = column(
            self.runner,
            self.verdict,
            self.rounds,
            STRETCH,
            Label(tr("forecast.tactics"), "dim", 11, wrap=True),
            margins=_MARGINS,
        )
        column(top, self.listing, on=self).setStretch(1, 1)

    def refresh(self) -> None:
        self._state = self._desk.state
        self.chosen &= set(self._state.units)
        if (started := (self._desk.table.position.revision, frozenset(self.chosen))) != self._started:
            self._started = started
            self.runner.restart()

    def end(self) -> None:
        self.runner.stop()

    def _toggle(self, unit_id: int) -> None:
        self.chosen ^= {unit_id}
        self.refresh()

    def _report(self, found: Forecast | None) -> float:
        found = found if found and found.heroes_win.runs else None
        verdict, rounds, *_ = map(str, found.lines(self._state)) if found else ("", "")
        self.verdict.put(verdict)
        self.rounds.put(rounds)
        items = []
        for side in ("hero", "foe"):
            items.append(
                Item(None, tr(f"table.{side}_list"), tr("table.falls") if side == "hero" else "", is_heading=True)
            )
            for unit in (unit for unit in self._state.units.values() if unit.side == side and unit.standing):
                falls = found.falls.get(unit.id) if found else None
                icon = "checkbox-marked" if unit.id in self.chosen else "checkbox-blank-outline"
                items.append(
                    Item(
                        unit.id,
                        local_name(unit.name),
                        str(falls.text) if falls else "",
                        icon,
                        "accent",
                        detail_colour="text",
                    )
                )
        self.listing.put(items)
        return found.progress if found else 0
