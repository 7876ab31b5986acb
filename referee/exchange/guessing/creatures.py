"""Which creatures of the bestiary a room's text puts in the room, and how many."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from referee.base import limits
from referee.exchange.guessing import sightings
from referee.exchange.guessing.sightings import Sighting
from referee.slayers.model.adventure import Encounter
from referee.slayers.queries.prose import creature_mentions
from referee.slayers.queries.prose.creature_mentions import Reading
from referee.slayers.queries.prose.prose import Paragraph


def proposed(paragraphs: Sequence[Paragraph], reading: Reading, linked_only: bool = False) -> list[Encounter]:
    """Where the author has marked creatures, those that are only named in passing are left out."""
    seen = [sighting for sighting in present(paragraphs, reading) if not sighting.is_aside]
    if linked_only:
        seen = [sighting for sighting in seen if sighting.is_linked]
    elif any(sighting.is_marked for sighting in seen):
        seen = [sighting for sighting in seen if sighting.is_marked or _follows_party(sighting)]
    chosen: dict[str, Sighting] = {}
    for sighting in seen:
        earlier = chosen.setdefault(sighting.mention.meant, sighting)
        if _exactness(sighting) > _exactness(earlier):
            chosen[sighting.mention.meant] = sighting
    return [sighting.group(creature) for creature, sighting in chosen.items()][: limits.ROOM_LINES]


def typed(line: str, reading: Reading) -> list[Encounter]:
    """In a line that the GM has typed, every creature is meant."""
    whole = Paragraph(line, ())
    seen = sightings.of(whole, creature_mentions.within(whole, reading), reading.german)
    return [sighting.group(sighting.mention.meant) for sighting in seen]


def are_marked(paragraphs: Iterable[Paragraph], reading: Reading) -> bool:
    with_marks = [paragraph for paragraph in paragraphs if paragraph.marks]
    return any(sighting.is_marked for sighting in present(with_marks, reading))


def present(paragraphs: Sequence[Paragraph], reading: Reading) -> Iterator[Sighting]:
    for paragraph in paragraphs:
        seen = list(sightings.of(paragraph, creature_mentions.within(paragraph, reading), reading.german))
        for sighting, following in zip_longest(seen, seen[1:]):
            if following and following.stands_for(sighting):
                continue
            opens_room = paragraph is paragraphs[0] and sighting.mention.start == 0 and not reading.german
            if not sighting.is_absent and (opens_room or _is_put_there(sighting)):
                yield sighting


def _is_put_there(sighting: Sighting) -> bool:
    is_subject = re.fullmatch("(The|Der|Das) ", sighting.lead) and not sighting.is_plural
    return bool(sighting.amount or sighting.is_marked or is_subject or sighting.fights or sighting.stands_in)


def _follows_party(sighting: Sighting) -> bool:
    return bool(sighting.amount and sighting.amount.per)


def _exactness(sighting: Sighting) -> tuple[bool, bool]:
    return _follows_party(sighting), sighting.amount is not None
