"""The selected character: its values, what it attacks with, its conditions, modifiers and attributes."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from referee.base.text import local_name, tr, words
from referee.engine import by_hand
from referee.slayers.characters import roster
from referee.slayers.characters.character import ATTRIBUTES, BASICS, DERIVED, AttackKind, Character, condition_name
from referee.slayers.combat import attacks, targeting
from ui import theme
from ui.panels.modifiers import Modifiers
from ui.panels.side_panel import Page
from ui.panels.stats import StatCard
from ui.slayers.fight.conditions import condition_choices
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, heading, pop_up, row
from ui.widgets.fields import Field
from ui.widgets.stable_groups import Buttons

_UNTESTED = ("life", "walk")


class Inspector(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        self._shown: tuple[object, ...] = ()
        self.name = Field(
            tr("field.name"),
            lambda name: view.with_selected(lambda unit: self._desk.do(by_hand.rename, unit, name)),
            "flat",
        )
        self.name.setFont(theme.font(16, True))
        sheet = Button(tr("action.sheet"), view.open_sheet, "flat", "card-account-details-outline")
        more = Button(tr("window.more"), lambda: pop_up(view.unit_menu(), more), "flat", "dots-horizontal")
        self.about = Label(colour="dim", size=11, elide=True)
        self.cards = {
            s: StatCard(self._desk, s, None if s in _UNTESTED else view.open_test) for s in ("life", *DERIVED[1:])
        }
        self.cards |= {stat: StatCard(self._desk, stat, self._test, small=True) for stat in BASICS}
        grids = [QGridLayout(), QGridLayout()]
        for grid, stats, across in zip(grids, (list(self.cards)[:8], BASICS), (4, 3), strict=True):
            grid.setSpacing(4)
            for index, stat in enumerate(stats):
                grid.addWidget(self.cards[stat], *divmod(index, across))
                grid.setColumnStretch(index % across, 1)
        self.attacks, self.conditions = Buttons(3), Buttons(3)
        self.modifiers = Modifiers(self._desk, has_turns=True)
        condition = Button(tr("table.add_condition"), lambda: pop_up(condition_choices(view), condition), "link")
        self._character = boxed(
            column(
                column(row(self.name, sheet, more, spacing=2), self.about, spacing=0),
                grids[0],
                row(heading(tr("table.attack_with")), STRETCH, condition),
                self.attacks,
                self.conditions,
                self.modifiers,
                row(heading(tr("table.attributes")), margins=(0, 3, 0, 0)),
                grids[1],
                spacing=5,
            )
        )
        self._first_steps = Buttons(2)
        self._first_steps.put(view.adding_choices())
        self._nobody = boxed(column(Label(tr("table.nobody_selected"), "dim", wrap=True), self._first_steps))
        column(self._character, self._nobody, on=self)

    def refresh(self) -> None:
        unit, state = self._view.character, self._desk.state
        shown = (unit, state.hidden, len(self._desk.selection), state.rules)
        if len(shown) == len(self._shown) and all(a is b for a, b in zip(shown, self._shown, strict=True)):
            return
        self._shown = shown
        self._character.setVisible(unit is not None)
        self._nobody.setVisible(unit is None)
        if unit is None:
            return
        self.name.put(local_name(unit.name))
        self.about.put(self._about(unit))
        for card in self.cards.values():
            card.put(unit)
        self.attacks.put(self._attacks(unit))
        lift = self._desk.doing(roster.set_condition, unit.id)
        self.conditions.put([Choice(f"{words(condition_name(c))} ×", partial(lift, c, False)) for c in unit.conditions])
        self.modifiers.put(unit)

    def _about(self, unit: Character) -> str:
        parts = [
            tr(f"side.{unit.side}"),
            tr("table.level", level=unit.level) if unit.side == "hero" else tr(f"size.{unit.size}"),
        ]
        parts += [tr(f"grade.{unit.grade}")] * (unit.grade != "normal") + [tr(f"table.{unit.state}")] * (
            not unit.standing
        )
        parts += [tr("window.hidden")] * (unit.id in self._desk.state.hidden)
        parts += [f"{tr('field.slayer_points')} {unit.slayer_points}"] * (
            self._desk.state.rules.slayer_points and unit.side == "hero"
        )
        others = len(self._desk.selection) - 1
        return " · ".join(parts + [tr("table.more_selected", count=others)] * bool(others))

    def _attacks(self, unit: Character) -> list[Choice]:
        """Each weapon and spell, and the bare kind of attack where the character has none for it."""
        do = self._desk.do
        choices = [
            Choice(
                local_name(w.name),
                partial(do, roster.ready, unit.id, "weapons", index),
                w.ready and unit.attack == w.kind,
            )
            for index, w in enumerate(unit.weapons)
        ]
        in_use = targeting.spell_for(unit, unit.attack)
        for index, spell in enumerate(unit.spells):
            title = (
                local_name(spell.name) if not spell.cooling else f"({spell.cooling.rounds}) {local_name(spell.name)}"
            )
            choices.append(Choice(title, partial(do, attacks.switch_spell, unit.id, index), spell is in_use))
        armed = {weapon.kind for weapon in unit.weapons if weapon.ready}
        kinds: tuple[AttackKind, ...] = ("melee", "shoot", "shoot_chant")
        uncovered = [kind for kind in kinds if kind not in armed and not targeting.spell_for(unit, kind)]
        bare = [kind for kind in uncovered if len(choices) < 3 or kind in ("melee", unit.attack)]
        return choices + [
            Choice(tr(f"stat.{k}"), partial(do, roster.choose_attack, unit.id, k), unit.attack == k) for k in bare
        ]

    def _test(self, stat: str) -> None:
        """A property goes with the attribute above it, unless a pair is on the pad: then the click swaps its half."""
        attribute, _, prop = self._view.test_on_pad().partition("+")
        column_ = BASICS.index(stat) % 3
        if stat in ATTRIBUTES:
            self._view.open_test(f"{stat}+{prop or BASICS[3 + column_]}")
        else:
            self._view.open_test(f"{attribute if prop else ATTRIBUTES[column_]}+{stat}")
