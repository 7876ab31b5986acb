"""Putting a condition on the selected characters by its name, for a time."""

from referee.base.text import tr
from referee.slayers.commands.effects import conditions
from referee.slayers.model.condition_effects import CONDITIONS
from ui.panels.side_panel import Page
from ui.slayers.fight.time_span import TimeSpan
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, column, row
from ui.widgets.fields import Input


class ConditionPad(Page):
    def __init__(self, view: Navigator, name: str) -> None:
        super().__init__()
        self.title, self._desk = tr("table.conditions"), view.desk
        self.name = Input(tr("conditions.name"), tr("conditions.name"))
        self.name.setText(name)
        self.span = TimeSpan("rounds", tr("conditions.until_lifted"))
        for field in (self.name, self.span.amount):
            field.returnPressed.connect(self._add)
            field.escaped.connect(self.finished)
        self.button = Button(tr("conditions.add"), self._add, "strong")
        column(row(self.name, self.button), self.span, on=self)

    def begin(self) -> None:
        (self.span.amount if self.name.text() else self.name).setFocus()

    def _add(self) -> None:
        if self.span.rounds is None and not self.span.is_empty:
            self._desk.say(tr("window.needs_number"))
            return
        if name := self.name.text().strip():
            ours = {tr(f"condition.{condition}").casefold(): condition for condition in CONDITIONS}
            self._desk.do_each(conditions.set_condition, ours.get(name.casefold(), name), True, self.span.rounds)
        self.finished.emit()
