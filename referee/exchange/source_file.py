"""Reading a file that the GM brings, within its limit."""

import codecs
import json
import logging
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from referee.base import limits
from referee.base.errors import FileProblem, Malformed
from referee.base.model import explained
from referee.storage.folders import failed

# What Excel and Windows editors write for English and German.
_ENCODINGS = ["utf-8", "windows-1252"]
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Each value takes a hundred times its few bytes once it is parsed.
JSON_VALUES = 1_500_000


class Foreign(BaseModel):
    """A part of another program's JSON. What Referee has no use for is passed over."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @classmethod
    def read(cls, document: object) -> Self:
        try:
            return cls.model_validate(document)
        except ValidationError as error:
            place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error.errors()[0]["loc"])
            raise Malformed("import.bad_value", place=place[1:], cause=explained(error).text) from error


class Point(Foreign):
    x: Annotated[float, Field(ge=-(10**9), le=10**9)]
    y: Annotated[float, Field(ge=-(10**9), le=10**9)]


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise failed(path, error) from error
    if len(data) > limit:
        raise FileProblem("import.too_large", name=path.name, limit=limit // 2**20)
    return data


def name_of(path: Path) -> str:
    """A file's name may hold bytes that are no text."""
    return path.stem.encode(errors="replace").decode().strip()[: limits.NAME_LENGTH]


def decoded(data: bytes) -> str:
    """By its byte order mark if it has one, else in the first of the encodings in which it is valid."""
    from bs4.dammit import UnicodeDammit

    if data in _EMPTY:
        return ""
    # It would warn of bytes that are no text, which the message below says better.
    logging.getLogger("bs4.dammit").disabled = True
    found = UnicodeDammit(data, user_encodings=_ENCODINGS)
    promised = found.original_encoding in (*_ENCODINGS, "utf-16le", "utf-16be")
    if found.unicode_markup is None or found.contains_replacement_characters or not promised:
        raise Malformed("import.not_text")
    return found.unicode_markup


def parsed_json(data: bytes) -> Any:
    if sum(map(data.count, (b",", b"[", b"{"))) > JSON_VALUES:
        raise Malformed("import.json_too_much", limit=JSON_VALUES)
    try:
        return json.loads(data)
    except RecursionError as error:
        raise Malformed("import.json_too_deep") from error
    except json.JSONDecodeError as error:
        raise Malformed("import.json_broken", line=error.lineno, column=error.colno) from error
    except UnicodeDecodeError as error:
        raise Malformed("import.json_encoding") from error
    except ValueError as error:
        raise Malformed("import.json_number") from error
