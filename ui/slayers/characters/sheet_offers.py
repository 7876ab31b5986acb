"""The middle of a sheet: the talents, spells, abilities or goods that a character can get."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from referee.base.text import Text, text, tr, words
from referee.slayers.book.classes import HeroClass
from referee.slayers.commands.characters import advancement, learning, pack, shop, trade
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Armour, Good, Item, Spell, Ware, Weapon, shipped_gear
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import belongings, describing, goods, learnable, levels, market
from referee.slayers.queries.combat import prospects
from ui.desk import Desk, Job
from ui.slayers.characters.page_parts import Offers, Prompt
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow
from ui.widgets.fields import Picker

Offered = Literal["talent", "spell", "ability", "goods", "hero_class"]
Makers = Sequence[Callable[[], CardRow]]


class SheetOffers(Offers):
    def __init__(self, desk: Desk[SlayersState], prompt: Prompt, describe: Callable[[belongings.Shelf], None]) -> None:
        super().__init__(tr("sheet_page.offers"), self._found)
        self._desk, self._prompt, self._describe = desk, prompt, describe
        self.offered: Offered = "talent"
        self._shows_all = False
        self._unit = Character(name="?")
        self._done = Choice()
        self.group = Picker(tr("sheet_page.group"), lambda _: self.begin_again())
        self.group.put([(group, tr(f"goods.{group}")) for group in goods.GROUPS], "potions")
        self.group.setMinimumWidth(110)
        self.searching.addWidget(self.group)

    def offer(self, offered: Offered) -> None:
        self.offered, self._shows_all = offered, False
        self.search.clear()

    def put(self, unit: Character, done: Choice | None) -> None:
        self._unit, self._done = unit, done or Choice()
        self.group.setVisible(self.offered == "goods")
        self.refresh()

    def refresh(self) -> None:
        links = [self._done] if self._done.text else []
        title = tr(f"offers.{self.offered}")
        if (self.offered == "talent" or self.offered == "spell") and self._is_pupil:
            count = len(goods.entries(self._desk.state, self.offered))
            switch = tr("sheet_page.only_open") if self._shows_all else tr("sheet_page.show_all", count=count)
            links.insert(0, Choice(switch, self._switch))
            title = title if self._shows_all else tr(f"offers.open_{self.offered}")
        self.heading.put(title, links)
        super().refresh()

    @property
    def _is_pupil(self) -> bool:
        """Without a class there is nothing to go by, and the GM simply gives."""
        return self._unit.calling is not None and self._unit.side == "hero" and self.offered != "ability"

    def _switch(self) -> None:
        self._shows_all = not self._shows_all
        self.begin_again()

    def _found(self, search: str) -> Makers:
        state, unit = self._desk.state, self._unit
        if self.offered == "goods":
            return self._goods(search)
        if self.offered == "hero_class":
            open_to_it = market.matching(levels.open_hero_classes(unit), search)
            return [partial(self._hero_class, hero_class) for hero_class in open_to_it]
        entries = market.matching(goods.entries(state, self.offered), search)
        # A search looks through all of them, and lists the open ones first.
        if self._is_pupil:
            is_open = {entry.key: self._why_not(entry) is None for entry in entries}
            entries = [entry for entry in entries if is_open[entry.key] or self._shows_all or search]
            entries.sort(key=lambda entry: (not is_open[entry.key], *([] if search else self._rank(entry))))
        if self.offered != "spell":
            return [partial(self._talent, entry) for entry in entries]
        spells: list[Callable[[], CardRow]] = [partial(self._spell, e) for e in entries if not learnable.knows(unit, e)]
        examples = market.matching(shipped_gear("spells").values(), search) if search else []
        return [*spells, *(partial(self._ware, spell, 1) for spell in examples), partial(self._blank, "spells")]

    def _rank(self, entry: Entry) -> tuple[int, ...]:
        """First what it has begun or has the scroll of, then what is special to its class, the newest first."""
        unit = self._unit
        if entry.kind == "spell":
            level = learnable.access_level(unit, entry) or 0
            return learnable.scroll_index(unit, entry) is None, -level, entry.applied != "fully"
        level = min((access.level for access in learnable.access_of(unit, entry)), default=0)
        return -learnable.rank_of(unit, entry), entry.applied == "reminder", -level

    def _why_not(self, entry: Entry) -> Text | None:
        if entry.kind == "spell":
            return learnable.why_no_spell(self._unit, entry)
        return learnable.why_closed(self._unit, entry, learnable.rank_of(self._unit, entry) + 1)

    def _talent(self, entry: Entry) -> CardRow:
        unit, state = self._unit, self._desk.state
        rank = min(learnable.rank_of(unit, entry) + 1, 100)
        reason = self._why_not(entry) if self._is_pupil else None
        changed = prospects.of_next_rank(state, unit, entry, rank)
        rule = learning.learn_talent if self._is_pupil else learning.grant

        def take(choice: str | None = None) -> None:
            self._desk.do(rule, unit.id, entry, choice=choice)

        label = tr("sheet_page.learn" if self._is_pupil else "sheet_page.give")
        choices = [
            Choice(words(title), partial(take, key)) for key, title in learnable.choices_for(unit, entry).items()
        ]
        asking = self._prompt.asking(tr("hero.choose_for", what=entry.title), take)
        return CardRow(
            (entry.kind, entry.key),
            words(describing.ranked(entry, rank)),
            note=str(describing.unless_fully(entry)),
            links=[Choice(label, asking if entry.choice == "text" else take, choices=choices)],
            summary=_lines(reason, describing.summary(entry)),
            outlook="" if reason else str(describing.dotted(changed)),
            faded=reason is not None,
        )

    def _hero_class(self, option: HeroClass) -> CardRow:
        changed, opened = prospects.of_hero_class(self._desk.state, self._unit, option.id)
        taking = partial(advancement.take_hero_class, unit_id=self._unit.id, hero_class=option.id)
        return CardRow(
            ("hero_class", option.id),
            words(option.title),
            links=[Choice(tr("sheet_page.become"), partial(self._desk.run, Job(taking, then=self._done.act)))],
            summary=_lines(option.about, text("sheet_page.opens", talents=tuple(entry.title for entry in opened))),
            outlook=str(describing.dotted(changed)),
        )

    def _spell(self, entry: Entry) -> CardRow:
        do, unit, spell = self._desk.do, self._unit, Spell.of(entry)
        reason, level = self._why_not(entry) if self._is_pupil else None, learnable.access_level(unit, entry)
        links = [Choice(tr("sheet_page.give"), partial(do, pack.give, unit.id, spell))]
        lacks_scroll = learnable.scroll_index(unit, entry) is None and learnable.needs_scroll(unit)
        price, can_buy = money.in_coins(entry.price), lacks_scroll and entry.price <= unit.copper
        if self._is_pupil and can_buy:
            buying = partial(do, shop.buy_and_learn, unit.id, entry)
            links.insert(0, Choice(tr("sheet_page.buy_and_learn", price=price), buying))
        elif self._is_pupil:
            links.insert(0, Choice(tr("sheet_page.learn"), partial(do, learning.learn_spell, unit.id, entry)))
        casting = prospects.castings(self._desk.state, unit.but(spells=(spell,)))[0]
        facts = (tr("hero.level", level=level) if level else "", *casting.facts(spell), describing.unless_fully(entry))
        return CardRow(
            ("spell", entry.key),
            words(entry.title),
            words(casting.value),
            tr("sheet_page.scroll_costs", price=price) if self._is_pupil and lacks_scroll and not can_buy else "",
            links=links,
            summary=_lines(reason, describing.dotted((*facts, describing.summary(entry)))),
            terms=casting.terms,
            faded=reason is not None,
        )

    def _goods(self, search: str) -> Makers:
        count, wares = market.search(self._desk.state, search, self.group.value)
        makers: list[Callable[[], CardRow]] = [partial(self._ware, ware, count) for ware in wares]
        if search and not isinstance(goods.find(self._desk.state, market.counted(search)[1]), Ware):
            makers.append(partial(self._plain, search))
        elif not search and self.group.value in ("weapons", "armour"):
            makers.insert(0, partial(self._blank, self.group.value))
        return makers

    def _ware(self, good: Good, count: int) -> CardRow:
        do, unit = self._desk.do, self._unit
        buying = tr("sheet_page.buy", price=money.in_coins(good.price * count))
        is_service = isinstance(good, Item) and goods.is_service(good)
        can_buy = good.price and (good.price * count <= unit.copper or is_service)
        links = [Choice(buying, partial(do, trade.buy, unit.id, good, count))] if can_buy else []
        if not is_service:
            links.append(Choice(tr("sheet_page.give"), partial(do, pack.give, unit.id, good, count)))
        warning, changed = None, []
        if isinstance(good, Weapon | Armour) or (isinstance(good, Item) and good.verb == "wear"):
            warning = market.warning(unit, good)
            changed = prospects.changes(self._desk.state, unit, market.trying_on(unit, good))
        return CardRow(
            ("goods", good.name),
            words(belongings.counted(good, count)),
            note=str(money.in_coins(good.price * count)) if good.price and not can_buy else "",
            links=links,
            summary=_lines(warning, describing.figures(good)),
            outlook=str(describing.dotted(changed)),
            faded=warning is not None,
        )

    def _plain(self, search: str) -> CardRow:
        count, name = market.counted(search)

        def give() -> None:
            self._desk.do(shop.give_plain, self._unit.id, name, count)

        return CardRow("plain", name, links=[Choice(tr("sheet_page.give"), give)], summary=tr("sheet_page.plain_item"))

    def _blank(self, shelf: belongings.Shelf) -> CardRow:
        """One whose figures the GM types on the sheet."""
        good = belongings.SHELVES[shelf](name=tr(f"table.own_{shelf}"))
        job = Job(partial(pack.give, unit_id=self._unit.id, good=good), then=partial(self._describe, shelf))
        return CardRow(shelf, good.name, links=[Choice(tr("sheet_page.describe"), partial(self._desk.run, job))])


def _lines(*parts: Text | None) -> str:
    return "\n".join(filter(None, (str(part) for part in parts if part)))
