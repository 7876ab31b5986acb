"""An attack or a spell on the pad, with every term open to editing and every bonus to switching off."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from referee.base.caching import remembered_each
from referee.base.errors import RefereeError
from referee.base.text import Text, local_name, number, percent, tr, words
from referee.dice.check import needs
from referee.slayers.model.character import Character
from referee.slayers.queries.combat import groups, saves, settings
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.effects.defending import Factor, terms_of
from referee.slayers.views import previews
from ui.panels.side_panel import Page
from ui.slayers.fight.aiming import Aiming
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Label, boxed, column, literal, row
from ui.widgets.fields import Picker, release_focus
from ui.widgets.stable_groups import Editable, Figures, Keyed, Ledger, LedgerRow

# What only the GM can know of an attack.
_FLAGS = ("behind", "unaware")
_MOST_TARGETS_SHOWN = 12


class AttackPad(Page):
    """It shows the target last pointed at. Once a term is edited, it stays with that target."""

    def __init__(self, view: Navigator, aiming: Aiming) -> None:
        super().__init__()
        self._view, self._desk, self._aiming = view, view.desk, aiming
        self._unfolded = False
        self._plan: Plan | None = None
        self.unfold = Button("", self._toggle_terms, "link")
        self.target = Picker(tr("table.target"), aiming.point_at)
        self.defendable = QCheckBox(tr("field.defendable"))
        self.defendable.clicked.connect(self._set_defendable)
        self.ledger, self.switches, self.sums = Ledger(), Keyed(self._new_switch, spacing=1), Ledger()
        self.odds, self.hint = Figures(), Label(tr("table.point_at"), "dim", wrap=True)
        self.refusal, self.remarks = Label(colour="foe", wrap=True), Label(colour="dim", size=11, wrap=True)
        self.button: Button = Button(tr("table.roll_attack"), aiming.roll, "strong", elide=True)
        rolling = row(self.button, self.unfold)
        rolling.setStretch(0, 1)
        parts = (self.ledger, self.switches, self.sums, self.odds, self.refusal, self.remarks, rolling)
        # Each widget that is shown lays out all around it, so these come and go as one.
        self._planned = boxed(column(*parts, spacing=4))
        column(row(self.target, self.defendable), self.hint, self._planned, spacing=4, on=self)
        aiming.changed.connect(self.refresh)

    def refresh(self) -> None:
        state, attacker, action = self._desk.state, self._view.character, self._aiming.action
        self.setVisible(attacker is not None and not attacker.is_object)
        if attacker is None:
            return
        names, option = dict(_names(state.units)), self._aiming.option
        if not (option and option.helps):
            del names[attacker.id]
        targets = [(None, tr("table.choose_target")), *((key, local_name(name)) for key, name in names.items())]
        self.target.put(targets, next(iter(self._aiming.targets), None))
        self.target.setVisible(not (action and action.at))
        if action is None:
            self._plan = None
            release_focus(self._planned)
            self._planned.hide()
            self.defendable.hide()
            self.hint.show()
            return
        self.hint.hide()
        try:
            found = self._aiming.planned()
            self._show(found[1] if found else None)
        except RefereeError as error:
            self._show(None)
            _tell(self.refusal, [error.text])
        self._planned.show()

    def _show(self, plan: Plan | None) -> None:
        if plan and plan is self._plan:
            return
        self._plan, rolls = plan, plan is not None and plan.means.rolls
        self.ledger.put(self._attack_lines(plan) if plan and rolls else [])
        self._put_switches(self._switches(plan) if plan else [])
        self.sums.put(self._sum_lines(plan) if plan else [])
        is_single = plan is not None and not (plan.further or plan.sequel) and plan.reaches
        self.odds.put({str(name): figure for name, figure in previews.figures(plan)} if plan and is_single else {})
        _tell(self.refusal, [plan.refusal] if plan and plan.refusal else [])
        _tell(self.remarks, previews.remarks(plan) if plan and is_single else [])
        if plan is None:
            self.defendable.show()
            self.button.put(tr("table.roll_attack"))
            return
        self.defendable.setChecked(plan.defense is not None)
        self.defendable.setEnabled(plan.defense is not None or plan.action.undefendable)
        self.defendable.setVisible(plan.harms)
        self.unfold.put(tr("table.fewer_terms" if self._unfolded else "table.all_terms"))
        is_weapon = plan.means.rolls and not plan.means.helps
        self.button.put(tr("table.roll_spell" if plan.spell else "table.roll_attack" if is_weapon else "aim.use"))

    def _attack_lines(self, plan: Plan) -> list[LedgerRow]:
        """Folded, the character's own terms are one line, and what does not apply is left out."""
        factors = [factor for factor in plan.attack_factors if not factor.switch and factor.name != "split"]
        if self._unfolded:
            return [self._line(factor) for factor in factors]
        own = [factor for factor in factors if factor.is_own]
        # Off the map, only the GM knows of obstacles.
        asked = ("situation", settings.SMALLER, *plan.action.edits, *(("obstacles",) if plan.metres is None else ()))
        applies = [factor for factor in factors if not factor.is_own and (factor.number or factor.name in asked)]
        if not own:
            return list(map(self._line, applies))
        label = words(previews.name_of(plan)) + (f", {tr('table.metres', metres=plan.metres)}" if plan.metres else "")
        return [self._sum_line("own", label, own, own[0])._replace(terms=terms_of(own)), *map(self._line, applies)]

    def _switches(self, plan: Plan) -> list[tuple[Factor, str]]:
        """The flags show folded only where something of the defense may depend on them."""
        guarding = [factor for factor in plan.defense_factors or () if factor.switch]
        shows_flags = self._unfolded or guarding
        own = (factor for factor in plan.attack_factors if factor.switch)
        shown = [factor for factor in own if factor.name not in _FLAGS or shows_flags or factor.number]
        found = [(factor, _switch_text(factor, "")) for factor in shown]
        return found + [(factor, _switch_text(factor, f"{tr('stat.defense')} ")) for factor in guarding]

    def _put_switches(self, switches: Sequence[tuple[Factor, str]]) -> None:
        named = {factor.name: (factor, label) for factor, label in switches}
        for box, (factor, label) in zip(self.switches.keep(list(named)), named.values(), strict=True):
            box.setText(literal(label))
            box.setAccessibleName(words(factor.label))
            box.setChecked(bool(factor.number))

    def _new_switch(self, name: str) -> QCheckBox:
        box = QCheckBox()
        box.setMinimumWidth(1)
        box.clicked.connect(lambda on: self._edit(name, int(on)))
        return box

    def _sum_lines(self, plan: Plan) -> list[LedgerRow]:
        if plan.further or plan.sequel or plan.squares:
            alike: dict[object, tuple[LedgerRow, list[Character]]] = {}
            for index, part in enumerate((*plan.each, *plan.sequel)):
                line = self._target_line(plan, index, part)
                is_own = plan.sequel or part.target.is_with_party
                key = index if is_own else (groups.likeness(part.target), line.label, line.cells)
                alike.setdefault(key, (line, []))[1].append(part.target)
            lines = [
                line._replace(label=f"{words(previews.named(units))}: {line.label}") for line, units in alike.values()
            ]
            del lines[_MOST_TARGETS_SHOWN:]
            return [LedgerRow("several", words(previews.headline(plan)), bold=True), *lines]
        if not plan.means.rolls:
            return self._defense_lines(plan)
        value = tr("table.value", what=plan.attack.what, needs=needs(plan.attack.value, plan.style))
        return [LedgerRow("value", value, (number(plan.attack.value),), bold=True), *self._defense_lines(plan)]

    def _target_line(self, whole: Plan, index: int, plan: Plan) -> LedgerRow:
        """One roll is compared with the value against each. A split attack has a share for each, to be edited."""
        odds = plan.odds
        chance = tr("aim.harm", chance=percent(round(odds.wound, 2)), mean=round(odds.mean, 1))
        label = tr("aim.immune") if plan.is_futile else chance if plan.harms else percent(odds.hit)
        cells: tuple[str | Editable, ...] = (number(plan.attack.value),) if plan.means.rolls else ()
        share = previews.share_of(whole, plan)
        if share is not None:
            cells = (Editable(share, partial(self._edit, f"share_{index + 1}"), signed=False),)
        is_unwanted = previews.is_unwanted(plan, plan.target)
        terms = (*plan.attack.terms, *(saves.terms(plan)))
        return LedgerRow(("target", index), label, cells, "foe" if is_unwanted else "text", terms=terms)

    def _defense_lines(self, plan: Plan) -> list[LedgerRow]:
        if plan.defense is None or plan.defense_factors is None:
            return []
        label = tr("table.value", what=plan.defense.what, needs=needs(plan.defense.value, plan.style))
        plain = [factor for factor in plan.defense_factors if not factor.switch]
        line = self._sum_line("defense", label, plan.defense_factors, plain[-1])._replace(terms=plan.defense.terms)
        return [*map(self._line, plain), line._replace(bold=True)] if self._unfolded else [line]

    def _sum_line(self, key: str, label: str, factors: Sequence[Factor], taker: Factor) -> LedgerRow:
        """Editing the sum changes one of its factors by the difference."""
        amount = sum(factor.number * factor.each for factor in factors)

        def edit(value: int) -> None:
            self._edit(taker.name, taker.number + value - amount)

        colour = "override" if self._is_edited(taker) else "text"
        return LedgerRow(key, label, (Editable(amount, edit, edit, signed=False),), colour)

    def _line(self, factor: Factor) -> LedgerRow:
        edit = partial(self._edit, factor.name)
        label = words(factor.label) + (f" (× {number(factor.each)})" if factor.each not in (0, 1) else "")
        colour = "override" if self._is_edited(factor) else "text" if factor.number else "dim"
        is_signed = factor.each == 1 and not factor.is_own
        return LedgerRow(factor.name, label, (Editable(factor.number, edit, edit, signed=is_signed),), colour)

    def _is_edited(self, factor: Factor) -> bool:
        return self._aiming.action is not None and factor.name in self._aiming.action.edits

    def _toggle_terms(self) -> None:
        self._unfolded, self._plan = not self._unfolded, None
        self.refresh()

    def _edit(self, name: str, count: int) -> None:
        """What no longer counts under the new flags, such as a parry from behind, has no edit left."""
        if action := self._aiming.action:
            kept = {
                k: v
                for k, v in action.edits.items()
                if name not in _FLAGS or k not in self.switches.widgets or k in _FLAGS
            }
            self._aiming.put(replace(action, edits={**kept, name: count}))

    def _set_defendable(self, defendable: bool) -> None:
        if action := self._aiming.action:
            self._aiming.put(replace(action, undefendable=not defendable))


@remembered_each
def _names(unit: Character) -> str:
    return unit.name


def _tell(label: Label, lines: Sequence[Text]) -> None:
    label.put("\n".join(map(str, lines)))
    label.setVisible(bool(lines))


def _switch_text(factor: Factor, of: str) -> str:
    return f"{words(factor.label)}: {of}{number(factor.each, True)}" if factor.each else words(factor.label)
