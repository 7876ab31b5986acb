"""Where a text names or links a creature of the bestiary."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.slayers.queries.adventure import wording
from referee.slayers.queries.adventure.wording import Mention, Names
from referee.slayers.queries.prose.prose import Paragraph


class Reading(NamedTuple):
    """What holds for a whole adventure."""

    names: Names[str]
    german: bool
    # The creature that a link leads to.
    linked: Callable[[str], str | None]
    # An author who marks no creature may also call one by a longer word.
    compounds: bool = False
    # Whether a German noun is known by its capital letter.
    capitals: bool = True


def within(paragraph: Paragraph, reading: Reading) -> Iterator[Mention[str]]:
    """A link's target counts, unless its words name a kind of that creature, such as a small one."""
    links = [mark for mark in paragraph.marks if mark.target]
    named = list(reading.names.within(paragraph.text, reading.compounds))
    for link in links:
        if (target := reading.linked(link.target)) is None:
            continue
        page = wording.stem(link.target.rpartition("/")[2].removesuffix(".md"))
        around = (found for found in named if found.start <= link.start and link.end <= found.end)
        whole = (found for found in around if page in wording.stem(paragraph.text[found.start : found.end]))
        yield next(whole, Mention(link.start, link.end, target))
    linked = {at for link in links for at in range(link.start, link.end)}
    for found in named:
        free = linked.isdisjoint(range(found.start, found.end))
        if free and (_is_german_noun if reading.german else _is_english_noun)(paragraph.text, found, reading):
            yield found


def _is_german_noun(written: str, found: Mention[str], reading: Reading) -> bool:
    return not reading.capitals or not written[found.start : found.end].islower()


def _is_english_noun(written: str, found: Mention[str], reading: Reading) -> bool:
    """A rate is no rat, and a giant toad no giant."""
    word = written[found.start : found.end].casefold()
    if word == "giant" and (following := re.match(r" ([a-z]+)", written[found.end : found.end + 30])):
        return not wording.may_be_noun(following[1])
    return not re.fullmatch(rf"{re.escape(found.meant.casefold())}e[dnrm]?", word)
