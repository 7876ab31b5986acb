"""The foes that a room's text counts and the bestiary lacks. Each is a question, with a creature to stand in for it."""

import re
from collections.abc import Collection, Iterator, Sequence

from referee.base import limits
from referee.exchange.guessing import creatures, sightings, words
from referee.exchange.guessing.sightings import Sighting
from referee.slayers.model.adventure import Encounter, Stranger
from referee.slayers.queries.adventure import wording
from referee.slayers.queries.adventure.wording import Mention
from referee.slayers.queries.prose import creature_mentions
from referee.slayers.queries.prose.creature_mentions import Reading
from referee.slayers.queries.prose.prose import Paragraph

_ANYBODY = "Bandit"
_BESTIARY_PAGE = re.compile(r"(?i)\b(bestiar\w+|monsters?|creatures)/")
_RULES_PAGE = re.compile(r"\b(zauber|talente|spells|talents)/")
_OWNED_GERMAN = re.compile(r"(\w{3,}?)(?:s?['’]s?|s) \w")
_OWNED_ENGLISH = re.compile(r"(\w{3,}?)s?['’]s? \w")
_ARTICLE = re.compile(r"(?i)\b(?:the|an?|d(?:er|ie|as|e[mns])|ein\w{0,2}) $")
_FOR_EACH_HERO = re.compile(r" ?\(\d+ ?(?:/|pro |je |per )")
# Values of this game or another: `(LK 12`, `(HD 4`, `: AC 5`.
_VALUES = re.compile(r"[ :(]+(?:HD|AC|hp|HP|LK|CR|TP|GH|RK)[ :]?\d| \((?=[^)]*Schlagen \d)[^)]*Abwehr \d")
_LIVES_GERMAN = re.compile(
    r"\b(?:sitzen|graben|würfeln|schlafen|arbeiten|leben|wohnen|warten|wachen|patrouillieren|kriechen|fressen|nisten"
    r"|streiten|spielen|schwimmen|wuseln|kauern|hocken|dösen|beten|zechen|streifen|tummeln|halten sich|erheben sich)\b"
)
_LIVES_ENGLISH = re.compile(
    r",? (?:\w+ly |are |who )?(?:sit|dig|play|sleep|work|live|dwell|wait|patrol|crawl|feed|eat|nest|argue|swim|crouch"
    r"|doze|pray|drink|roam|prowl|camp|hide|hunt|charge|armed|wield)(?:t?ing)?\b"
)
_LIES = re.compile(r"\b(?:lieg(?:en|t)|häng(?:en|t)|zeig(?:en|t)|stell(?:en|t)|lies?|hangs?|shows?|depict\w*)\b")
_AFTER_PREPOSITION = re.compile(r"(?i)\b(?:an|auf|in|mit|um|zwischen|neben|hinter|vor|unter|über|nach|seit|für) $")
# `Hounds (as wolves)` are the wolves.
_STANDS_FOR = re.compile(r"(?i)[^,.]{0,15} \((?:werte |stats |use |treat )?(?:wie|as|like|use)(?: an?| eine?)? ")
_MOST_IN_A_ROOM = 6
# In letters, to either side of the word.
_QUOTED = 45


def proposed(
    paragraphs: Sequence[Paragraph], reading: Reading, settled: Collection[str], title: str = ""
) -> list[Stranger]:
    """`settled` are the room's creatures. One of the bestiary that is counted and not among them is a question too."""
    known = (sighting for sighting in creatures.present(paragraphs, reading) if sighting.amount)
    passed_over = [sighting for sighting in known if sighting.mention.meant not in settled]
    owner = _owner(title, reading.german)
    unknown = (sighting for paragraph in paragraphs for sighting in _unknown(paragraph, reading, owner))
    taken, found = {wording.stem(name) for name in settled}, []
    for sighting in (*passed_over, *unknown):
        noun = wording.stem(sighting.word.split()[-1])
        if noun not in taken:
            taken.add(noun)
            found.append(_question(sighting, is_person=sighting.word.casefold() in owner))
    return found[:_MOST_IN_A_ROOM]


def _owner(title: str, german: bool) -> set[str]:
    """The ways to spell him whose room it is by its title."""
    found = (_OWNED_GERMAN if german else _OWNED_ENGLISH).match(title.casefold())
    return {found[1], found[1] + "s"} if found else set()


def _unknown(paragraph: Paragraph, reading: Reading, owner: Collection[str]) -> Iterator[Sighting]:
    known = list(creature_mentions.within(paragraph, reading))
    # The word beside a creature's name says more of that one: `orc warriors`, `der Hexer Morvas`.
    covered = {at for mention in known for at in range(mention.start - 2, mention.end + 2)}
    nouns = [noun for noun in _nouns(paragraph, reading) if covered.isdisjoint((noun.start, noun.end - 1))]
    # In `Orks (1/SC) spielen Karten`, the number is the orcs' alone.
    counted = [mention.start for mention in known if _FOR_EACH_HERO.match(paragraph.text, mention.end)]
    for sighting in sightings.of(paragraph, nouns, reading.german):
        is_foe = _is_at_home(sighting, owner) or _is_foe(sighting)
        if not is_foe or sighting.is_absent or _borrows_number(sighting, counted):
            continue
        if not any(_STANDS_FOR.fullmatch(paragraph.text, sighting.mention.end, other.start) for other in known):
            yield sighting


def _borrows_number(sighting: Sighting, counted: Sequence[int]) -> bool:
    amount, (start, end, stand_in) = sighting.amount, sighting.mention
    if stand_in or amount is None or not amount.per or amount.start or _FOR_EACH_HERO.match(sighting.after):
        return False
    return any(start - len(sighting.lead) <= at < end + len(sighting.after) for at in counted)


def _is_at_home(sighting: Sighting, owner: Collection[str]) -> bool:
    """He is named in his own room, as a person is: with a capital, and without an article."""
    is_name = (
        sighting.word.istitle() and not _ARTICLE.search(sighting.lead) and not sighting.after.startswith(("'", "’"))
    )
    return is_name and sighting.word.casefold() in owner and not _follows_preposition(sighting)


def _nouns(paragraph: Paragraph, reading: Reading) -> Iterator[Mention[str]]:
    """What may name a creature, each meaning its stand-in if the word suggests one."""
    found = list(re.finditer(r"[^\W\d_]{3,}", paragraph.text))
    for word, following in zip(found, [*found[1:], None], strict=False):
        if (reading.german and not word[0].istitle()) or wording.SMALL_WORDS.fullmatch(word[0].lower()):
            continue
        is_modifier = following and following.start() == word.end() + 1 and _stand_in(following[0], reading)
        if not reading.names.get(word[0]) and (reading.german or not is_modifier):
            yield Mention(word.start(), word.end(), _stand_in(word[0], reading))


def _stand_in(word: str, reading: Reading) -> str:
    if not reading.german:
        is_people = re.fullmatch(r"[a-z]{3,}(?<!speci)(?<!wo)(?:men|folk)", word)
        return words.stand_ins(reading.german).get(word) or (_ANYBODY if is_people else "")
    return reading.names.ending(word) or words.stand_ins(reading.german).ending(word) or ""


def _is_foe(sighting: Sighting) -> bool:
    if sighting.is_linked:
        own_page = f"{sighting.word.casefold()}.md"
        targets = [mark.target.casefold().removeprefix("./") for mark in sighting.marks]
        if own_page in targets or any(map(_BESTIARY_PAGE.search, targets)):
            return True
        if any(map(_RULES_PAGE.search, targets)):
            return False
    if _VALUES.match(sighting.after):
        return sighting.amount is not None
    return _is_there(sighting) if sighting.mention.meant else _acts_like_foe(sighting)


def _is_there(sighting: Sighting) -> bool:
    """For a word that is known to mean a creature. Alone, it may be a part of a thing's name: `a dwarf diadem`."""
    amount = sighting.amount
    if sighting.fights:
        return True
    if amount and amount.is_one and not sighting.is_marked:
        following = re.match(r" ([a-z]+)", sighting.after)
        is_modifier = following and not sighting.german and wording.may_be_noun(following[1])
        if is_modifier or _follows_preposition(sighting):
            return False
    is_named = amount is not None or (sighting.is_marked and not sighting.after.startswith(":"))
    return is_named and (_lives(sighting) or not _LIES.search(sighting.lead[-60:]))


def _acts_like_foe(sighting: Sighting) -> bool:
    """For any other word. What attacks is a foe even if it is a suit of armour."""
    attacks, is_marked = _attacks(sighting), sighting.is_marked
    if not (attacks or is_marked or _lives(sighting)):
        return False
    if words.nouns("no_foes", sighting.german).ending(sighting.word) or _follows_preposition(sighting):
        return False
    if sighting.german and sighting.is_plural and sighting.after.startswith(" greifen "):
        return True
    amount = sighting.amount
    if amount is None or not (sighting.german or sighting.is_plural or amount.is_one):
        return False
    has_values = is_marked and _VALUES.search(sighting.paragraph.text, sighting.mention.end)
    return attacks or (not amount.is_one and not _is_thing(sighting) and bool(has_values or _lives(sighting)))


def _follows_preposition(sighting: Sighting) -> bool:
    lead = sighting.lead[: sighting.amount.start] if sighting.amount else sighting.lead
    return sighting.german and bool(_AFTER_PREPOSITION.search(lead))


def _is_thing(sighting: Sighting) -> bool:
    lists = words.nouns("treasure", sighting.german), words.nouns("vessels", sighting.german)
    return any(nouns.ending(sighting.word) for nouns in lists)


def _attacks(sighting: Sighting) -> bool:
    """Of a word that is not known to be a noun, the verb must be the next word."""
    if sighting.german:
        return sighting.fights and not sighting.after.startswith(",")
    return bool(re.match(r" (?:attack|lurk|guard|ambush)(?:e?s|ing)?\b", sighting.after)) and (
        sighting.is_plural or sighting.after.split()[0].endswith("s")
    )


def _lives(sighting: Sighting) -> bool:
    if not sighting.german:
        return bool(_LIVES_ENGLISH.match(sighting.after))
    near = (*sighting.lead[-120:].split()[-6:], *sighting.after[:60].split()[:2])
    return bool(_LIVES_GERMAN.search(" ".join(near)))


def _question(sighting: Sighting, is_person: bool) -> Stranger:
    lead, after = sighting.lead, sighting.after.rstrip()
    if len(lead) > _QUOTED:
        lead = "… " + lead[-_QUOTED:].partition(" ")[2]
    if len(after) > _QUOTED:
        after = after[:_QUOTED].rpartition(" ")[0] + " …"
    word = sighting.word[: limits.NAME_LENGTH]
    creature = sighting.mention.meant or _ANYBODY
    stand_in = Encounter(creature=creature) if is_person and not sighting.amount else sighting.group(creature)
    return Stranger(word=word, quote=lead + word + after, stand_in=stand_in)
