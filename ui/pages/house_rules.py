"""The editor for every number of the game."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from referee.base.labels import value_text
from referee.base.text import tr
from referee.engine import by_hand
from ui.desk import AnyDesk
from ui.panels.side_panel import Page
from ui.widgets.basics import Button, Choice, Label, column, heading, row, scrolling, tip
from ui.widgets.fields import Input
from ui.widgets.form import Editor
from ui.widgets.stable_groups import Buttons


class _Rule(QWidget):
    def __init__(self, desk: AnyDesk, rule: str) -> None:
        super().__init__()
        self._desk, self._rule = desk, rule
        model, self.name = type(desk.state.rules), tr(f"rule.{rule}")
        default = model.model_fields[rule].default
        self.editor = Editor(model, rule, self.name, self._set)
        self.editor.widget.setFixedWidth(104 if rule == "players_side" else self._usual_width())
        self.origin = Label(size=10)
        self.origin.setFixedWidth(56)
        self.origin.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.reset = Button(
            tr("sheet.back_to", value=value_text(default, rule)), partial(self._set, default), "flat", "restore"
        )
        self.setToolTip(tip(f"rule {rule}"))
        row(Label(self.name, wrap=True), self.reset, self.editor.widget, self.origin, spacing=4, on=self).setStretch(
            0, 1
        )

    def refresh(self) -> None:
        rules = self._desk.state.rules
        origin = rules.origin(self._rule)
        self.editor.put(getattr(rules, self._rule))
        self.origin.put(tr(f"origin.{origin}"), {"changed": "override", "ruling": "accent"}.get(origin, "dim"))
        self.reset.setVisible(origin == "changed")

    def _usual_width(self) -> int:
        return 18 if isinstance(self.editor.widget, QCheckBox) else 64

    def _set(self, value: object) -> None:
        self._desk.do(by_hand.set_rules, {self._rule: value})


class HouseRules(Page):
    def __init__(
        self, desk: AnyDesk, export: Callable[[], object], take_in: Callable[[], object], more: Sequence[Choice]
    ) -> None:
        super().__init__()
        self.title = tr("action.house_rules")
        self._desk = desk
        model = type(desk.state.rules)
        self.rules = {rule: _Rule(desk, rule) for rule in model.model_fields}
        self._groups = {heading(tr(f"group.{group}")): list(rules) for group, rules in groupby(self.rules, model.group)}
        self.search = Input(tr("sheet.search"), tr("sheet.search"))
        self.search.textEdited.connect(self.refresh)
        self.presets, files = Buttons(2), Buttons(2)
        files.put([Choice(tr("sheet.import"), take_in), Choice(tr("sheet.export"), export), *more])
        parts = [
            part for title, rules in self._groups.items() for part in (title, *(self.rules[rule] for rule in rules))
        ]
        column(column(self.presets, files, self.search, margins=(12, 4, 12, 0)), scrolling(*parts), on=self)

    def _name_of(self, preset: str) -> str:
        """For the wizard, `jsdsh` is the source's game, and is called as on the start screen."""
        is_original = (self._desk.table.game.name, preset) == ("wizard", "jsdsh")
        return tr("start.wizard_jsdsh" if is_original else f"preset.{preset}")

    def refresh(self) -> None:
        chosen, words = self._desk.state.rules.preset_name, self.search.text().casefold().split()
        self.presets.put(
            [
                Choice(self._name_of(preset), partial(self._desk.do, by_hand.use_preset, preset), preset == chosen)
                for preset in self._desk.state.rules.PRESETS
            ]
        )
        for title, rules in self._groups.items():
            found = [
                rule
                for rule in rules
                if all(w in f"{rule} {self.rules[rule].name} {title.text()}".casefold() for w in words)
            ]
            title.setVisible(bool(found))
            for rule in rules:
                self.rules[rule].refresh()
                self.rules[rule].setVisible(rule in found)
