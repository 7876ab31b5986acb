"""Cells that list gear, modifiers or overrides, such as `Spear (WB+1), Net (WB+0, range_step=2)`.

Figures are written as stat blocks print them, and whatever else a thing has as `field=value`.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.model import Model, plain
from referee.base.text import Text, language, read_number, text
from referee.engine import by_hand
from referee.engine.units import ALL_TESTS, Modifier
from referee.exchange.bestiary import entry_cells, guessing, pieces, spell_cells
from referee.exchange.bestiary.pieces import GAP, Listed
from referee.slayers.book import rulebook
from referee.slayers.model.character import Character
from referee.slayers.model.gear import GEAR_TYPES, Armour, Slot, Spell, Weapon
from referee.slayers.model.simple_spells import SimpleSpell, spell_from

Column = Slot | Literal["modifiers"]
LISTED: tuple[Column, ...] = ("weapons", "armour", "spells", "modifiers")

_FIGURES: dict[Column, dict[str, str]] = {
    "weapons": {"WB": "bonus", "INI": "initiative", "GA": "opponent_defense", "ZZ": "shoot_chant"},
    "armour": {"PA": "armour", "LA": "walk", "INI": "initiative", "AU": "aura"},
    "spells": {"ZB": "bonus"},
    "modifiers": {},
}
_OTHER_CODES = {
    **dict.fromkeys(("AV", "PANZERUNG"), "PA"),
    **dict.fromkeys(("OD", "GEGNERABWEHR", "OPPONENT'S DEFENSE", "OPDEF"), "GA"),
    **dict.fromkeys(("INIT", "INITIATIVE"), "INI"),
    **dict.fromkeys(("MR", "LAUFEN", "WALK"), "LA"),
    **dict.fromkeys(("TSC", "ZIELZAUBER", "TARGETED SPELLCASTING"), "ZZ"),
    **dict.fromkeys(("WAFFENBONUS", "WEAPON BONUS", "BONUS"), "WB"),
    "AURA": "AU",
}
_CODES = "|".join({*_OTHER_CODES, *(code for figures in _FIGURES.values() for code in figures)})
_FIGURE = re.compile(rf"\b({_CODES}):? ?(?=[-+−–\d])([-+−–]? ?[^\s,;()/]*(?:,\d+)?)", re.IGNORECASE)
_FIGURE_FIRST = re.compile(rf"(?<=[(,;]) ?([-+−–] ?\d+(?:[.,]\d)?) ?({_CODES})\b(?= ?[,;)])", re.IGNORECASE)
# A number and no code: `Bite (+2)`, `Bite +2`, `Fur 1`.
_BARE_FIGURE = re.compile(r"([^()]*?[^\W\d]) ?(?:\(([-+−–]?\d\d?)\)|([-+−–]\d\d?)| (\d))")
_BRACKETS = re.compile(r" ?\(((?:[^()]|\([^()]*\))*)\)")
# Only Referee writes these, which tells its spells and modifiers from a stat block's.
_OURS = {"spells": re.compile(r"\b(effect|id|entry:)="), "modifiers": re.compile("stat=")}
# These belong to one fight.
_PASSING = ("cooling", "cast_at", "timer", "until", "until_turn_of")


@lru_cache(maxsize=4096)
def read(column: Column, cell: str) -> Listed[Any]:
    """A spell that is written as in a stat block is a `Printed`, as its figures depend on the whole creature."""
    things: list[Any] = []
    said_ready: list[bool | None] = []
    printed, prose, problems = [], [], list[Text]()
    for piece in pieces.split(pieces.separated(cell), joining=column != "spells"):
        try:
            if column not in _OURS or _OURS[column].search(piece):
                fields, remarks = _fields(column, piece)
                things.append(_made(column, fields))
                said_ready.append(getattr(things[-1], "ready", None) if "ready" in fields else None)
                prose += [f"{things[-1].name} ({remarks})"] if remarks else []
            elif column == "spells":
                printed.append(spell_cells.read(piece))
                prose += [] if printed[-1].is_known else [piece]
            else:
                prose.append(piece)
        except Malformed as error:
            prose.append(piece)
            problems.append(error.text)
    if column in ("weapons", "spells"):
        things = [thing.but(ready=flag) for thing, flag in zip(things, _ready(things, said_ready), strict=True)]
    unknown_spells = tuple(listed.spell.name for listed in printed if not listed.is_known)
    return Listed((*things, *printed), tuple(prose), unknown_spells, tuple(problems))


def written(column: Column, things: Sequence[Any]) -> str:
    unsaid = column not in ("weapons", "spells") or _ready(things, [None] * len(things)) == [t.ready for t in things]
    all_said = not unsaid and (column == "weapons" or not any(thing.ready for thing in things))
    return ", ".join(_piece(column, thing, all_said or (not unsaid and thing.ready), language()) for thing in things)


def read_overrides(cell: str) -> dict[str, float]:
    overrides: dict[str, float] = {}
    for piece in pieces.split(cell):
        stat, _, value = (part.strip() for part in piece.partition("="))
        if stat not in Character.STATS:
            raise unknown(text("word.stat"), stat, Character.STATS)
        overrides[stat] = by_hand.whole(stat, _number(stat, value))
    return overrides


def written_overrides(overrides: Mapping[str, float]) -> str:
    return ", ".join(f"{stat}={plain(value)}" for stat, value in overrides.items())


def _fields(column: Column, piece: str) -> tuple[dict[str, Any], str]:
    """The fields that a piece gives, and what else its brackets say."""
    quoted, fields, rest = pieces.parsed(piece)
    if quoted is None and not fields and column in ("weapons", "armour"):
        rest = _with_codes(column, rest)

    def take(figure: re.Match[str]) -> str:
        code = figure[1].upper()
        if (field := _FIGURES[column].get(_OTHER_CODES.get(code, code))) is None:
            return figure[0]
        figures[field] = figures.get(field, 0) + _number(code, figure[2])
        return GAP

    def take_remarks(brackets: re.Match[str]) -> str:
        """Short brackets with no figure in them, as in “Crossbow (2h)”, are part of the name."""
        if not (GAP in brackets[1] or "+" in brackets[1] or len(piece) > limits.NAME_LENGTH):
            return brackets[0]
        remarks.extend(pieces.split(brackets[1].replace(f"{GAP}/", ",").replace(GAP, ",")))
        return ""

    figures: dict[str, float] = {}
    remarks: list[str] = []
    name = re.sub(rf"{GAP}[,;/ ]*", "", _BRACKETS.sub(take_remarks, _FIGURE.sub(take, rest))).strip()
    if len(name) > limits.NAME_LENGTH:
        remarks.insert(0, name)
    fields = {**figures, **fields, "name": name[: limits.NAME_LENGTH] if quoted is None else quoted}
    if remarks and column != "modifiers":
        fields.setdefault("note", ", ".join(remarks)[: limits.NOTE_LENGTH])
        lent = [owned for remark in remarks if (owned := entry_cells.named(remark)) and owned.entry.kind == "talent"]
        if lent and column != "spells":
            fields.setdefault("talents", lent)
    return fields, ", ".join(remarks)


def _with_codes(column: Slot, piece: str) -> str:
    """Other ways to print a figure become `(WB+2)`. The +1 of gear that ships is its magic."""
    piece = _FIGURE_FIRST.sub(r"\2\1", piece.replace("[", "(").replace("]", ")"))
    bare = None if _FIGURE.search(piece) else _BARE_FIGURE.fullmatch(piece)
    if bare is None or (bare[3] and guessing.known_gear(column, piece)) or (bare[4] and column == "weapons"):
        return piece
    return f"{bare[1]} ({next(iter(_FIGURES[column]))}{bare[2] or bare[3] or bare[4]})"


def _made(column: Column, fields: dict[str, Any]) -> Model:
    for field in fields.keys() & _PASSING:
        raise Malformed("invalid.other", name=field, value=str(fields[field])[:40])
    if column == "modifiers":
        modifier = Modifier.checked(fields)
        if modifier.stat not in (*Character.STATS, ALL_TESTS):
            raise unknown(text("word.stat"), modifier.stat, (*Character.STATS, ALL_TESTS))
        by_hand.whole(modifier.stat, modifier.amount)
        return modifier
    if column == "armour" and len(fields) == 1 and (points := read_number(fields["name"])) is not None:
        return Armour.checked({"name": "Armour", "armour": points})
    if column == "spells":
        # Without an id it is one of the GM's own, which may happen to have a name of the book.
        if (entry := rulebook.find(str(fields.get("id", "")), "spell")) is None:
            return spell_from(fields)
        if (variant := rulebook.find(str(fields["name"]), "spell")) and fields["name"] in (
            variant.name,
            variant.german,
        ):
            entry, fields = variant, fields | {"name": variant.name}
        return spell_from(dict(Spell.of(entry)) | fields)
    figures = set(_FIGURES[column].values())
    if column == "armour" and fields.keys() == {"name", "armour"} and not fields["name"]:
        fields["name"] = "Armour"
    assumed = guessing.gear_like(column, fields["name"])
    if not figures.isdisjoint(fields):
        assumed = {field: value for field, value in assumed.items() if field not in figures - {"shoot_chant"}}
    elif magic := re.search(r" \+([1-9])$", fields["name"]):
        assumed["plus"] = int(magic[1])
    return GEAR_TYPES[column].checked(assumed | fields)


def _ready(things: Sequence[Weapon | Spell], said: Sequence[bool | None]) -> list[bool]:
    """One weapon of each kind and one spell: the one that the sheet says, else the best weapon and the first spell."""
    chosen: dict[str, tuple[bool, int, int, int]] = {}
    for index, (thing, ready) in enumerate(zip(things, said, strict=True)):
        if ready is not False:
            kind, *worth = (
                (thing.kind, thing.bonus, -thing.opponent_defense) if isinstance(thing, Weapon) else ("", 0, 0)
            )
            rank = (bool(ready), int(worth[0]), int(worth[1]), -index)
            chosen[kind] = max(rank, chosen.get(kind, rank))
    return [any(rank[-1] == -index for rank in chosen.values()) for index in range(len(things))]


@lru_cache(maxsize=4096)
def _piece(column: Column, thing: Any, says_ready: bool, in_language: str) -> str:
    """Only what reading would not arrive at by itself is spelled out."""
    figures, name = _FIGURES[column], thing.name
    said = ["stat", "amount"] if column == "modifiers" else []
    if column == "spells":
        if in_language == "de" and rulebook.find(thing.german, "spell") == thing.entry:
            name = thing.german if name == thing.entry.name else name
        said += _telling_fields(thing)
        thing = _as_written(thing)
    said += ["ready"] if says_ready else []
    shown = {code: field for n, (code, field) in enumerate(figures.items()) if getattr(thing, field) or not n}
    told = {field: getattr(thing, field) for field in (*shown.values(), *said)}
    assumed = _as_written(_made(column, {"name": name, **told}))
    chosen_by_list = ("ready",) if column != "armour" else ()
    differing = [f for f, value in thing if value != getattr(assumed, f) and f not in (*_PASSING, *chosen_by_list)]
    parts = [f"{code}{plain(getattr(thing, field)):+}" for code, field in shown.items()]
    parts += [pieces.setting(field, getattr(thing, field)) for field in (*said, *differing)]
    is_plain = re.fullmatch(r"\w[\w .'/+-]*", name) and not _FIGURE.search(name)
    return f"{name if is_plain else json.dumps(name, ensure_ascii=False)} ({', '.join(parts)})"


def _telling_fields(spell: Spell) -> list[str]:
    """Those that say what it does."""
    if SimpleSpell.of(spell):
        return ["effect"]
    return ["id"] if rulebook.find(spell.id, "spell") else ["entry"]


def _as_written(thing: Model) -> Model:
    return (SimpleSpell.of(thing) or thing) if isinstance(thing, Spell) else thing


def _number(name: str, value: str) -> float:
    number = read_number(value.removesuffix("m"))
    if number is None:
        raise Malformed("invalid.number", name=name, value=value[:40])
    return number
