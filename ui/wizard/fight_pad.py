"""A fight on the calculation pad, in its seven steps."""

from collections import Counter
from functools import partial
from itertools import groupby

from referee.base.text import local_name, number, tr
from referee.wizard import combat, price_preview, travel
from referee.wizard.catalogue import Spell
from referee.wizard.combat import Clash
from referee.wizard.places import Place, where
from referee.wizard.rules import SIDES, Camp
from referee.wizard.state import Fighter
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.widgets.basics import Button, Choice, Label, boxed, column, pop_up, row
from ui.widgets.fields import Input, NumberField, Picker
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow
from ui.wizard import menus, tools
from ui.wizard.navigation import Navigator


class FightPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.fights, self.steps, self.outcome, self.magic = (
            Buttons(3),
            Ledger(cell_width=90, spacing=7),
            Ledger(),
            Ledger(),
        )
        self.interventions = Buttons(3)
        self.effect = _HandEffect(view)
        self.effect.hide()
        self.elsewhere = Label(tr("combat.wizard_elsewhere"), "dim", 11, wrap=True)
        self.warning = Label(colour="foe", bold=True, wrap=True)
        prompt = column(
            Label(tr("dungeon.step_5"), "accent", bold=True),
            self.interventions,
            self.elsewhere,
            self.effect,
            self.magic,
            margins=(9, 6, 9, 8),
        )
        forecast = Button(tr("action.forecast_fight"), view.forecast_fight, "link")
        column(
            self.fights, self.warning, self.steps, boxed(prompt, "prompt"), self.outcome, forecast, spacing=5, on=self
        )

    def refresh(self) -> None:
        state, place = self._desk.state, self._view.fight
        fights = state.fights()
        self.fights.put(
            [
                Choice(str(where(at)), partial(self._view.show_fight, at), at == place)
                for at in fights
                if len(fights) > 1
            ]
        )
        self._show(combat.clash(state, place))
        self.warning.setVisible(combat.wizard_in_danger(state))
        self.interventions.put(self._choices(place))
        danger = "combat.wizard_would_die" if state.wizard.at == place else "combat.wizard_would_die_at"
        self.warning.put(tr(danger, place=where(state.wizard.at)))
        self.elsewhere.setVisible(state.wizard.at != place)

    def _show(self, fight: Clash) -> None:
        sides = (fight.dungeon, fight.adventurers)
        modifiers = tuple(
            Editable(
                getattr(combat.clash(self._desk.state, fight.place), side).modifier,
                partial(self._set_modifier, side, fight.place),
                partial(self._preview, side, fight.place),
            )
            for side in SIDES
        )
        terms = fight.dungeon.terms + fight.adventurers.terms
        self.steps.put(
            [
                sides_line(""),
                LedgerRow("st", tr("dungeon.total_st"), tuple(number(side.total_st) for side in sides)),
                LedgerRow(
                    1,
                    tr("dungeon.step_1"),
                    tuple(
                        counted(
                            [f"({st}, {u.life})".replace(" ", "\u00a0") for st, u in zip(s.st, s.units, strict=True)]
                        )
                        for s in sides
                    ),
                    terms=terms,
                ),
                LedgerRow(
                    2,
                    tr("dungeon.step_2"),
                    tuple(counted([number(dp) for dp in side.dp]) for side in sides),
                    terms=terms,
                ),
                LedgerRow(3, tr("dungeon.step_3"), tuple(number(sum(side.dp)) for side in sides), terms=terms),
                LedgerRow("modifier", "    " + tr("word.modifier"), modifiers),
                LedgerRow(
                    4,
                    tr("dungeon.step_4"),
                    tuple(f"{number(s.total_dp)}/{s.enemies} = {s.average}" for s in sides),
                    bold=True,
                    terms=terms,
                ),
            ]
        )
        self.magic.put([LedgerRow(index, str(line), (), "override") for index, line in enumerate(fight.magic)])
        lines = [LedgerRow(6, tr("dungeon.step_6"), (), "dim")]
        for index, ((_, before, after), group) in enumerate(
            groupby(fight.units, lambda u: (u.side, u.life, fight.hp_after(u)))
        ):
            change = f"{before} → {after or tr('dungeon.is_defeated')}"
            lines.append(
                LedgerRow(
                    ("hp", index), "    " + _named(list(group)), (change,), cell_colours=("text" if after else "foe",)
                )
            )
        fame, claim = fight.gains(self._desk.state)
        no_gain = "combat.no_gain" if fight.falling else "dungeon.step_7_none"
        last = tr("dungeon.step_7", fame=float(fame), mana=claim) if fame or claim else tr(no_gain)
        self.outcome.put([*lines, LedgerRow(7, last, (), "dim")])

    def _set_modifier(self, side: Camp, place: Place, amount: int) -> None:
        self._desk.do(combat.set_modifier, side, amount, place)

    def _preview(self, side: Camp, place: Place, amount: int) -> None:
        state = price_preview.after(
            self._desk.state, partial(combat.set_modifier, side=side, amount=amount, place=place)
        )
        self._show(combat.clash(state, place))
        self.warning.setVisible(combat.wizard_in_danger(state))

    def _choices(self, place: Place) -> list[Choice]:
        state, do = self._desk.state, self._desk.do
        spells = [Choice(f"{local_name(s.name)} {s.price}", partial(self._cast, s)) for s in state.kinds_of(Spell)]
        teleport = Choice(f"{tr('tool.teleport')} {state.rules.teleport_price}", partial(do, travel.teleport, place))
        if state.wizard.at == place:
            flee = partial(self._view.ask_for_tile, "hint.teleport", tools.at(travel.teleport))
            teleport = Choice(tr("combat.flee", price=state.rules.teleport_price), flee)
        summon = Choice(tr("tool.summon"), lambda: pop_up(menus.summons(self._view), self.interventions))
        return [teleport, summon, *spells, Choice(tr("dungeon.other"), self._toggle_effect)]

    def _cast(self, spell: Spell) -> None:
        self._desk.do(combat.cast_favouring, spell, self._desk.selected)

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
        self.amount.put_number(-5)
        own = Button(tr("dungeon.own_spells"), partial(view.open_catalogue, "spell"), "link")
        amount = row(Label(tr("dungeon.hp_each")), self.amount, Button(tr("dungeon.apply"), self._apply))
        column(row(self.name, self.side), amount, own, on=self)

    def _apply(self) -> None:
        name = self.name.text().strip() or tr("field.effect")
        effect = partial(combat.hand_effect, name=name, side=self.side.value, amount=int(self.amount.value))
        self._view.desk.run(Job(partial(effect, place=self._view.fight), then=self.hide))


def sides_line(label: str) -> LedgerRow:
    return LedgerRow("head", label, tuple(tr(f"side.{side}") for side in SIDES), "dim", True, ("friend", "foe"))


def counted(values: list[str]) -> str:
    return ", ".join(
        value if count == 1 else f"{count}\u00a0×\u00a0{value}" for value, count in Counter(values).items()
    )


def _named(units: list[Fighter]) -> str:
    if len(units) > 2:
        return tr("dungeon.and_others", name=units[0].name, count=len(units) - 1)
    return ", ".join(local_name(unit.name) for unit in units)
