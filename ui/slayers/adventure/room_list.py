"""The room key: the left-hand tab that lists and searches rooms and pages, over the party."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from referee.slayers.model.adventure import Room
from referee.slayers.queries.adventure import room_key
from ui.slayers.adventure.party_list import PartyList, hero_choices
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Choice, Label, column, pop_up, row
from ui.widgets.cards import Links
from ui.widgets.listing import Item, Listing
from ui.widgets.stable_groups import Buttons


class Guide(Protocol):
    """What the list leaves to the feature."""

    def pick(self, room_id: int) -> None: ...
    def room_menu(self, room_id: int) -> list[Choice]: ...
    def add(self, keyed: bool) -> None: ...
    def ask_to_import(self) -> None: ...
    def paste(self) -> None: ...
    def open_tables(self) -> None: ...
    def pin_all(self) -> None: ...


class RoomList(QWidget):
    """Its parts are made when it first shows."""

    def __init__(self, view: Navigator, guide: Callable[[], Guide], shown: Callable[[], int | None]) -> None:
        super().__init__()
        self.view, self._guide, self._shown = view, guide, shown
        self._open: int | None = None

    def showEvent(self, event: QShowEvent) -> None:
        if self.layout() is None:
            self._build()
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.layout() is None or not self.isVisible():
            return
        state, typed, shown = self.view.state, self.search.text(), self._shown()
        found = room_key.matching(state, typed)
        marked = list(found)[self.search.row] if typed and self.search.row < len(found) else shown
        self.listing.put([self._item(room_id, room, room_id == marked) for room_id, room in found.items()])
        if shown != self._open and shown is not None and shown in found:
            self.listing.bring_into_view(list(found).index(shown))
        self._open = shown
        self.search.setVisible(bool(typed or found))
        self.empty.put(tr("room.none_found" if typed else "room.none_yet"))
        self.empty.setVisible(not found)
        self.starting.put([] if found or typed else self._adding()[3:])
        pin = (
            [Choice(tr("room.pin_short"), lambda: self._guide().pin_all())]
            if state.maps and room_key.unpinned(state)
            else []
        )
        tables = Choice(tr("room.tables"), lambda: self._guide().open_tables())
        self.links.put(
            [Choice(tr("room.new"), choices=[*self._adding(), Choice(), *hero_choices(self.view)]), tables, *pin]
        )
        self.party.put(self.height())

    def _build(self) -> None:
        from referee.slayers.commands.adventure import rooms
        from ui.widgets.search import Search

        self.listing, self.party = Listing(tr("room.key")), PartyList(self.view)
        self.search = Search(tr("room.search"), self.listing)
        self.empty, self.starting, self.links = Label(colour="dim", wrap=True), Buttons(1), Links()
        self.search.moved.connect(self.refresh)
        self.search.escaped.connect(self._stop_searching)
        self.listing.picked.connect(lambda room_id, _: self._guide().pick(room_id))
        self.listing.right_clicked.connect(self._offer)
        self.listing.dragged.connect(self.view.desk.doing(rooms.move))
        self.view.side.sheet_changed.connect(self.refresh)
        self.setFocusProxy(self.search)
        above = column(self.search, self.empty, self.starting, margins=(8, 2, 8, 0))
        links = row(self.links, STRETCH, margins=(10, 0, 6, 2))
        column(above, self.listing, links, self.party, spacing=3, on=self).setStretchFactor(self.listing, 1)

    def _adding(self) -> list[Choice]:
        return [
            Choice(tr("action.new_room"), lambda: self._guide().add(keyed=True)),
            Choice(tr("action.new_page"), lambda: self._guide().add(keyed=False)),
            Choice(),
            Choice(tr("action.import_adventure"), lambda: self._guide().ask_to_import()),
            Choice(tr("action.paste_adventure"), lambda: self._guide().paste()),
        ]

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
        self.refresh()

    def _offer(self, room_id: int, at: QPoint) -> None:
        pop_up(self._guide().room_menu(room_id), self, at)
