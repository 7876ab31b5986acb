"""The user's folders. `REFEREE_HOME` moves them all, for instance onto a USB stick."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs

from referee.base.errors import FileProblem

SUFFIX = ".referee"


def data_folder() -> Path:
    return Path(os.environ.get("REFEREE_HOME") or platformdirs.user_data_dir("referee", appauthor=False))


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise failed(folder, error) from error
    return folder


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def backups_folder() -> Path:
    return data_folder() / "backups"


def file_stem(title: str) -> str:
    """A title as the stem of a file's name that Windows takes too."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]+', " ", title).split())[:60].strip(". ") or "Campaign"
    # These names stand for devices, whatever follows their first dot.
    return re.sub(r"(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]|conin\$|conout\$)(?= *(\.|$))", r"\1_", stem)


def with_ending(path: Path, endings: Sequence[str]) -> Path:
    """The path with the first of these endings added, unless it has one. A dot within a name begins no ending."""
    return path if path.suffix.lower() in endings else path.with_name(path.name.rstrip(". ") + endings[0])


def unused(path: Path) -> Path:
    """The path itself if no file has it, else with a number added."""
    paths: Iterator[Path] = (path.with_stem(f"{path.stem} {n}") if n > 1 else path for n in count(1))
    return next(path for path in paths if not path.exists())


def free_path(title: str, folder: Path | None = None, remark: str = "") -> Path:
    """A path for a new campaign that overwrites nothing."""
    stem = file_stem(title) + (f" ({remark})" if remark else "")
    return unused(made(folder or campaigns_folder()) / f"{stem}{SUFFIX}")


def replace_file(path: Path, data: bytes) -> None:
    """Writes a file whole, or leaves the old one as it is, also across a power cut."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(unfinished, path)
    except OSError as error:
        with suppress(OSError):
            unfinished.unlink()
        raise failed(path, error) from error


def rename(old: Path, new: Path) -> None:
    """A new name reaches the disk with its folder. Windows and some network shares cannot flush one."""
    old.replace(new)
    with suppress(OSError):
        folder = os.open(new.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def failed(path: Path, error: OSError) -> FileProblem:
    return FileProblem("file.failed", path=str(path), cause=error.strerror or str(error))
