"""The pad for spending slayer points."""

from functools import partial

from referee.base.text import tr
from referee.engine.play import Command
from referee.engine.units import ALL_TESTS, stat_name
from referee.slayers.commands.combat import slayer_points
from referee.slayers.model.character import Character
from referee.slayers.views import slayer_offers
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Label, column, row
from ui.widgets.fields import Input, NumberField, Picker


class SlayerPoints(Page):
    def __init__(self, view: Navigator, hero: Character) -> None:
        super().__init__()
        self.title = tr("field.slayer_points")
        self._desk, self._hero = view.desk, hero.id
        self.name, self.points, self.stat = (
            Input(tr("table.spent_on"), tr("table.spent_on")),
            Picker(self.title),
            Picker(tr("field.stat")),
        )
        self.points.put([(n, str(n)) for n in range(1, slayer_points.MOST_SLAYER_POINTS + 1)], 1)
        self.stat.put(
            [(None, tr("effect.note")), *((s, str(stat_name(s))) for s in (*hero.STATS, ALL_TESTS))],
            hero.attack if hero.attack != "spell" else None,
        )
        self.amount = NumberField(tr("field.amount"), look="boxed")
        self.amount.changed = partial(self.amount.put_number, signed=True)
        self.amount.put_number(2, signed=True)
        self.button = Button(tr("table.spend").rstrip("…"), self._spend, "strong")
        column(
            *(Button(str(link.label), partial(self._run, link.command)) for link in slayer_offers.bonuses(hero)),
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
            slayer_points.spend_slayer_points,
            unit_id=self._hero,
            points=self.points.value,
            name=name,
            stat=self.stat.value,
            amount=self.amount.value,
        )
        self._run(spend)

    def _run(self, command: Command | None) -> None:
        if command:
            self._desk.run(Job(command, then=self.finished.emit))
