"""A fight on the calculation pad, in its seven steps.

What changes in length comes after step 5, so that its buttons keep their places.
"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from referee.base.text import number, tr, words
from referee.wizard import alike, combat, price_preview, turn, wording
from referee.wizard.combat import Battleline, Clash
from referee.wizard.places import Place, where
from referee.wizard.rules import SIDES, Camp
from ui.panels.side_panel import Page
from ui.widgets.basics import STRETCH, Button, Choice, Label, column, row
from ui.widgets.stable_groups import Buttons, Editable, Keyed, Ledger, LedgerRow
from ui.wizard.interventions import Interventions
from ui.wizard.navigation import Navigator


class FightPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.fights, self.steps, self.outcome = Buttons(3), Ledger(cell_width=80, spacing=2), Ledger()
        self.units = _Units()
        self.interventions = Interventions(view, tr("dungeon.step_5"))
        self.warning = Label(colour="foe", bold=True, wrap=True)
        forecast = Button(tr("action.forecast_fight"), view.forecast_fight, "link")
        links = row(Button(tr("action.step"), partial(view.play_on, turn.step), "link"), STRETCH, forecast)
        parts = self.steps, self.interventions, self.warning, self.fights, self.units, self.outcome, links
        column(*parts, spacing=5, on=self)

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
                LedgerRow(3, tr("dungeon.step_3"), tuple(number(side.own_dp) for side in sides), terms=terms),
                LedgerRow("modifier", "    " + tr("word.modifier"), modifiers),
                LedgerRow("enemies", "    " + tr("dungeon.enemies"), tuple(number(side.enemies) for side in sides)),
                LedgerRow(
                    4, tr("dungeon.step_4"), tuple(number(side.average) for side in sides), bold=True, terms=terms
                ),
            ]
        )
        self.units.put(fight)
        lines = []
        if fight.wizard_spared:
            lines.append(LedgerRow("guarded", tr("combat.guarded", damage=fight.wizard_spared), (), "good"))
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


class _Units(QWidget):
    """Steps 1, 2 and 6 as a table, with one row for like units who fare alike."""

    def __init__(self) -> None:
        super().__init__()
        self._cells = Keyed(_cell, columns=4, spacing=2, stretch=False)
        column(self._cells, on=self)

    def put(self, fight: Clash) -> None:
        head = tr("dungeon.each"), tr("stat.st"), tr("player.dp"), tr("dungeon.step_6")
        cells = [(title, "dim") for title in head]
        cells += _side_cells(fight, fight.dungeon, "friend") + _side_cells(fight, fight.adventurers, "foe")
        for label, (shown, colour) in zip(self._cells.keep(range(len(cells))), cells, strict=True):
            label.put(shown, colour)


def _cell(index: int) -> Label:
    is_name = index % 4 == 0
    label = Label(size=11, elide=is_name)
    if is_name:
        label.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Fixed)
    else:
        label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        label.setContentsMargins(5, 0, 0, 0)
    return label


def _side_cells(fight: Clash, side: Battleline, colour: str) -> list[tuple[str, str]]:
    cells = []
    for like in wording.brief_rows(fight, side):
        fate = f"{like.hp} → {like.after or tr('dungeon.is_defeated')}", "text" if like.after else "foe"
        cells += [
            (words(alike.counted(like.units)), colour),
            (like.st, "text"),
            (like.dp, "text"),
            fate,
        ]
    for effect in side.effects:
        cells += [(words(effect.label), "dim"), ("", "dim"), (number(effect.amount or 0, True), "dim"), ("", "dim")]
    return cells


def sides_line(label: str) -> LedgerRow:
    return LedgerRow("head", label, tuple(tr(f"side.{side}") for side in SIDES), "dim", False, ("friend", "foe"))
