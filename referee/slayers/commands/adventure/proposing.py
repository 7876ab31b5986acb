"""Filling a room's creatures, treasure and experience from its text."""

import re

from referee.base import limits
from referee.base.text import text
from referee.slayers.commands.adventure import rooms
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key, wording
from referee.slayers.queries.prose import creature_proposals, lookup, prose, treasure_proposals
from referee.slayers.queries.prose.creature_proposals import Reading

# The link to a table, and the gear in a stat block.
_NO_TREASURE = re.compile(r"\[\[|(Weapons|Armou?r|Bewaffnung|Panzerung):")


def filled(state: SlayersState, room: Room, reading: Reading) -> Room:
    """What the room has stays. A page tells of much that is not there, so it gets only creatures that are linked."""
    paragraphs = prose.paragraphs(room.text)
    groups = creature_proposals.proposed(paragraphs, reading, linked_only=room.key is None)
    creatures = [group for group in groups if all(group.creature != old.creature for old in room.creatures)]
    finds = []
    if room.key is not None and not room.treasure:
        written, things = (
            "\n".join(paragraph.text for paragraph in paragraphs if not _NO_TREASURE.match(paragraph.text)),
            lookup.things(state, reading.german),
        )
        finds = treasure_proposals.treasure(written, things, state.tables.values(), reading.german)
    return room.edited(
        {"creatures": (*room.creatures, *creatures)[: limits.ROOM_LINES], "treasure": (*room.treasure, *finds)}
    )


def propose(play: SlayersPlay, room_id: int) -> None:
    old = room_key.room_of(play.state, room_id)
    new = filled(play.state, old, lookup.reading(play.state, wording.is_german(old.text)))
    if new == old:
        play.answers.append(text("room.nothing_to_propose"))
    else:
        rooms.put(play, room_id, new)
        play.log(text("room.edited", room=new.heading), "gm")
