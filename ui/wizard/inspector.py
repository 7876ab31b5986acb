"""The selected unit with its orders or its party, or else the selected tile."""

from functools import partial

from referee.base.text import local_name, number, tr, words
from referee.engine import by_hand
from referee.wizard import building, editing, monsters, parties, terrain, traits
from referee.wizard.places import Place, key, where
from referee.wizard.state import STAT_NAMES, WIZARD_ID, Fighter, Party
from ui import theme
from ui.panels.modifiers import Modifiers
from ui.panels.side_panel import Page
from ui.panels.stats import StatCard
from ui.widgets.basics import Button, Choice, Label, boxed, column, pop_up, row, tip
from ui.widgets.fields import Field, NumberField
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow
from ui.wizard import menus
from ui.wizard.navigation import Navigator
from ui.wizard.selection import selected_party


class TilePage(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._desk = view.desk
        self.name, self.ledger, self.buttons = Label(size=16, bold=True, elide=True), Ledger(), Buttons(1)
        column(self.name, self.ledger, self.buttons, on=self)

    def put(self, place: Place) -> None:
        state, do = self._desk.state, self._desk.do
        tile, edited = state.tile(place), key(place) in state.concentrations
        self.name.put(tr("wizard.yield", what=tile.label, place=where(place)))
        concentration = Editable(
            terrain.concentration(state, place), lambda n: do(editing.set_concentration, n, place), signed=False
        )
        lines = [
            LedgerRow("concentration", tr("dungeon.concentration"), (concentration,), "override" if edited else "text")
        ]
        for field, label in {"trap": [("strength", "trap.strength")], "facility": [("loot", "field.loot")]}.get(
            tile.kind, []
        ):
            change = self._desk.doing(editing.set_tile_value, place, field)
            lines.append(LedgerRow(field, tr(label), (Editable(getattr(tile, field), change, signed=False),)))
        if tile.worn:
            change = self._desk.doing(editing.set_tile_value, place, "worn")
            lines.append(LedgerRow("worn", tr("field.worn"), (Editable(tile.worn, change, signed=False),)))
        if traits.of(state, tile) != "none":
            lines.append(LedgerRow("trait", str(traits.meaning(state, tile.trait)), (), "dim"))
        if tile.link:
            lines.append(
                LedgerRow("link", tr("tile.exit" if tile.kind == "portal" else "tile.portal"), (str(where(tile.link)),))
            )
        if dropped := state.dropped.get(key(place)):
            lines.append(LedgerRow("dropped", tr("tile.dropped"), (number(dropped),)))
        self.ledger.put(lines)
        reset = Choice(
            tr("window.reset", stat=tr("dungeon.concentration")), partial(do, editing.set_concentration, None, place)
        )
        repair = Choice(
            f"{tr('dungeon.repair')} {building.repair_price(state, tile)}", partial(do, building.repair, place)
        )
        self.buttons.put([*([repair] if tile.worn else []), *([reset] if edited else [])])

    def begin(self) -> None:
        for field in self.ledger.findChildren(NumberField)[:1]:
            field.setFocus()


class Inspector(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.name = Field(tr("field.name"), self._rename, "flat")
        self.name.setFont(theme.font(16, True))
        more = Button(tr("window.more"), lambda: pop_up(view.secrecy_choices(), more), "flat", "dots-horizontal")
        self.about = Label(colour="dim", size=11, wrap=True)
        self.cards = {stat: StatCard(self._desk, stat, view.open_test) for stat in STAT_NAMES}
        self.modifiers, self.orders, self.party = Modifiers(self._desk, has_turns=False), Buttons(2), Ledger()
        self.tile = TilePage(view)
        self.party_name = Field(tr("dungeon.party_name"), self._name_party)
        cards = row(*self.cards.values())
        self._unit = boxed(
            column(
                row(self.name, more),
                self.about,
                cards,
                self.party_name,
                self.party,
                self.orders,
                self.modifiers,
                spacing=5,
            )
        )
        column(self._unit, self.tile, on=self)

    def refresh(self) -> None:
        state, place = self._desk.state, self._view.selected_tile
        shows_tile = place is not None and self._desk.selected is None
        self._unit.setVisible(not shows_tile)
        self.tile.setVisible(shows_tile)
        if place and shows_tile:
            self.tile.put(place)
            return
        unit = state.units.get(self._desk.selected or 0, state.wizard)
        party = selected_party(self._view.desk)
        self.name.put(local_name(unit.name), subject=f"unit {unit.id} name")
        self.about.put(self._about(unit, party))
        self.about.setToolTip(tip(words(traits.explanation(state, unit))))
        self.party_name.setVisible(party is not None)
        self.party_name.put(local_name(party.name) if party else "")
        for card in self.cards.values():
            card.put(unit)
        self.modifiers.put(unit)
        self.orders.put(menus.unit_choices(self._view))
        loot = [Editable(party.loot, self._desk.doing(editing.set_loot, party.number), signed=False)] if party else []
        label = tr("dungeon.loot_until", strength=parties.strength(state, party)) if party else ""
        self.party.put([LedgerRow("loot", label, (cell,)) for cell in loot])

    def _rename(self, name: str) -> None:
        self._desk.do(by_hand.rename, self._desk.selected or WIZARD_ID, name)

    def _name_party(self, name: str) -> None:
        if party := selected_party(self._desk):
            self._desk.do(editing.name_party, party.number, name)

    def _about(self, unit: Fighter, party: Party | None) -> str:
        chosen = len(self._desk.selection)
        parts = [tr("dungeon.selected", count=chosen)] if chosen > 1 else []
        parts += [tr("dungeon.rank", rank=unit.rank)] if unit.rank else []
        parts += [tr("dungeon.strength", strength=unit.strength)]
        parts += map(str, monsters.gifts(self._desk.state, unit))
        if party:
            parts += map(str, traits.plight(party))
            parts.append(words(party.name) + (f": {party.goal.reason}" if party.goal else ""))
        else:
            parts.append(str(monsters.order_text(unit) if unit.role == "monster" and unit.standing else where(unit.at)))
        return " · ".join([*parts, *[tr("window.hidden")] * (unit.id in self._desk.state.hidden)])
