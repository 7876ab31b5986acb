"""The pad that gives the selected foes a disguise."""

from functools import partial

from referee.base.text import tr
from referee.slayers.commands.maps import guises
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column
from ui.widgets.fields import Field
from ui.widgets.stable_groups import Buttons


class GuisePad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.disguise").rstrip("…")
        self._view = view
        self.name, self.ready_made = Field(tr("guise.seen_as"), self._disguise), Buttons(3)
        names = tr("guise.examples").split(", ")
        self.ready_made.put([Choice(name, partial(self._disguise, name)) for name in names])
        column(Label(tr("guise.seen_as"), colour="dim", size=11), self.name, self.ready_made, on=self)

    def begin(self) -> None:
        self.name.setFocus()

    def refresh(self) -> None:
        if unit := self._view.character:
            self.name.put(unit.disguise or "", subject=f"unit {unit.id} disguise")
        else:
            self.finished.emit()

    def _disguise(self, name: str) -> None:
        self._view.desk.do_each(guises.disguise, name.strip() or None)
        self.finished.emit()
