"""What can be given or bought, found by any of its names."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, get_args

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.names import loose
from referee.base.shipped import shipped_table
from referee.base.text import local_name, text
from referee.slayers.book import rulebook
from referee.slayers.book.rulebook import Kind
from referee.slayers.model.entries import Entry, Named, Owned
from referee.slayers.model.gear import Armour, Good, Item, Spell, Ware, Weapon
from referee.slayers.model.money import COINS
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Use

Group = Literal["weapons", "armour", "potions", "supplies", "scrolls", "magic", "animals", "services"]
GROUPS: tuple[Group, ...] = get_args(Group)
N = TypeVar("N", bound=Named)

_ITEM_GROUPS: tuple[Group, ...] = ("potions", "supplies", "magic", "animals", "services")
_PLURALS = ("s", "es", "e", "n", "en", "er")
_WITH_PLUS = re.compile(r"(?:magic(?:al)? |magische[rsn]? |mag\. )?([^+]+?) ?\+ ?([1-9])", re.IGNORECASE)
_PLUS_FIRST = re.compile(r"(\+[1-9]) (.+)")
# As the book lists them: `Seil (10m)`, `Streitaxt (2h)`.
_WITH_MEASURE = re.compile(r"(.+?) ?\((?:brennt )?[0-9][^()]*\)")
_SCROLL = re.compile(r"(?:scrolls?(?: of)?|schriftrollen?(?: mit)?)\W+(.+)|(.+) scrolls?", re.IGNORECASE)
_WAND = re.compile(r"(?:wand(?: of)?|zauberstab(?: mit)?)\W+(.+)|(.+)[ -](?:wand|zauberstab)", re.IGNORECASE)
# In gold, by the book's costs of making. What is sold costs twice that.
_ENCHANTING, _A_WEAPON_POINT, _AN_ARMOUR_POINT = 125, 250, 500


def entries(state: SlayersState | None, kind: Kind) -> list[Entry]:
    """The GM's own come first."""
    return [*_own_entries(state, kind), *rulebook.entries(kind).values()]


def entry_named(state: SlayersState | None, kind: Kind, name: str) -> Entry | None:
    own = (entry for entry in _own_entries(state, kind) if is_called(entry, loose(name)))
    return next(own, None) or rulebook.find(name, kind)


def is_called(thing: Named, wanted: str) -> bool:
    """`wanted` is spelled loosely."""
    return bool(wanted) and wanted in (loose(thing.name), loose(thing.german or local_name(thing.name, "de")))


def own_wares(state: SlayersState | None) -> list[Ware]:
    made = (own.made for own in state.own_entries.values()) if state else ()
    return [ware for ware in made if not isinstance(ware, Entry)]


def every(state: SlayersState | None) -> list[Ware]:
    """But for the scrolls, of which there is one for each spell."""
    return [*own_wares(state), *(ware for group in GROUPS if group != "scrolls" for ware in shipped(group))]


@cache
def shipped(group: Group) -> tuple[Ware, ...]:
    if group == "scrolls":
        return tuple(scroll_of(spell) for spell in entries(None, "spell"))
    return tuple(_built(key) for key, (its_group, _) in _rows().items() if its_group == group)


def is_service(ware: Ware) -> bool:
    return ware.id in _rows() and _rows()[ware.id][0] == "services"


def find(state: SlayersState | None, name: str) -> Good | None:
    """By its English or German name, also in the plural, as `Longsword +2`, `Scroll of …` or `Wand of …`."""
    name = " ".join(name.split())
    if len(name) > limits.NAME_LENGTH:
        return None
    if found := _exactly(state, loose(name)):
        return found
    if (parts := _WITH_PLUS.fullmatch(name)) and isinstance(base := find(state, parts[1]), Weapon | Armour):
        return enchanted(base, int(parts[2]))
    if (parts := _PLUS_FIRST.fullmatch(name)) and "+" not in parts[2]:
        return find(state, f"{parts[2]} {parts[1]}")
    for pattern, make in ((_SCROLL, scroll_of), (_WAND, wand_of)):
        if (parts := pattern.fullmatch(name)) and (spell := entry_named(state, "spell", parts[1] or parts[2])):
            return make(spell)
    if (parts := _WITH_MEASURE.fullmatch(name)) and (found := _exactly(state, loose(parts[1]))):
        return found
    singulars = (_exactly(state, singular) for singular in singulars_of(loose(name)))
    return next((ware for ware in singulars if ware and not isinstance(ware, Spell)), None)


def singulars_of(wanted: str) -> Iterator[str]:
    return (wanted.removesuffix(ending) for ending in _PLURALS if wanted.endswith(ending))


def names(state: SlayersState | None) -> Iterator[str]:
    """For suggesting the nearest."""
    yield from (ware.name for ware in own_wares(state))
    yield from (row[language] for _, row in _rows().values() for language in ("name", "german"))
    yield from (name for spell in entries(state, "spell") for name in (spell.name, spell.german) if name)


def not_found(state: SlayersState | None, name: str) -> Malformed:
    return unknown(text("expected.thing"), name, names(state))


def plain_item(name: str, note: str = "") -> Item:
    return Item.checked({"name": name, "note": note})


def as_shipped(piece: N) -> N:
    """Gear from before there were places and prices has those of the gear that ships under its name."""
    key = _keys().get(loose(piece.name)) if not piece.id and isinstance(piece, Weapon | Armour) else None
    ours = _built(key) if key else None
    return ours if isinstance(ours, type(piece)) and ours.name == piece.name else piece


def enchanted(base: Weapon | Armour, plus: int) -> Weapon | Armour:
    points, a_point = (base.bonus, _A_WEAPON_POINT) if isinstance(base, Weapon) else (base.armour, _AN_ARMOUR_POINT)
    price = base.price + 2 * (_ENCHANTING + (points + plus) * a_point) * COINS["gold"]
    german = f"{base.german} +{plus}" if base.german else ""
    return base.edited({"name": f"{base.name} +{plus}", "german": german, "plus": plus, "price": price})


def with_plus_in_name(piece: Weapon | Armour, old_plus: int) -> Weapon | Armour:
    """A name that ends in the old plus follows the new one."""
    old, new = f" +{old_plus}", f" +{piece.plus}" if piece.plus else ""
    spelt = {"name": piece.name, "german": piece.german}
    return piece.edited({field: name.removesuffix(old) + new for field, name in spelt.items() if name.endswith(old)})


def scroll_of(spell: Entry) -> Item:
    return _holding(spell, "Scroll of {}", "Schriftrolle: {}").but(
        id=f"scroll_{spell.key}"[: limits.NAME_LENGTH], verb="read", price=spell.price
    )


def wand_of(spell: Entry) -> Item:
    least = _ENCHANTING * COINS["gold"]
    return _holding(spell, "Wand of {}", "Zauberstab: {}").but(
        id=f"wand_{spell.key}"[: limits.NAME_LENGTH], verb="wand", price=2 * (least + 2 * max(least, spell.price))
    )


def _own_entries(state: SlayersState | None, kind: Kind) -> list[Entry]:
    made = (own.entry for own in state.own_entries.values()) if state else ()
    return [entry for entry in made if entry and entry.kind == kind]


def _holding(spell: Entry, english: str, german: str) -> Item:
    name, german = (
        english.format(spell.name)[: limits.NAME_LENGTH],
        german.format(spell.german or spell.name)[: limits.NAME_LENGTH],
    )
    return Item(name=name, german=german, spell=Spell.of(spell))


def _exactly(state: SlayersState | None, wanted: str) -> Good | None:
    if own := next((ware for ware in own_wares(state) if is_called(ware, wanted)), None):
        return own
    if wanted in _keys():
        return _built(_keys()[wanted])
    spell = entry_named(state, "spell", wanted)
    return Spell.of(spell) if spell else None


@cache
def _rows() -> dict[str, tuple[Group, dict[str, Any]]]:
    gear, items = shipped_table("slayers/gear.toml"), shipped_table("slayers/items.toml")
    tables: dict[Group, Any] = {"weapons": gear, "armour": gear, **dict.fromkeys(_ITEM_GROUPS, items)}
    return {row["id"]: (group, row) for group, table in tables.items() for row in table[group]}


@cache
def _keys() -> dict[str, str]:
    """The id for each name, spelled loosely."""
    also = shipped_table("slayers/gear.toml")["spellings"] | shipped_table("slayers/items.toml")["spellings"]
    return {
        loose(spelling): key
        for key, (_, row) in _rows().items()
        for spelling in (row["name"], row["german"], *also.get(key, ()))
    }


@cache
def _built(key: str) -> Ware:
    group, row = _rows()[key]
    if group in ("weapons", "armour"):
        return (Weapon if group == "weapons" else Armour).checked(row)
    values = {name: value for name, value in row.items() if name in Item.model_fields or name == "plus"} | _magic(row)
    if group == "magic":
        values["tags"] = (*(_built(row["base"]).tags if "base" in row else ()), *row.get("tags", ()), "magic")
    if "base" in row:
        # It keeps its base's id, so that a talent for that kind of weapon counts. The book gives it no price.
        return _built(row["base"]).edited({**values, "id": row["base"], "price": 0})
    return Item.checked(values)


def _magic(row: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if "lends" in row:
        values["talents"] = [Owned(entry=ours("talent", name), rank=rank) for name, rank in row["lends"].items()]
    if "holds" in row:
        values["spell"] = Spell.of(ours("spell", row["holds"]))
    if "works_as" in row:
        effects = (ours("spell", row["works_as"]).use or Use()).effects
        values["use"] = Use(value=row.get("value"), range="touch", effects=effects)
    return values


def ours(kind: Kind, name: str) -> Entry:
    """One that shipped data names."""
    if entry := entry_named(None, kind, name):
        return entry
    raise LookupError(f"no {kind} called {name!r} ships")
