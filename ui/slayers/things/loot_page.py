"""What lies near the party, to be taken and shared, and under it what lies elsewhere."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr, words
from referee.slayers.commands.adventure import finds
from referee.slayers.commands.things import identifying, stashing, taking
from referee.slayers.model import money
from referee.slayers.model.piles import Lot, Pile, Spot
from referee.slayers.queries.characters import describing, levels, looks
from referee.slayers.queries.prose import lookup
from referee.slayers.queries.things import locks, loot_tables, piles
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.adventure.room_cards import Line, RoomSection
from ui.slayers.navigation import Navigator
from ui.slayers.things import lock_links
from ui.slayers.things.pile_cards import pile_card, search_choices
from ui.widgets.basics import Button, Choice, Label, column, row, scrolling
from ui.widgets.cards import CardRow, Section
from ui.widgets.stable_groups import Buttons, Keyed

_A_PAGE = 10


class LootPage(Page):
    def __init__(self, view: Navigator, pile_id: int | None = None, spot: Spot | None = None) -> None:
        """It also shows one pile that the GM has asked for, or asks what to put on a spot."""
        super().__init__()
        self.title = tr("pile.page")
        self._view, self._desk, self._chosen, self._spot = view, view.desk, pile_id, spot
        self._room = view.desk.state.exploration.here
        self.buttons = Buttons(2)
        self.sections = Keyed(lambda key: PileSection(view, key), spacing=10)
        self.empty = Label(tr("pile.empty_page"), "dim", wrap=True)
        self.adding = RoomSection(tr("pile.more_things"), tr("pile.add_example"), "new pile", self._leave, self._known)
        self.elsewhere, self._listed = Section(), _A_PAGE
        parts = (self.sections, self.empty, self.adding, self.elsewhere)
        top = column(self.buttons, margins=(12, 0, 12, 0))
        column(top, scrolling(*parts, margins=(12, 0, 12, 8)), on=self)

    def begin(self) -> None:
        if self._spot:
            self.adding.ask(self._leave)

    def refresh(self) -> None:
        state = self._desk.state
        if state.exploration.here != self._room:
            # The new room's page takes its place.
            self.finished.emit()
            return
        near = piles.before_the_party(state)
        in_this_room = piles.in_room(state, self._room) if self._room is not None else {}
        chosen = [self._chosen] if self._chosen in state.piles else []
        shown = list(dict.fromkeys((*chosen, *near, *in_this_room)))
        share = [Choice(tr("pile.share_all"), partial(self._desk.do, taking.share))] if len(near) > 1 else []
        self.buttons.put([*share, *search_choices(self._view)])
        for section in self.sections.keep(shown):
            section.refresh()
        self.empty.setVisible(not shown and not self._spot)
        tables = (loot_tables.tables()[code] for code in loot_tables.MAIN)
        rolls = [Choice(words(table.title), partial(self._roll, table.code)) for table in tables]
        self.adding.put([], [Choice(tr("pile.roll"), choices=rolls)])
        others = [key for key in reversed(state.piles) if key not in shown]
        more = [Choice(tr("sheet_page.more", count=len(others) - self._listed), self._list_more)]
        cards = [self._other(key, state.piles[key]) for key in others[: self._listed]]
        self.elsewhere.put(tr("pile.elsewhere"), cards, more if others[self._listed :] else [])

    def _list_more(self) -> None:
        self._listed += 2 * _A_PAGE
        self.refresh()

    def _other(self, pile_id: int, pile: Pile) -> CardRow:
        card, place = pile_card(self._view, pile_id, pile), piles.whereabouts(self._desk.state, pile)
        return card._replace(summary=f"{place}\n{card.summary}", act=partial(self._choose, pile_id))

    def _choose(self, pile_id: int | None) -> None:
        self._chosen = pile_id
        self.refresh()

    def _known(self) -> list[str]:
        return lookup.thing_titles(self._desk.state)

    def _roll(self, code: str) -> None:
        self._leave(f"table {code}", lambda: None)

    def _leave(self, typed: str, then: Callable[[], None]) -> None:
        """The players see none of it until the GM says that they find it."""
        spot = self._spot or piles.party_spot(self._desk.state)

        def show() -> None:
            then()
            there = (key for key, pile in self._desk.state.piles.items() if pile.at == spot.at and not pile.found)
            self._choose(max(there, default=None))

        self._desk.run(Job(partial(finds.leave_written, spot=spot, typed=typed), then=show))


class PileSection(QWidget):
    def __init__(self, view: Navigator, pile_id: int) -> None:
        super().__init__()
        self._view, self._desk, self._pile_id = view, view.desk, pile_id
        self.lots = RoomSection(tr("pile.word"), tr("pile.add_example"), "more in a pile", self._add, self._known)
        self.about, self.buttons = Label(colour="dim", size=11, wrap=True), Buttons(2)
        self.lots.put_under_heading(column(self.about, self.buttons, spacing=4, margins=(0, 0, 0, 3)))
        self._shown, self.more = _A_PAGE, Button("", self._show_more, "link")
        column(self.lots, row(self.more, None), spacing=0, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        pile = state.piles[self._pile_id]
        self.about.put(f"{piles.whereabouts(state, pile)} · {piles.standing(state, self._pile_id)}")
        self.buttons.put(self._next_steps(pile))
        self.lots.title = words(piles.title(pile))
        self.lots.put(
            [self._line(lot) for lot in pile.lots[: self._shown]], [Choice(tr("window.more"), choices=self._menu(pile))]
        )
        self.more.put(tr("sheet_page.more", count=len(pile.lots) - self._shown))
        self.more.setVisible(len(pile.lots) > self._shown)

    def _show_more(self) -> None:
        self._shown += 2 * _A_PAGE
        self.refresh()

    def _do(self, rule: Callable[..., object], *args: object) -> Callable[..., None]:
        return self._desk.doing(rule, self._pile_id, *args)

    def _known(self) -> list[str]:
        return lookup.thing_titles(self._desk.state)

    def _add(self, typed: str, then: Callable[[], None]) -> None:
        self._desk.run(Job(partial(finds.stock_written, pile_id=self._pile_id, typed=typed), then=then))

    def _heroes(self, act: Callable[[int], object]) -> list[Choice]:
        return [Choice(local_name(hero.name), partial(act, hero.id)) for hero in levels.party(self._desk.state)]

    def _next_steps(self, pile: Pile) -> list[Choice]:
        do, lock_id = self._desk.do, locks.on_chest(self._desk.state, self._pile_id)
        find = [] if pile.found else [Choice(tr("pile.they_find"), self._do(stashing.find))]
        if lock_id is not None:
            return [*find, Choice(tr("lock.try"), partial(lock_links.open_pad, self._view, lock_id))]
        if not pile.lots or not pile.found:
            return find
        takers = self._heroes(lambda hero: do(taking.take_all, hero, self._pile_id))
        share = partial(do, taking.share, [self._pile_id])
        return [
            Choice(tr("pile.give_back" if piles.is_own_gear(pile.lots) else "pile.share_all"), share),
            Choice(tr("pile.all_to"), choices=takers),
        ]

    def _menu(self, pile: Pile) -> list[Choice]:
        has_known_magic = any(lot.ware and looks.can_be_unknown(lot.ware) for lot in pile.lots)
        return [
            *([Choice(tr("pile.hide"), self._do(stashing.conceal))] if pile.found else []),
            *([Choice(tr("unknown.veil_pile"), self._do(identifying.veil_pile))] if has_known_magic else []),
            lock_links.chest_choice(self._view, self._pile_id),
            Choice(tr("pile.rename"), partial(self._ask_name, pile)),
            Choice(tr("pile.bring"), self._do(stashing.move, piles.party_spot(self._desk.state))),
            Choice(),
            Choice(tr("pile.remove"), self._do(stashing.delete)),
        ]

    def _line(self, lot: Lot) -> Line:
        state, ware = self._desk.state, lot.ware
        take = self._desk.doing(taking.take)
        takers = self._heroes(lambda hero: take(hero, self._pile_id, lot.id))
        if lot.count > 1:
            share = Choice(tr("pile.share"), self._do(taking.share_lot, lot.id))
            takers += [Choice(), Choice(tr("pile.a_part"), choices=self._heroes(partial(self._ask_part, lot))), share]
        owner = state.units.get(lot.owner or 0)
        small_print = (words(describing.figures(ware)), words(describing.truth(ware)), ware.note) if ware else ()
        card = CardRow(
            lot.id,
            words(ware.title if ware else money.in_coins(lot.count)),
            note=local_name(owner.name) if owner else "",
            links=[Choice(tr("pile.to"), choices=takers)] if takers else [],
            summary="\n".join(filter(None, small_print))[:300],
            menu=[*takers, Choice(), Choice(tr("pile.remove"), self._do(stashing.recount, lot.id, 0))],
        )
        return Line(card, lot.count if ware else None, self._do(stashing.recount, lot.id))

    def _ask_name(self, pile: Pile) -> None:
        self._ask(tr("pile.name"), words(piles.title(pile)), stashing.rename, self._pile_id)

    def _ask_part(self, lot: Lot, hero: int) -> None:
        question = tr("pile.some_to", name=self._desk.state.units[hero].name)
        whole = str(lot.count) if lot.ware else words(piles.lot_title(lot))
        self._ask(question, whole, taking.take_typed, hero, self._pile_id, lot.id)

    def _ask(self, question: str, proposed: str, rule: Callable[..., None], *args: object) -> None:
        """In the line that otherwise adds things. The rule gets what is typed last."""

        def enter(typed: str, then: Callable[[], None]) -> None:
            self._desk.run(Job(lambda play: rule(play, *args, typed), then=then))

        self._desk.say(question)
        self.lots.ask(enter, proposed)
