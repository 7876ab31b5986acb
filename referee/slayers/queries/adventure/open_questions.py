"""What an import could not tell by itself, and asks the GM. A question waits on its room's page."""

from collections.abc import Iterable

from referee.base.text import Text, text
from referee.slayers.model.adventure import Room, Stranger
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import room_key, wording


def count(room: Room) -> int:
    return len(room.strangers) + (room.doubtful_pin is not None)


def stand_in(state: SlayersState, stranger: Stranger) -> Text:
    group = stranger.stand_in
    number = group.dice or group.number_for(room_key.party_size(state))
    return text("room.counted", number=number, creature=group.creature)


def worded(state: SlayersState, room: Room) -> list[Text]:
    """In the order in which the typed command counts them."""
    found = [
        text("question.strangers", word=stranger.word, quote=stranger.quote, stand_in=stand_in(state, stranger))
        for stranger in room.strangers
    ]
    if room.doubtful_pin and room.doubtful_pin.at:
        x, y = room.doubtful_pin.at
        found.append(text("question.pin_at", key=room.key or room.title, x=x, y=y))
    elif room.doubtful_pin:
        found.append(text("question.pin_missing", key=room.key or room.title))
    return found


def listed(state: SlayersState, room_ids: Iterable[int]) -> list[Text]:
    asked = ((room, question) for room in map(state.rooms.__getitem__, room_ids) for question in worded(state, room))
    return [text("question.in_room", room=room.heading, question=question) for room, question in asked]


def distinct(state: SlayersState, room_ids: Iterable[int]) -> list[tuple[int, int | None]]:
    """Each question once: its room, and its place among the strangers there or None for the pin."""
    found: dict[object, tuple[int, int | None]] = {}
    for room_id in room_ids:
        room = state.rooms[room_id]
        if room.doubtful_pin:
            found[room_id] = room_id, None
        for index, stranger in enumerate(room.strangers):
            found.setdefault(wording.stem(stranger.word), (room_id, index))
    return list(found.values())
