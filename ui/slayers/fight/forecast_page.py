"""The forecast of a fight."""

from referee.base.text import local_name, tr
from referee.slayers.queries.maps import knowledge
from referee.slayers.tactics import forecast
from referee.slayers.tactics.forecast import Forecast
from ui.pages.forecasting import Runner
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Label, column
from ui.widgets.listing import Listing
from ui.widgets.rows import Item


class ForecastPage(Page):
    """For the selected characters if both sides are among them, else for those in the fight or in view."""

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.forecast").rstrip("…")
        self._desk = view.desk
        state, selection = self._desk.state, self._desk.selection
        both_sides = len({state.units[unit].camp for unit in selection} - {"neutral"}) > 1
        self.chosen = set(selection if both_sides else [seat.unit for seat in state.seats] or knowledge.in_view(state))
        self._state = state
        self._started: tuple[object, ...] = ()
        self.runner = Runner(lambda: forecast.forecast(self._state, sorted(self.chosen)), self._report)
        self.verdict, self.rounds = Label(colour="accent", size=13, bold=True, wrap=True), Label(wrap=True)
        self.listing = Listing(self.title)
        self.listing.picked.connect(self._toggle)
        self._found: Forecast | None = None
        top = column(self.runner, self.verdict, self.rounds, margins=(12, 4, 12, 4))
        assumed = column(Label(tr("forecast.tactics"), "dim", 10, wrap=True), margins=(12, 0, 12, 8))
        column(top, self.listing, assumed, on=self).setStretch(1, 1)

    def refresh(self) -> None:
        self._state = self._desk.state
        self.chosen &= set(self._state.units)
        if (started := (self._desk.table.position.revision, frozenset(self.chosen))) != self._started:
            self._started = started
            self.runner.restart()

    def end(self) -> None:
        self.runner.stop()

    def _toggle(self, unit_id: int) -> None:
        self.chosen ^= {unit_id}
        self.refresh()

    def _report(self, found: Forecast | None) -> float:
        found = found if found and found.heroes_win.runs else None
        verdict, rounds, *_ = map(str, found.lines(self._state)) if found else ("", "")
        self.verdict.put(verdict)
        self.rounds.put(rounds)
        items = []
        standing = [unit for unit in self._state.units.values() if unit.standing]
        has_allies = any(unit.side == "ally" for unit in standing)
        for side in ("hero", "ally", "foe") if has_allies else ("hero", "foe"):
            items.append(
                Item(None, tr(f"table.{side}_list"), tr("table.falls") if side != "foe" else "", is_heading=True)
            )
            for unit in (unit for unit in standing if unit.side == side):
                falls = found.falls.get(unit.id) if found else None
                icon = "checkbox-marked" if unit.id in self.chosen else "checkbox-blank-outline"
                items.append(
                    Item(
                        unit.id,
                        local_name(unit.name),
                        str(falls.text) if falls else "",
                        icon,
                        "accent",
                        detail_colour="text",
                    )
                )
        self.listing.put(items)
        return found.progress if found else 0
