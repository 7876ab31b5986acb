"""A fight on the calculation pad, in its seven steps."""

from collections import defaultdict
from functools import partial

from referee.base.text import number, tr, words
from referee.wizard import alike, combat, price_preview
from referee.wizard.combat import Clash
from referee.wizard.places import Place, where
from referee.wizard.rules import SIDES, Camp
from referee.wizard.state import Fighter
from referee.wizard.wording import counted
from ui.panels.side_panel import Page
from ui.widgets.basics import Button, Choice, Label, column
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow
from ui.wizard.interventions import Interventions
from ui.wizard.navigation import Navigator


class FightPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.fights, self.steps, self.outcome = Buttons(3), Ledger(cell_width=80, spacing=6), Ledger()
        self.interventions = Interventions(view, tr("dungeon.step_5"))
        self.warning = Label(colour="foe", bold=True, wrap=True)
        forecast = Button(tr("action.forecast_fight"), view.forecast_fight, "link")
        column(self.fights, self.warning, self.steps, self.interventions, self.outcome, forecast, spacing=5, on=self)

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
        self.interventions.put(place)
        danger = "combat.wizard_would_die" if state.wizard.at == place else "combat.wizard_would_die_at"
        self.warning.put(tr(danger, place=where(state.wizard.at)))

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
        terms = fight.terms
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
        lines = [LedgerRow(6, tr("dungeon.step_6"), (), "dim")]
        fates: defaultdict[tuple[str, int, int], list[Fighter]] = defaultdict(list)
        for unit in fight.units:
            fates[unit.side, unit.life, fight.hp_after(unit)].append(unit)
        for index, ((_, before, after), units) in enumerate(fates.items()):
            change, colour = f"{before} → {after or tr('dungeon.is_defeated')}", "text" if after else "foe"
            lines.append(
                LedgerRow(("hp", index), "    " + words(alike.phrase(units)), (change,), cell_colours=(colour,))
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


def sides_line(label: str) -> LedgerRow:
    return LedgerRow("head", label, tuple(tr(f"side.{side}") for side in SIDES), "dim", False, ("friend", "foe"))
