"""Putting locks on doors and chests, and taking them off, by the GM's hand."""

from collections.abc import Mapping
from typing import Any

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine.scene import Segment, Square
from referee.slayers.commands.maps import drawing
from referee.slayers.commands.things import stashing
from referee.slayers.model.locks import Lock
from referee.slayers.model.piles import Spot
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import bounds
from referee.slayers.queries.things import locks, piles


def lock_at(state: SlayersState, square: Square) -> int:
    lock_id = locks.at(state, square)
    if lock_id is None:
        raise Impossible("lock.none_at", square=bounds.square_text(square))
    return lock_id


def lock_door(play: SlayersPlay, square: Square, value: int | None = None, line: Segment | None = None) -> None:
    """Shuts the door on a square, or makes one there. A secret one stays secret."""
    door = bounds.door_on(play.state.map, square, line)
    if door is None or door.state == "open":
        drawing.put_door(play, square, "closed", line)
    door = bounds.door_on(play.state.map, square, line)
    assert door
    new = Lock(map=play.state.current_map, at=door.at, line=door.line)
    _lock(play, locks.of_door(play.state, play.state.current_map, door), new, value)


def lock_thin_door(play: SlayersPlay, line: Segment, value: int | None = None) -> None:
    door = bounds.thin_door_on(play.state.map, line)
    lock_door(play, door.at, value, door.line)


def lock_chest(play: SlayersPlay, pile_id: int, value: int | None = None) -> None:
    """Whatever is locked away is in a chest."""
    play.store("piles", pile_id, stashing.pile_of(play.state, pile_id).but(kind="chest"))
    _lock(play, locks.of_chest(play.state, pile_id), Lock(pile=pile_id), value)


def add_locked_chest(play: SlayersPlay, spot: Spot, value: int) -> None:
    lock_chest(play, stashing.add_chest(play, spot), value)


def lock_room(play: SlayersPlay, room_id: int, value: int | None = None) -> None:
    room, doors = play.state.rooms[room_id], locks.doors_of_room(play.state, room_id)
    if not doors or room.map is None:
        raise Impossible("lock.no_doors", room=room.heading)
    if room.map != play.state.current_map:
        drawing.use_map(play, room.map)
    for door in doors:
        lock_door(play, door.at, value, door.line)


def in_text(play: SlayersPlay, room_id: int, value: int) -> int:
    """The lock that a room's text names, which remembers who has tried it."""
    lock_id = locks.in_text(play.state, room_id, value)
    if lock_id is None:
        lock_id = locks.new_id(play.state)
        play.store("locks", lock_id, locks.valued(Lock(room=room_id), value))
    return lock_id


def edit(play: SlayersPlay, lock_id: int, changes: Mapping[str, Any]) -> None:
    lock = play.state.locks[lock_id].edited(changes)
    play.store("locks", lock_id, lock)
    play.log(text("pile.edited", pile=locks.title(play.state, lock)), "gm")


def unlock(play: SlayersPlay, lock_id: int) -> None:
    lock = play.state.locks[lock_id]
    play.log(text("lock.unlocked", what=locks.title(play.state, lock)), "gm")
    release(play, lock_id)


def release(play: SlayersPlay, lock_id: int) -> None:
    play.store("locks", lock_id, play.state.locks[lock_id].opened())


def _show_opened_chests(play: SlayersPlay) -> None:
    chests = [lock.pile for lock in play.before.locks.values() if lock.locked and lock.pile is not None]
    for pile_id in chests:
        if pile_id in play.state.piles and piles.is_open(play.state, pile_id):
            stashing.find(play, pile_id)


def remove(play: SlayersPlay, lock_id: int) -> None:
    if play.state.locks[lock_id].locked:
        unlock(play, lock_id)
    play.log(text("gm.deleted", name=text("lock.word")), "gm")
    play.store("locks", lock_id, None)


def settle(play: SlayersPlay) -> None:
    """A lock goes with what it is on, and a door that the GM opens is not locked."""
    if play.state.locks is not play.before.locks:
        _show_opened_chests(play)
    state, before = play.state, play.before
    if state.maps is before.maps and state.piles is before.piles and state.rooms is before.rooms:
        return
    for lock_id, lock in state.locks.items():
        door = locks.door_of(state, lock)
        if not (door or lock.pile in state.piles or lock.room in state.rooms):
            play.store("locks", lock_id, None)
        elif door and door.state == "open" and lock.locked:
            release(play, lock_id)


def _lock(play: SlayersPlay, lock_id: int | None, new: Lock, value: int | None) -> None:
    """A lock that is there keeps its value, unless another is given."""
    lock = new if lock_id is None else play.state.locks[lock_id].but(locked=True)
    if value is not None and (lock_id is None or value != lock.value):
        lock = locks.valued(lock, value)
    play.store("locks", lock_id or locks.new_id(play.state), lock)
    place = bounds.square_text(lock.at) if lock.at else piles.whereabouts(play.state, play.state.piles[lock.pile or 0])
    play.log(text("lock.locked", what=locks.title(play.state, lock), place=place, value=lock.value), "gm")
