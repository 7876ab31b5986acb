"""Which parts of an adventure are rooms, and under which keys. Each key differs from all the others."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from string import ascii_uppercase
from typing import NamedTuple

from referee.exchange.adventure import headings
from referee.exchange.adventure.outline import Part
from referee.exchange.guessing import creatures, strangers, words
from referee.slayers.queries.adventure import wording
from referee.slayers.queries.prose import coins, lookup, prose

_LIST_OF_PLACES = re.compile(
    r"(?i)\b(locations|areas|rooms|places|key|orte|räume|schauplätze|bereiche|örtlichkeiten)\b"
)
# In letters. A longer text is a chapter.
_LONGEST_PLACE = 5_000


class Heading(NamedTuple):
    # None for a page.
    key: str | None
    title: str
    # The key as the text and its maps print it, if they do.
    printed: str | None = None


def headings_of(parts: Sequence[Part], german: bool) -> list[Heading]:
    found = _made_to_differ(list(_printed(parts)))
    taken = {heading.key for heading in found}
    free = (str(number) for number in count(1) if str(number) not in taken)
    rooms = [index for index, heading in enumerate(found) if heading.key]
    for index in _among_rooms(parts, rooms, german) if rooms else _without_numbers(parts, german):
        found[index] = Heading(next(free), found[index].title)
    return found


def spellings(key: str) -> list[str]:
    """How a map may print a key that was given a letter to make it differ."""
    return list(dict.fromkeys((key, re.sub(r"^[A-Z]+(?=\d)", "", key))))


def _printed(parts: Sequence[Part]) -> Iterator[Heading]:
    """A numbered chapter over rooms that have numbers of their own is no room, and nor are the other chapters."""
    keyed, chapters = [headings.keyed(part.heading) for part in parts], set()
    for index, (key, _) in enumerate(keyed):
        inner = [other for other, _ in keyed[index + 1 : _end_of(parts, index)] if other] if key else []
        if key and len(inner) > 1 and not all(other.startswith(key) or other.isalpha() for other in inner):
            chapters.add(parts[index].level)
    for part, (key, title) in zip(parts, keyed, strict=True):
        yield Heading(None, part.heading) if key and part.level in chapters else Heading(key, title, key)


def _end_of(parts: Sequence[Part], index: int) -> int:
    """Of a part with all those under it."""
    return next((at for at in range(index + 1, len(parts)) if parts[at].level <= parts[index].level), len(parts))


def _made_to_differ(found: list[Heading]) -> list[Heading]:
    """Where the keys begin anew, as on another floor, a letter goes before them: 1, 2, B1, B2."""
    printed = {heading.key for heading in found}
    letters = (first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase[1:])
    given: set[str] = set()
    letter = ""
    for index, heading in enumerate(found):
        if heading.key is None:
            continue
        goes_on = heading.key in given or heading.key[0].isdigit()
        key = (letter + heading.key)[:8] if goes_on else heading.key
        while key in given or (key != heading.key and key in printed):
            letter = next(letters, str(index))
            key = (letter + heading.key)[:8]
        given.add(key)
        found[index] = heading._replace(key=key)
    return found


def _among_rooms(parts: Sequence[Part], rooms: Sequence[int], german: bool) -> Iterator[int]:
    """Places with foes that follow the numbered rooms as their equals."""
    levels, keyed = {parts[index].level for index in rooms}, set(rooms)
    for index in range(rooms[0], len(parts)):
        part = parts[index]
        is_equal = index not in keyed and part.level == min(levels) and _end_of(parts, index) == index + 1
        if is_equal and _may_be_room(part) and _names_place(part) and _has_contents(part, german):
            yield index


def _without_numbers(parts: Sequence[Part], german: bool) -> Iterator[int]:
    """Headings of one rank, if the heading over them calls them places, or enough of them plainly are."""
    above: list[int] = []
    parents = []
    for index, part in enumerate(parts):
        above = [*(other for other in above if parts[other].level < part.level), index]
        parents.append(above[-2] if len(above) > 1 else 0)
    candidates = sorted((at for at, part in enumerate(parts) if _may_be_room(part)), key=parents.__getitem__)
    for parent, group in groupby(candidates, parents.__getitem__):
        siblings = list(group)
        if _LIST_OF_PLACES.search(parts[parent].heading):
            yield from siblings
            continue
        places = {index for index in siblings if _names_place(parts[index])}
        filled = {index for index in siblings if _has_contents(parts[index], german)} if places else set()
        are_enough = 3 * len(places) >= len(siblings) or len(filled) > 1
        if len(siblings) > 1 and are_enough and places & filled:
            yield from sorted(places | filled)


def _may_be_room(part: Part) -> bool:
    is_page = headings.is_page_title(part.heading) or headings.lists_no_places(part.heading)
    has_prose = any(line.strip() and not line.startswith("|") for line in part.lines)
    return part.level > 1 and not is_page and has_prose and len(part.text) <= _LONGEST_PLACE


def _names_place(part: Part) -> bool:
    in_heading = wording.WORD.findall(part.heading.title())
    return any(
        words.nouns("places", german).ending(word, shortest=3) for word in in_heading for german in (True, False)
    )


def _has_contents(part: Part, german: bool) -> bool:
    paragraphs, reading = prose.paragraphs(part.text), lookup.shipped_reading(german)
    foes = creatures.proposed(paragraphs, reading) or strangers.proposed(paragraphs, reading, ())
    return bool(foes or coins.COINS.search(part.text))
