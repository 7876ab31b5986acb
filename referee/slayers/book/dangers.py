"""The dangers of the GM's chapters, and the book's typical traps."""

from functools import cache
from typing import Literal

from referee.base.shipped import shipped_table
from referee.slayers.model.entries import Named


class Danger(Named):
    """Its effects happen to whoever is exposed to it. Their formulas read its measure as `rank`."""

    measure: Literal["metres", "strength", "doses"] = "strength"
    # Until the GM gives another. With 0 it has no measure.
    usual: int = 0


@cache
def dangers() -> dict[str, Danger]:
    rows = shipped_table("slayers/dangers.toml")["dangers"]
    return {key: Danger.checked({**row, "id": key}) for key, row in rows.items()}


class TypicalTrap(Named):
    # The fields of a trap on a map.
    figures: dict[str, int | bool]


@cache
def typical_traps() -> dict[str, TypicalTrap]:
    rows = shipped_table("slayers/dangers.toml")["traps"]
    return {key: TypicalTrap.checked({**row, "id": key}) for key, row in rows.items()}
