"""Filling a room from its text, or from a line that the GM types as an adventure would say it."""

import re

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.text import text
from referee.exchange.guessing import creatures, strangers, treasure
from referee.slayers.commands.adventure import encounters, rooms
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key, table_rows, wording
from referee.slayers.queries.prose import creature_mentions, lookup, prose
from referee.slayers.queries.prose.creature_mentions import Reading

# The link to a table, and the gear in a stat block.
_NO_TREASURE = re.compile(r"\[\[|(Weapons|Armou?r|Bewaffnung|Panzerung):")
# Whatever is meant as a number, sound or not: `3`, `x3`, `-3`, `1,000`, `2-5`. The 4 of `(DS4)` is none.
_COUNT = re.compile(r"(?:(?<![\w-])|(?<=\bx))[-−]?\d+(?:[.,–-]\d+)*")


def filled(state: SlayersState, room: Room, reading: Reading) -> Room:
    """What the room has stays. A page tells of much that is not there, so it gets only creatures that are linked."""
    paragraphs = prose.paragraphs(room.text)
    if reading.german and not wording.is_german(room.text, in_doubt=True):
        reading = lookup.reading(state, german=False)
    had = {group.creature for group in room.creatures}
    found = creatures.proposed(paragraphs, reading, linked_only=room.key is None)
    groups = (*room.creatures, *(group for group in found if group.creature not in had))[: limits.ROOM_LINES]
    if room.key is None:
        return room.edited({"creatures": groups})
    heroes = room_key.party_size(state)
    surroundings = treasure.Surroundings(
        things=lookup.things(state, reading.german),
        tables=table_rows.every(state),
        german=reading.german,
        heroes=heroes,
        creatures=sum(group.number_for(heroes) for group in groups if not group.is_object),
        foes=[
            paragraph.text[start:end]
            for paragraph in paragraphs
            for start, end, _ in creature_mentions.within(paragraph, reading)
        ],
    )
    written = "\n".join(paragraph.text for paragraph in paragraphs if not _NO_TREASURE.match(paragraph.text))
    return room.edited(
        {
            "creatures": groups,
            "strangers": strangers.proposed(paragraphs, reading, [group.creature for group in groups], room.title),
            "treasure": room.treasure or treasure.proposed(written, surroundings),
        }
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
    """`3 goblins`, `2 rats per hero`."""
    for count in _COUNT.findall(re.sub(wording.DICE, "", typed)):
        if not (re.fullmatch(r"\d{1,4}", count) and 1 <= int(count) <= limits.UNITS):
            raise Malformed("room.no_count", typed=count[:20], limit=limits.UNITS)
    for german in (wording.is_german(typed), True, False):
        reading = lookup.reading(play.state, german)._replace(capitals=False)
        if found := creatures.typed(typed, reading):
            for group in found:
                encounters.add(play, room_id, group)
            return
    raise unknown(text("expected.creature"), typed.lstrip("0123456789 "), lookup.creature_titles(play.state))
