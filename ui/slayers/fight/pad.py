"""The calculation pad: an attack with every term open to editing, and what a fight leaves to claim."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from referee.base.errors import RefereeError
from referee.base.text import local_name, number, tr, words
from referee.dice.check import needs
from referee.slayers.combat import aftermath, attacks, rounds, targeting
from referee.slayers.combat.targeting import Factor, Plan, Strike
from referee.slayers.state import SlayersState
from ui.desk import Desk, Job
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, Label, column, row
from ui.widgets.fields import Picker
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow

_ALWAYS_SHOWN = ("obstacles", "situation")


def claims(desk: Desk[SlayersState]) -> list[Choice]:
    """What the last fight has left to claim."""
    left, choices = desk.state.aftermath, []
    if left and left.breath:
        choices.append(Choice(tr("action.catch_breath"), partial(desk.do, aftermath.catch_breath)))
    if left and left.earned:
        share = tr("table.share", experience=left.unshared)
        choices.append(Choice(share, partial(desk.do, aftermath.share_experience)))
    return choices


class FightPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self.title = tr("pad.title")
        self.claims, self.turn, self.last_hit = Buttons(1), Buttons(3), Ledger()
        self.attack = AttackPad(view)
        self.button = self.attack.button
        column(self.claims, self.turn, self.attack, self.last_hit, on=self)

    def refresh(self) -> None:
        state, do, unit = self._desk.state, self._desk.do, self._view.character
        self.claims.put(claims(self._desk))
        turn = []
        if state.fight and unit and unit.id in state.fight.waiting:
            turn.append(Choice(tr("action.act_now"), partial(do, rounds.act_now, unit.id)))
        if unit and unit.slayer_points:
            turn.append(Choice(tr("table.spend"), self._view.spend_points))
        self.turn.put(turn)
        hit = state.last_hit
        if hit and hit.target in state.units and (hit.damage or hit.target == self.attack.target.value):
            damage = Editable(hit.damage, self._desk.doing(attacks.correct_damage), signed=False)
            self.last_hit.put(
                [LedgerRow("hit", tr("table.last_damage", name=state.units[hit.target].name), (damage,), "dim")]
            )
        else:
            self.last_hit.put([])
        self.attack.refresh()


class AttackPad(Page):
    """It shows the target last pointed at. Once a term is edited, it stays with that target."""

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self._strike: Strike | None = None
        self._unfolded = False
        self.unfold = Button("", self._toggle_terms, "link")
        self._names: tuple[object, ...] = ()
        self.target = Picker(tr("table.target"), self.aim_at)
        self.defendable = QCheckBox(tr("field.defendable"))
        self.defendable.setChecked(True)
        self.defendable.clicked.connect(self._set_defendable)
        self.ledger, self.odds, self.hint = (
            Ledger(),
            Label(colour="accent", wrap=True),
            Label(tr("table.point_at"), "dim", wrap=True),
        )
        self.button: Button = Button(tr("table.roll_attack"), self.roll, "strong")
        rolling = row(self.button, self.unfold)
        rolling.setStretch(0, 1)
        column(row(self.target, self.defendable), self.hint, self.ledger, self.odds, rolling, spacing=5, on=self)

    def aim_at(self, target: int | None, gently: bool = False) -> Plan | None:
        """The plan for an attack on a target. `gently` leaves edits for another target on the pad."""
        attacker = self._view.character
        if attacker is None or target is None:
            self._strike = None
            self.refresh()
            return None
        kept = self._current()
        strike = kept if kept and kept.target == target else Strike(attacker.id, target, attacker.attack)
        if strike is not kept and not (gently and kept and (kept.edits or kept.undefendable)):
            self._strike = strike
            self.refresh()
        try:
            return targeting.plan(self._desk.state, strike)
        except RefereeError:
            return None

    def strike(self, target: int) -> None:
        self.aim_at(target)
        self.roll()

    def roll(self) -> None:
        if strike := self._current():
            self._desk.run(Job(partial(attacks.attack, strike=strike), then=self._rolled))

    def refresh(self) -> None:
        state, attacker, strike = self._desk.state, self._view.character, self._current()
        self.setVisible(attacker is not None)
        if attacker is None:
            return
        names = tuple((unit.id, unit.name) for unit in state.units.values())
        if names != self._names:
            self._names, self._targets = (
                names,
                [(None, tr("table.choose_target")), *((key, local_name(name)) for key, name in names)],
            )
        self.target.put(self._targets, strike.target if strike else None)
        for widget in (self.odds, self.button, self.unfold, self.defendable):
            widget.setVisible(strike is not None)
        self.hint.setVisible(strike is None)
        try:
            self._show(targeting.plan(state, strike) if strike else None)
        except RefereeError as error:
            self.odds.put(str(error), "foe")

    def _show(self, plan: Plan | None) -> None:
        if plan is None:
            self.ledger.put([])
            return
        value = tr("table.value", what=plan.attack.what, needs=needs(plan.attack.value, plan.style))
        lines = [*self._attack_lines(plan), LedgerRow("value", value, (number(plan.attack.value),), bold=True)]
        self.ledger.put(lines + self._defense_lines(plan))
        self.defendable.setChecked(plan.defense is not None)
        self.defendable.setEnabled(plan.harms and (plan.spell is None or plan.spell.defendable))
        self.unfold.put(tr("table.fewer_terms" if self._unfolded else "table.all_terms"))
        self.button.put(tr("table.roll_spell" if plan.spell else "table.roll_attack"))
        odds = str(attacks.odds_text(plan))
        self.odds.put(f"{odds}\n{plan.refusal}" if plan.refusal else odds, "foe" if plan.refusal else "accent")

    def _attack_lines(self, plan: Plan) -> list[LedgerRow]:
        """Folded, the character's own terms are one line, and what does not apply is left out."""
        if self._unfolded:
            return [self._line(factor) for factor in plan.attack_factors]
        own = [factor for factor in plan.attack_factors if factor.is_own]
        edited = self._strike.edits if self._strike else {}
        label = " + ".join(f"{words(factor.label)} {number(factor.number)}" for factor in own)
        applies = [f for f in plan.attack_factors if not f.is_own and (f.number or f.name in (*_ALWAYS_SHOWN, *edited))]
        return [self._sum_line("own", label, own, own[0]), *map(self._line, applies)]

    def _defense_lines(self, plan: Plan) -> list[LedgerRow]:
        if plan.defense is None or plan.defense_factors is None:
            return []
        label = tr("table.value", what=plan.defense.what, needs=needs(plan.defense.value, plan.style))
        line = self._sum_line("defense", label, plan.defense_factors, plan.defense_factors[-1])
        line = line._replace(terms=plan.defense.terms)
        return [*map(self._line, plan.defense_factors), line._replace(bold=True)] if self._unfolded else [line]

    def _sum_line(self, key: str, label: str, factors: Sequence[Factor], taker: Factor) -> LedgerRow:
        """Editing the sum changes one of its factors by the difference."""
        amount = sum(factor.number * factor.each for factor in factors)

        def edit(value: int) -> None:
            self._edit(taker.name, taker.number + value - amount)

        edited = self._strike is not None and taker.name in self._strike.edits
        return LedgerRow(key, label, (Editable(amount, edit, edit, signed=False),), "override" if edited else "text")

    def _toggle_terms(self) -> None:
        self._unfolded = not self._unfolded
        self.refresh()

    def _line(self, factor: Factor) -> LedgerRow:
        edit, edited = partial(self._edit, factor.name), self._strike is not None and factor.name in self._strike.edits
        label = words(factor.label) + (f" (× {number(factor.each)})" if factor.each != 1 else "")
        colour = "override" if edited else "text" if factor.number else "dim"
        return LedgerRow(
            factor.name,
            label,
            (Editable(factor.number, edit, edit, signed=factor.each == 1 and not factor.is_own),),
            colour,
        )

    def _current(self) -> Strike | None:
        """Edits are dropped when the attacker or the kind of attack changes."""
        attacker, strike = self._view.character, self._strike
        if (
            attacker is None
            or strike is None
            or strike.attacker != attacker.id
            or strike.target not in self._desk.state.units
        ):
            self._strike = None
        elif strike.kind != attacker.attack:
            self._strike = Strike(attacker.id, strike.target, attacker.attack)
        return self._strike

    def _edit(self, name: str, count: int) -> None:
        if self._strike:
            self._strike = replace(self._strike, edits={**self._strike.edits, name: count})
            self.refresh()

    def _set_defendable(self, defendable: bool) -> None:
        if self._strike:
            self._strike = replace(self._strike, undefendable=not defendable)
            self.refresh()

    def _rolled(self) -> None:
        """Edits hold for one roll, and a target that it killed leaves the pad."""
        strike = self._current()
        if strike and self._desk.state.units[strike.target].state == "dead":
            self.aim_at(None)
        elif strike and (strike.edits or strike.undefendable):
            self._strike = replace(strike, edits={}, undefendable=False)
            self.refresh()
