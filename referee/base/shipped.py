"""The tables that ship in `resources/`."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import resources

# Not through importlib.resources, whose imports slow the start.
FOLDER = Path(resources.__file__).parent


def shipped_text(path: str) -> str:
    return (FOLDER / path).read_text("utf-8")


@cache
def shipped_json(path: str) -> dict[str, Any]:
    return dict(json.loads(shipped_text(path)))


@cache
def shipped_table(path: str) -> dict[str, Any]:
    return tomllib.loads(shipped_text(path))
