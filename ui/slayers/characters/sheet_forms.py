"""The forms on a sheet: for one thing that a character owns, and for the character's particulars."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from referee.base.text import tr, words
from referee.slayers.book import classes
from referee.slayers.commands.characters import learning, pack, roster, shop
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Named, Owned
from referee.slayers.model.gear import Spell
from referee.slayers.model.simple_spells import WORKINGS, SimpleSpell
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import belongings, learnable
from referee.slayers.queries.characters.belongings import Shelf
from ui.desk import Desk
from ui.widgets.basics import STRETCH, Choice, Label, boxed, column, row
from ui.widgets.cards import Links
from ui.widgets.fields import Field, Picker
from ui.widgets.form import Form
from ui.widgets.stable_groups import Buttons

_FIELDS: dict[Shelf, tuple[str, ...]] = {
    "weapons": (
        "name", "kind", "bonus", "plus", "initiative", "opponent_defense", "shoot_chant", "range_step", "long",
        "two_handed", "off_hand", "natural", "note",
    ),
    "armour": ("name", "armour", "plus", "walk", "initiative", "aura", "cloth", "note"),
    "spells": ("name", "kind", "bonus", "cooldown", "effect", "defendable", "stat", "amount", "rounds", "note"),
    "items": ("name", "count", "note"),
}  # fmt: skip
_PARTICULARS = (
    "level", "learning_points", "talent_points", "bought_life", "player", "side", "role", "size", "challenge", "loot",
    "important", "grade", "grade_attack", "slayer_points",
)  # fmt: skip
_FOR_HEROES = ("learning_points", "talent_points", "bought_life", "player", "slayer_points")
_FOR_FOES = ("challenge", "loot", "important", "grade", "grade_attack")


class GoodForm(QWidget):
    def __init__(self, desk: Desk[SlayersState], unit_id: int, shelf: Shelf, index: int) -> None:
        super().__init__()
        self.shelf, self.index = shelf, index
        model = SimpleSpell if shelf == "spells" else belongings.SHELVES[shelf]
        self.form = Form(model, _FIELDS[shelf], desk.doing(pack.edit, unit_id, shelf, index))
        self.buttons = Buttons(2)
        self.price = Field(tr("facts.price"), desk.doing(shop.set_typed_price, unit_id, shelf, index))
        pricing = QGridLayout()
        for place, widget in enumerate((Label(tr("facts.price"), "dim"), self.price)):
            pricing.addWidget(widget, 0, place)
        pricing.setContentsMargins(0, 0, 0, 0)
        self._pricing = boxed(pricing)
        _align(pricing, self.form)
        column(self.buttons, self._pricing, self.form, margins=(10, 0, 4, 8), on=self)

    def put(self, unit: Character, links: Sequence[Choice]) -> None:
        good = belongings.on_shelf(unit, self.shelf)[self.index]
        subject = f"unit {unit.id} {self.shelf} {self.index}"
        if not isinstance(good, Spell):
            self.form.put(good.but(name=words(good.title)), (), subject)
        elif simple := SimpleSpell.of(good):
            unused = ["defendable"] if simple.effect != "damage" else []
            unused += ["stat", "amount", "rounds"] if simple.effect != "modifier" else []
            self.form.put(simple, unused, subject)
        else:
            self.form.put(SimpleSpell.figures_of(good).but(name=words(good.title)), WORKINGS, subject)
        self._pricing.setVisible(not isinstance(good, Spell))
        self.price.put(str(money.in_coins(good.price)))
        for button, link in zip(self.buttons.keep(range(len(links))), links, strict=True):
            button.offer(link)


class RankForm(QWidget):
    """For a talent or an ability."""

    def __init__(self, desk: Desk[SlayersState]) -> None:
        super().__init__()
        self._desk = desk
        self._change: Any = None
        self.form = Form(Owned, ["rank"], lambda changes: self._change(changes))
        self.subject = Field(tr("field.choices"), lambda typed: self._change({"choices": [typed] if typed else []}))
        self.subject.setPlaceholderText(tr("sheet_page.subject"))
        self.links = Links()
        column(row(self.links, STRETCH), self.form, self.subject, margins=(10, 0, 4, 8), on=self)

    def put(self, unit: Character, owned: Owned) -> None:
        self._change = self._desk.doing(learning.edit_owned, unit.id, owned)
        self.form.put(owned)
        self.subject.setVisible(owned.entry.choice == "text")
        self.subject.put(", ".join(owned.choices))
        choosing = [
            Choice(words(title), partial(self._toggle, owned, key), key in owned.choices)
            for key, title in learnable.of_its_kind(unit, owned.entry).items()
            if key in owned.choices or not learnable.why_not_for(unit, owned.entry, key)
        ]
        choices = [Choice(tr("field.choices"), choices=choosing)] if choosing else []
        self.links.put([*choices, Choice(tr("window.remove"), partial(self._change, None))])

    def _toggle(self, owned: Owned, key: str) -> None:
        others = [choice for choice in owned.choices if choice != key]
        self._change({"choices": others if key in owned.choices else [*others, key]})


class Particulars(QWidget):
    def __init__(self, desk: Desk[SlayersState]) -> None:
        super().__init__()
        self._desk = desk
        self._unit: Character | None = None
        names = {field: tr(f"field.{field}") for field in ("race", "calling", "hero_class", "languages")}
        self.pickers = {field: Picker(names[field], partial(self._pick, field)) for field in list(names)[:3]}
        self.languages = Field(names["languages"], self._set_languages)
        self.form = Form(Character, _PARTICULARS, self._edit)
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for index, (field, widget) in enumerate({**self.pickers, "languages": self.languages}.items()):
            grid.addWidget(Label(names[field], "dim"), index, 0)
            grid.addWidget(widget, index, 1)
        _align(grid, self.form)
        column(grid, self.form, spacing=4, on=self)

    def put(self, unit: Character) -> None:
        self._unit = unit
        own = classes.callings()[unit.calling].hero_classes if unit.calling else ()
        taken = classes.hero_class_of(unit)
        options: dict[str, Mapping[Any, Named]] = {
            "race": classes.races(),
            "calling": classes.callings(),
            "hero_class": {option.id: option for option in (*own, *([taken] if taken else []))},
        }
        for field, picker in self.pickers.items():
            listed = [(key, words(option.title)) for key, option in options[field].items()]
            picker.put([(None, "–"), *listed], getattr(unit, field))
        self.languages.put(", ".join(unit.languages))
        unused = list(_FOR_FOES if unit.side == "hero" else _FOR_HEROES)
        unused += ["grade_attack"] if unit.grade == "normal" else []
        unused += [] if self._desk.state.rules.slayer_points else ["slayer_points"]
        self.form.put(unit, unused)

    def _pick(self, field: str, value: object) -> None:
        self._edit({field: value})
        # A refused choice does not stay in its box.
        if self._unit:
            self.put(self._unit)

    def _set_languages(self, typed: str) -> None:
        self._edit({"languages": [language for language in typed.split(",") if language.strip()]})

    def _edit(self, changes: Mapping[str, Any]) -> None:
        if self._unit:
            self._desk.do(roster.edit_particulars, self._unit.id, changes)


def _align(grid: QGridLayout, form: Form) -> None:
    """So that the fields of both begin on one line."""
    for aligned in (grid, *form.findChildren(QGridLayout)):
        aligned.setColumnMinimumWidth(0, 140)
