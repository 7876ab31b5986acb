"""The rooms of an adventure that has been read, filled from their texts, and what there is to say of them."""

import re

from referee.base.text import Text, text
from referee.exchange.adventure.reading import Adventure
from referee.exchange.guessing import amounts, creatures
from referee.exchange.guessing import rooms as guessing
from referee.slayers.commands.adventure import loot
from referee.slayers.model.adventure import Encounter, Room
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import wording
from referee.slayers.queries.prose import lookup, prose


def proposed_rooms(state: SlayersState, adventure: Adventure, maps: dict[int, int]) -> list[Room]:
    how = lookup.reading(state, adventure.german)
    paragraphs = (each for section in adventure.sections for each in prose.paragraphs(section.room.text))
    how = how._replace(compounds=not creatures.are_marked(paragraphs, how))
    found = [guessing.filled(state, section.room, how) for section in adventure.sections]
    for creature in adventure.creatures:
        if all(group.creature != creature.name for room in found for group in room.creatures):
            _house(found, creature.name, adventure.german)
    pictures = (section.picture for section in adventure.sections)
    expected = (_nearest(maps, picture) if maps and picture is not None else None for picture in pictures)
    return [room.but(map=map_id) for room, map_id in zip(found, expected, strict=True)]


def remarks_on(state: SlayersState, adventure: Adventure, room_ids: list[int]) -> list[Text]:
    return [*_lacking(state, adventure), *_lacking_tables(state, room_ids)]


def _lacking(state: SlayersState, adventure: Adventure) -> list[Text]:
    linked = lookup.reading(state, adventure.german).linked
    pages = (link for link in adventure.links if re.search(r"(?i)\b(bestiar\w+|monsters?|creatures)/", link.target))
    lacking = tuple(dict.fromkeys(link.label for link in pages if not linked(link.target)))
    return [text("adventure.lacks_creatures", names=lacking[:20])] if lacking else []


def _lacking_tables(state: SlayersState, room_ids: list[int]) -> list[Text]:
    finds = (find for key in room_ids for find in state.rooms[key].treasure if loot.lacks_table(state, find))
    lacking = tuple(dict.fromkeys(find.table.partition(":")[0] for find in finds))
    return [text("adventure.lacks_tables", names=lacking[:20])] if lacking else []


def _house(found: list[Room], name: str, german: bool) -> None:
    """Someone with a name is talked of in many rooms, and lives in the last that is called after him or names him."""
    him = wording.Names([(name, name)])
    keyed = [index for index, room in enumerate(found) if room.key is not None]
    homes = [index for index in keyed if any(him.within(found[index].title))]
    homes = homes or [index for index in keyed if any(him.within(found[index].text))]
    counted = (amounts.before(room.text, at.start, german) for room in found for at in him.within(room.text))
    if homes and not any(counted):
        room = found[homes[-1]]
        found[homes[-1]] = room.edited({"creatures": (*room.creatures, Encounter(creature=name))})


def _nearest(maps: dict[int, int], picture: int) -> int:
    """The map of a picture, or of the closest one if it is missing."""
    return maps[min(maps, key=lambda other: abs(other - picture))]
