"""A room as a script is told of it."""

from typing import Any

from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import open_questions, room_key
from referee.slayers.queries.prose import treasure


def of_all(state: SlayersState) -> list[dict[str, Any]]:
    return [of(state, room_id, room) for room_id, room in room_key.listed(state).items()]


def of(state: SlayersState, room_id: int, room: Room) -> dict[str, Any]:
    adventure_id = ownership.owner(state, "rooms", room_id)
    if room_id not in state.rooms:
        adventure_id = ownership.owner(state, "maps", room.map)
    numbers: dict[str, int] = {}
    for group in room.creatures:
        numbers[group.creature] = numbers.get(group.creature, 0) + room_key.number_left(state, group)
    return {
        "adventure": None if adventure_id is None else state.adventures[adventure_id].title,
        "key": room.key,
        "title": room.title,
        "text": room.text,
        "creatures": list(dict.fromkeys(group.creature for group in room.creatures if not group.is_object)),
        "numbers": numbers,
        "treasure": [str(treasure.described(find)) for find in room.treasure if not find.taken],
        "questions": list(map(str, open_questions.worded(state, room))),
        "at": list(room.pin) if room.pin else None,
        "visited": room_id in state.exploration.visited,
    }
