"""Filling a room's creatures, treasure and experience from its text."""

import re

from referee.base import limits
from referee.base.errors import unknown
from referee.base.text import text
from referee.exchange.guessing import creatures, treasure
from referee.slayers.commands.adventure import encounters, rooms
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key, wording
from referee.slayers.queries.prose import lookup, prose
from referee.slayers.queries.prose.creature_mentions import Reading

# The link to a table, and the gear in a stat block.
_NO_TREASURE = re.compile(r"\[\[|(Weapons|Armou?r|Bewaffnung|Panzerung):")


def filled(state: SlayersState, room: Room, reading: Reading) -> Room:
    """What the room has stays. A page tells of much that is not there, so it gets only creatures that are linked."""
    paragraphs = prose.paragraphs(room.text)
    groups = creatures.proposed(paragraphs, reading, linked_only=room.key is None)
    new = [group for group in groups if all(group.creature != old.creature for old in room.creatures)]
    finds = []
    if room.key is not None and not room.treasure:
        written, things = (
            "\n".join(paragraph.text for paragraph in paragraphs if not _NO_TREASURE.match(paragraph.text)),
            lookup.things(state, reading.german),
        )
        finds = treasure.treasure(written, things, state.tables.values(), reading.german)
    return room.edited(
        {"creatures": (*room.creatures, *new)[: limits.ROOM_LINES], "treasure": (*room.treasure, *finds)}
    )


def propose(play: SlayersPlay, room_id: int) -> None:
    old = room_key.room_of(play.state, room_id)
    new = filled(play.state, old, lookup.reading(play.state, wording.is_german(old.text)))
    if new == old:
        play.answers.append(text("room.nothing_to_propose"))
    else:
        rooms.put(play, room_id, new)
        play.log(text("room.edited", room=new.heading), "gm")


def add_creatures(play: SlayersPlay, room_id: int, typed: str) -> None:
    """As an adventure would say it: `3 goblins`, `2 rats per hero`."""
    for german in (wording.is_german(typed), True, False):
        reading = lookup.reading(play.state, german)
        whole = prose.Paragraph(typed, (prose.Mark(0, len(typed)),))
        if found := creatures.proposed([whole], reading._replace(capitals=False)):
            for group in found:
                encounters.add(play, room_id, group)
            return
    raise unknown(text("expected.creature"), typed.lstrip("0123456789 "), lookup.creature_titles(play.state))
