"""The sheets of the wizard's game: the editor of kinds, and the two forecasts."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

from referee.text import local_name, tr
from referee.wizard import editing, forecast
from referee.wizard.catalogue import KIND_TYPES, Kind
from referee.wizard.forecast import FightForecast, RaidForecast
from referee.wizard.places import Place
from ui.panels.side import Page
from ui.sheets.forecasting import Runner
from ui.widgets.basics import Choice, Label, column, scrolling
from ui.widgets.form import Form
from ui.widgets.keyed import Buttons, Ledger, Line
from ui.widgets.listing import Item, Listing

if TYPE_CHECKING:
    from ui.wizard.view import WizardView

_ROUNDS_SHOWN = 40


class Catalogue(Page):
    """The GM's own monsters, traps, facilities and spells."""

    def __init__(self, view: "WizardView", kind_type: str) -> None:
        super().__init__()
        self.title = tr("dungeon.catalogue")
        self._desk, self._type = view.desk, kind_type
        self._number: int | None = None
        self.types, self.buttons, self.listing = Buttons(4), Buttons(2), Listing(self.title)
        self.listing.picked.connect(self._pick)
        self.forms = {
            name: Form(model, [f for f in model.model_fields if f != "type"], self._edit)
            for name, model in KIND_TYPES.items()
        }
        margins = (12, 4, 12, 10)
        column(
            column(self.types, margins=margins),
            self.listing,
            column(*self.forms.values(), self.buttons, margins=margins),
            on=self,
        )

    @property
    def _kinds(self) -> dict[int, Kind]:
        return {number: kind for number, kind in self._desk.state.kinds.items() if kind.type == self._type}

    def refresh(self) -> None:
        kinds = self._kinds
        if self._number not in kinds:
            self._number = next(iter(kinds), None)
        self.types.put(
            [Choice(tr(f"kind.{name}"), partial(self._show, name), name == self._type) for name in KIND_TYPES]
        )
        self.listing.put(
            [Item(number, local_name(kind.name), active=number == self._number) for number, kind in kinds.items()]
        )
        kind = kinds.get(self._number or 0)
        for name, form in self.forms.items():
            form.setVisible(kind is not None and name == self._type)
        if kind:
            self.forms[self._type].put(kind)
        delete = partial(self._desk.do, editing.forget, self._type, kind.name) if kind else None
        self.buttons.put([Choice(tr("window.new"), self._add), Choice(tr("action.delete"), delete)])

    def _show(self, kind_type: str) -> None:
        self._type = kind_type
        self.refresh()

    def _pick(self, number: int) -> None:
        self._number = number
        self.refresh()

    def _add(self) -> None:
        taken = {kind.name for kind in self._kinds.values()}
        names = (f"{tr(f'kind.{self._type}')} {chr(64 + n) if n < 27 else n}" for n in count(1))
        self._desk.do(editing.define, self._type, next(name for name in names if name not in taken), {})
        self._pick(max(self._kinds, default=0))
        self.listing.bring_into_view(len(self._kinds) - 1)
        self.forms[self._type].editors["name"].widget.setFocus()

    def _edit(self, changes: Mapping[str, Any]) -> None:
        if self._number in self._kinds:
            self._desk.do(editing.define, self._type, self._kinds[self._number].name, changes)


class _Forecast(Page):
    """It starts again whenever the campaign changes."""

    def __init__(self, view: "WizardView", runner: Runner, assumes: str) -> None:
        super().__init__()
        self.view, self.runner = view, runner
        self.verdict, self.ledger = Label(colour="accent", size=14, bold=True, wrap=True), Ledger()
        self._revision = -1
        column(scrolling(runner, self.verdict, self.ledger, Label(assumes, "dim", 11, wrap=True)), on=self)

    def refresh(self) -> None:
        if self._revision != self.view.desk.table.position.revision:
            self._revision = self.view.desk.table.position.revision
            self.runner.restart()

    def end(self) -> None:
        self.runner.stop()


class FightOutlook(_Forecast):
    def __init__(self, view: "WizardView", place: Place) -> None:
        runner = Runner(lambda: forecast.forecast_fight(view.desk.state, place), self._report)
        super().__init__(view, runner, tr("dungeon.fight_assumes"))
        self.title = tr("action.forecast_fight").rstrip("…")

    def _report(self, found: FightForecast | None) -> float:
        done = found is not None and not self.runner.running
        self.verdict.put(str(found.verdict) if found and done else "")
        self.ledger.put(
            [Line(index, str(line)) for index, line in enumerate(found.lines[:_ROUNDS_SHOWN] if found else ())]
        )
        return float(done)


class RaidOutlook(_Forecast):
    def __init__(self, view: "WizardView") -> None:
        runner = Runner(lambda: forecast.forecast_raid(view.desk.state), self._report)
        super().__init__(view, runner, f"{tr('dungeon.overlay')}\n\n{tr('forecast.raid_assumes')}")
        self.title = tr("action.forecast_raid").rstrip("…")

    def end(self) -> None:
        super().end()
        self.view.show_raid(None)

    def _report(self, found: RaidForecast | None) -> float:
        found = found if found and found.core_taken.runs else None
        self.verdict.put(str(found.verdict) if found else "")
        self.view.show_raid(found)
        return found.core_taken.progress if found else 0
