"""The tables that ship in `resources/`."""

import json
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
    """The format of what the window needs as it opens, since TOML is slow to read."""
    return dict(json.loads(shipped_text(path)))


@cache
def shipped_table(path: str) -> dict[str, Any]:
    # Imported late: opening a campaign needs none of these tables.
    import tomllib

    return tomllib.loads(shipped_text(path))
