"""The talents, spells and creature abilities of the rulebook. Each table is read when it is first asked for."""

from functools import cache
from typing import Any, Literal, NamedTuple

from referee.base.names import loose
from referee.base.shipped import shipped_table
from referee.slayers.model.entries import Entry

Kind = Literal["talent", "spell", "ability"]
KINDS: tuple[Kind, ...] = ("talent", "spell", "ability")
_FILES: dict[Kind, str] = {"talent": "talents", "spell": "spells", "ability": "abilities"}

_ACCESS = ("level", "rank", "behind")


class Chapter(NamedTuple):
    entries: dict[str, Entry]
    # By every name, loosely spelled. Variants, such as “Vulnerable (fire)”, are only here.
    by_name: dict[str, Entry]


def talents() -> dict[str, Entry]:
    return entries("talent")


def spells() -> dict[str, Entry]:
    return entries("spell")


def abilities() -> dict[str, Entry]:
    return entries("ability")


def entries(kind: Kind) -> dict[str, Entry]:
    """By id, in the order of their English names."""
    return _chapter(kind, _FILES[kind]).entries


def find(name: str, *kinds: Kind) -> Entry | None:
    """By its id or a name in either language, in any letter case. With no kind given, any will do."""
    return next(filter(None, (by_name(kind).get(loose(name)) for kind in kinds or KINDS)), None)


@cache
def by_name(kind: Kind) -> dict[str, Entry]:
    names = _chapter(kind, _FILES[kind]).by_name
    return _chapter(kind, "creature_spells").by_name | names if kind == "spell" else names


def edition_names(kind: str, name: str) -> list[str]:
    """What the English edition calls the talent, spell or class that has this name here."""
    return list(shipped_table("slayers/english_edition.toml").get(kind, {}).get(name, ()))


def has_open_bonus(spell: Entry) -> bool:
    """Whether its bonus depends on something that only the GM knows, such as a lock's value."""
    return bool(shipped_table("slayers/spells.toml").get(spell.id, {}).get("open_bonus"))


@cache
def _chapter(kind: Kind, file: str) -> Chapter:
    chapter = Chapter({}, {})
    for key, row in shipped_table(f"slayers/{file}.toml").items():
        chapter.entries[key] = _indexed(chapter, kind, key, row)
        for variant in row.get("variants", ()):
            use = {"use": row["use"] | variant["use"]} if "use" in variant else {}
            _indexed(chapter, kind, key, {**row, "also": (), "choice": None, **variant, **use})
    return chapter


def _indexed(chapter: Chapter, kind: Kind, key: str, row: dict[str, Any]) -> Entry:
    fields = {name: value for name, value in row.items() if name not in ("also", "variants", "gold", "open_bonus")}
    fields["access"] = [
        {"calling": calling, **dict(zip(_ACCESS, first if kind == "talent" else [first], strict=False))}
        for calling, first in row.get("access", {}).items()
    ]
    entry = Entry.checked({**fields, "id": key, "kind": kind, "price": 100 * row.get("gold", 0)})
    for name in (key, entry.name, entry.german, *row.get("also", ()), *edition_names(kind, entry.name)):
        chapter.by_name.setdefault(loose(name), entry)
    return entry
