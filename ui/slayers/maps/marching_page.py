"""The order in which the heroes walk."""

from collections.abc import Hashable
from functools import partial

from referee.base.text import local_name, tr
from referee.engine.units import ids
from referee.slayers.commands.maps import party
from referee.slayers.queries.maps import marching_order
from referee.slayers.views.parts import badges
from ui.panels.side_panel import Page
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column
from ui.widgets.listing import Listing
from ui.widgets.rows import Item
from ui.widgets.stable_groups import Buttons


class MarchingOrder(Page):
    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self.title = tr("action.marching_order")
        self._view, self._desk = view, view.desk
        self._chosen: Hashable = self._desk.selected
        self.listing, self.moves, self.buttons = Listing(self.title), Buttons(2), Buttons(1)
        self.listing.picked.connect(self._choose)
        self.listing.dragged.connect(self._drop)
        hint = Label(tr("march.hint"), colour="dim", size=11, wrap=True)
        below = column(self.moves, self.buttons, hint, margins=(12, 0, 12, 8))
        column(self.listing, below, None, on=self)

    def refresh(self) -> None:
        state = self._desk.state
        heroes = marching_order.in_order(state)
        order = ids(heroes)
        self.listing.put(
            [
                Item(h.id, local_name(h.name), str(place), badge=badges(state).get(h.id), chosen=h.id == self._chosen)
                for place, h in enumerate(heroes, 1)
            ]
        )
        self.listing.fit_height(9 * 28)
        place = order.index(self._chosen) if self._chosen in order else None

        def moving(title: str, by: int) -> Choice:
            if place is None or not 0 <= place + by < len(order):
                return Choice(title)
            return Choice(title, partial(self._desk.do, party.move_in_order, order[place], place + by))

        self.moves.put([moving(tr("march.forward"), -1), moving(tr("march.back"), 1)])
        self.buttons.put([Choice(tr("march.set_out"), self._set_out if order else None)])

    def _choose(self, key: Hashable) -> None:
        self._chosen = key
        self.refresh()

    def _drop(self, key: Hashable, onto: Hashable) -> None:
        order = ids(marching_order.in_order(self._desk.state))
        if isinstance(key, int) and isinstance(onto, int) and key in order and onto in order:
            self._chosen = key
            self._desk.do(party.move_in_order, key, order.index(onto))

    def _set_out(self) -> None:
        """Selects them all, so that the next click on the map sends them off in file."""
        order = ids(marching_order.in_order(self._desk.state))
        if order != self._desk.state.marching:
            self._desk.do(party.set_order, order)
        self._view.select(order)
        self._view.use_tool("select")
        self.finished.emit()
