"""The current map's name and size, and further maps."""

from functools import partial

from referee.base.text import local_name, tr
from referee.slayers.maps import drawing
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, column, heading, scrolling
from ui.widgets.fields import Field
from ui.widgets.stable_groups import Buttons, Editable, Ledger, LedgerRow


class MapSettings(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.map_settings").rstrip("…")
        self._view, self._desk = view, view.desk
        self.name = Field(tr("field.name"), self._desk.doing(drawing.rename_map))
        self.size_lines, self.buttons, self.new = Ledger(), Buttons(2), Buttons(1)
        self.new.put(view.new_map_choices())
        column(scrolling(self.name, self.size_lines, self.buttons, heading(tr("table.another_map")), self.new), on=self)

    def refresh(self) -> None:
        state, do = self._desk.state, self._desk.do
        self.name.setVisible(bool(state.maps))
        if not state.maps:
            self.size_lines.put([])
            self.buttons.put([])
            return
        shown = state.map
        self.name.put(local_name(shown.name))
        width = Editable(shown.width, lambda n: do(drawing.resize_map, n, shown.height), signed=False)
        height = Editable(shown.height, lambda n: do(drawing.resize_map, shown.width, n), signed=False)
        self.size_lines.put(
            [LedgerRow("width", tr("table.width"), (width,)), LedgerRow("height", tr("table.height"), (height,))]
        )
        align = Choice(tr("action.align"), self._view.align_grid if shown.picture else None)
        self.buttons.put([align, Choice(tr("table.delete_map"), partial(do, drawing.delete_map))])
