"""The line under a room's creatures that says how its fight would go for this party."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import room_key
from referee.slayers.tactics import room_odds
from referee.slayers.tactics.forecast import Forecast
from ui.desk import Desk
from ui.pages.forecasting import Runner
from ui.widgets.basics import Label, column, tip

# Fewer fights say too little to be shown.
_FEWEST_RUNS = 20


class RoomForecast(QWidget):
    """It runs anew only when someone who would fight has changed in more than his place."""

    def __init__(self, desk: Desk[SlayersState], room_id: int) -> None:
        super().__init__()
        self._desk, self._room_id = desk, room_id
        self._basis: object = None
        self.line = Label(colour="dim", size=11, wrap=True)
        self.runner = Runner(self._fights, self._report)
        self.runner.bar.hide()
        self.runner.button.hide()
        column(self.line, self.runner, spacing=0, margins=(10, 0, 0, 0), on=self)

    def refresh(self) -> None:
        state = self._desk.state
        heroes = [(hero, 1) for hero in room_key.heroes(state) if hero.standing]
        foes = room_odds.opponents(state, room_key.room_of(state, self._room_id))
        applies = bool(heroes and foes) and state.fight is None
        basis = applies and (state.rules, [(unit.but(map=None, at=None), count) for unit, count in heroes + foes])
        self.setVisible(applies)
        if basis != self._basis:
            self._basis = basis
            self.runner.restart() if applies else self.stop()

    def stop(self) -> None:
        self.runner.stop()

    def _fights(self) -> Iterator[Forecast]:
        self._state = self._desk.state
        yield from room_odds.forecast_of(self._state, self._room_id)

    def _report(self, found: Forecast | None) -> float:
        if found is None or (found.heroes_win.runs < _FEWEST_RUNS and found.progress < 1):
            self.line.put(tr("room.forecasting") if self.runner.problem.isHidden() else "")
            return 0
        wins = found.heroes_win
        percent = round(wins.chance * 100)
        # Even a thousand fights prove no certainty.
        line = tr("room.forecast", chance={0: "< 1 %", 100: "> 99 %"}.get(percent, f"{percent} %"))
        self.line.put(line if found.progress >= 1 else f"{line} …", "foe" if wins.chance < 0.6 else "dim")
        falls = [
            tr("forecast.falls", name=local_name(self._state.units[hero].name), chance=estimate.text)
            for hero, estimate in found.falls.items()
        ]
        self.line.setToolTip(tip("\n".join([tr("forecast.heroes_win", chance=wins.text, runs=wins.runs), *falls])))
        return found.progress
