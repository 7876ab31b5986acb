"""The lists of words in `prose_words.toml`, ready to be looked for."""

from functools import cache
from typing import Literal

from referee.base.shipped import shipped_table
from referee.slayers.queries.adventure.wording import Names

_FILE = "slayers/prose_words.toml"


@cache
def nouns(kind: Literal["no_foes", "treasure", "vessels", "fittings", "places"]) -> Names[str]:
    """Each means itself as it is listed, in the singular."""
    return Names((word, word) for word in shipped_table(_FILE)["nouns"][kind].split(", "))


@cache
def stand_ins() -> Names[str]:
    like = shipped_table(_FILE)["like"]
    return Names((word, creature) for creature, words in like.items() for word in words.split(", "))
