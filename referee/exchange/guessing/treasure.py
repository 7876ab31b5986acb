"""The treasure and the experience that a text promises."""

import re
from collections.abc import Iterable, Iterator

from referee.base import limits
from referee.slayers.model.adventure import DiceTable, Treasure
from referee.slayers.queries.adventure import table_references, wording
from referee.slayers.queries.adventure.wording import Names
from referee.slayers.queries.prose.coins import COINS, as_treasure, together
from referee.slayers.queries.prose.lookup import SCROLL

_WORTH = re.compile(
    r"(?i)(?P<thing>[^\W\d][\w-]*)[”\"]? (?:\((?:je |each |worth |wert:? )?|worth |im Wert von (?:je )?)$"
)
_SCROLLS = re.compile(r"(?i)(?:schriftrollen?|scrolls?)(?: mit| of| with|:)? (?=([^.;(\n]{3,200}))")
_A_TRAP = re.compile(r"[^.,;]{0,50}\b(?:Schlagen|melee|attack) \d")
_BONUS = re.compile(r"(?: mag\.| magisch)? \+(\d)\b(?! auf| to| on)")


def treasure(written: str, things: Names[str], tables: Iterable[DiceTable], german: bool) -> list[Treasure]:
    """Coins, rolls on tables, what is given a worth, and the things that Referee knows."""
    references = table_references.within(written, tables)
    found = [(each.start, _rolled(written, each, german)) for each in references]
    valued = []
    for coins in COINS.finditer(written):
        worth = _WORTH.search(written[max(0, coins.start() - 80) : coins.start()])
        if worth:
            at = coins.start() - len(worth[0])
            valued.append(at + len(worth["thing"]))
            amount = wording.amount_before(written, at, german) or wording.Amount()
            name = things.get(worth["thing"]) or worth["thing"][0].upper() + worth["thing"][1:]
            found.append(
                (
                    at,
                    Treasure(
                        name=name, count=amount.number, copper=as_treasure(coins).copper if coins["number"] else 0
                    ),
                )
            )
        elif not re.search(r"\([^)]*$", written[max(0, coins.start() - 30) : coins.start()]) or coins["dice"]:
            found.append((coins.start(), as_treasure(coins)))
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
    return together([find for _, find in sorted(found, key=lambda pair: pair[0])])[: limits.ROOM_LINES]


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
