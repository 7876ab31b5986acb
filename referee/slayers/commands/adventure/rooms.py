"""Adding, editing and ordering rooms, and showing them."""

from collections.abc import Mapping, Sequence
from typing import Any

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.slayers.commands.adventure import adventures, narration
from referee.slayers.commands.adventure.results import PassageShown
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key


def add(play: SlayersPlay, key: str | None, title: str) -> int:
    """A room goes behind the adventure's last room, so that pages such as the rewards stay at the end."""
    room = Room.checked({"key": key, "title": title})
    others = ownership.at_hand(play.state, "rooms", play.state.current_adventure)
    keyed = [other_id for other_id, other in others.items() if other.key is not None]
    (room_id,) = append(play, [room])
    if keyed and key is not None:
        put_behind(play, room_id, max(keyed, key=lambda other_id: others[other_id].place))
    adventures.take_in(play, "rooms", room_id)
    play.log(text("room.added", room=room.heading), "gm")
    return room_id


def append(play: SlayersPlay, new: Sequence[Room]) -> list[int]:
    """At the end of the key."""
    first = new_id(play.state, len(new))
    last = _last_place(play.state)
    placed = {first + index: room.but(place=last + index + 1) for index, room in enumerate(new)}
    play.update(rooms=play.state.rooms | placed)
    return list(placed)


def put_behind(play: SlayersPlay, room_id: int, ahead: int) -> None:
    rooms = play.state.rooms
    after = rooms[ahead].place
    later = (other.place for key, other in rooms.items() if other.place > after and key != room_id)
    play.store("rooms", room_id, rooms[room_id].but(place=(after + min(later, default=after + 2)) / 2))


def new_id(state: SlayersState, number: int = 1) -> int:
    """The first of so many."""
    if len(state.rooms) + number > limits.ROOMS:
        raise Impossible("room.too_many", limit=limits.ROOMS)
    return max([0, *state.rooms]) + 1


def put(play: SlayersPlay, room_id: int, room: Room) -> None:
    """A note that is changed as a room becomes one, under the id that it had."""
    note = room_key.listed(play.state).get(room_id) if room_id not in play.state.rooms else None
    if note and note.map is not None:
        _drop_note(play, note)
        area = room.area or room_key.area_of_note(play.state, note)
        room = room.but(place=room.place or _last_place(play.state) + 1, area=area)
        adventures.hold(play, ownership.owner(play.state, "maps", note.map), "rooms", [room_id])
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
    """It takes the other's place in the key, and in its adventure."""
    room, order = room_key.room_of(play.state, room_id), list(room_key.listed(play.state))
    places = sorted(other.place for key, other in play.state.rooms.items() if key != room_id)
    target = play.state.rooms[onto].place if onto in play.state.rooms else max(places, default=0) + 1
    if order.index(room_id) < order.index(onto):
        beyond = next((place for place in places if place > target), target + 2)
    else:
        beyond = next((place for place in reversed(places) if place < target), target - 2)
    put(play, room_id, room.but(place=(target + beyond) / 2))
    if onto in play.state.rooms:
        adventures.hold(play, ownership.owner(play.state, "rooms", onto), "rooms", [room_id])
    play.log(text("room.edited", room=room.heading), "gm")


def give_to(play: SlayersPlay, room_id: int, adventure_id: int | None) -> None:
    put(play, room_id, room_key.room_of(play.state, room_id))
    adventures.move(play, "rooms", room_id, adventure_id)


def mark_visited(play: SlayersPlay, room_id: int, visited: bool) -> None:
    room, explored = room_key.room_of(play.state, room_id), play.state.exploration
    others = tuple(other for other in explored.visited if other != room_id)
    here = None if explored.here == room_id and not visited else explored.here
    play.update(exploration=explored.but(here=here, visited=(*others, room_id) if visited else others))
    play.log(text("room.marked_visited" if visited else "room.marked_unvisited", room=room.heading), "gm")


def show_passage(play: SlayersPlay, passage: str) -> None:
    """The only way in which a room's text reaches the players."""
    play.log(text("room.read_aloud", passage=passage[: limits.NOTE_LENGTH]), "note", public=True)
    narration.passage_shown(play, passage)
    play.results.append(PassageShown(passage))


def tell_key(play: SlayersPlay, search: str | None) -> None:
    """Those of the current adventure, or whatever is found in any."""
    found = room_key.matching(play.state, search) if search else room_key.at_hand(play.state)
    play.answers += [_key_line(play.state, *entry) for entry in found.items()] or [text("room.none_found")]


def _key_line(state: SlayersState, room_id: int, room: Room) -> Text:
    facts = {
        "visited": room_id in state.exploration.visited,
        "foes_left": room_key.foes_left(state, room),
        "treasure_left": room_key.treasure_left(room),
    }
    marks = tuple(Text(f"room.{fact}") for fact, holds in facts.items() if holds)
    return text("room.line_marked" if marks else "room.line", room=room.heading, marks=marks)


def _last_place(state: SlayersState) -> float:
    return max((room.place for room in state.rooms.values()), default=0)


def _drop_note(play: SlayersPlay, note: Room) -> None:
    if note.map is not None:
        of = play.state.maps[note.map]
        play.store("maps", note.map, of.but(notes=tuple(other for other in of.notes if other.at != note.pin)))
