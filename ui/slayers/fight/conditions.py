"""Conditions: the menu of the usual ones, and a pad for one that the GM names."""

from functools import partial

from referee.base.text import tr
from referee.slayers.characters import roster
from referee.slayers.characters.character import CONDITIONS
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, row
from ui.widgets.fields import Input


def condition_choices(view: Navigator) -> list[Choice]:
    """They are set for all who are selected."""
    held = view.character.conditions if view.character else ()
    usual = [
        Choice(tr(f"condition.{c}"), partial(view.for_selected, roster.set_condition, c, c not in held), c in held)
        for c in CONDITIONS
    ]
    return [*usual, Choice(), Choice(tr("conditions.other"), lambda: view.side.show_pad(OwnCondition(view)))]


class OwnCondition(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("table.conditions")
        self._view = view
        self.name = Input(tr("conditions.name"), tr("conditions.name"))
        self.name.returnPressed.connect(self._add)
        self.name.escaped.connect(self.finished)
        self.button = Button(tr("conditions.add"), self._add, "strong")
        row(self.name, self.button, on=self)

    def begin(self) -> None:
        self.name.setFocus()

    def _add(self) -> None:
        if name := self.name.text().strip():
            self._view.for_selected(roster.set_condition, name, True)
        self.finished.emit()
