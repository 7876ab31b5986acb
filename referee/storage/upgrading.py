"""Opening a campaign of any known format."""

import os
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from referee.base.errors import FileProblem, Unreadable
from referee.storage import backups, database, schema
from referee.storage.campaign_file import CampaignFile
from referee.storage.database import Db
from referee.storage.migrations import format_2, format_3

# Told how many steps are done, and of how many.
Progress = Callable[[int, int], None]


def opened(path: Path, check: Callable[[CampaignFile], object], progress: Progress | None = None) -> CampaignFile:
    """An older file is migrated in a mirror, checked there, backed up, and only then replaced, in one transaction."""
    if database.version_of(path) == schema.FORMAT_VERSION:
        # Opening may roll back a migration that was killed after it had written the header.
        with database.transaction(path) as db:
            if database.pragma(db, "user_version") == schema.FORMAT_VERSION:
                return CampaignFile(path)
    began_at: list[int] = []

    def upgrade(mirror: Db) -> None:
        began_at.append(_revision(mirror))
        _migrate(mirror, progress or (lambda *_: None))

    file = CampaignFile(path, upgrade)
    try:
        check(file)
    except FileProblem:
        file.close()
        raise
    try:
        if not (os.access(file.path, os.W_OK) and os.access(file.path.parent, os.W_OK)):
            raise FileProblem("file.is_read_only")
        backups.back_up_unmigrated(file.path, began_at[0])
        if not _replace(file, began_at[0]):
            file.close()
            return opened(path, check, progress)
    except FileProblem as problem:
        if isinstance(problem, Unreadable):
            file.close()
            raise
        file.locked = FileProblem("file.not_migrated", path=str(file.path), cause=problem.text)
    return file


def only_read(path: Path) -> CampaignFile:
    """An older file is migrated in its mirror alone, and stays as it is."""
    return CampaignFile(path, lambda mirror: _migrate(mirror, lambda *_: None))


def _migrate(db: Db, progress: Progress) -> None:
    migrations = {1: format_2.campaign, 2: format_3.campaign}
    versions = range(database.pragma(db, "user_version"), schema.FORMAT_VERSION)

    def tell(version: int, done: int, steps: int) -> None:
        progress((versions.index(version) * steps + done) // len(versions), steps)

    with db:
        db.execute("BEGIN")
        for version in versions:
            migrations[version](db, partial(tell, version))
            db.execute(f"PRAGMA user_version = {version + 1}")


def _replace(file: CampaignFile, revision: int) -> bool:
    """False if another program has written to the file since it was read."""
    with file.explaining(), closing(database.connect(file.path)) as db:
        # In this mode the lock outlasts the transaction, which has to end before SQLite copies into the file.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        database.write_durably(db)
        with db:
            db.execute("BEGIN EXCLUSIVE")
            if _revision(db) != revision:
                return False
        file.copy_into(db)
    return True


def _revision(db: Db) -> int:
    return int(db.execute("SELECT revision FROM campaign").fetchone()[0])
