"""The pieces of a cell that lists things, each a name with figures, remarks or `field=value` in brackets."""

import json
import re
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic_core import to_jsonable_python

from referee.base import limits
from referee.base.errors import Malformed
from referee.base.model import Model, plain
from referee.base.text import Text, text

T = TypeVar("T")

_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_TOKEN = re.compile(rf'{_QUOTED}|[()]|(?<!\d),|,(?!\d)|[;\n]|[^"(),;\n]+|,')
_SETTING = re.compile(rf'\b([a-z_]{{1,20}}) ?(:?)= ?({_QUOTED}|[^\s,;()"]+(?:,\d+)?)')
_QUALIFIER = re.compile(
    r"((leicht|schwer|light|heavy)\w?|long|short|broad|elven|wooden|metal|tower|\w+-) *(\(|$)", re.IGNORECASE
)
_BETWEEN_THINGS = re.compile(
    r"(\d ?[)\]])(?: ?[/&+] ?| (?:und|and|oder|or|sowie) | (?=[^()\[\],;]{1,60}[(\[]))(?=[^\W\d])"
)
# Stands where a figure or a setting has been taken out.
GAP = "\0"


class Listed(NamedTuple, Generic[T]):
    things: tuple[T, ...] = ()
    # What is kept in the creature's notes, and among that the names that mean nothing to Referee.
    prose: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    problems: tuple[Text, ...] = ()


class Piece(NamedTuple):
    # Its name, if that is given in quotation marks.
    quoted: str | None
    settings: dict[str, Any]
    rest: str


def split(cell: str, joining: bool = False) -> list[str]:
    """With `joining`, “Crossbow, light” and “Bite, claw or tail” are one thing each."""
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, _between_separators(cell))):
        alternatives = re.search(r" (oder|or) ", piece.partition("(")[0]) and piece[0] != '"'
        while joining and pieces and not pieces[-1].endswith(")") and (alternatives or _QUALIFIER.match(piece)):
            piece = f"{pieces.pop()}, {piece}"
        pieces.append(piece)
        if len(pieces) > limits.MODIFIERS:
            raise Malformed("invalid.too_long", name=text("sheet.list"), limit=limits.MODIFIERS)
    return pieces


def separated(cell: str) -> str:
    """Commas for what else stands between two things that each have their brackets: `Bite (WB+2) and Claw (WB+1)`."""
    return cell if '"' in cell else _BETWEEN_THINGS.sub(r"\1, ", cell.replace("•", ","))


def parsed(piece: str) -> Piece:
    """`field=value` gives a word or a number, and `field:="…"` JSON."""
    quoted = re.match(rf"{_QUOTED}(?= ?\(|$)", piece)
    rest = piece[quoted.end() :] if quoted else piece
    settings = {field: _value(value, bool(is_json)) for field, is_json, value in _SETTING.findall(rest)}
    return Piece(_value(quoted[0], False) if quoted else None, settings, _SETTING.sub(GAP, rest))


def setting(field: str, value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"\w+", value):
        return f"{field}={value}"
    if isinstance(value, str | int | float):
        return f"{field}={json.dumps(plain(value) if isinstance(value, float) else value, ensure_ascii=False)}"
    return f"{field}:={json.dumps(as_json(value), ensure_ascii=False)}"


def as_json(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, separators=(",", ":"))


def from_json(written: str) -> Any:
    try:
        return json.loads(written, strict=False)
    except (ValueError, RecursionError) as error:
        raise Malformed("sheet.open_quote", value=written[:40]) from error


def _plain(value: object) -> object:
    if isinstance(value, Model):
        return value.model_dump(mode="json", exclude_defaults=True)
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    return [_plain(part) for part in value] if isinstance(value, tuple) else to_jsonable_python(value)


def _value(written: str, is_json: bool) -> Any:
    word = from_json(written) if written.startswith('"') else written
    return from_json(word) if is_json else word


def _between_separators(cell: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(cell):
        depth = max(0, depth + (token[0] == "(") - (token[0] == ")"))
        is_decimal = token[0] == "," and cell[token.start() - 1 : token.end() + 1].replace(",", "").isdigit()
        if not depth and token[0] in ",;\n" and not is_decimal:
            yield cell[start : token.start()]
            start = token.end()
    yield cell[start:]
