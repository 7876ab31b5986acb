"""Pads for one thing: a square's trap and note, and spending slayer points."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from referee import rolls
from referee.dice.odds import check_odds
from referee.rolls import Trial
from referee.scene import Square
from referee.slayers import attacks, drawing, traps, trials
from referee.slayers.character import Character
from referee.slayers.maps import Trap
from referee.text import percent, tr
from referee.units import ALL_TESTS, stat_name
from ui.desk import Job
from ui.panels.side import Page
from ui.widgets.basics import Button, Choice, Label, column, row
from ui.widgets.fields import Input, NoteField, NumberField, Picker
from ui.widgets.form import Form
from ui.widgets.keyed import Buttons

if TYPE_CHECKING:
    from ui.slayers.view import SlayersView


class SquarePad(Page):
    def __init__(self, view: "SlayersView", square: Square, writing: bool) -> None:
        super().__init__()
        self.title = tr("table.square", square=drawing.square_text(square))
        self._view, self._desk, self._square, self._writing = view, view.desk, square, writing
        self._map = view.desk.state.current_map
        self.form = Form(Trap, [field for field in Trap.model_fields if field != "at"], self._edit)
        self.note = NoteField(tr("word.note"), self._desk.doing(drawing.put_note, square))
        self.buttons = Buttons(2)
        column(self.buttons, self.form, self.note, on=self)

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
        self.note.put(tr("word.plain", value=note.text) if note else "")
        if trap:
            self.form.put(trap)
        erase = partial(self._desk.do, drawing.erase, [(self._square[0] + 0.5, self._square[1] + 0.5)])
        self.buttons.put(
            [
                *(self._trap_choices(trap) if trap and trap.armed else ()),
                *[Choice(tr("tool.erase"), erase)] * bool(trap or note),
            ]
        )

    def _trap_choices(self, trap: Trap) -> list[Choice]:
        """For the selected character. With nobody selected, every hero on the map tries to notice it."""
        state, unit, do = self._desk.state, self._view.character, self._desk.do
        if unit is None:
            heroes = [u.id for u in state.standing_on(state.current_map).values() if u.side == "hero"]
            return [Choice(tr("table.all_notice"), partial(do, traps.notice, heroes, trap.at))]

        def titled(trial: Trial) -> str:
            return f"{trial.what} {percent(check_odds(trial.value, state.rules.style).at_least(1))}"

        smash = f"{tr('tray.trap')} {percent(rolls.trap_attempt(state, trap.strength, unit).chance)}"
        return [
            Choice(titled(traps.notice_trial(unit, trap)), partial(do, traps.notice, self._desk.selection, trap.at)),
            Choice(titled(trials.trial(unit, "disarm_trap")), partial(do, traps.disarm, unit.id, trap.at)),
            Choice(smash, partial(do, traps.smash, unit.id, trap.at)),
            Choice(tr("table.spring"), partial(do, traps.spring, unit.id, trap.at)),
        ]

    def _edit(self, changes: Mapping[str, Any]) -> None:
        self._desk.do(drawing.edit_trap, self._square, changes)


class SlayerPoints(Page):
    def __init__(self, view: "SlayersView", hero: Character) -> None:
        super().__init__()
        self.title = tr("field.slayer_points")
        self._desk, self._hero = view.desk, hero.id
        self.name, self.points, self.stat = (
            Input(tr("table.spent_on"), tr("table.spent_on")),
            Picker(self.title),
            Picker(tr("field.stat")),
        )
        self.points.put([(n, str(n)) for n in range(1, attacks.MOST_SLAYER_POINTS + 1)], 1)
        self.stat.put(
            [(None, tr("effect.note")), *((s, str(stat_name(s))) for s in (*hero.STATS, ALL_TESTS))],
            hero.attack if hero.attack != "spell" else None,
        )
        self.amount = NumberField(tr("field.amount"), look="boxed")
        self.amount.changed = partial(self.amount.put_number, signed=True)
        self.amount.put_number(2, signed=True)
        self.button = Button(tr("table.spend").rstrip("…"), self._spend, "strong")
        column(
            row(self.points, self.name),
            row(self.stat, self.amount),
            Label(tr("table.points_last"), "dim", 11, wrap=True),
            self.button,
            on=self,
        )

    def refresh(self) -> None:
        if self._hero not in self._desk.state.units:
            self.finished.emit()

    def _spend(self) -> None:
        name = self.name.text().strip() or self.title
        spend = partial(
            attacks.spend_slayer_points,
            unit_id=self._hero,
            points=self.points.value,
            name=name,
            stat=self.stat.value,
            amount=self.amount.value,
        )
        self._desk.run(Job(spend, then=self.finished.emit))
