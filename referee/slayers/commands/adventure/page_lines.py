"""A room in words, for the command line."""

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.slayers.commands.adventure import encounters, rooms
from referee.slayers.commands.adventure.results import RoomShown
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.adventure import open_questions, room_key
from referee.slayers.queries.prose import page_text, room_facts, treasure


def tell(play: SlayersPlay, room_id: int) -> None:
    state, room = play.state, room_key.room_of(play.state, room_id)
    lists: dict[str, list[Text]] = {
        "creatures": [encounters.counted(state, group) for group in room.creatures],
        "treasure": [
            text("room.was_taken", find=treasure.described(f)) if f.taken else treasure.described(f)
            for f in room.treasure
        ],
        "experience": [
            text("room.reward", experience=reward.experience, reason=reward.reason or text("room.explored"))
            for reward in room.rewards
        ],
    }
    play.answers += [text("room.line", room=line) for line in (room.heading, room.text) if line]
    play.answers += [text("room.list", what=Text(f"room.{name}"), parts=tuple(p)) for name, p in lists.items() if p]
    play.answers += open_questions.worded(state, room)
    play.results.append(RoomShown(room_id, room_facts.of(state, room_id, room)))


def read_aloud(play: SlayersPlay, room_id: int, number: int | None) -> None:
    """Shows the players one of the room's passages, counted from 1."""
    room = room_key.room_of(play.state, room_id)
    passages, number = page_text.passages(play.state, room), 1 if number is None else number
    if not 1 <= number <= len(passages):
        raise Impossible("room.no_passage", room=room.heading, count=len(passages))
    rooms.show_passage(play, passages[number - 1])
