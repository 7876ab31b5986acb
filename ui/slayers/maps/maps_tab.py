"""The left-hand tab that lists the maps, with the light and the fog of the current one."""

from collections.abc import Hashable
from functools import partial
from typing import get_args

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr
from referee.engine import fog
from referee.engine.state import FogMode
from referee.slayers.commands.effects import discovering
from referee.slayers.commands.maps import drawing
from referee.slayers.model.map import Lighting
from referee.slayers.queries import ownership
from referee.slayers.queries.maps import knowledge, marching_order
from ui.slayers.maps.placing_tools import BringParty
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, Label, boxed, column, row
from ui.widgets.fields import Picker
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons


def new_map_choices(view: Navigator) -> list[Choice]:
    new = view.desk.doing(drawing.new_map, "Map", 30, 20)
    return [
        Choice(tr("table.open_map"), partial(new, False)),
        Choice(tr("table.solid_map"), partial(new, True)),
        Choice(tr("action.import_map"), partial(view.files.ask_to_import, "map")),
    ]


def open_settings(view: Navigator) -> None:
    from ui.slayers.maps.map_settings import MapSettings

    view.side.show_sheet(MapSettings(view, new_map_choices(view)))


def open_marching_order(view: Navigator) -> None:
    from ui.slayers.maps.marching_page import MarchingOrder

    view.side.show_sheet(MarchingOrder(view))


class MapsTab(QWidget):
    """It is put together when first shown, which keeps the start quick."""

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk, self._shown_map = view, view.desk, 0
        self._unfolded: set[int] = set()

    def showEvent(self, event: QShowEvent) -> None:
        if self.layout() is None:
            self._build()
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        state, view = self._desk.state, self._view
        heading = Item("settings", tr("table.maps"), tr("table.edit_maps"), is_heading=True, detail_colour="accent")
        items = [heading, *self._by_adventure()]
        self.listing.put(items)
        if state.current_map not in (None, self._shown_map):
            self._shown_map = state.current_map or 0
            self.listing.bring_into_view([item.key for item in items].index(self._shown_map))
        self._of_map.setVisible(bool(state.maps))
        choices = []
        if state.maps:
            self.lighting.put([(name, tr(f"light.{name}")) for name in get_args(Lighting)], state.map.lighting)
            self.fog.put([(mode, tr(f"option.fog_{mode}")) for mode in get_args(FogMode)], state.fog_on(None))
            heroes, shown = marching_order.in_order(state), knowledge.players_map(state) == state.current_map
            choices = [
                Choice(tr("action.show_map"), None if shown else partial(self._desk.do, discovering.show_map)),
                Choice(tr("action.bring_party"), (lambda: view.use_tool(BringParty(view))) if heroes else None),
            ]
        self.buttons.put([*choices, Choice(tr("action.marching_order"), partial(open_marching_order, view))])

    def _build(self) -> None:
        from referee.slayers.commands.maps import fixtures

        self.listing, self.buttons = Listing(tr("table.maps")), Buttons(1)
        self.listing.picked.connect(self._pick)
        self.listing.right_clicked.connect(lambda *_: open_settings(self._view))
        self.lighting = Picker(tr("light.caption"), self._desk.doing(fixtures.set_lighting))
        self.fog = Picker(tr("tool.fog"), self._desk.doing(fog.set_mode))
        lines = [row(Label(each.accessibleName(), colour="dim"), each) for each in (self.lighting, self.fog)]
        for line in lines:
            line.setStretch(0, 1)
            line.setStretch(1, 2)
        self._of_map = boxed(column(*lines, spacing=4))
        another = Button("", elide=True)
        another.offer(Choice(tr("table.another_map"), choices=new_map_choices(self._view)))
        below = column(self._of_map, another, self.buttons, spacing=5, margins=(8, 4, 8, 2))
        column(self.listing, below, spacing=0, on=self).setStretch(0, 1)

    def _by_adventure(self) -> list[Item]:
        """The maps of other adventures are folded away under their titles, but for the one that is open."""
        state = self._desk.state
        items = [self._item(key) for key in sorted(ownership.at_hand(state, "maps", state.current_adventure))]
        for key, adventure in state.adventures.items():
            if adventure.maps and key != state.current_adventure:
                is_folded = key not in self._unfolded and state.current_map not in adventure.maps
                items.append(Item(("adventure", key), adventure.title, is_heading=True, folded=is_folded))
                items += [] if is_folded else map(self._item, adventure.maps)
        return items

    def _item(self, key: int) -> Item:
        state = self._desk.state
        of, signs = state.maps[key], []
        if key in knowledge.party(state):
            signs.append(("account-group", "friend"))
        if key == knowledge.players_map(state):
            signs.append(("monitor-eye", "dim"))
        size = "" if signs else f"{of.width} × {of.height}"
        return Item(key, local_name(of.name), size, chosen=key == state.current_map, trailing=tuple(signs))

    def _pick(self, key: Hashable) -> None:
        if isinstance(key, tuple):
            self._unfolded ^= {key[1]}
            self.refresh()
        elif isinstance(key, int) and key != self._desk.state.current_map:
            self._desk.do(drawing.use_map, key)
        else:
            open_settings(self._view)
