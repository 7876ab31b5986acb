"""Every step of the campaign, newest first. A click goes to that moment."""

from referee.base.text import tr
from ui.desk import AnyDesk
from ui.panels.side_panel import Page
from ui.widgets.basics import Label, column, row
from ui.widgets.listing import LazyItems, Listing
from ui.widgets.rows import Item


class History(Page):
    def __init__(self, desk: AnyDesk) -> None:
        super().__init__()
        self.title = tr("action.history")
        self._table = desk.table
        self.listing = Listing(self.title)
        self.listing.picked.connect(lambda step: desk.attempt(lambda: desk.table.jump(step)))
        column(row(Label(tr("sheet.history_hint"), "dim", wrap=True), margins=(12, 0, 12, 0)), self.listing, on=self)

    def refresh(self) -> None:
        self.listing.put(LazyItems(self._table.position.last_step + 1, self._item))

    def _item(self, row: int) -> Item:
        position = self._table.position
        step = position.last_step - row
        label = str(self._table.step_label(step))
        return Item(step, label, str(step), active=step == position.head, faded=step > position.head)
