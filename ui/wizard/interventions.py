"""Step 5: what the wizard can do while a fight waits, or before the core is robbed."""

from collections.abc import Callable
from functools import partial

from referee.base.text import local_name, tr
from referee.wizard import casting, combat, study, threats, travel
from referee.wizard.catalogue import Spell
from referee.wizard.places import Place
from referee.wizard.rules import SIDES
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.widgets.basics import Button, Choice, Label, boxed, column, pop_up, row
from ui.widgets.fields import Input, NumberField, Picker
from ui.widgets.stable_groups import Buttons, Ledger, LedgerRow
from ui.wizard import menus
from ui.wizard.navigation import Navigator
from ui.wizard.tools import at


class Interventions(Page):
    def __init__(self, view: Navigator, question: str) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.buttons, self.spells, self.magic = Buttons(3), Buttons(1), Ledger()
        self.effect = _HandEffect(view)
        self.effect.hide()
        self.elsewhere = Label(tr("combat.wizard_elsewhere"), "dim", 11, wrap=True)
        self.if_he_comes = Label(size=11, wrap=True)
        title = Label(question, "accent", bold=True, wrap=True)
        parts = title, self.buttons, self.spells, self.elsewhere, self.if_he_comes
        column(boxed(column(*parts, self.effect, self.magic, margins=(9, 6, 9, 8)), "prompt"), on=self)

    def put(self, place: Place) -> None:
        state = self._desk.state
        self.buttons.put(self._choices(place))
        self.spells.put([self._spell(spell, place) for spell in state.kinds_of(Spell)])
        is_away = state.wizard.at != place and bool(state.standing(place, "adventurers"))
        self.elsewhere.setVisible(is_away)
        self.if_he_comes.setVisible(is_away)
        self.if_he_comes.put(str(threats.if_he_comes(state, place)) if is_away else "")
        lines = [LedgerRow(n, str(line), (), "override") for n, line in enumerate(combat.pad_at(state, place).magic)]
        if casting.casts_freely(state):
            lines.append(LedgerRow("free", tr("combat.free_spell"), (), "good"))
        self.magic.put(lines)

    def _choices(self, place: Place) -> list[Choice]:
        state, price = self._desk.state, self._desk.state.rules.teleport_price
        go: Callable[[], None] = partial(self._desk.do, travel.teleport, place)
        teleport = Choice(f"{tr('tool.teleport')} {price}", go)
        if state.wizard.at == place:
            go = partial(self._view.ask_for_tile, "hint.teleport", at(travel.teleport))
            teleport = Choice(tr("combat.flee", price=price), go)
        summon = Choice(tr("tool.summon"), lambda: pop_up(menus.summons(self._view), self.buttons))
        other = [Choice(tr("dungeon.other"), self._toggle_effect)] if place in state.fights() else []
        return [teleport, summon, *other]

    def _spell(self, spell: Spell, place: Place) -> Choice:
        state = self._desk.state
        title, outlook = local_name(spell.name), casting.spell_outlook(state, spell, place)
        offer = f"{title} {study.as_cast(state, spell).price}"
        return Choice(f"{offer} · {outlook}" if outlook else offer, partial(self._cast, spell))

    def _cast(self, spell: Spell) -> None:
        self._desk.do(casting.cast_favouring, spell, self._desk.selected)

    def _toggle_effect(self) -> None:
        self.effect.setVisible(self.effect.isHidden())


class _HandEffect(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view = view
        self.name = Input(tr("field.effect"), tr("field.effect"))
        self.side = Picker(tr("field.side"))
        self.side.put([(side, tr(f"side.{side}")) for side in SIDES], "adventurers")
        self.side.setMinimumWidth(120)
        self.amount = NumberField(tr("dungeon.hp_each"), look="boxed")
        self.amount.changed = partial(self.amount.put_number, signed=True)
        self.amount.put_number(-5, signed=True)
        own = Button(tr("dungeon.own_spells"), partial(view.open_catalogue, "spell"), "link")
        amount = row(Label(tr("dungeon.hp_each")), self.amount, Button(tr("dungeon.apply"), self._apply))
        column(row(self.name, self.side), amount, own, on=self)

    def _apply(self) -> None:
        name = self.name.text().strip() or tr("field.effect")
        effect = partial(casting.hand_effect, name=name, side=self.side.value, amount=int(self.amount.value))
        self._view.desk.run(Job(partial(effect, place=self._view.fight), then=self.hide))
