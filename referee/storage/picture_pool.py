"""The pictures of a campaign's backups. Each is kept once, in a file named by its hash."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from referee.storage.folders import backups_folder, made, replace_file

FOLDER = "pictures"


def keep(backups: Path, sizes: Mapping[str, int], picture: Callable[[str], bytes], rereading: bool) -> None:
    """Writes those that are missing or of another size, and when `rereading` those that do not match their hash."""
    for digest in filter(_is_hash, sizes):
        path = made(backups / FOLDER) / digest
        is_kept = _sound(path) if rereading else _size(path) == sizes[digest] > 0
        if not is_kept and (data := picture(digest)):
            replace_file(path, data)


def find(digest: str) -> bytes:
    """Any campaign's backups will do, as the hash vouches for the picture."""
    paths = backups_folder().glob(f"*/{FOLDER}/{digest}") if _is_hash(digest) else ()
    return next(filter(None, map(_sound, paths)), b"")


def _sound(path: Path) -> bytes:
    with suppress(OSError):
        if sha256(data := path.read_bytes()).hexdigest() == path.name:
            return data
    return b""


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _is_hash(digest: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", digest) is not None
