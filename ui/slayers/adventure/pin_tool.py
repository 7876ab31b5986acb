"""Pinning rooms to the map, one click for each."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from PySide6.QtGui import QPainter

from referee.base.text import tr, words
from referee.engine.scene import Square
from referee.slayers.commands.adventure import encounters, pinning
from referee.slayers.commands.maps import drawing
from referee.slayers.queries.adventure import room_key, whereabouts
from ui.desk import Job
from ui.map.pointer_card import PointerCard
from ui.map.tool import Pointer, tint
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool
from ui.widgets.rows import Item


class PinRooms(SlayersTool):
    """It goes on to the next room that has no pin. `turned` is told each room, and None at the end."""

    name = "pin"

    def __init__(self, view: Navigator, room_ids: Sequence[int], turned: Callable[[int | None], object]) -> None:
        super().__init__(view)
        self._queue, self._turned = list(room_ids), turned
        # The pins as they were when the tool was taken: a room whose pin is still the same has yet to get its click.
        self._pins = {room_id: self._pin_of(room_id) for room_id in room_ids}
        self._told: int | None = None

    @property
    def room_id(self) -> int | None:
        """After an undo, it is that room's turn again."""
        return next(self._waiting(), None)

    @property
    def hint(self) -> str:
        room_id = self.room_id
        return "" if room_id is None else tr("room.pin_hint", room=room_key.room_of(self.state, room_id).heading)

    def options(self) -> list[Item]:
        return [Item("skip", tr("room.skip")), Item("done", tr("room.done"))]

    def choose(self, option: Hashable) -> None:
        skipped = self.room_id
        self._queue = [key for key in self._queue if option == "skip" and key != skipped]
        if skipped is not None and (turn := whereabouts.map_after(self.state, skipped, self.room_id)) is not None:
            self.desk.do(drawing.use_map, turn)
        self.move_on()

    def turn_to(self, room_id: int) -> None:
        self._pins[room_id] = self._pin_of(room_id)
        self._queue = [room_id, *(key for key in self._queue if key != room_id)]
        self._told = room_id

    def move_on(self) -> None:
        if self.room_id is None or self.room_id != self._told:
            self._told = self.room_id
            self._turned(self._told)

    def refresh(self) -> bool:
        return True

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        room_id, corner, other = self.room_id, stroke[0].square, self._far_corner(stroke)
        if room_id is not None:
            following = next((key for key in self._waiting() if key != room_id), None)
            pin = partial(pinning.pin_in_turn, room_id=room_id, at=corner, corner=other, following=following)
            self.desk.run(Job(pin, then=partial(self._pinned, room_id)))

    def right_clicked(self, pointer: Pointer) -> bool:
        self.choose("skip")
        return True

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        for room in self.state.rooms.values():
            if room.map == self.state.current_map:
                tint(painter, room.squares(), cell, "friend", 35)
        if (start := self._start()) and self.room_id is not None:
            tint(
                painter,
                whereabouts.area_for(self.state, self.room_id, start, self._far_corner(self.stroke)),
                cell,
                "accent",
                80,
            )

    def card(self) -> PointerCard | None:
        if not (self.pointer and self._start()) or self.room_id is None:
            return None
        room = room_key.room_of(self.state, self.room_id)
        lines = [words(encounters.counted(self.state, group)) for group in room.creatures]
        return PointerCard(self.pointer.square, room.heading, lines)

    def _waiting(self) -> Iterator[int]:
        listed = room_key.listed(self.state)
        return (key for key in self._queue if key in listed and self._pin_of(key) == self._pins[key])

    def _pinned(self, room_id: int) -> None:
        if self._pin_of(room_id) == self._pins[room_id]:
            self._queue.remove(room_id)
        self.move_on()

    def _pin_of(self, room_id: int) -> object:
        room = self.state.rooms.get(room_id)
        return (room.map, room.pin) if room and room.pin else None

    def _start(self) -> Square | None:
        first = self.stroke[0] if self.stroke else self.pointer
        return first.square if first and self.state.maps and self.state.map.holds(first.square) else None

    def _far_corner(self, stroke: Sequence[Pointer]) -> Square | None:
        return stroke[-1].square if stroke and stroke[-1].square != stroke[0].square else None
