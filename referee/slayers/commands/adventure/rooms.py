"""Adding, editing and ordering rooms, and showing them."""

from collections.abc import Mapping
from typing import Any

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.slayers.commands.adventure.results import PassageShown
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key


def add(play: SlayersPlay, key: str | None, title: str) -> int:
    """A room goes behind the last room, so that pages such as the rewards stay at the end."""
    room = Room.checked({"key": key, "title": title})
    places = sorted(other.place for other in play.state.rooms.values())
    keyed = [other.place for other in play.state.rooms.values() if other.key is not None]
    after = max(keyed if keyed and key is not None else places, default=0)
    room_id = new_id(play.state)
    put(play, room_id, room.but(place=(after + next((p for p in places if p > after), after + 2)) / 2))
    play.log(text("room.added", room=room.heading), "gm")
    return room_id


def new_id(state: SlayersState) -> int:
    if len(state.rooms) >= limits.ROOMS:
        raise Impossible("room.too_many", limit=limits.ROOMS)
    return max([0, *state.rooms]) + 1


def put(play: SlayersPlay, room_id: int, room: Room) -> None:
    """A note that is changed as a room becomes one, under the id that it had."""
    note = room_key.listed(play.state).get(room_id) if room_id not in play.state.rooms else None
    if note and note.map is not None:
        _drop_note(play, note)
        last = max((other.place for other in play.state.rooms.values()), default=0)
        room = room.but(place=room.place or last + 1, area=room.area or room_key.area_of_note(play.state, note))
    play.store("rooms", room_id, room)


def edit(play: SlayersPlay, room_id: int, changes: Mapping[str, Any]) -> None:
    """An empty key makes it a page."""
    key = {"key": str(changes["key"] or "").strip() or None} if "key" in changes else {}
    room = room_key.room_of(play.state, room_id).edited({**changes, **key})
    put(play, room_id, room)
    play.log(text("room.edited", room=room.heading), "gm")


def append_text(play: SlayersPlay, room_id: int, paragraph: str) -> None:
    edit(play, room_id, {"text": f"{room_key.room_of(play.state, room_id).text}\n\n{paragraph}".strip()})


def delete(play: SlayersPlay, room_id: int) -> None:
    """Creatures that it has placed stay where they are."""
    room, explored = room_key.room_of(play.state, room_id), play.state.exploration
    if room_id not in play.state.rooms:
        _drop_note(play, room)
    play.store("rooms", room_id, None)
    visited = tuple(other for other in explored.visited if other != room_id)
    play.update(exploration=explored.but(here=None if explored.here == room_id else explored.here, visited=visited))
    play.log(text("room.deleted", room=room.heading), "gm")


def move(play: SlayersPlay, room_id: int, onto: int) -> None:
    """It takes the other's place in the key."""
    room, order = room_key.room_of(play.state, room_id), list(room_key.listed(play.state))
    places = sorted(other.place for key, other in play.state.rooms.items() if key != room_id)
    target = play.state.rooms[onto].place if onto in play.state.rooms else max(places, default=0) + 1
    if order.index(room_id) < order.index(onto):
        beyond = next((place for place in places if place > target), target + 2)
    else:
        beyond = next((place for place in reversed(places) if place < target), target - 2)
    put(play, room_id, room.but(place=(target + beyond) / 2))
    play.log(text("room.edited", room=room.heading), "gm")


def mark_visited(play: SlayersPlay, room_id: int, visited: bool) -> None:
    room, explored = room_key.room_of(play.state, room_id), play.state.exploration
    others = tuple(other for other in explored.visited if other != room_id)
    here = None if explored.here == room_id and not visited else explored.here
    play.update(exploration=explored.but(here=here, visited=(*others, room_id) if visited else others))
    play.log(text("room.marked_visited" if visited else "room.marked_unvisited", room=room.heading), "gm")


def show_passage(play: SlayersPlay, passage: str) -> None:
    """The only way in which a room's text reaches the players."""
    play.log(text("room.read_aloud", passage=passage[: limits.NOTE_LENGTH]), "note", public=True)
    play.results.append(PassageShown(passage))


def tell_key(play: SlayersPlay, search: str | None) -> None:
    found = room_key.matching(play.state, search or "")
    play.answers += [_key_line(play.state, *entry) for entry in found.items()] or [text("room.none_found")]


def _key_line(state: SlayersState, room_id: int, room: Room) -> Text:
    facts = {
        "visited": room_id in state.exploration.visited,
        "foes_left": room_key.foes_left(state, room),
        "treasure_left": room_key.treasure_left(room),
    }
    marks = tuple(Text(f"room.{fact}") for fact, holds in facts.items() if holds)
    return text("room.line_marked" if marks else "room.line", room=room.heading, marks=marks)


def _drop_note(play: SlayersPlay, note: Room) -> None:
    if note.map is not None:
        of = play.state.maps[note.map]
        play.store("maps", note.map, of.but(notes=tuple(other for other in of.notes if other.at != note.pin)))
