"""A weapon, a piece of armour or a spell on the character sheet."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from referee.base.text import local_name, number, tr
from referee.slayers.characters import pack
from referee.slayers.characters.gear import GEAR_TYPES, Gear, Slot, Spell
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Label, column, row, tip
from ui.widgets.form import Form

_EDITED = ("name", "kind", "bonus", "armour", "cooldown", "effect", "defendable", "stat", "amount", "rounds", "note")
_FIGURES = ("bonus", "armour", "opponent_defense", "initiative", "walk", "aura", "cooldown")


def figures(gear: Gear) -> str:
    """Those that are not 0, in the game's abbreviations."""
    amounts = {name: getattr(gear, name, 0) for name in _FIGURES}
    parts = [tr(f"gear.{name}", amount=number(n, name != "cooldown")) for name, n in amounts.items() if n]
    if isinstance(gear, Spell):
        parts.insert(0, tr(f"gear.{gear.effect}"))
    return " · ".join(parts)


class GearRow(QWidget):
    """It unfolds to a form."""

    def __init__(self, view: Navigator, key: tuple[int, Slot, int]) -> None:
        super().__init__()
        self._desk, self._key = view.desk, key
        self._edit = self._desk.doing(pack.edit, *key)
        self.form: Form | None = None
        self.ready = QCheckBox()
        self.ready.setToolTip(tip(tr("field.ready")))
        self.ready.clicked.connect(lambda ready: self._edit({"ready": ready}))
        self.name = Button("", self.unfold, "name", elide=True)
        self.figures = Label(colour="dim", size=11, elide=True)
        self.figures.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.figures.setMaximumWidth(170)
        edit = Button(tr("gear.edit"), self.unfold, "flat", "chevron-down")
        remove = Button(tr("window.remove"), partial(self._desk.do, pack.take, *key), "flat", "close")
        for button in (edit, remove):
            button.fix_width(20)
        line = row(self.ready, self.name, self.figures, edit, remove, spacing=2)
        line.setStretch(1, 1)
        self._lines = column(line, spacing=2, on=self)

    def refresh(self) -> None:
        unit_id, slot, index = self._key
        gear: Gear = getattr(self._desk.state.units[unit_id], slot)[index]
        self.ready.setChecked(gear.ready)
        self.ready.setAccessibleName(f"{local_name(gear.name)}: {tr('field.ready')}")
        self.name.put(local_name(gear.name))
        self.figures.put(figures(gear))
        if self.form:
            effect = gear.effect if isinstance(gear, Spell) else None
            unused = ("stat", "amount", "rounds") * (effect != "modifier") + ("defendable",) * (effect != "damage")
            self.form.put(gear, unused)

    def unfold(self) -> None:
        if self.form:
            self.form.setVisible(self.form.isHidden())
            return
        model = GEAR_TYPES[self._key[1]]
        self.form = Form(model, [field for field in _EDITED if field in model.model_fields], self._edit)
        self.form.setContentsMargins(22, 0, 0, 6)
        self._lines.addWidget(self.form)
        self.form.show()
        self.refresh()
