"""The editor of the GM's own monsters, traps, facilities and spells."""

from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

from referee.base.text import local_name, number, tr
from referee.wizard import building, editing, traits
from referee.wizard.catalogue import KIND_TYPES, Kind, MonsterKind, Spell, TrapKind
from referee.wizard.scenes import ICONS
from ui.panels.side_panel import Page
from ui.widgets.basics import Choice, Label, column
from ui.widgets.form import Form
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons
from ui.wizard.navigation import Navigator


def _icon(kind: Kind) -> str:
    return ICONS[kind.look] if isinstance(kind, MonsterKind) else ""


class Catalogue(Page):
    def __init__(self, view: Navigator, kind_type: str) -> None:
        super().__init__()
        self.title = tr("dungeon.catalogue")
        self._desk, self._type = view.desk, kind_type
        self._number: int | None = None
        self.types, self.buttons, self.listing = Buttons(2), Buttons(2), Listing(self.title)
        self.listing.picked.connect(self._pick)
        self.forms = {
            name: Form(model, [f for f in model.model_fields if f != "type"], self._edit)
            for name, model in KIND_TYPES.items()
        }
        self.about = Label(colour="dim", size=11, wrap=True)
        editor = column(self.types, *self.forms.values(), self.about, self.buttons, spacing=8, margins=(12, 4, 12, 4))
        column(editor, self.listing, on=self)

    @property
    def _kinds(self) -> dict[int, Kind]:
        return {key: kind for key, kind in self._desk.state.kinds.items() if kind.type == self._type}

    def refresh(self) -> None:
        kinds = self._kinds
        if self._number not in kinds:
            self._number = next(iter(kinds), None)
        self.types.put(
            [Choice(tr(f"kind.{name}"), partial(self._show, name), name == self._type) for name in KIND_TYPES]
        )
        self.listing.put(
            [
                Item(key, local_name(kind.name), self._price(kind), _icon(kind), active=key == self._number)
                for key, kind in kinds.items()
            ]
        )
        kind = kinds.get(self._number or 0)
        for name, form in self.forms.items():
            form.setVisible(kind is not None and name == self._type)
        if kind:
            self.forms[self._type].put(kind)
        self.about.put(self._about(kind))
        delete = partial(self._desk.do, editing.forget, self._type, kind.name) if kind else None
        self.buttons.put([Choice(tr("window.new"), self._add), Choice(tr("action.delete"), delete)])

    def _about(self, kind: Kind | None) -> str:
        state = self._desk.state
        if kind is None or isinstance(kind, Spell) or kind.trait == "none":
            return ""
        return str(traits.meaning(state, kind.trait)) if state.rules.traits else tr("trait.is_off")

    def _price(self, kind: Kind) -> str:
        price = building.trap_price(self._desk.state, kind) if isinstance(kind, TrapKind) else kind.price
        return f"{number(price)} {tr('wizard.mana')}"

    def _show(self, kind_type: str) -> None:
        self._type = kind_type
        self.refresh()

    def _pick(self, key: int) -> None:
        self._number = key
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
