"""The road: a journey to set out on, and the table of encounters that is rolled as time passes."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from referee.base.errors import RefereeError
from referee.base.text import read_number, tr
from referee.slayers.commands.adventure import road, wandering
from referee.slayers.model.road import Journey
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import travel
from referee.slayers.queries.effects.durations import HOUR, MINUTE, exactly
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets import drafts
from ui.widgets.basics import Button, Choice, Label, column, heading, rule, scrolling
from ui.widgets.fields import Input, Picker
from ui.widgets.stable_groups import Buttons, Ledger, term_lines

_INTERVALS = (10 * MINUTE, 20 * MINUTE, 30 * MINUTE, *(hours * HOUR for hours in (1, 2, 4, 6, 12, 24)))
_CHANCES = (1, 2, 3, 5, 10, 15, 20)
_USUAL_INTERVAL, _USUAL_CHANCE = 4 * HOUR, 5


class RoadPage(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title, self.desk = tr("travel.title"), view.desk
        self.distance, self.goal = Input(tr("travel.distance"), "km"), Input(tr("travel.goal"))
        drafts.keep_typed(self.goal, "journey's goal")
        self.halt = Input(tr("travel.halt"), tr("travel.halt_hint"))
        self.by, self.over = Picker(tr("travel.by"), self._changed), Picker(tr("travel.over"), self._changed)
        self.by.put([(by, tr(f"transport.{by}")) for by in travel.transports()], "foot")
        self.laden = QCheckBox(tr("travel.laden"))
        self.laden.clicked.connect(self._changed)
        self.distance.textEdited.connect(self._changed)
        for field in (self.distance, self.goal, self.halt):
            field.returnPressed.connect(self._set_out)
            field.escaped.connect(self.finished)
        self.terms, self.takes = Ledger(), Label(bold=True, wrap=True)
        self.button = Button(tr("travel.set_out"), self._set_out, "strong")
        self.under_way = Buttons(1)
        self.table, self.every, self.chance = (
            Picker(tr(f"wandering.{name}"), self._wander) for name in ("table", "every", "chance")
        )
        self.next_roll = Label(colour="dim", size=11, wrap=True)
        plan = _labelled(self.distance, self.goal, self.by, self.over, self.halt)
        journey = (self.under_way, plan, self.laden, self.terms, self.takes, self.button)
        encounters = (heading(tr("wandering.title")), _labelled(self.table, self.every, self.chance), self.next_roll)
        column(scrolling(*journey, rule(), *encounters), on=self)

    def begin(self) -> None:
        self.distance.setFocus()

    def refresh(self) -> None:
        terrains = travel.terrains(self.by.value)
        chosen = self.over.value if self.over.value in terrains else terrains[0]
        self.over.put([(over, tr(f"country.{over}")) for over in terrains], chosen)
        journey = self.desk.state.journey
        giving_up = Choice(tr("travel.give_up"), self.desk.doing(road.give_up))
        going_on = Choice(tr("travel.go_on", kilometres=round(journey.kilometres, 1)), self._go_on) if journey else None
        self.under_way.put([going_on, giving_up] if going_on else [])
        self._show_duration()
        self._show_wandering()

    def _plan(self) -> dict[str, Any]:
        how = {"by": self.by.value, "over": self.over.value, "laden": self.laden.isChecked()}
        return {"kilometres": _kilometres(self.distance), "to": self.goal.text(), **how}

    def _show_duration(self) -> None:
        plan, state = self._plan(), self.desk.state
        try:
            journey = Journey.checked(plan | {"kilometres": plan["kilometres"] or 1})
            self.terms.put(term_lines(travel.days_way(state, journey)))
            self.takes.put(tr("travel.takes", time=travel.duration(state, journey)) if plan["kilometres"] else "")
        except RefereeError as error:
            self.terms.put([])
            self.takes.put(str(error))

    def _show_wandering(self) -> None:
        state = self.desk.state
        now, tables = state.wandering, ownership.at_hand(state, "tables", state.current_adventure)
        every = now.every if now else self.every.value or _USUAL_INTERVAL
        chance = now.chance if now else self.chance.value or _USUAL_CHANCE
        if now:
            tables[now.table] = state.tables[now.table]
        titles = [(key, table.title) for key, table in tables.items()]
        self.table.put([(None, tr("wandering.no_table")), *titles], now.table if now else None)
        self.every.put([(rounds, str(exactly(rounds))) for rounds in sorted({*_INTERVALS, every})], every)
        chances = sorted({*_CHANCES, chance})
        self.chance.put([(most, tr("wandering.of_d20", most=most, percent=5 * most)) for most in chances], chance)
        if now:
            self.next_roll.put(tr("wandering.next", minutes=max(0, now.due - state.clock) // MINUTE))
        else:
            self.next_roll.put(tr("wandering.about"))

    def _changed(self, _: object) -> None:
        self.refresh()

    def _set_out(self) -> None:
        plan, halt_after = self._plan(), _kilometres(self.halt)
        if plan["kilometres"] is None or (halt_after is None and self.halt.text().strip()):
            self.desk.say(tr("window.needs_number"))
        else:
            self.desk.run(Job(lambda play: road.set_out(play, plan, halt_after), then=self._close))

    def _close(self) -> None:
        self.goal.clear()
        self.finished.emit()

    def _go_on(self) -> None:
        self.desk.do(road.travel_on, _kilometres(self.halt))

    def _wander(self, _: object) -> None:
        if self.table.value is not None:
            self.desk.do(wandering.begin, self.table.value, self.every.value, self.chance.value)
        elif self.desk.state.wandering:
            self.desk.do(wandering.end)


def _kilometres(field: Input) -> float | None:
    return read_number(field.text().lower().removesuffix("km"))


def _labelled(*fields: QWidget) -> QGridLayout:
    grid = QGridLayout()
    grid.setColumnStretch(1, 1)
    for index, field in enumerate(fields):
        grid.addWidget(Label(field.accessibleName(), "dim"), index, 0)
        grid.addWidget(field, index, 1)
    return grid
