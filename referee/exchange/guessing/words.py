"""The lists of words in `prose_words.toml`, ready to be looked for."""

from functools import cache
from typing import Literal

from referee.base.shipped import shipped_table
from referee.slayers.queries.adventure.wording import Names

_FILE = "slayers/prose_words.toml"


@cache
def nouns(kind: Literal["no_foes", "treasure", "vessels", "fittings", "places"], german: bool) -> Names[str]:
    """Each means itself as it is listed, in the singular."""
    return Names(((word, word) for word in _in_language(shipped_table(_FILE)["nouns"][kind], german)), german)


@cache
def stand_ins(german: bool) -> Names[str]:
    like = shipped_table(_FILE)["like"]
    return Names(((word, creature) for creature in like for word in _in_language(like[creature], german)), german)


def _in_language(listed: str, german: bool) -> list[str]:
    return [word for word in listed.split(", ") if word.istitle() == german or word.isupper()]
