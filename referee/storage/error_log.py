"""The log of unexpected errors, in the user's data folder."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from referee.base.errors import FileProblem
from referee.base.text import tr
from referee.storage.folders import data_folder, made


def record(error: BaseException) -> Path:
    """Appends the error with its traceback, and returns the log's path."""
    path = data_folder() / "errors.log"
    with suppress(OSError, FileProblem):
        made(path.parent)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    return path


def report(error: BaseException) -> str:
    """Records the error, and returns what the user is told of it."""
    return tr("error.unexpected", cause=type(error).__name__, path=str(record(error)))
