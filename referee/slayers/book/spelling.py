"""Comparing names as people type them."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=8192)
def loose(name: str) -> str:
    """Without case, spaces, punctuation and umlauts, however those are spelled."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())
    return re.sub(r"(?<=[aou])e", "", letters)
