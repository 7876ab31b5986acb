"""Finding a room by its key or its title."""

from itertools import count

from referee.base.errors import unknown
from referee.base.text import text
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import room_key


def called(state: SlayersState, name: str) -> list[int]:
    """By key, else by title. Of rooms that share a key, the one on the current map comes first."""
    wanted = name.casefold().strip()
    rooms = sorted(room_key.listed(state).items(), key=lambda entry: entry[1].map != state.current_map)
    by_key = [room_id for room_id, room in rooms if (room.key or "").casefold() == wanted.rstrip(".")]
    return by_key or [room_id for room_id, room in rooms if wanted in (room.title.casefold(), room.heading.casefold())]


def find(state: SlayersState, name: str) -> int:
    """The start or a part of a title will do while only one has it."""
    rooms = room_key.listed(state)
    partly = [room_id for room_id, room in rooms.items() if name.casefold() in room.title.casefold()]
    if found := called(state, name) or (partly if len(partly) == 1 and len(name) > 2 else []):
        return found[0]
    raise unknown(text("expected.room"), name, (room.key or room.title for room in rooms.values()))


def next_key(state: SlayersState) -> str:
    taken = {room.key for room in room_key.listed(state).values()}
    return next(str(number) for number in count(1) if str(number) not in taken)
