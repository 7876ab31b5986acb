"""The current map's name, size and picture, and further maps."""

from collections.abc import Sequence
from functools import partial

from referee.base.text import local_name, tr
from referee.slayers.commands.maps import drawing
from ui.panels.side_panel import Page
from ui.slayers.maps import picture_tools
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column, heading, scrolling
from ui.widgets.fields import Field
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow


class MapSettings(Page):
    def __init__(self, view: Navigator, new_maps: Sequence[Choice] = ()) -> None:
        super().__init__()
        self.title = tr("action.map_settings").rstrip("…")
        self._view, self._desk = view, view.desk
        self.name = Field(tr("field.name"), self._desk.doing(drawing.rename_map))
        self.size_lines, self.buttons, self.new = Ledger(), Buttons(1), Buttons(1)
        self.grid = Label(colour="dim", size=11, wrap=True)
        self.new.put(new_maps)
        parts = (self.name, self.size_lines, self.grid, self.buttons, heading(tr("table.another_map")), self.new)
        column(scrolling(*parts), on=self)

    def refresh(self) -> None:
        state, do = self._desk.state, self._desk.do
        picture = state.map.picture if state.maps else None
        self.name.setVisible(bool(state.maps))
        self.grid.setVisible(bool(picture and picture.grid))
        if not state.maps:
            self.size_lines.put([])
            self.buttons.put([])
            return
        shown = state.map
        self.name.put(local_name(shown.name), subject=f"map {state.current_map} name")
        width = Editable(shown.width, lambda n: do(drawing.resize_map, n, shown.height), signed=False)
        height = Editable(shown.height, lambda n: do(drawing.resize_map, shown.width, n), signed=False)
        self.size_lines.put(
            [LedgerRow("width", tr("table.width"), (width,)), LedgerRow("height", tr("table.height"), (height,))]
        )
        if picture and picture.grid:
            across, down = picture.grid.square
            self.grid.put(tr("grid.found", width=round(across, 1), height=round(down, 1)))
        for_picture = [
            Choice(tr("action.align"), partial(picture_tools.align_grid, self._view)),
            Choice(tr("action.draft_floor"), partial(picture_tools.draft_floor, self._view)),
        ]
        delete = Choice(tr("table.delete_map"), partial(do, drawing.delete_map))
        self.buttons.put([*for_picture, delete] if picture else [delete])
