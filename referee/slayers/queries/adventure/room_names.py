"""Finding a room by its key or its title."""

from itertools import count

from referee.base.errors import unknown
from referee.base.text import text
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import room_key


def called(state: SlayersState, name: str) -> list[int]:
    """By key, else by title. A key is of the current adventure.

    Of rooms that share a key, the one on the current map comes first.
    """
    wanted = name.casefold().strip()
    near = dict(sorted(room_key.at_hand(state).items(), key=lambda entry: entry[1].map != state.current_map))
    by_key = [room_id for room_id, room in near.items() if (room.key or "").casefold() == wanted.rstrip(".")]
    if by_key:
        return by_key
    every = near | room_key.listed(state)
    return [room_id for room_id, room in every.items() if wanted in (room.title.casefold(), room.heading.casefold())]


def find(state: SlayersState, name: str) -> int:
    """The start or a part of a title will do while only one has it."""
    rooms = room_key.at_hand(state)
    partly = [room_id for room_id, room in rooms.items() if name.casefold() in room.title.casefold()]
    if found := called(state, name) or (partly if len(partly) == 1 and len(name) > 2 else []):
        return found[0]
    raise unknown(text("expected.room"), name, (room.key or room.title for room in rooms.values()))


def next_key(state: SlayersState) -> str:
    taken = {room.key for room in room_key.at_hand(state).values()}
    return next(str(number) for number in count(1) if str(number) not in taken)
