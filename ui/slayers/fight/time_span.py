"""A length of time as it is entered: a number and its unit."""

from PySide6.QtWidgets import QWidget

from referee.base.text import read_number, tr
from referee.slayers.model.words import ROUNDS, TimeUnit
from ui.widgets.basics import row
from ui.widgets.fields import Input, Picker


class TimeSpan(QWidget):
    def __init__(self, unit: TimeUnit, placeholder: str = "") -> None:
        super().__init__()
        self.amount, self.unit = Input(tr("span.amount"), placeholder), Picker(tr("span.unit"))
        self.unit.put([(name, tr(f"span.{name}")) for name in ROUNDS], unit)
        row(self.amount, self.unit, on=self)
        self.unit.setMinimumWidth(96)

    @property
    def is_empty(self) -> bool:
        return not self.amount.text().strip()

    @property
    def rounds(self) -> int | None:
        """None unless a number is entered. An hour and a half is one, too."""
        amount = read_number(self.amount.text())
        return None if amount is None else round(amount * ROUNDS[self.unit.value])
