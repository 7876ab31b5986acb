"""The adventure in the window. What opens its pages is loaded only once there is a room to show."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from referee.base.text import tr
from referee.campaign.table import Outcome
from referee.slayers.commands.adventure import adventures
from referee.slayers.commands.adventure.results import PassageShown, RoomShown
from referee.slayers.model.character import Character
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import progress, room_key
from referee.slayers.queries.maps import knowledge
from ui.actions import Action, Found, action
from ui.map.tool import Pointer
from ui.panels.top_bar import Status
from ui.slayers.adventure.adventure_page import begin_new
from ui.slayers.adventure.party_list import select_party
from ui.slayers.adventure.room_list import RoomList
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice

if TYPE_CHECKING:
    from ui.slayers.adventure.guide import Guide

_MOST_FOUND = 20


class Adventure(Feature):
    def __init__(self, view: Navigator) -> None:
        super().__init__(view)
        self.list = RoomList(view, lambda: self.guide, self._shown)
        self._here, self._fighting = self.state.exploration.here, self.state.fight is not None
        # The page of the party's room comes back once a fight and its aftermath are over.
        self._returning = False
        self.desk.done.connect(self._show_results)

    @cached_property
    def guide(self) -> "Guide":
        from ui.slayers.adventure.guide import Guide

        return Guide(self.view, self.list)

    def tabs(self) -> dict[str, QWidget]:
        return {tr("adventures.tab"): self.list}

    def actions(self) -> list[Action]:
        return [
            action("file/imports", "import_adventure", lambda: self.guide.ask_to_import()),
            action("file/imports", "paste_adventure", lambda: self.guide.paste(), "Ctrl+Shift+V"),
            action("file/imports", "import_party", partial(self.view.files.ask_to_import, "party")),
            action("adventure/adventures", "new_adventure", partial(begin_new, self.view)),
            action("adventure/adventures", "this_adventure", self._open_adventure),
            action("adventure/rooms", "room_key", lambda: self.guide.search(), "Ctrl+Shift+R"),
            action("adventure/rooms", "party_room", self._open_party_room, "Shift+R"),
            action("adventure/rooms", "new_room", lambda: self.guide.add(keyed=True)),
            action("adventure/rooms", "new_page", lambda: self.guide.add(keyed=False)),
            action("adventure/rooms", "pin_rooms", lambda: self.guide.pin_all()),
            action("adventure/rooms", "award_explored", lambda: self.guide.award_explored()),
            action("adventure/rooms", "dice_tables", lambda: self.guide.open_tables()),
        ]

    def things_to_find(self, words: str) -> Sequence[Found]:
        rooms = list(room_key.matching(self.state, words).items())[:_MOST_FOUND]
        tables = [entry for entry in self.state.tables.items() if words.casefold() in entry[1].title.casefold()]
        return [
            *(Found(room.heading, tr("room.tab"), partial(self._open, key), "map-marker") for key, room in rooms),
            *(
                Found(table.title, tr("dice_table.word"), partial(self._open_table, key), "dice-multiple")
                for key, table in tables[:_MOST_FOUND]
            ),
        ]

    def statuses(self) -> list[Status]:
        state, found = self.state, []
        adventure, here = ownership.current(state), state.exploration.here
        if adventure and not state.fight:
            caption = tr("adventures.caption")
            found.append(Status("adventure", caption, adventure.title, act=self._open_adventure, minor=True))
        if here is not None and (room := room_key.at_hand(state).get(here)):
            minor = state.fight is not None
            found.append(Status("room", tr("room.caption"), room.heading, act=self._open_party_room, minor=minor))
        return found

    def primary(self) -> Choice | None:
        state = self.state
        if state.fight or not state.rooms:
            return None
        preparing = self.view.map.tool.name == "pin" or not room_key.heroes(state)
        if preparing or room_key.lurking(state):
            return self.guide.next_thing()
        if state.aftermath:
            return None
        if room_key.starting_room(state) is not None:
            return self.guide.next_thing()
        return None if knowledge.foes_in_view(state) else self._onward()

    def _onward(self) -> Choice | None:
        state, adventure = self.state, ownership.current(self.state)
        if (ahead := room_key.next_room(state)) is not None:
            heading = room_key.room_of(state, ahead).heading
            return Choice(tr("room.go_on", room=heading), lambda: self.guide.go_on_to(ahead))
        if adventure and progress.is_played_through(state) and progress.next_adventure(state) is not None:
            finish = self.desk.doing(adventures.set_finished, state.current_adventure, True)
            return Choice(tr("adventures.finish", title=adventure.title), finish)
        return None

    def unit_choices(self, unit: Character) -> list[Choice]:
        return self.guide.unit_choices() if unit.side == "foe" and self.state.rooms else []

    def square_choices(self, pointer: Pointer) -> list[Choice]:
        return self.guide.square_choices(pointer.square)

    def clicked(self, pointer: Pointer) -> bool:
        """A pin opens its room, unless the click is a step in a fight or puts someone on the map."""
        room_id, unit = room_key.pinned_at(self.state, pointer.square), self.view.character
        meant = room_id in self.state.rooms and self.state.fight is None and (unit is None or unit.at is not None)
        if room_id is None or not meant or self._shown() == room_id or room_id == self.state.exploration.here:
            return False
        self._open(room_id)
        return True

    def remarks(self, pointer: Pointer) -> list[str]:
        room = self.state.rooms.get(room_key.pinned_at(self.state, pointer.square) or 0)
        return [room.heading] if room else []

    def follow(self) -> None:
        state = self.state
        here, fighting = state.exploration.here, state.fight is not None
        if self.view.audience.handout and (here != self._here or (fighting and not self._fighting)):
            # The players need their map again.
            self.view.audience.put_away()
        if fighting and not self._fighting:
            self._returning = here is not None
            if self.view.tabs.current is self.list or self._shown() is not None:
                self.guide.give_way()
        elif not fighting and here is not None and (here != self._here or (self._returning and not state.aftermath)):
            if self._returning:
                select_party(self.view, quietly=True)
            self._returning = False
            self.guide.open_soon(here)
        self._here, self._fighting = here, fighting
        if "guide" in vars(self):
            self.guide.follow()
        self.list.refresh()

    def _shown(self) -> int | None:
        return self.guide.shown if "guide" in vars(self) else None

    def _open(self, room_id: int) -> None:
        self.guide.open_room(room_id)

    def _open_adventure(self) -> None:
        if self.state.current_adventure is None:
            self.desk.say(tr("adventures.none"))
        else:
            self.guide.open_adventure(self.state.current_adventure)

    def _open_party_room(self) -> None:
        self.guide.open_party_room()

    def _open_table(self, table_id: int) -> None:
        self.guide.open_tables(table_id)

    def _show_results(self, outcome: Outcome) -> None:
        for result in outcome.results:
            if isinstance(result, RoomShown):
                self.guide.open_room(result.room_id, keep_focus=True)
            elif isinstance(result, PassageShown):
                self.guide.show_passage(result.passage)
