"""The treasure and the experience that a text promises."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from referee.base import limits
from referee.slayers.model.adventure import DiceTable, Reward, Treasure
from referee.slayers.queries.adventure import table_references, wording
from referee.slayers.queries.adventure.wording import DICE, Names
from referee.slayers.queries.prose.prose import Paragraph

# What the name of a scroll is listed under among the things, before its spell. No text has this word.
SCROLL = "scrollof"
_NUMBER = r"(?<![\w.,+/-])\d{1,3}(?:[.,]\d{3}){1,2}|(?<![\w+/-])(?<!\d[.,])\d{1,7}"
_COINS = re.compile(
    rf"(?:(?P<dice>{DICE})|(?P<number>{_NUMBER})) ?(?i:(?P<coin>[gsk]m|[gsc]p|gold|silber|silver|kupfer|copper)"
    r"(?:münzen?|stücke?n?| pieces?| coins?|(?!\w| (?!and|or|in|und|oder|is|are|lie)[a-z]+s\b)))(?!\w)"
)
_COPPER_IN = {"g": 100, "s": 10, "k": 1, "c": 1}
_WORTH = re.compile(
    r"(?i)(?P<thing>[^\W\d][\w-]*)[”\"]? (?:\((?:je |each |worth |wert:? )?|worth |im Wert von (?:je )?)$"
)
_SCROLLS = re.compile(r"(?i)(?:schriftrollen?|scrolls?)(?: mit| of| with|:)? (?=([^.;(\n]{3,200}))")
_A_TRAP = re.compile(r"[^.,;]{0,50}\b(?:Schlagen|melee|attack) \d")
_BONUS = re.compile(r"(?: mag\.| magisch)? \+(\d)\b(?! auf| to| on)")
_EXPERIENCE = re.compile(
    r"(?i)(?<![\w/])(?:\d+ ?[-–] ?)?(\d{1,5}) ?(?:EP|XP|experience(?: points)?|Erfahrungspunkte?)\b(?!/)"
)
_EACH_ROOM = re.compile(r"(?i)(?:pro|je|per|each|every) (?:\w+ )?(?:raum|room)\b")


def treasure(written: str, things: Names[str], tables: Iterable[DiceTable], german: bool) -> list[Treasure]:
    """Coins, rolls on tables, what is given a worth, and the things that Referee knows."""
    references = table_references.within(written, tables)
    found = [(each.start, _rolled(written, each, german)) for each in references]
    valued = []
    for coins in _COINS.finditer(written):
        worth = _WORTH.search(written[max(0, coins.start() - 80) : coins.start()])
        if worth:
            at = coins.start() - len(worth[0])
            valued.append(at + len(worth["thing"]))
            amount = wording.amount_before(written, at, german) or wording.Amount()
            name = things.get(worth["thing"]) or worth["thing"][0].upper() + worth["thing"][1:]
            found.append(
                (at, Treasure(name=name, count=amount.number, copper=_in_coins(coins).copper if coins["number"] else 0))
            )
        elif not re.search(r"\([^)]*$", written[max(0, coins.start() - 30) : coins.start()]) or coins["dice"]:
            found.append((coins.start(), _in_coins(coins)))
    for thing in things.within(written):
        explained = any(0 <= each.start - thing.end <= 8 for each in references)
        lead = re.compile(r"\+(\d) $").search(written, max(0, thing.start - 3), thing.start)
        counted = wording.amount_before(written, lead.start() if lead else thing.start, german)
        bonus = lead or _BONUS.match(written, thing.end)
        in_list = written.endswith((", ", "(", ": "), 0, thing.start)
        if _A_TRAP.match(written, thing.end):
            continue
        if (counted or bonus or in_list) and not explained and thing.end not in valued:
            name, amount = thing.meant + (f" +{bonus[1]}" if bonus else ""), counted or wording.Amount()
            found.append((thing.start, Treasure(name=name, count=amount.number, dice=amount.dice)))
    found += _scrolls(written, things)
    return _with_coins_together([find for _, find in sorted(found, key=lambda pair: pair[0])])[: limits.ROOM_LINES]


def coins(written: str) -> tuple[list[Treasure], str]:
    """The coins that a short text lists, and the rest of it. Those in brackets, or beside an `or`, stay in the rest."""
    found, rest = [], []
    for part in re.split(r"(?:, | \+ | und | and )(?![^(]*\))", written):
        whole = _COINS.fullmatch(part.strip().removeprefix("(").removesuffix(")"))
        if whole:
            found.append(_in_coins(whole))
        else:
            rest.append(part)
    return _with_coins_together(found), ", ".join(rest) if found else written


def rewards(lines: Iterable[str]) -> tuple[list[Reward], int]:
    """Those of a list of experience, and what it gives for each room. A range counts as its upper end."""
    found, each_room = [], 0
    for line in (part for each in lines for part in re.split(r"(?<=[EX]P)(?:[.;,]\s+|\s+(?=[A-ZÄÖÜ“„\"]))", each)):
        amount = _EXPERIENCE.search(line)
        if amount and _EACH_ROOM.search(line):
            each_room = int(amount[1])
        elif amount and int(amount[1]):
            reason = re.sub(r"^(?:EP|XP):", "", line[: amount.start()] + line[amount.end() :]).strip(" :.–-")
            found.append(Reward(reason=reason[: limits.NAME_LENGTH] or amount[0], experience=int(amount[1])))
    return found[: limits.ROOM_LINES], each_room


def rewards_within(paragraphs: Iterable[Paragraph]) -> Iterator[Reward]:
    """What a room's own text promises: `XP: 25`, or `Whoever frees her gets 15 XP.`"""
    for _, sentence in (each for paragraph in paragraphs for each in wording.sentences(paragraph.text)):
        found = re.match(r"(?:EP|XP): ?(\d{1,5})\b", sentence) or _EXPERIENCE.search(sentence)
        if found and int(found[1]) and not re.search(r"(?i)\b(wert|worth|verlier\w+|loses?|LK|HP)\b", sentence):
            yield Reward(reason=shorten(sentence, 60, placeholder="…"), experience=int(found[1]))


def _scrolls(written: str, things: Names[str]) -> Iterator[tuple[int, Treasure]]:
    for listed in _SCROLLS.finditer(written):
        for count, spell in re.findall(r"(?:(\d{1,2}) ?[x×] ?)?([^,]+)", re.sub(r", | und | and | & ", ",", listed[1])):
            if name := things.get(f"{SCROLL} {spell}"):
                yield listed.start(), Treasure(name=name, count=int(count or 1) or 1)


def _rolled(written: str, reference: table_references.Reference, german: bool) -> Treasure:
    """`Four potions (table T)` is four rolls."""
    noun = re.search(r"\w+ \((?:nach |see |from |roll on )?$", written[max(0, reference.start - 60) : reference.start])
    amount = noun and wording.amount_before(written, reference.start - len(noun[0]), german)
    times = amount.number if amount and reference.times == 1 else reference.times
    return Treasure(table=reference.spelled[: limits.NAME_LENGTH], count=min(times, limits.TABLE_ROLLS))


def _in_coins(found: re.Match[str]) -> Treasure:
    worth = _COPPER_IN[found["coin"][0].lower()]
    if found["dice"]:
        return Treasure(copper=worth, dice=found["dice"])
    return Treasure(copper=min(limits.MANA, worth * int(re.sub(r"\D", "", found["number"]))))


def _with_coins_together(found: Sequence[Treasure]) -> list[Treasure]:
    def together() -> Iterator[Treasure]:
        counted = [find for find in found if find.is_coins and not find.dice]
        for find in found:
            if counted and find is counted[0]:
                yield find.but(copper=min(limits.MANA, sum(each.copper for each in counted)))
            elif find.dice or not find.is_coins:
                yield find

    return [find for find in together() if find.copper or not find.is_coins]
