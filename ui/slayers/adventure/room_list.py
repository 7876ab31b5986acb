"""The room key: the left-hand tab that lists and searches rooms and pages, over the party."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from referee.slayers.adventure import room_key, rooms
from referee.slayers.adventure.model import Room
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice, Label, column, pop_up, row
from ui.widgets.cards import Links
from ui.widgets.listing import Item, Listing
from ui.widgets.search import Search

# A shorter list needs no search field.
_SEARCHED_FROM = 2


class RoomList(QWidget):
    def __init__(
        self,
        view: Navigator,
        open_room: Callable[[int], object],
        menu: Callable[[int], Sequence[Choice]],
        party: QWidget,
    ) -> None:
        super().__init__()
        self.view, self._menu = view, menu
        self._open: int | None = None
        self.listing = Listing(tr("room.key"))
        self.search = Search(tr("room.search"), self.listing)
        self.empty = Label(colour="dim", wrap=True)
        self.links = Links()
        self.search.moved.connect(lambda: self.put(self._open))
        self.search.escaped.connect(self._stop_searching)
        self.listing.picked.connect(lambda room_id, _: open_room(room_id))
        self.listing.right_clicked.connect(self._offer)
        self.listing.dragged.connect(view.desk.doing(rooms.move))
        above = column(self.search, self.empty, margins=(8, 2, 8, 0))
        layout = column(above, self.listing, row(self.links, None, margins=(10, 0, 6, 2)), party, spacing=3, on=self)
        layout.setStretchFactor(self.listing, 1)

    def put(self, open_room: int | None) -> None:
        state, typed = self.view.state, self.search.text()
        found = room_key.matching(state, typed)
        marked = list(found)[self.search.row] if typed and self.search.row < len(found) else open_room
        self.listing.put([self._item(room_id, room, room_id == marked) for room_id, room in found.items()])
        if open_room != self._open and open_room in found:
            self.listing.bring_into_view(list(found).index(open_room))
        self._open = open_room
        self.search.setVisible(bool(typed) or len(found) >= _SEARCHED_FROM)
        self.empty.put(tr("room.none_found" if typed else "room.none_yet"))
        self.empty.setVisible(not found)

    def _item(self, room_id: int, room: Room, chosen: bool) -> Item:
        state = self.view.state
        marks = [("sword-cross", "foe")] if room_key.foes_left(state, room) else []
        if room_key.treasure_left(room):
            marks.append(("treasure-chest", "accent"))
        if room_id in state.exploration.visited:
            marks.append(("check", "good"))
        here = room_id == state.exploration.here
        return Item(room_id, room.title, lead=room.key or "", chosen=chosen, active=here, trailing=tuple(marks))

    def _stop_searching(self) -> None:
        self.search.clear()
        self.put(self._open)

    def _offer(self, room_id: int, at: QPoint) -> None:
        pop_up(self._menu(room_id), self, at)
