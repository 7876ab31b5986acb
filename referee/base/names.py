"""Comparing names as people type them."""

import re
import unicodedata
from functools import lru_cache


def folded(name: str) -> str:
    """Two names are the same if this is. Case, underscores and extra spaces do not count."""
    return " ".join(name.casefold().replace("_", " ").split())


@lru_cache(maxsize=8192)
def loose(name: str) -> str:
    """For searching: also without spaces, punctuation and umlauts. It would not tell `Orc 1 1` from `Orc 11`."""
    letters = re.sub(r"\W", "", unicodedata.normalize("NFKD", folded(name)))
    return re.sub(r"(?<=[aou])e", "", letters)
