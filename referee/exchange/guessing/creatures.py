"""Which creatures a room's text puts in the room, and how many. The GM corrects what this gets wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from referee.base import limits
from referee.slayers.model.adventure import Encounter
from referee.slayers.queries.adventure import wording
from referee.slayers.queries.adventure.wording import DICE, Amount, Mention
from referee.slayers.queries.prose import creature_mentions
from referee.slayers.queries.prose.creature_mentions import Reading
from referee.slayers.queries.prose.prose import Paragraph

_HERO = r"(?:SCs?|PCs?|Charakter\w*|Spieler\w*|Held\w*|Abenteurer\w*|hero(?:es)?|characters?|players?|adventurers?)\b"
_PER = re.compile(rf"(?i)(?:/|\b(?:pro|je|per|for (?:each|every)))\s*(?:(?P<heroes>\w+) )?(?:player )?{_HERO}")
_AS_MANY = re.compile(r"(?:\b[SP]C|(?i:as many|so viele|charakteranzahl))\)? (?:[a-zäöü]+ )?$")
_NUMBER_AFTER = re.compile(
    rf"\s*(?:\(\s*(?:je |[x×] ?)?(?P<bracketed>{DICE}|\w+)\s*[x×]?(?=[)/;,]| pro| per| for)|[x×] ?(?P<times>\d+))"
)
# `Four hounds (as wolves)`: the number stands before the word that the text uses for them.
_STANDS_IN = re.compile(r"(?i)\S+\s*\((?:werte |stats |use |treat )?(?:wie|as|like|use)(?: an?| eine?)? $")
_OF_THEM = re.compile(r"(?i)\b(?:exemplare|tiere|davon|von ihnen|of them)\b")
_LIFELESS = re.compile(
    r"(?i)\b(?:tot|verkohlt|zertrümmert|eingesponnen|erschlagen|ausgestopft|erlegt|gemalt)e[nmrs]?\b"
    r"|\b(?:dead|slain|shattered|stuffed|painted|charred|cocooned)\b"
    r"|\b(?:statue|bild|leiche|kadaver|schädel|corpse|carcass|picture|skull|remains|bones)\w* (?:of|eine[rs]|von)\b"
)
_ELSEWHERE = re.compile(r"\s*(?:bei|aus|in|from|at) (?:(?i:raum|room|area) )?\d+\b(?! ?m\b)")
_HOSTILE = re.compile(r"(?i)\W+(?:\w+\W+){0,2}?(?:greif|lauer|attack|lurk|guard|bewach|hausen|haust)")
_DISGUISE = re.compile(r"(?i)als (\w+) getarnt\w*|disguised as (?:an? )?(\w+)")
_STATUE = re.compile(r"(?i)statue.*(?:in wahrheit|in wirklichkeit|werte wie|really|in truth|actually|stats as)")
_PLURAL_WITHOUT_NUMBER = 2


class _Seen(NamedTuple):
    group: Encounter
    linked: bool
    # Linked or stressed.
    marked: bool
    counted: bool


def proposed(paragraphs: Sequence[Paragraph], reading: Reading, linked_only: bool = False) -> list[Encounter]:
    """Where the author has marked creatures, those that are only named in passing are left out."""
    seen = [each for paragraph in paragraphs for each in _in_paragraph(paragraph, reading)]
    if linked_only:
        seen = [each for each in seen if each.linked]
    elif any(each.marked for each in seen):
        seen = [each for each in seen if each.marked or each.group.per]
    chosen: dict[str, _Seen] = {}
    for each in seen:
        old = chosen.get(each.group.creature)
        if old is None or (bool(each.group.per), each.counted) > (bool(old.group.per), old.counted):
            chosen[each.group.creature] = each
    return [each.group for each in chosen.values()][: limits.ROOM_LINES]


def marks_creatures(paragraphs: Iterable[Paragraph], reading: Reading) -> bool:
    return any(each.marked for paragraph in paragraphs if paragraph.marks for each in _in_paragraph(paragraph, reading))


def _in_paragraph(paragraph: Paragraph, reading: Reading) -> Iterator[_Seen]:
    found = sorted(creature_mentions.within(paragraph, reading))
    for start, sentence in wording.sentences(paragraph.text):
        last = 0
        for mention in (each for each in found if start <= each.start < start + len(sentence)):
            at, end = mention.start - start, mention.end - start
            marks = [mark for mark in paragraph.marks if mark.start < mention.end and mention.start < mark.end]
            own = _PER.search(sentence, last, last + 24) if last else None
            before, after, last = (
                sentence[own.end() if own and own.start() < last + 6 else last : at],
                sentence[end:],
                end,
            )
            if _ELSEWHERE.match(after) or _LIFELESS.search(" ".join(before.split()[-3:])):
                continue
            amount, per = _amount(sentence[:at], before, after, reading.german)
            is_subject = re.fullmatch("(The|Der|Das) ", sentence[:at]) and not sentence[:end].endswith("s")
            if amount or per or marks or is_subject or _HOSTILE.match(after) or _STANDS_IN.search(sentence[:at]):
                guess = amount or _without_number(paragraph.text, mention, per, reading.german)
                number, disguise = min(guess.number, limits.UNITS), _disguise(sentence)
                group = Encounter(creature=mention.meant, number=number, per=per, dice=guess.dice, disguise=disguise)
                # A name that stands alone in bold is the title of a stat block.
                is_marked = bool(marks) and (mention.start, mention.end) != (0, len(paragraph.text))
                yield _Seen(group, any(mark.target for mark in marks), is_marked, bool(amount or per))


def _amount(lead: str, before: str, after: str, german: bool) -> tuple[Amount | None, int]:
    """The number, and for how many heroes it is. `before` reaches back only to the creature that was named last."""
    stands_in = _STANDS_IN.search(lead)
    if stands_in:
        lead, after = lead[: stands_in.start()], after.lstrip(")")
    lead = _DISGUISE.sub("", lead) if german else lead
    amount = wording.amount_before(lead, len(lead), german)
    if written := _NUMBER_AFTER.match(after):
        word = written["bracketed"] or written["times"]
        number = wording.number_in(word, german)
        amount = Amount(dice=word) if re.fullmatch(DICE, word) else Amount(number) if number else amount
    later = _PER.search(after)
    if later and (later.start() > 30 or re.search(r"[,;]| (?:und|and|mit|with) ", after[: later.start()])):
        later = None
    if per := later or _PER.search(before):
        return amount, 0 if amount and amount.dice else min(20, wording.number_in(per["heroes"] or "", german) or 1)
    return amount, 1 if amount is None and _AS_MANY.search(lead) else 0


def _without_number(written: str, mention: Mention[str], per: int, german: bool) -> Amount:
    if per:
        return Amount()
    later = _OF_THEM.search(written, mention.end)
    if later and (amount := wording.amount_before(written, later.start(), german)):
        return amount
    word, before = written[mention.start : mention.end], written[: mention.start].split()[-3:]
    single = any(wording.number_in(other.strip("("), german) == 1 or other.casefold() == "der" for other in before)
    many = re.search(r"(?:(?<!schatt)en|s|lfe|tte)$" if german else r"[^su]s$", word.casefold())
    return Amount(_PLURAL_WITHOUT_NUMBER if many and not single else 1)


def _disguise(sentence: str) -> str:
    if found := _DISGUISE.search(sentence):
        return (found[1] or found[2]).capitalize()[: limits.NAME_LENGTH]
    return "Statue" if _STATUE.search(sentence) else ""
