"""zlib with a preset dictionary, which makes a short step or line of the log a quarter of its size."""

import zlib
from functools import cache

from referee.base.shipped import shipped_text


@cache
def dictionary() -> bytes:
    """It is part of the file format, and must never change."""
    return shipped_text("formats/dictionary-2.txt").encode()


@cache
def _fresh_packer() -> "zlib._Compress":
    """Taking in the dictionary costs more than packing a step does."""
    return zlib.compressobj(zdict=dictionary(), memLevel=5)


def packed(data: bytes) -> bytes:
    packer = _fresh_packer().copy()
    return packer.compress(data) + packer.flush()


def unpacked(data: bytes) -> bytes:
    """Also what was packed without the dictionary."""
    return zlib.decompressobj(zdict=dictionary()).decompress(data)
