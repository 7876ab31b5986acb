"""The cards of what a character owns and knows, with what can be done with each."""

from collections.abc import Callable, Hashable
from functools import partial

from referee.base.text import local_name, number, tr, words
from referee.slayers.commands.characters import learning, pack, trade
from referee.slayers.commands.combat import preparing, using
from referee.slayers.commands.effects import conditions
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Owned
from referee.slayers.model.gear import Armour, Good, Item, Spell, Weapon
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import belongings, describing, goods, learnable, levels, market
from referee.slayers.queries.characters.belongings import Shelf
from referee.slayers.queries.combat import prospects
from referee.slayers.queries.combat.deeds import Means
from referee.slayers.queries.effects import status, uses
from ui.desk import Desk
from ui.widgets.basics import Choice
from ui.widgets.cards import CardRow

_MOST_LISTED = 30


class OwnedCards:
    def __init__(self, desk: Desk[SlayersState], unit: Character, unfold: Callable[[Hashable], None]) -> None:
        self._desk, self._unit, self._unfold = desk, unit, unfold

    def worn(self) -> list[CardRow]:
        return [self._thing(*place, good) for place, good in self._things().items() if not belongings.is_packed(good)]

    def packed(self) -> list[CardRow]:
        """What can be used comes first."""
        cards = [self._thing(*place, good) for place, good in self._things().items() if belongings.is_packed(good)]
        return sorted(cards, key=lambda card: not card.links)

    def spells(self) -> list[CardRow]:
        castings = prospects.castings(self._desk.state, self._unit)
        return [self._spell(index, *pair) for index, pair in enumerate(zip(self._unit.spells, castings, strict=True))]

    def talents(self) -> list[CardRow]:
        own = [self._owned(("talents", index), owned) for index, owned in enumerate(self._unit.talents)]
        lent = [
            CardRow(
                (*place, index),
                words(describing.ranked(owned.entry, owned.rank)),
                note=words(good.title),
                summary=str(describing.summary(owned.entry)),
            )
            for place, good in self._things().items()
            for index, owned in enumerate(good.talents if good.ready else ())
        ]
        return own + lent

    def abilities(self) -> list[CardRow]:
        return [self._owned(("abilities", index), owned) for index, owned in enumerate(self._unit.abilities)]

    def states(self) -> list[CardRow]:
        return [self._condition(index, shown) for index, shown in enumerate(status.shown(self._unit))]

    def dealings(self, shelf: Shelf, index: int) -> list[Choice]:
        """Letting another drink it, handing it over, selling and removing it."""
        do, unit, good = self._desk.do, self._unit, belongings.on_shelf(self._unit, shelf)[index]
        count = good.count if isinstance(good, Item) else 1
        remove = Choice(tr("window.remove"), partial(do, pack.take, unit.id, shelf, index, count))
        if isinstance(good, Spell):
            return [remove]
        choices = []
        if isinstance(good, Item) and good.verb == "drink" and self.others():
            use = partial(do, using.perform, unit.id, Means("thing", good.key))
            drinkers = [Choice(local_name(other.name), partial(use, [other.id])) for other in self.others()]
            choices.append(Choice(tr("sheet_page.pour"), choices=drinkers))
        for amount in dict.fromkeys((1, count)) if self.others() else ():
            handing = [
                Choice(local_name(other.name), partial(do, trade.hand_over, unit.id, shelf, index, other.id, amount))
                for other in self.others()
            ]
            choices.append(Choice(tr("sheet_page.hand" if amount == 1 else "sheet_page.hand_all"), choices=handing))
        if price := market.selling_price(good):
            selling = partial(do, trade.sell, unit.id, shelf, index)
            choices.append(Choice(tr("sheet_page.sell", price=money.in_coins(price)), selling))
        return [*choices, remove]

    def others(self) -> list[Character]:
        """The rest of the party."""
        return [hero for hero in levels.party(self._desk.state) if hero.id != self._unit.id][:_MOST_LISTED]

    def _things(self) -> dict[tuple[Shelf, int], Weapon | Armour | Item]:
        return {place: good for place, good in belongings.everything(self._unit).items() if not isinstance(good, Spell)}

    def _thing(self, shelf: Shelf, index: int, good: Weapon | Armour | Item) -> CardRow:
        links = self._uses(shelf, index, good)
        stow = Choice(tr("sheet_page.stow"), partial(self._desk.do, pack.put_away, self._unit.id, shelf, index))
        is_fixed = good.verb == "light" if isinstance(good, Item) else belongings.is_natural(good)
        is_forbidden = good.ready and good in self._unit.forbidden_armour
        described = " · ".join(filter(None, (str(describing.figures(good)), good.note)))
        key = (self._unit.id, shelf, index)
        return CardRow(
            key,
            words(belongings.counted(good, good.count if isinstance(good, Item) else 1)),
            note=tr("sheet_page.forbidden") if is_forbidden else _place(good) if good.ready else "",
            note_colour="foe" if is_forbidden else "dim",
            links=[*links, stow] if good.ready and not is_fixed else links,
            summary=described if len(described) < 200 else f"{described[:200]}…",
            act=partial(self._unfold, key),
            menu=self.dealings(shelf, index),
        )

    def _uses(self, shelf: Shelf, index: int, good: Weapon | Armour | Item) -> list[Choice]:
        do, unit = self._desk.do, self._unit
        verb = good.verb if isinstance(good, Item) else "wand" if isinstance(good, Weapon) else "wear"
        if verb in ("wear", "wand"):
            ready = Choice(tr(f"sheet_page.{verb}"), partial(do, pack.make_ready, unit.id, shelf, index))
            return [] if good.ready else [ready]
        if verb == "light":
            switch = partial(do, pack.toggle_light, unit.id, index)
            return [Choice(tr("sheet_page.put_out" if good.ready else "sheet_page.light"), switch)]
        if verb == "none":
            return []
        use = partial(do, using.perform, unit.id, Means("thing", good.key))
        if verb == "drink":
            return [Choice(tr("sheet_page.drink"), use)]
        on_whom = [Choice(local_name(target.name), partial(use, [target.id])) for target in self._targets(good)]
        choices = [Choice(tr("sheet_page.cast" if good.spell else "sheet_page.apply"), choices=on_whom)]
        if verb == "read" and good.spell and (spell := good.spell.entry) and not learnable.knows(unit, spell):
            choices.append(Choice(tr("sheet_page.learn"), partial(do, learning.learn_spell, unit.id, spell)))
        return choices

    def _targets(self, good: Weapon | Armour | Item) -> list[Character]:
        """Itself, then its own side; for a spell also the others on its map."""
        unit = self._unit
        near = (other for other in self._desk.state.units.values() if other.map == unit.map or other.side == unit.side)
        listed = [other for other in near if other.state != "dead" and (good.spell or other.side == unit.side)]
        return sorted(listed, key=lambda other: (other.id != unit.id, other.side != unit.side))[:_MOST_LISTED] or [unit]

    def _spell(self, index: int, spell: Spell, casting: prospects.Casting) -> CardRow:
        key = (self._unit.id, "spells", index)
        switch = Choice(tr("sheet_page.switch"), partial(self._desk.do, preparing.switch_spell, self._unit.id, index))
        note = tr("sheet_page.active") if spell.ready else ""
        facts = (*casting.facts(spell), describing.unless_fully(spell.entry))
        return CardRow(
            key,
            words(spell.title),
            number(casting.value),
            tr("sheet_page.cooling", time=uses.duration(spell.cooling.rounds)) if spell.cooling else note,
            [] if spell.ready else [switch],
            str(describing.dotted((*facts, describing.figures(spell), spell.note))),
            chosen=spell.ready,
            act=partial(self._unfold, key),
            menu=self.dealings("spells", index),
            terms=casting.terms,
        )

    def _owned(self, place: tuple[str, int], owned: Owned) -> CardRow:
        key, entry = (self._unit.id, *place), owned.entry
        titles = learnable.choices_for(self._unit, entry) if owned.choices else {}
        chosen = ", ".join(words(titles.get(choice) or describing.word(choice)) for choice in owned.choices)
        note = tr(f"sheet_page.{entry.applied}")
        if entry.use and (left := uses.left(self._unit, entry.key, entry.use, owned.rank)) is not None:
            note = tr("sheet_page.uses_left", count=left, per=describing.word(entry.use.per))
        return CardRow(
            key,
            words(describing.ranked(entry, owned.rank)) + (f" ({chosen})" if chosen else ""),
            note=note,
            summary=str(describing.summary(entry)),
            act=partial(self._unfold, key),
            menu=[Choice(tr("window.remove"), partial(self._desk.do, learning.edit_owned, self._unit.id, owned, None))],
            explanation=tr(f"sheet_page.{entry.applied}"),
        )

    def _condition(self, index: int, shown: status.Shown) -> CardRow:
        do, unit = self._desk.do, self._unit
        if shown.place is None:
            end, effects = partial(do, conditions.set_condition, unit.id, shown.condition or "", False), ""
        else:
            end = partial(do, conditions.end_at, unit.id, shown.place)
            effects = str(describing.dotted(map(describing.effect, unit.lasting[shown.place].state.effects)))
        left = tr("sheet_page.left", time=uses.duration(shown.rounds)) if shown.rounds else ""
        return CardRow(index, words(shown.label), note=left, links=[Choice(tr("sheet_page.end"), end)], summary=effects)


def _place(good: Good) -> str:
    if isinstance(good, Armour):
        place = good.place or goods.as_shipped(good).place
        return tr(f"place.{place}") if place else ""
    if isinstance(good, Weapon):
        both = good.two_handed or goods.as_shipped(good).two_handed
        return tr("sheet_page.both_hands") if both else tr("sheet_page.off_hand") if good.off_hand else ""
    return tr("sheet_page.lit") if isinstance(good, Item) and good.verb == "light" else ""
