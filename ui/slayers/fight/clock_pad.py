"""The pad that moves the clock on."""

from functools import partial

from referee.base.text import tr
from referee.slayers.commands.effects import clock
from referee.slayers.queries.effects import durations
from ui.panels.side_panel import Page
from ui.slayers.fight.time_span import TimeSpan
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, Label, column, row
from ui.widgets.stable_groups import Buttons

_USUAL = (1, durations.MINUTE, 10 * durations.MINUTE, durations.HOUR)


class ClockPad(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title, self._desk = tr("span.title"), view.desk
        passing = self._desk.doing(clock.pass_time)
        self.usual, self.resting, self.span = Buttons(2), Buttons(2), TimeSpan("minutes")
        self.usual.put([Choice(f"+ {durations.exactly(rounds)}", partial(passing, rounds)) for rounds in _USUAL])
        night, day = partial(passing, clock.NIGHT, True), partial(passing, durations.DAY, True)
        self.resting.put([Choice(tr("span.night"), night), Choice(tr("span.day_in_bed"), day)])
        self.span.amount.returnPressed.connect(self._pass)
        self.span.amount.escaped.connect(self.finished)
        self.button = Button(tr("span.pass"), self._pass, "strong")
        about = Label(tr("span.about"), "dim", 11, wrap=True)
        column(self.usual, self.resting, row(self.span, self.button), about, on=self)

    def _pass(self) -> None:
        if (rounds := self.span.rounds) is None:
            self._desk.say(tr("window.needs_number"))
        else:
            self._desk.do(clock.pass_time, rounds)
