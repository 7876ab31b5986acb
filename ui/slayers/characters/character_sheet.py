"""The sheet of the selected character: everything about it, with its derived values live."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QGridLayout

from referee.base.errors import RefereeError
from referee.base.text import local_name, tr
from referee.engine.units import stat_name
from referee.slayers.characters import bestiary, pack, roster
from referee.slayers.characters.character import BASICS, DERIVED, Character
from referee.slayers.characters.gear import GEAR_TYPES, Gear, Slot, shipped_gear
from ui import files, icons
from ui.desk import Job
from ui.map.painter import picture_source
from ui.panels.side_panel import Page
from ui.panels.stats import StatCard
from ui.slayers.characters.gear_row import GearRow, figures
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, heading, pop_up, row, rule, scrolling
from ui.widgets.fields import Field, NumberField
from ui.widgets.form import Form
from ui.widgets.stable_groups import Buttons, Keyed

_DETAILS = (
    "side",
    "role",
    "size",
    "level",
    "experience",
    "challenge",
    "important",
    "grade",
    "grade_attack",
    "slayer_points",
    "notes",
)


class CharacterSheet(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.sheet")
        self._view, self._desk = view, view.desk
        self.name = Field(tr("field.name"), lambda name: self._edit({"name": name}))
        self._pictures = picture_source(view.desk.table.file.picture)
        self._shown: Character | None = None
        self._had_points = False
        self.face = Button("", look="flat", icon="account-box-outline")
        self.face.setIconSize(QSize(28, 28))
        self.setAcceptDrops(True)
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
        self.gear = {slot: Keyed(partial(GearRow, view), spacing=0) for slot in GEAR_TYPES}
        self.adders = {
            slot: Button(tr("modifiers.add"), partial(self._offer_gear, slot), "link") for slot in GEAR_TYPES
        }
        gear = [
            part
            for slot in GEAR_TYPES
            for part in (row(heading(tr(f"table.{slot}")), STRETCH, self.adders[slot]), self.gear[slot])
        ]
        self.details, self.buttons = Form(Character, _DETAILS, self._edit), Buttons(2)
        self._body = boxed(column(row(self.face, self.name), basics, derived, *gear, rule(), self.details))
        self._nobody = Label(tr("table.nobody_selected"), "dim", wrap=True)
        column(scrolling(self._nobody, self._body), column(self.buttons, margins=(12, 0, 12, 8)), on=self)
        for before, following in pairwise([self.name, *self.basics.values()]):
            self.setTabOrder(before, following)
            before.returnPressed.connect(following.setFocus)

    def refresh(self) -> None:
        unit = self._view.character
        self._body.setVisible(unit is not None)
        self._nobody.setVisible(unit is None)
        self.buttons.setEnabled(unit is not None)
        has_points = self._desk.state.rules.slayer_points
        if unit is None or (unit is self._shown and has_points == self._had_points):
            return
        self._shown, self._had_points = unit, has_points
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
        self.details.put(unit, unused + ("slayer_points",) * (not has_points or unit.side == "foe"))
        portrait = (
            Choice(tr("table.no_portrait"), partial(self._desk.do, roster.set_portrait, unit.id, None))
            if unit.portrait
            else Choice(tr("table.portrait"), self._ask_for_portrait)
        )
        self.face.put(portrait.text)
        self.face.act = portrait.act
        picture = QIcon(self._pictures(unit.portrait)) if unit.portrait else icons.icon("account-box-outline")
        self.face.setIcon(picture)
        self.buttons.put(
            [
                Choice(tr("action.duplicate"), self._view.duplicate),
                Choice(tr("table.to_bestiary"), partial(self._desk.do, bestiary.keep, unit.id)),
            ]
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """A picture dropped here is a portrait. Anywhere else in the window it is a map."""
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and Path(urls[0].toLocalFile()).suffix.lower() in files.KINDS["portrait"])

    def dropEvent(self, event: QDropEvent) -> None:
        self.use_portrait(Path(event.mimeData().urls()[0].toLocalFile()))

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
        def give(gear: Gear, then: Callable[[], None] | None = None) -> None:
            self._view.with_selected(
                lambda unit: self._desk.run(Job(partial(pack.give, unit_id=unit, good=gear), then=then))
            )

        own = GEAR_TYPES[slot](name=tr(f"table.own_{slot}"))
        shipped = [
            Choice(f"{local_name(name)}\t{figures(gear)}", partial(give, gear))
            for name, gear in shipped_gear(slot).items()
        ]
        describe = Choice(own.name, partial(give, own, partial(self._describe_newest, slot)))
        pop_up([describe, Choice(), *shipped], self.adders[slot])

    def _describe_newest(self, slot: Slot) -> None:
        *_, newest = self.gear[slot].widgets.values()
        newest.unfold()
        if newest.form:
            newest.form.editors["name"].widget.setFocus()
