"""What a character can get: talents, spells, abilities, a hero class or goods, each with what it would change."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from referee.base.text import Text, text
from referee.slayers.book.classes import HeroClass
from referee.slayers.commands.characters import pack, shop, trade
from referee.slayers.intents.growing import GrantRank, LearnSpell, LearnTalent, TakeHeroClass
from referee.slayers.model import money
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Armour, Good, Item, Spell, Ware, Weapon
from referee.slayers.queries.characters import belongings, describing, goods, learnable, levels, market
from referee.slayers.queries.characters.goods import Group
from referee.slayers.queries.combat import prospects
from referee.slayers.views.cards import Card, CharacterView, Lazy, Link, command

_HIGHEST_RANK = 100


class Offers(CharacterView):
    def talents(self, search: str = "", closed_too: bool = False) -> Lazy:
        return [partial(self._talent, entry) for entry in self._entries("talent", search, closed_too)]

    def spells(self, search: str = "", closed_too: bool = False) -> Lazy:
        entries = self._entries("spell", search, closed_too)
        return [partial(self._spell, entry) for entry in entries if not learnable.knows(self.unit, entry)]

    def abilities(self, search: str = "") -> Lazy:
        return [partial(self._talent, entry) for entry in market.matching(goods.entries(self.state, "ability"), search)]

    def hero_classes(self, search: str = "") -> Lazy:
        open_now = market.matching(levels.open_hero_classes(self.unit), search)
        return [partial(self._hero_class, hero_class) for hero_class in open_now]

    def goods(self, search: str, group: Group) -> Lazy:
        """The GM's. A player buys only in a shop."""
        count, wares = market.search(self.state, search, group)
        cards: list[Callable[[], Card]] = [partial(self._for_sale, ware, count) for ware in wares]
        if search and not isinstance(goods.find(self.state, market.counted(search)[1]), Ware):
            cards.append(partial(self._plain_item, search))
        return cards

    def ware(self, good: Good, count: int = 1) -> Card:
        """What it is, and what it would do for this character."""
        warning, changes = None, []
        if isinstance(good, Weapon | Armour) or (isinstance(good, Item) and good.verb == "wear"):
            warning = market.warning(self.unit, good)
            changes = prospects.changes(self.state, self.unit, market.trying_on(self.unit, good))
        return Card(
            ("goods", good.name),
            belongings.counted(good, count),
            summary=describing.figures(good),
            outlook=describing.dotted(changes),
            why_not=warning,
        )

    def _entries(self, kind: Literal["talent", "spell"], search: str, closed_too: bool) -> list[Entry]:
        """A search looks through all of them, and lists the open ones first."""
        entries = market.matching(goods.entries(self.state, kind), search)
        if not self.is_pupil:
            return entries
        if not search:
            entries.sort(key=self._interest)
        closed = {entry.key for entry in entries if self._why_not(entry)}
        listed = [entry for entry in entries if entry.key not in closed or closed_too or search]
        return sorted(listed, key=lambda entry: entry.key in closed)

    def _interest(self, entry: Entry) -> tuple[int, ...]:
        """First what it has begun or has the scroll of, then what is special to its class, the newest first."""
        unit = self.unit
        if entry.kind == "spell":
            level = learnable.access_level(unit, entry) or 0
            return learnable.scroll_index(unit, entry) is None, -level, entry.applied != "fully"
        level = min((access.level for access in learnable.access_of(unit, entry)), default=0)
        return -learnable.rank_of(unit, entry), entry.applied == "reminder", -level

    def _why_not(self, entry: Entry) -> Text | None:
        if not self.is_pupil or entry.kind == "ability":
            return None
        if entry.kind == "spell":
            return learnable.why_no_spell(self.unit, entry)
        return learnable.why_closed(self.unit, entry, learnable.rank_of(self.unit, entry) + 1)

    def _talent(self, entry: Entry) -> Card:
        rank = min(learnable.rank_of(self.unit, entry) + 1, _HIGHEST_RANK)
        why_not = self._why_not(entry)
        changes = [] if why_not else prospects.of_next_rank(self.state, self.unit, entry, rank)
        can_learn = self.is_pupil and not why_not and self.unit.talent_points > 0
        return Card(
            (entry.kind, entry.key),
            describing.ranked(entry, rank),
            note=describing.unless_fully(entry),
            links=[self._taking(entry)] if self.viewer.is_gm or can_learn else [],
            summary=describing.summary(entry),
            outlook=describing.dotted(changes),
            why_not=why_not,
        )

    def _taking(self, entry: Entry) -> Link:
        is_learnt = self.is_pupil and entry.kind == "talent"
        label = text("sheet_page.learn" if is_learnt else "sheet_page.give")
        taking = (LearnTalent if is_learnt else GrantRank)(unit=self.unit.id, talent=entry)
        if entry.choice == "text":
            return Link(label, taking, question=text("hero.choose_for", what=entry.title))
        subjects = learnable.choices_for(self.unit, entry)
        return Link(label, taking, [Link(title, taking.but(answer=key)) for key, title in subjects.items()])

    def _hero_class(self, hero_class: HeroClass) -> Card:
        changes, opened = prospects.of_hero_class(self.state, self.unit, hero_class.id)
        opens = text("sheet_page.opens", talents=tuple(talent.title for talent in opened))
        return Card(
            ("hero_class", hero_class.id),
            hero_class.title,
            links=[Link(text("sheet_page.become"), TakeHeroClass(unit=self.unit.id, hero_class=hero_class.id))],
            summary=text("word.sentences", parts=(hero_class.about, opens)),
            outlook=describing.dotted(changes),
        )

    def _spell(self, entry: Entry) -> Card:
        unit, spell = self.unit, Spell.of(entry)
        why_not = self._why_not(entry)
        price = money.in_coins(entry.price)
        lacks_scroll = self.is_pupil and learnable.scroll_index(unit, entry) is None and learnable.needs_scroll(unit)
        buys_scroll = lacks_scroll and self.viewer.is_gm and entry.price <= unit.copper
        links = []
        if buys_scroll:
            links = [Link(text("sheet_page.buy_and_learn", price=price), command(shop.buy_and_learn, unit.id, entry))]
        elif self.is_pupil and (self.viewer.is_gm or not (lacks_scroll or why_not)):
            links = [Link(text("sheet_page.learn"), LearnSpell(unit=unit.id, spell=entry))]
        casting = prospects.casting_of(self.state, unit, spell)
        level = learnable.access_level(unit, entry)
        facts = (text("hero.level", level=level) if level else "", *casting.facts(spell))
        return Card(
            ("spell", entry.key),
            entry.title,
            casting.value,
            text("sheet_page.scroll_costs", price=price) if lacks_scroll and not buys_scroll else "",
            links=links + self.for_the_gm(Link(text("sheet_page.give"), command(pack.give, unit.id, spell))),
            summary=describing.dotted((*facts, describing.unless_fully(entry), describing.summary(entry))),
            why_not=why_not,
            terms=casting.terms,
        )

    def _for_sale(self, ware: Ware, count: int) -> Card:
        """For a hero, buying comes first even if the money falls short, so that Enter never makes a gift of it."""
        unit, price = self.unit, ware.price * count
        is_service = goods.is_service(ware)
        # A foe is equipped, and so is a blank sheet that is being copied from paper.
        keeps_a_purse = unit.side == "hero" and bool(unit.copper or unit.calling)
        is_bought = bool(price) and (keeps_a_purse or price <= unit.copper or is_service)
        buy = Link(text("sheet_page.buy", price=money.in_coins(price)), command(trade.buy, unit.id, ware, count))
        links = [buy] if is_bought else []
        if not is_service:
            links.append(Link(text("sheet_page.give"), command(pack.give, unit.id, ware, count)))
        note = money.in_coins(price) if price and not is_bought else ""
        return self.ware(ware, count)._replace(links=links, note=note)

    def _plain_item(self, search: str) -> Card:
        count, name = market.counted(search)
        give = Link(text("sheet_page.give"), command(shop.give_plain, self.unit.id, name, count))
        return Card("plain", text("option.note", note=name), links=[give], summary=text("sheet_page.plain_item"))
