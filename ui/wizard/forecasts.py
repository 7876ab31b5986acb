"""The forecasts: how a fight ends, what becomes of the next party, and of each of the GM's two."""

from functools import partial

from PySide6.QtWidgets import QWidget

from referee.base.terms import Term
from referee.base.text import number, percent, tr
from referee.wizard import forecast
from referee.wizard.forecast import FightForecast, RaidForecast
from referee.wizard.places import where
from referee.wizard.rules import SIDES
from referee.wizard.state import Fighter
from referee.wizard.wording import counted
from ui.pages.forecasting import Runner
from ui.panels.side_panel import Page
from ui.widgets.basics import Choice, Label, column, scrolling
from ui.widgets.cards import Cards
from ui.widgets.stable_groups import Buttons, Ledger, LedgerRow
from ui.wizard.fight_pad import sides_line
from ui.wizard.musters import muster_cards
from ui.wizard.navigation import Navigator

_ROUNDS_SHOWN = 40
_TILES_SHOWN = 5


class _Forecast(Page):
    """It starts again whenever the campaign changes."""

    def __init__(self, view: Navigator, runner: Runner, figures: QWidget) -> None:
        super().__init__()
        self.view, self.runner = view, runner
        self.verdict, self.places = Label(colour="accent", size=14, bold=True, wrap=True), Buttons(1)
        self.assumes = Label(colour="dim", size=11, wrap=True)
        self._revision = -1
        column(scrolling(runner, self.verdict, figures, self.places, self.assumes), on=self)

    def refresh(self) -> None:
        if self._revision != self.view.desk.table.position.revision:
            self._revision = self.view.desk.table.position.revision
            self.runner.restart()

    def end(self) -> None:
        self.runner.stop()


class FightOutlook(_Forecast):
    def __init__(self, view: Navigator) -> None:
        runner = Runner(lambda: forecast.forecast_fight(view.desk.state, view.fight), self._report)
        self.ledger = Ledger(cell_width=90)
        super().__init__(view, runner, self.ledger)
        self.title = tr("action.forecast_fight").rstrip("…")

    def _report(self, found: FightForecast | None) -> float:
        done = found is not None and not self.runner.running
        self.verdict.put(str(found.verdict) if found and done else "")
        rounds = [_round_line(n, units) for n, units in enumerate(found.rounds[:_ROUNDS_SHOWN] if found else (), 1)]
        self.ledger.put([sides_line(tr("forecast.hp_after")), *rounds] if rounds else [])
        exact = [tr("forecast.exact")] if found and done and found.exact else []
        self.assumes.put(" ".join([tr("forecast.fight_assumes"), *exact]))
        return float(done)


class RaidOutlook(_Forecast):
    def __init__(self, view: Navigator) -> None:
        self.ledger = Ledger()
        super().__init__(view, Runner(lambda: forecast.forecast_raid(view.desk.state), self._report), self.ledger)
        self.title = tr("action.forecast_raid").rstrip("…")

    def end(self) -> None:
        super().end()
        self.view.show_raid(None)

    def _report(self, found: RaidForecast | None) -> float:
        if found is None or not found.core_taken.runs:
            self.verdict.put("")
            self.ledger.put([])
            self.places.put([])
            self.view.show_raid(None)
            return 0
        self.verdict.put(
            tr("forecast.taken_inside" if found.inside else "forecast.core_taken", chance=found.core_taken.text)
        )
        self.assumes.put("\n\n".join([tr("forecast.overlay"), *map(str, found.remarks)]))
        wiped_out = tr("forecast.all_wiped_out" if found.inside else "forecast.wiped_out")
        self.ledger.put(
            [
                LedgerRow("wiped_out", wiped_out, (percent(found.share(found.wiped_out)),)),
                LedgerRow("runs", tr("forecast.runs"), (number(found.core_taken.runs),)),
            ]
        )
        # In the order of the map, so that the buttons keep their places while the figures settle.
        deadliest = sorted(found.falls.most_common(_TILES_SHOWN))
        self.places.put(
            [
                Choice(
                    tr("forecast.falls_at", place=where(place), share=percent(found.share(falls))),
                    partial(self.view.show_floor, place[0]),
                )
                for place, falls in deadliest
            ]
        )
        self.view.show_raid(found)
        return found.progress


class ChoiceOutlook(_Forecast):
    def __init__(self, view: Navigator) -> None:
        self.cards = Cards()
        super().__init__(view, Runner(lambda: forecast.forecast_choice(view.desk.state), self._report), self.cards)
        self.title = tr("muster.title")
        self.verdict.hide()
        self.assumes.put(tr("muster.assumes"))

    def _report(self, found: list[RaidForecast] | None) -> float:
        self.cards.put(muster_cards(self.view.desk, found or ()))
        return min(each.progress for each in found) if found else 0


def _round_line(round_number: int, units: list[Fighter]) -> LedgerRow:
    left = (counted([number(unit.life) for unit in units if unit.side == side and unit.standing]) for side in SIDES)
    cells = tuple(lives or tr("dungeon.is_defeated") for lives in left)
    terms = tuple(Term(unit.name, unit.life) for unit in units)
    return LedgerRow(round_number, tr("forecast.round_number", round=round_number), cells, terms=terms)
