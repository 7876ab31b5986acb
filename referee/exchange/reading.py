"""Reading a file that the GM brings, within its limit."""

import json
from pathlib import Path
from typing import Any

from referee.errors import FileProblem, Malformed
from referee.storage.folders import failed

# What Excel and Windows editors write for English and German.
_ENCODINGS = ["utf_8", "cp1252", "utf_16"]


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
    try:
        return json.loads(data)
    except RecursionError as error:
        raise Malformed("import.json_too_deep") from error
    except json.JSONDecodeError as error:
        raise Malformed("import.json_broken", line=error.lineno, column=error.colno) from error
    except ValueError as error:
        raise Malformed("import.not_text") from error
