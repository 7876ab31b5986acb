"""Titles that can give nothing away."""

import re
from functools import cache

from referee.base.shipped import shipped_table

_ENDINGS = {"english": ("", "s"), "german": ("", "e", "n", "en", "er", "es")}


def is_plain(title: str) -> bool:
    """No list could hold all that spoils, so this one holds what does not."""
    written = re.findall(r"\w+", title.casefold())
    return bool(written) and _plain_words().issuperset(written)


@cache
def _plain_words() -> frozenset[str]:
    lists = shipped_table("slayers/plain_places.toml")
    return frozenset(
        word.casefold() + ending
        for language, endings in _ENDINGS.items()
        for word in lists[language].split(", ")
        for ending in endings
    )
