"""A unit's stats as cards. Each explains itself, is edited in place, and shows an override with a pin."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QFrame

from referee.base.terms import total
from referee.base.text import number, tr
from referee.engine import by_hand
from referee.engine.units import Unit, stat_name
from ui import icons, theme
from ui.desk import AnyDesk
from ui.widgets.basics import Button, column, row, tip
from ui.widgets.fields import NumberField, restyle


class StatCard(QFrame):
    def __init__(
        self, desk: AnyDesk, stat: str, test: Callable[[str], object] | None = None, small: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self._desk, self._stat = desk, stat
        self._unit: Unit | None = None
        name = str(stat_name(stat))
        self.caption = Button(name, (lambda: test(stat)) if test else None, "name" if small else "caption", elide=True)
        self.field = NumberField(name, self._set, "flat", 24 if small else None)
        self.field.setFont(theme.font(12 if small else 16, True))
        self.field.changed_by = self._change
        self.field.fractions = stat == "walk"
        self.pin = Button(tr("window.reset", stat=stat_name(stat)), self._reset, "flat", "pin")
        self.pin.setIcon(icons.icon("pin", "override"))
        self.pin.setIconSize(QSize(12, 12))
        self.pin.setFixedSize(16, 18)
        self.pin.hide()
        if small:
            row(self.caption, self.pin, self.field, spacing=0, margins=(2, 1, 0, 1), on=self).setStretch(0, 1)
        else:
            column(self.caption, row(self.field, self.pin, spacing=0), spacing=0, margins=(1, 2, 1, 2), on=self)

    def put(self, unit: Unit) -> None:
        self.field.of_several = len(self._desk.along_with(unit.id)) > 1
        if unit is self._unit:
            return
        self._unit, stat = unit, self._stat
        overridden = stat in unit.overrides
        if stat == unit.LIFE:
            self.field.changed_with_most = partial(self._do, by_hand.set_life_of)
        of_most = f"/{number(unit.max_life)}" if stat == "life" else ""
        fits = len(number(unit.value(stat)) + of_most) <= len("99/99")
        self.field.put_number(unit.value(stat), colour=_colour(unit, stat), suffix=of_most if fits else "")
        if overridden != bool(self.property("overridden")):
            self.pin.setVisible(overridden)
            restyle(self, overridden=overridden)
        if self.underMouse():
            self._explain()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._explain()

    def _explain(self) -> None:
        if unit := self._unit:
            title = f"{stat_name(self._stat)} {number(unit.value(self._stat))}"
            hint = f"\n{tr('window.life_tip')}" if self._stat == unit.LIFE else ""
            self.setToolTip(tip(title + hint, unit.terms(self._stat)))

    def _set(self, value: float) -> None:
        self._do(by_hand.set_final, self._stat, value)

    def _change(self, amount: float) -> None:
        self._do(by_hand.change_final, self._stat, amount)

    def _reset(self) -> None:
        self._do(by_hand.clear_stat, self._stat)

    def _do(self, rule: Callable[..., None], *args: object) -> None:
        if self._unit:
            self._desk.do(by_hand.for_each, self._desk.along_with(self._unit.id), rule, *args)


def _colour(unit: Unit, stat: str) -> str:
    if stat == unit.LIFE:
        return "text" if unit.standing else "foe"
    if stat in unit.overrides:
        return "override"
    modified = total(unit.modifier_terms(stat))
    if modified:
        return "good" if modified > 0 else "foe"
    return "text"
