"""The experience that a text promises."""

import re
from collections.abc import Iterable, Iterator
from textwrap import shorten

from referee.base import limits
from referee.slayers.model.adventure import Reward
from referee.slayers.queries.adventure import wording
from referee.slayers.queries.prose.prose import Paragraph

_EXPERIENCE = re.compile(
    r"(?i)(?<![\w/])(?:\d+ ?[-–] ?)?(\d{1,5}) ?(?:EP|XP|experience(?: points)?|Erfahrungspunkte?)\b(?!/)"
)
_EACH_ROOM = re.compile(r"(?i)(?:pro|je|per|each|every) (?:\w+ )?(?:raum|room)\b")
_BETWEEN_TWO = re.compile(r"(?<=[EX]P)(?:[.;,]\s+|\s+(?=[A-ZÄÖÜ“„\"]))")
# A creature's values, or what is lost.
_NO_REWARD = re.compile(r"(?i)\b(wert|worth|verlier\w+|loses?|LK|HP|HD)\b")


def listed(lines: Iterable[str]) -> tuple[list[Reward], int]:
    """Those of a list of experience, and what it gives for each room. A range counts as its upper end."""
    found, each_room = [], 0
    for item in (item for line in lines for item in _BETWEEN_TWO.split(line)):
        amount = _EXPERIENCE.search(item)
        if amount and _EACH_ROOM.search(item):
            each_room = int(amount[1])
        elif amount and int(amount[1]):
            reason = re.sub(r"^(?:EP|XP):", "", item[: amount.start()] + item[amount.end() :]).strip(" :.–-")
            found.append(Reward(reason=reason[: limits.NAME_LENGTH] or amount[0], experience=int(amount[1])))
    return found[: limits.ROOM_LINES], each_room


def within(paragraphs: Iterable[Paragraph]) -> Iterator[Reward]:
    """What a room's own text promises: `XP: 25`, or `Whoever frees her gets 15 XP.`"""
    for paragraph in paragraphs:
        for _, sentence in wording.sentences(paragraph.text):
            found = re.match(r"(?:EP|XP): ?(\d{1,5})\b", sentence) or _EXPERIENCE.search(sentence)
            if found and int(found[1]) and not _NO_REWARD.search(sentence):
                yield Reward(reason=shorten(sentence, 60, placeholder="…"), experience=int(found[1]))
