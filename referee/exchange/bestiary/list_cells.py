"""Cells that list gear, modifiers or overrides, such as `Spear (WB+1), Net (WB+0, range_step=2)`.

Figures are written as stat blocks print them, and whatever else a thing has as `field=value`.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from referee.base import limits
from referee.base.errors import Malformed, unknown
from referee.base.model import Model, plain
from referee.base.text import read_number, text
from referee.engine import by_hand
from referee.engine.units import ALL_TESTS, Modifier
from referee.exchange.bestiary import guessing
from referee.slayers.characters.character import Character
from referee.slayers.characters.gear import GEAR_TYPES, Armour, Slot, Spell, Weapon

Listed = Slot | Literal["modifiers"]
LISTED: tuple[Listed, ...] = ("weapons", "armour", "spells", "modifiers")

_FIGURES: dict[Listed, dict[str, str]] = {
    "weapons": {"WB": "bonus", "INI": "initiative", "GA": "opponent_defense"},
    "armour": {"PA": "armour", "LA": "walk", "INI": "initiative", "AU": "aura"},
    "spells": {"ZB": "bonus"},
    "modifiers": {},
}
_ENGLISH_CODES = {"AV": "PA", "OD": "GA", "INIT": "INI", "MR": "LA"}
# Only Referee writes these, which tells its spells and modifiers from a stat block's prose.
_OURS = {"spells": "effect", "modifiers": "stat"}
# These belong to one fight.
_PASSING = ("cooling", "timer", "until", "until_turn_of")

_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_TOKEN = re.compile(rf'{_QUOTED}|[()]|(?<!\d),|,(?!\d)|[;\n]|[^"(),;\n]+|,')
_SETTING = re.compile(rf'\b([a-z_]{{1,20}}) ?= ?({_QUOTED}|[^\s,;()"]+(?:,\d+)?)')
_FIGURE = re.compile(
    r"\b(WB|INIT?|GA|PA|LA|AU|ZB|AV|OD|MR):? ?(?=[-+−–\d])([-+−–]? ?[^\s,;()/]*(?:,\d+)?)", re.IGNORECASE
)
_QUALIFIER = re.compile(r"(leicht|schwer|light|heavy)\w? *(\(|$)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def read(column: Listed, cell: str) -> tuple[tuple[Any, ...], str]:
    """The things in a cell, and the text in it that is none."""
    entries, prose = [], []
    for piece in _pieces(cell):
        if column in _OURS and f"{_OURS[column]}=" not in piece:
            prose.append(piece)
        else:
            entries.append(_entry(column, piece))
    things: list[Any] = [_made(column, entry) for entry in entries]
    if column in ("weapons", "spells"):
        ready = _ready(
            things, [thing.ready if "ready" in e else None for thing, e in zip(things, entries, strict=True)]
        )
        things = [thing.but(ready=flag) for thing, flag in zip(things, ready, strict=True)]
    return tuple(things), ", ".join(prose)


def written(column: Listed, things: Sequence[Any]) -> str:
    said = ["stat", "amount"] if column == "modifiers" else ["effect"] if column == "spells" else []
    if column in ("weapons", "spells") and _ready(things, [None] * len(things)) != [thing.ready for thing in things]:
        said.append("ready")
    return ", ".join(_piece(column, thing, said) for thing in things)


def read_overrides(cell: str) -> dict[str, float]:
    overrides: dict[str, float] = {}
    for piece in _pieces(cell):
        stat, _, value = (part.strip() for part in piece.partition("="))
        if stat not in Character.STATS:
            raise unknown(text("word.stat"), stat, Character.STATS)
        overrides[stat] = by_hand.whole(stat, _number(stat, value))
    return overrides


def written_overrides(overrides: Mapping[str, float]) -> str:
    return ", ".join(f"{stat}={plain(value)}" for stat, value in overrides.items())


def _pieces(cell: str) -> list[str]:
    """“Crossbow, light” and “Bite, claw or tail” are one thing each."""
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, _split(cell))):
        alternatives = re.search(r" (oder|or) ", piece.partition("(")[0]) and piece[0] != '"'
        while pieces and not pieces[-1].endswith(")") and (alternatives or _QUALIFIER.match(piece)):
            piece = f"{pieces.pop()}, {piece}"
        pieces.append(piece)
        if len(pieces) > limits.MODIFIERS:
            raise Malformed("invalid.too_long", name=text("sheet.list"), limit=limits.MODIFIERS)
    return pieces


def _split(cell: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(cell):
        depth = max(0, depth + (token[0] == "(") - (token[0] == ")"))
        is_decimal = token[0] == "," and cell[token.start() - 1 : token.end() + 1].replace(",", "").isdigit()
        if not depth and token[0] in ",;\n" and not is_decimal:
            yield cell[start : token.start()]
            start = token.end()
    yield cell[start:]


def _entry(column: Listed, piece: str) -> dict[str, Any]:
    quoted = re.match(rf"{_QUOTED}(?= ?\(|$)", piece)
    rest = piece[quoted.end() :] if quoted else piece
    entry: dict[str, Any] = {field: _unquoted(value) for field, value in _SETTING.findall(rest)}

    def take(figure: re.Match[str]) -> str:
        code = figure[1].upper()
        if (field := _FIGURES[column].get(_ENGLISH_CODES.get(code, code))) is None:
            return figure[0]
        entry[field] = _number(code, figure[2])
        return "\0"

    rest = _FIGURE.sub(take, _SETTING.sub("\0", rest))
    name = re.sub(r"\0[,;/ ]*", "", rest)
    name = re.sub(r" ?\( ?\)", "", re.sub(r"[,;] ?\)", ")", name))
    return {**entry, "name": _unquoted(quoted[0]) if quoted else name.strip()}


def _made(column: Listed, entry: dict[str, Any]) -> Model:
    for field in entry.keys() & _PASSING:
        raise Malformed("invalid.other", name=field, value=entry[field][:40])
    if column == "modifiers":
        modifier = Modifier.checked(entry)
        if modifier.stat not in (*Character.STATS, ALL_TESTS):
            raise unknown(text("word.stat"), modifier.stat, (*Character.STATS, ALL_TESTS))
        by_hand.whole(modifier.stat, modifier.amount)
        return modifier
    if column == "armour" and len(entry) == 1 and (points := read_number(entry["name"])) is not None:
        return Armour.checked({"name": "Armour", "armour": points})
    has_figures = not entry.keys().isdisjoint(_FIGURES[column].values())
    return GEAR_TYPES[column].checked(guessing.gear_like(column, entry["name"], has_figures) | entry)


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


def _piece(column: Listed, thing: Any, said: list[str]) -> str:
    """Only what reading would not arrive at by itself is spelled out."""
    figures = _FIGURES[column]
    shown = {code: getattr(thing, f) for n, (code, f) in enumerate(figures.items()) if getattr(thing, f) or not n}
    entry = {"name": thing.name, **{f: getattr(thing, f) for f in (*figures.values(), *said)}}
    assumed = _made(column, entry)
    chosen_by_list = ("ready",) if column != "armour" else ()
    differing = [f for f, value in thing if value != getattr(assumed, f) and f not in (*_PASSING, *chosen_by_list)]
    parts = [f"{code}{plain(amount):+}" for code, amount in shown.items()]
    parts += [f"{field}={_value(getattr(thing, field))}" for field in (*said, *differing)]
    is_plain = re.fullmatch(r"\w[\w .'/+-]*", thing.name) and not _FIGURE.search(thing.name)
    return f"{thing.name if is_plain else json.dumps(thing.name, ensure_ascii=False)} ({', '.join(parts)})"


def _value(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"\w+", value):
        return value
    return json.dumps(plain(value) if isinstance(value, float) else value, ensure_ascii=False)


def _unquoted(value: str) -> str:
    try:
        return str(json.loads(value, strict=False)) if value.startswith('"') else value
    except ValueError as error:
        raise Malformed("sheet.open_quote", value=value[:40]) from error


def _number(name: str, value: str) -> float:
    number = read_number(value.removesuffix("m"))
    if number is None:
        raise Malformed("invalid.number", name=name, value=value[:40])
    return number
