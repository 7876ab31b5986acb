"""Reading a file that the GM brings, within its limit."""

import json
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from referee.base.errors import FileProblem, Malformed
from referee.base.model import explained
from referee.storage.folders import failed

# What Excel and Windows editors write for English and German.
_ENCODINGS = ["utf_8", "cp1252", "utf_16"]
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


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1, steps=1, chunk_size=len(data) or 1
    ).best()
    if best is None:
        raise Malformed("import.not_text")
    return str(best)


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
