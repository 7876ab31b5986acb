"""The tables that ship in `resources/`."""

from functools import cache
from importlib.resources import files
from typing import Any


def shipped_text(path: str) -> str:
    return files("resources").joinpath(path).read_text("utf-8")


@cache
def shipped_table(path: str) -> dict[str, Any]:
    # Imported late: opening a campaign needs none of these tables.
    import tomllib

    return tomllib.loads(shipped_text(path))
