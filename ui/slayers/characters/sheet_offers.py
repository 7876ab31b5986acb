"""The middle of a sheet: the talents, spells, abilities or goods that a character can get."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from referee.base.text import tr
from referee.engine.intents import GM
from referee.slayers.commands.characters import pack
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import belongings, goods
from referee.slayers.views import offers
from referee.slayers.views.cards import Lazy
from ui.desk import Desk, Job
from ui.slayers.characters.page_parts import Offers, Prompt
from ui.slayers.drawn_cards import DrawnCards
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow
from ui.widgets.fields import Picker

Offered = Literal["talent", "spell", "ability", "goods", "hero_class"]


class SheetOffers(Offers):
    _offers: offers.Offers

    def __init__(self, desk: Desk[SlayersState], prompt: Prompt, describe: Callable[[belongings.Shelf], None]) -> None:
        super().__init__(tr("sheet_page.offers"), self._found)
        self._desk, self._prompt, self._describe = desk, prompt, describe
        self.offered: Offered = "talent"
        self._shows_all = False
        self._done = Choice()
        self.group = Picker(tr("sheet_page.group"), lambda _: self.begin_again())
        self.group.put([(group, tr(f"goods.{group}")) for group in goods.GROUPS], "potions")
        self.group.setMinimumWidth(110)
        self.searching.addWidget(self.group)

    def offer(self, offered: Offered) -> None:
        self.offered, self._shows_all = offered, False
        self.search.clear()

    def put(self, unit_id: int, done: Choice | None) -> None:
        self._offers, self._done = offers.Offers(self._desk.state, GM, unit_id), done or Choice()
        self.group.setVisible(self.offered == "goods")
        self.refresh()

    def refresh(self) -> None:
        links = [self._done] if self._done.text else []
        title = tr(f"offers.{self.offered}")
        if (self.offered == "talent" or self.offered == "spell") and self._offers.is_pupil:
            count = len(goods.entries(self._desk.state, self.offered))
            switch = tr("sheet_page.only_open") if self._shows_all else tr("sheet_page.show_all", count=count)
            links.insert(0, Choice(switch, self._switch))
            title = title if self._shows_all else tr(f"offers.open_{self.offered}")
        self.heading.put(title, links)
        super().refresh()

    def _switch(self) -> None:
        self._shows_all = not self._shows_all
        self.begin_again()

    def _found(self, search: str) -> Sequence[Callable[[], CardRow]]:
        drawn = DrawnCards(self._desk, self._prompt.asking, self._done.act if self.offered == "hero_class" else None)
        rows = [partial(lambda make: drawn.row(make()), make) for make in self._cards(search)]
        if self.offered == "spell":
            rows.append(partial(self._blank, "spells"))
        elif self.offered == "goods" and not search and self.group.value in ("weapons", "armour"):
            rows.insert(0, partial(self._blank, self.group.value))
        return rows

    def _cards(self, search: str) -> Lazy:
        match self.offered:
            case "talent":
                return self._offers.talents(search, self._shows_all)
            case "spell":
                return self._offers.spells(search, self._shows_all)
            case "ability":
                return self._offers.abilities(search)
            case "hero_class":
                return self._offers.hero_classes(search)
            case "goods":
                return self._offers.goods(search, self.group.value)

    def _blank(self, shelf: belongings.Shelf) -> CardRow:
        """One whose figures the GM types on the sheet."""
        good = belongings.described(shelf, {"name": tr(f"table.own_{shelf}")})
        job = Job(partial(pack.give, unit_id=self._offers.unit.id, good=good), then=partial(self._describe, shelf))
        return CardRow(shelf, good.name, links=[Choice(tr("sheet_page.describe"), partial(self._desk.run, job))])
