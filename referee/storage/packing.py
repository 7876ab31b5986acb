"""Compression with preset dictionaries. They are part of the file format, and must never change.

zlib makes a short step or line of the log a quarter of its size. A long step mostly holds characters with their copies
of talents, spells and gear, so Zstandard packs it against the rulebook, which is too large for zlib's dictionary.
"""

import sys
import zlib
from functools import cache
from types import ModuleType

from referee.base.shipped import FOLDER, shipped_text

# A stream counts back from the dictionary's end, so a later rulebook in front leaves the earlier streams readable.
RULEBOOKS = (FOLDER / "formats" / "rulebook-3.zst", FOLDER / "formats" / "rulebook-2.zst")
_LONG = 3000
_ZSTANDARD = b"\x28\xb5\x2f\xfd"


@cache
def dictionary() -> bytes:
    return shipped_text("formats/dictionary-2.txt").encode()


def packed(data: bytes) -> bytes:
    if len(data) > _LONG:
        return bytes(_zstd().compress(data, level=9, zstd_dict=_rulebook()))
    packer = _fresh_packer().copy()
    return packer.compress(data) + packer.flush()


def unpacked(data: bytes) -> bytes:
    """Also what was packed without a dictionary. Damage raises zlib.error or ValueError."""
    if not data.startswith(_ZSTANDARD):
        return zlib.decompressobj(zdict=dictionary()).decompress(data)
    try:
        return bytes(_zstd().decompress(data, zstd_dict=_rulebook()))
    except _zstd().ZstdError as error:
        raise ValueError(str(error)) from error


def _zstd() -> ModuleType:
    """Imported late, as most steps are short."""
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


@cache
def _fresh_packer() -> "zlib._Compress":
    """Taking in the dictionary costs more than packing a step does."""
    return zlib.compressobj(zdict=dictionary(), memLevel=5)


@cache
def _rulebook() -> object:
    content = b"".join(_zstd().decompress(path.read_bytes()) for path in RULEBOOKS)
    return _zstd().ZstdDict(content, is_raw=True).as_digested_dict
