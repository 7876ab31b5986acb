"""Treasure in words: as it is shown, as the GM types it, and as a table of the GM's own gives it."""

import re
from collections.abc import Iterator

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.text import Text, text, words
from referee.slayers.model import money
from referee.slayers.model.adventure import Treasure
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.adventure import table_references, table_rows
from referee.slayers.queries.adventure.wording import DICE
from referee.slayers.queries.prose import coins, lookup

# Nought, less, or more digits than a count may have.
_NO_COUNT = re.compile(r"(?:0+|[-−]\d+|\d{6,})[x×]? ")


def described(find: Treasure, with_count: bool = True) -> Text:
    if find.is_coins:
        coin = next(name for name, worth in money.COINS.items() if find.copper % worth == 0)
        return text(f"money.{coin}", count=find.dice) if find.dice else money.in_coins(find.copper)
    title = words(find.lot.ware.title) if find.lot and find.lot.ware else lookup.thing_title(find.name)
    what = text("room.roll_on", table=find.table) if find.table else text("room.thing", name=title)
    if find.copper:
        what = text("room.worth", thing=what, worth=money.in_coins(find.copper))
    several = find.dice or (with_count and find.count > 1)
    return text("room.so_many", count=find.dice or find.count, thing=what) if several else what


def read(state: SlayersState, typed: str) -> list[Treasure]:
    """`2 healing potions`, `3d20 silver`, `2x table Z1`, or any words of the GM's own."""
    if not typed.strip():
        return []
    if (copper := money.read(typed.strip())) is not None:
        return [Treasure.checked({"copper": copper})]
    if references := table_references.within(typed, state.tables.values()):
        rolls = [Treasure.checked({"table": named.spelled, "count": named.times}) for named in references]
        return [*rolls, *coins.together([coins.as_treasure(found) for found in coins.COINS.finditer(typed)])]
    sums, rest = coins.listed(typed)
    if _NO_COUNT.match(rest.strip()):
        raise Malformed("room.no_count", typed=rest.split()[0][:20], limit=limits.STAT - 1)
    return [*sums, *([_thing(state, rest.strip())] if rest.strip() else [])]


def lacks_table(state: SlayersState, find: Treasure) -> bool:
    if table_rows.in_the_book(state, find.table):
        return False
    names = (find.table, table_references.read(find.table).name)
    return bool(find.table) and not any(table_references.table_called(state.tables.values(), name) for name in names)


def _thing(state: SlayersState, written: str) -> Treasure:
    counted = re.fullmatch(rf"(?:({DICE})|([1-9]\d{{0,4}}))(?: ?[x×])? (?!(?:m|cm|kg|l|[Mm]eters?)\b)(\D.*)", written)
    name = counted[3] if counted else written
    worth = re.fullmatch(r"(.+?)(?:, | \((?:je |each )?)([^(),]+)\)?", name)
    copper = money.read(worth[2]) if worth else None
    name = worth[1] if worth and copper else name
    amount = {"dice": counted[1] or "", "count": int(counted[2] or 1)} if counted else {}
    if len(name) > limits.NAME_LENGTH:
        amount["note"], name = name, f"{name[: limits.NAME_LENGTH - 1]}…"
    return Treasure.checked({"name": lookup.thing_named(state, name) or name, "copper": copper or 0, **amount})


def in_result(state: SlayersState, result: str) -> list[Treasure]:
    found = []
    for part in listed(result):
        sums, rest = coins.listed(part)
        found += [*sums, *([_known_within(state, rest) or _thing(state, rest)] if rest else [])]
    return found


def listed(result: str) -> Iterator[str]:
    """What several rolls gave. A semicolon in brackets parts the effects of one thing."""
    depth, start = 0, 0
    for mark in re.finditer(r"[()]|; |$", result):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if not mark[0] or (mark[0] == "; " and depth <= 0):
            yield result[start : mark.start()]
            start = mark.end()


def _known_within(state: SlayersState, result: str) -> Treasure | None:
    """Of `Weapon (blade (Dagger)) with bonus +1`, which three tables made, the dagger is what Referee knows."""
    chain = re.split(r"\)| (?:mit|with) (?=[bB]onus)", result, maxsplit=1)[0]
    head, *inner = chain.split(" (")
    if not inner or money.read(inner[0]) is not None:
        return None
    # A wand is named after its spell, and a remark in brackets makes a spear no other thing.
    names = (f"{head} {inner[-1]}", *reversed(inner), head)
    if (known := next(filter(None, (lookup.thing_named(state, name) for name in names)), None)) is None:
        return None
    plus = re.search(r"(?i) (?:mit|with) bonus (\+\d)", result)
    enchanted = lookup.thing_named(state, f"{known} {plus[1]}") if plus else None
    says_more = result[len(chain) :].strip(") ") or known == lookup.thing_named(state, head)
    return Treasure(name=enchanted or known, note=result[: limits.NOTE_LENGTH] if says_more else "")
