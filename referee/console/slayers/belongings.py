"""The typed commands for what characters own."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from referee.base.errors import Impossible, Malformed
from referee.base.names import loose
from referee.base.text import text
from referee.console import arguments
from referee.console.patterns import Cursor, Pattern, Slot
from referee.slayers.book.rulebook import Kind
from referee.slayers.commands.characters import learning, pack, trade
from referee.slayers.commands.things import identifying
from referee.slayers.model import money
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Good
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.characters import belongings, goods, levels
from referee.slayers.queries.characters.belongings import Shelf

_SHELF_OF: dict[str, Shelf] = {"weapon": "weapons", "armour": "armour", "spell": "spells", "item": "items"}
_RANKED: tuple[Kind, ...] = ("talent", "ability")
_COUNTED = re.compile(r"(-?[0-9]{1,18}) ?[x×]? (.+)")


class Lot(NamedTuple):
    """So many of a thing, so many ranks of a talent or an ability, or with None so much copper."""

    what: Good | Entry | None
    number: int


def _lot_named(state: SlayersState, phrase: str) -> Lot | None:
    if (copper := money.read(phrase)) is not None:
        return Lot(None, copper)
    for number, name in readings(phrase):
        ranked = next(filter(None, (goods.entry_named(state, kind, name) for kind in _RANKED)), None)
        good = goods.find(state, name)
        # A Lockpicker is a talent, and no plural of Lockpick.
        is_exact = good is not None and goods.is_called(good, loose(name))
        if found := good if is_exact else ranked or good:
            return Lot(found, number)
    return None


def readings(phrase: str) -> Iterator[tuple[int, str]]:
    """A name may itself begin with a number."""
    yield 1, phrase
    if counted := _COUNTED.fullmatch(phrase):
        yield int(counted[1]), counted[2]


def _thing(cursor: Cursor, at: int) -> Iterator[tuple[Lot, int]]:
    words = cursor.words[at:]
    phrase = " ".join(word.text for word in words)
    if words and (lot := _lot_named(cursor.state, phrase)):
        yield lot, len(cursor.words)
        return
    cursor.expect(at, "thing")
    if words and words[-1].text.casefold() in money.COPPER_IN:
        cursor.causes[at] = text("pack.no_money", typed=phrase[:60])
    elif words and not any(words[0].says(word) for word in _SHELF_OF):
        *_, (_, name) = readings(phrase)
        cursor.causes[at] = text("pack.unknown", cause=goods.not_found(cursor.state, name).text)


def _give(play: SlayersPlay, unit_ids: int | tuple[int, ...], lot: Lot) -> None:
    for unit_id in (unit_ids,) if isinstance(unit_ids, int) else unit_ids:
        if lot.what is None:
            pack.give_money(play, unit_id, lot.number)
        elif isinstance(lot.what, Entry):
            learning.grant(play, unit_id, lot.what, _positive(lot.number))
        else:
            pack.give(play, unit_id, lot.what, lot.number)


def _give_to_the_party(play: SlayersPlay, lot: Lot) -> None:
    if not (party := levels.party(play.state)):
        raise Impossible("hero.no_heroes")
    _give(play, tuple(hero.id for hero in party), lot)


def _give_own(play: SlayersPlay, unit_id: int, what: str, name: str, values: Mapping[str, Any] | None) -> None:
    good = belongings.described(_SHELF_OF[what], {"name": name, **(values or {})})
    play.keep_as_typed(good.name)
    pack.give(play, unit_id, good, getattr(good, "count", 1))


def _buy(play: SlayersPlay, unit_id: int, lot: Lot) -> None:
    if lot.what is None or isinstance(lot.what, Entry):
        raise Impossible("pack.not_for_sale")
    trade.buy(play, unit_id, lot.what, lot.number)


def carried(unit: Character, phrase: str) -> tuple[Shelf, int, int]:
    """Its shelf, its place there and the number that was typed. What lies in the pack goes first."""
    for number, name in readings(phrase):
        if places := belongings.places_named(unit, name):
            return *min(places, key=lambda place: belongings.everything(unit)[place].ready), number
    return *belongings.owned_named(unit, name), number


def _take(play: SlayersPlay, unit_id: int, phrase: str) -> None:
    unit = play.state.units[unit_id]
    if not any(belongings.places_named(unit, name) for _, name in readings(phrase)):
        if (copper := money.read(phrase)) is not None:
            return pack.give_money(play, unit_id, -copper)
        for number, name in readings(phrase):
            for owned in (*unit.talents, *unit.abilities):
                if goods.is_called(owned.entry, loose(name)):
                    return learning.grant(play, unit_id, owned.entry, -_positive(number))
    return pack.take(play, unit_id, *carried(unit, phrase))


def _hand(play: SlayersPlay, unit_id: int, phrase: str, to: int) -> None:
    if (copper := money.read(phrase)) is not None:
        trade.hand_money(play, unit_id, to, copper)
    else:
        shelf, index, number = carried(play.state.units[unit_id], phrase)
        trade.hand_over(play, unit_id, shelf, index, to, number)


def _up_to_receiver(cursor: Cursor, at: int) -> Iterator[tuple[str, int]]:
    cursor.expect(at, "thing")
    for end in range(at + 1, len(cursor.words) + 1):
        if end == len(cursor.words) or cursor.words[end].says("to"):
            yield " ".join(word.text for word in cursor.words[at:end]), end


def _positive(number: int) -> int:
    if number < 1:
        raise Malformed("invalid.too_small", name=text("field.count"), value=number, limit=1)
    return number


def _place(play: SlayersPlay, unit_id: int, name: str) -> tuple[int, Shelf, int]:
    return unit_id, *belongings.owned_named(play.state.units[unit_id], name)


def _veil_as(play: SlayersPlay, unit_id: int, name: str, title: str) -> None:
    identifying.veil(play, *_place(play, unit_id, name), title)


def _unknown(play: SlayersPlay, unit_id: int, name: str) -> tuple[int, Shelf, int]:
    """Of several things with this name, one that is unidentified."""
    unit = play.state.units[unit_id]
    owned = belongings.everything(unit)
    unknown = (place for place in belongings.places_named(unit, name) if getattr(owned[place], "truth", None))
    return unit_id, *next(unknown, belongings.owned_named(unit, name))


SLOTS: dict[str, Slot] = {"THING": _thing, "OWNED": arguments.rest, "HANDED": _up_to_receiver}

PATTERNS: list[Pattern] = [
    Pattern("give NAME THING", _give),
    Pattern("give NAME weapon|armour|spell|item LABEL [FIELD_VALUE…]", _give_own),
    Pattern("give NAMES THING", _give),
    Pattern("give heroes THING", _give_to_the_party),
    Pattern("take NAME OWNED", _take),
    Pattern("unidentify NAME LABEL as TITLE", _veil_as),
    Pattern("unidentify NAME OWNED", lambda play, unit, name: identifying.veil(play, *_place(play, unit, name))),
    Pattern("identify NAME OWNED", lambda play, unit, name: identifying.identify(play, *_unknown(play, unit, name))),
    Pattern("analyse NAME OWNED", lambda play, unit, name: identifying.analyse(play, *_unknown(play, unit, name))),
    Pattern("buy NAME THING", _buy),
    Pattern("sell NAME OWNED", lambda play, unit, name: trade.sell(play, unit, *carried(play.state.units[unit], name))),
    Pattern("hand NAME HANDED to NAME", _hand),
    Pattern("stow NAME OWNED", lambda play, unit, name: pack.put_away(play, *_place(play, unit, name))),
    Pattern(
        "gear NAME LABEL FIELD_VALUE…",
        lambda play, unit, name, values: pack.edit(play, *_place(play, unit, name), values),
    ),
]
