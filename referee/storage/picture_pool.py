"""The pictures of a campaign's backups. Each is kept once, in a file named by its hash."""

import hashlib
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from referee.storage.folders import backups_folder, made, replace_file

FOLDER = "pictures"


def keep(backups: Path, digests: Iterable[str], picture: Callable[[str], bytes]) -> None:
    for digest in filter(_is_hash, digests):
        if not (path := made(backups / FOLDER) / digest).exists() and (data := picture(digest)):
            replace_file(path, data)


def find(digest: str) -> bytes:
    """Any campaign's backups will do, as the hash vouches for the picture."""
    for path in backups_folder().glob(f"*/{FOLDER}/{digest}") if _is_hash(digest) else ():
        with suppress(OSError):
            if hashlib.sha256(data := path.read_bytes()).hexdigest() == digest:
                return data
    return b""


def _is_hash(digest: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", digest) is not None
