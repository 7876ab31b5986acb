"""The sheet of the selected character: everything about it, with its derived values live."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QGridLayout, QWidget

from referee.errors import RefereeError
from referee.slayers import bestiary, roster
from referee.slayers.character import BASICS, DERIVED, Character
from referee.slayers.gear import GEAR_TYPES, Gear, Slot, Spell, shipped_gear
from referee.text import local_name, tr
from referee.units import stat_name
from ui import files
from ui.panels.side import Page
from ui.panels.stats import StatCard
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, heading, pop_up, row, scrolling
from ui.widgets.fields import Field, NumberField
from ui.widgets.form import Form
from ui.widgets.keyed import Buttons, Keyed

if TYPE_CHECKING:
    from ui.slayers.view import SlayersView

_DETAILS = ("side", "role", "size", "level", "experience", "challenge", "important", "grade", "grade_attack", "notes")


class _GearRow(QWidget):
    """A piece of gear, which unfolds to its figures."""

    def __init__(self, view: "SlayersView", key: tuple[int, Slot, int]) -> None:
        super().__init__()
        self._desk, self._key = view.desk, key
        self.form: Form | None = None
        self.name = Button("", self._unfold, "name", "chevron-down", elide=True)
        remove = Button(tr("window.remove"), partial(self._desk.do, roster.take, *key), "flat", "close")
        self._lines = column(row(self.name, remove), spacing=2, on=self)

    def refresh(self) -> None:
        unit_id, slot, index = self._key
        gear: Gear = getattr(self._desk.state.units[unit_id], slot)[index]
        self.name.put(local_name(gear.name) + ("" if gear.ready else f" ({tr('table.stowed')})"))
        if self.form:
            is_modifier = isinstance(gear, Spell) and gear.effect == "modifier"
            self.form.put(gear, () if is_modifier else ("stat", "amount", "rounds"))

    def _unfold(self) -> None:
        if self.form:
            self.form.setVisible(self.form.isHidden())
            return
        model = GEAR_TYPES[self._key[1]]
        self.form = Form(
            model,
            [field for field in model.model_fields if field != "cooling"],
            self._desk.doing(roster.edit_gear, *self._key),
        )
        self.form.setContentsMargins(22, 0, 0, 6)
        self._lines.addWidget(self.form)
        self.refresh()


class CharacterSheet(Page):
    def __init__(self, view: "SlayersView") -> None:
        super().__init__()
        self.title = tr("action.sheet")
        self._view, self._desk = view, view.desk
        self.name = Field(tr("field.name"), lambda name: self._edit({"name": name}))
        self.basics = {
            stat: NumberField(str(stat_name(stat)), partial(self._set, stat), "boxed", 36) for stat in BASICS
        }
        self.cards = {stat: StatCard(self._desk, stat) for stat in DERIVED}
        basics, derived = QGridLayout(), QGridLayout()
        for index, (stat, field) in enumerate(self.basics.items()):
            basics.addLayout(
                row(Label(str(stat_name(stat)), bold=index < 3, elide=True), field, spacing=2), *divmod(index, 3)
            )
        for index, card in enumerate(self.cards.values()):
            derived.addWidget(card, *divmod(index, 4))
            derived.setColumnStretch(index % 4, 1)
        derived.setSpacing(4)
        self.gear = {slot: Keyed(partial(_GearRow, view), spacing=0) for slot in GEAR_TYPES}
        self.adders = {
            slot: Button(tr("modifiers.add"), partial(self._offer_gear, slot), "link") for slot in GEAR_TYPES
        }
        gear = [
            part
            for slot in GEAR_TYPES
            for part in (row(heading(tr(f"table.{slot}")), STRETCH, self.adders[slot]), self.gear[slot])
        ]
        self.details, self.buttons = Form(Character, _DETAILS, self._edit), Buttons(2)
        self._body = boxed(column(self.name, basics, derived, *gear, self.details, self.buttons))
        column(scrolling(self._body), on=self)
        for before, following in pairwise([self.name, *self.basics.values()]):
            self.setTabOrder(before, following)
            before.returnPressed.connect(following.setFocus)

    def refresh(self) -> None:
        unit = self._view.character
        self._body.setVisible(unit is not None)
        if unit is None:
            return
        self.name.put(local_name(unit.name))
        for stat, field in self.basics.items():
            field.put_number(getattr(unit, stat))
        for card in self.cards.values():
            card.put(unit)
        for slot, rows in self.gear.items():
            for widget in rows.keep([(unit.id, slot, index) for index in range(len(getattr(unit, slot)))]):
                widget.refresh()
        unused = (
            ("challenge", "important", "grade", "grade_attack")
            if unit.side == "hero"
            else ("grade_attack",) * (unit.grade == "normal")
        )
        self.details.put(unit, unused)
        do = self._desk.do
        portrait = (
            Choice(tr("table.no_portrait"), partial(do, roster.set_portrait, unit.id, None))
            if unit.portrait
            else Choice(tr("table.portrait"), self._ask_for_portrait)
        )
        self.buttons.put(
            [
                portrait,
                Choice(tr("action.duplicate"), partial(do, roster.duplicate, unit.id)),
                Choice(tr("table.to_bestiary"), partial(do, bestiary.keep, unit.id)),
            ]
        )

    def use_portrait(self, path: Path) -> None:
        from referee.exchange import pictures

        try:
            picture = pictures.portrait(path)
        except RefereeError as error:
            self._desk.complain(error)
        else:
            self._view.with_selected(lambda unit: self._desk.do(roster.set_portrait, unit, picture))

    def _ask_for_portrait(self) -> None:
        if path := files.ask_to_open(self, tr("table.portrait").rstrip("…"), files.KINDS["portrait"]):
            self.use_portrait(path)

    def _set(self, stat: str, value: int) -> None:
        self._edit({stat: value})

    def _edit(self, changes: Mapping[str, Any]) -> None:
        self._view.with_selected(lambda unit: self._desk.do(roster.edit, unit, changes))

    def _offer_gear(self, slot: Slot) -> None:
        def give(gear: Gear) -> None:
            self._view.with_selected(lambda unit: self._desk.do(roster.give, unit, gear))

        own = GEAR_TYPES[slot](name=tr(f"table.own_{slot}"))
        shipped = [Choice(local_name(name), partial(give, gear)) for name, gear in shipped_gear(slot).items()]
        pop_up([Choice(own.name, partial(give, own)), Choice(), *shipped], self.adders[slot])
