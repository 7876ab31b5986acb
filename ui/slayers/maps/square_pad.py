"""The pad for a square's trap, note, stairs and lamp."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from referee.base.text import percent, tr
from referee.dice.odds import check_odds
from referee.engine import rolls
from referee.engine.rolls import Trial
from referee.engine.scene import Square
from referee.slayers.commands.maps import drawing, fixtures, party, traps
from referee.slayers.model.map import Trap
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat import hazards
from referee.slayers.queries.maps import bounds
from ui.panels.side_panel import Page
from ui.slayers.maps import stairs_link
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, Label, column
from ui.widgets.fields import NoteField
from ui.widgets.form import Form
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow


class SquarePad(Page):
    def __init__(self, view: Navigator, square: Square, writing: bool) -> None:
        super().__init__()
        self.title = tr("table.square", square=bounds.square_text(square))
        self._view, self._desk, self._square, self._writing = view, view.desk, square, writing
        self._map = view.desk.state.current_map
        self.form = Form(Trap, [field for field in Trap.model_fields if field != "at"], self._edit)
        self.note = NoteField(tr("word.note"), self._desk.doing(drawing.put_note, square))
        self.buttons = Buttons(2)
        self.leads_to, self.link, self.lamp = Label(wrap=True), Button(""), Ledger()
        column(self.leads_to, self.link, self.lamp, self.buttons, self.form, self.note, on=self)

    def begin(self) -> None:
        if self._writing:
            self.note.setFocus()

    def refresh(self) -> None:
        state = self._desk.state
        if state.current_map != self._map:
            self.finished.emit()
            return
        trap, note = state.map.trap_at(self._square), state.map.note_at(self._square)
        self.form.setVisible(trap is not None)
        self.note.setVisible(self._writing or note is not None)
        place = f"map {self._map} square {self._square}"
        self.note.put(tr("word.plain", value=note.text) if note else "", f"{place} note")
        if trap:
            self.form.put(trap, subject=f"{place} trap")
        stairs, lamp = state.map.stairs_at(self._square), state.map.lamp_at(self._square)
        self.leads_to.setVisible(stairs is not None)
        self.link.setVisible(stairs is not None)
        self.leads_to.put(stairs_link.describe(self._view, self._square))
        shine = self._desk.doing(fixtures.put_lamp, self._square)
        self.lamp.put(
            [LedgerRow("lamp", tr("light.radius"), (Editable(lamp.radius, shine, signed=False),))] if lamp else []
        )
        choices = self._trap_choices(trap) if trap and trap.armed else []
        if stairs:
            take = partial(self._desk.do, party.take_stairs, self._square) if stairs.to else None
            choices.append(Choice(tr("stairs.take"), take))
            self.link.offer(stairs_link.link_choice(self._view, self._square))
        if trap or note or stairs or lamp:
            middle = (self._square[0] + 0.5, self._square[1] + 0.5)
            choices.append(Choice(tr("tool.erase"), partial(self._desk.do, drawing.erase, [middle])))
        self.buttons.put(choices)

    def _trap_choices(self, trap: Trap) -> list[Choice]:
        """All the heroes can try to notice it. The rest is for the selected character."""
        state, unit, do = self._desk.state, self._view.character, self._desk.do
        everyone = Choice(tr("table.all_notice"), partial(do, traps.heroes_notice, trap.at))
        if unit is None:
            return [everyone]

        def titled(trial: Trial) -> str:
            return f"{trial.what} {percent(check_odds(trial.value, state.rules.style).at_least(1))}"

        smash = f"{tr('tray.trap')} {percent(rolls.trap_attempt(state, trap.strength, unit).chance)}"
        return [
            everyone,
            Choice(
                titled(hazards.notice_trial(state, unit, trap)),
                partial(do, traps.notice, self._desk.selection, trap.at),
            ),
            Choice(
                titled(named_tests.trial_here(state, unit, "disarm_trap")), partial(do, traps.disarm, unit.id, trap.at)
            ),
            Choice(smash, partial(do, traps.smash, unit.id, trap.at)),
            Choice(tr("table.spring"), partial(do, traps.spring, unit.id, trap.at)),
        ]

    def _edit(self, changes: Mapping[str, Any]) -> None:
        self._desk.do(drawing.edit_trap, self._square, changes)
