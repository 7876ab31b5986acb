"""Rotating backups in the user's data folder. They are found by path, as a damaged file tells nothing."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Literal

from referee.base.errors import FileProblem
from referee.base.text import tr
from referee.storage import database, picture_pool, rows
from referee.storage.campaign_file import CampaignFile
from referee.storage.folders import SUFFIX, backups_folder, failed, free_path, made, rename

Reason = Literal["routine", "dropped", "migration"]
KEEP_NEWEST = 10
KEEP_DAYS = 30
TIMES_THE_CAMPAIGN = 3
ALWAYS_ALLOWED = 16 * 2**20
_PICTURES_KEPT_INSIDE = 100_000
_TIME = "%Y-%m-%d_%H-%M-%S-%f"


@dataclass(frozen=True)
class Backup:
    path: Path
    campaign: str
    made: datetime
    reason: str
    revision: str


def of(campaign: Path) -> list[Backup]:
    """The backups of one campaign, newest first."""
    return _listed(_folder(campaign), f"*{SUFFIX}")


def every() -> list[Backup]:
    return _listed(backups_folder(), f"*/*{SUFFIX}")


def back_up(file: CampaignFile, reason: Reason, closing: bool = False) -> None:
    """Reading all pooled pictures again would hold up play, so that is done when `closing`."""
    revision = str(file.position().revision)
    earlier = [backup for backup in of(file.path) if backup.reason == reason]
    if earlier and earlier[0].revision == revision and _is_of(earlier[0], file):
        return
    with _new_backup(file.path, reason, revision) as path:
        pictures = file.picture_sizes()
        if sum(pictures.values()) > _PICTURES_KEPT_INSIDE:
            picture_pool.keep(path.parent, pictures, file.picture, rereading=closing)
            file.copy_without_pictures(path)
        else:
            file.copy_to(path)
    first_of_day = {backup.made.date(): backup for backup in earlier}
    kept = earlier[: KEEP_NEWEST - 1] + list(first_of_day.values())[:KEEP_DAYS]
    try:
        for backup in earlier:
            if backup not in kept:
                backup.path.unlink(missing_ok=True)
        _clear_unfinished(path.parent)
        _thin_out(file.path, max(TIMES_THE_CAMPAIGN * file.size, ALWAYS_ALLOWED))
    except OSError as error:
        raise failed(path, error) from error


def back_up_unmigrated(campaign: Path, revision: int) -> None:
    """The file as it is, which the Referee that wrote it can open. It goes beside the campaign if it must."""

    def copy(path: Path) -> None:
        with database.transaction(campaign) as source:
            # Reading first waits for another writer, with a time-out that the backup call lacks.
            database.pragma(source, "user_version")
            with database.new_file(path) as db:
                source.backup(db)

    try:
        with _new_backup(campaign, "migration", str(revision)) as path:
            copy(path)
    except FileProblem:
        copy(free_path(campaign.stem, campaign.parent, tr("file.older_format")))


def restore(backup: Backup) -> Path:
    """Copies a backup to one whole new file. Neither it nor the campaign that it was made of changes."""
    path = free_path(backup.campaign, remark=f"{backup.made:%Y-%m-%d %H-%M}")
    _check(backup)
    with database.transaction(backup.path) as source, database.new_file(path) as db:
        source.backup(db)
        for (digest,) in db.execute("SELECT hash FROM pictures WHERE length(data) = 0").fetchall():
            db.execute("UPDATE pictures SET data = ? WHERE hash = ?", (picture_pool.find(digest), digest))
    return path


def newest_sound(campaign: Path) -> Backup | None:
    return next((backup for backup in of(campaign) if _is_sound(backup)), None)


def _is_sound(backup: Backup) -> bool:
    with suppress(FileProblem):
        _check(backup)
        return True
    return False


def _check(backup: Backup) -> None:
    """Raises for damage. Format 1 has no checksums, so only its pages can tell."""
    version = database.version_of(backup.path)
    with database.transaction(backup.path) as db:
        database.check_pages(db, backup.path)
        if version > 1:
            rows.read(db)


def _is_of(backup: Backup, file: CampaignFile) -> bool:
    """Two copies that were played apart can have the same revision."""
    with suppress(FileProblem), database.transaction(backup.path) as db:
        return rows.descends_from(db, file.position())
    return False


@contextmanager
def _new_backup(campaign: Path, reason: Reason, revision: str) -> Iterator[Path]:
    """It gets its name only when it is whole."""
    path = made(_folder(campaign)) / f"{datetime.now().strftime(_TIME)} {reason} {revision}{SUFFIX}"
    yield path.with_suffix(".part")
    try:
        rename(path.with_suffix(".part"), path)
    except OSError as error:
        raise failed(path, error) from error


def _thin_out(campaign: Path, budget: int) -> None:
    """Removes those made soonest after another, routine ones first. The newest of each kind always stays."""
    size = sum(path.stat().st_size for path in _folder(campaign).rglob("*") if path.is_file())
    for reason in ("routine", "dropped"):
        series = [backup for backup in of(campaign) if backup.reason == reason]
        while size > budget and len(series) > 1:
            gaps = {older: newer.made - older.made for newer, older in pairwise(series)}
            spare = min(gaps, key=gaps.__getitem__)
            size -= spare.path.stat().st_size
            spare.path.unlink()
            series.remove(spare)


def _clear_unfinished(folder: Path) -> None:
    """Removes what a killed program has left. Today's may be another program's backup in the making."""
    for path in folder.glob("*.part*"):
        if path.name < f"{datetime.now() - timedelta(days=1):{_TIME}}":
            path.unlink(missing_ok=True)


def _folder(campaign: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:10]
    return backups_folder() / f"{campaign.stem[:60]} {digest}"


def _listed(folder: Path, pattern: str) -> list[Backup]:
    found = []
    for path in folder.glob(pattern):
        with suppress(ValueError):
            time, reason, revision = path.stem.split(" ")
            campaign = path.parent.name.rpartition(" ")[0]
            found.append(Backup(path, campaign, datetime.strptime(time, _TIME), reason, revision))
    return sorted(found, key=lambda backup: backup.made, reverse=True)
