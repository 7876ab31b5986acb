"""Rotating backups in the user's data folder. They are found by path, as a damaged file tells nothing."""

import hashlib
import os
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from referee.storage.campaign_file import CampaignFile
from referee.storage.folders import SUFFIX, data_folder, failed, free_path, made

Reason = Literal["routine", "dropped"]
KEEP_NEWEST = 10
KEEP_DAYS = 30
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
    return _listed(data_folder() / "backups", f"*/*{SUFFIX}")


def back_up(file: CampaignFile, reason: Reason) -> None:
    revision = str(file.revision())
    earlier = [backup for backup in of(file.path) if backup.reason == reason]
    if earlier and earlier[0].revision == revision:
        return
    path = made(_folder(file.path)) / f"{datetime.now().strftime(_TIME)} {reason} {revision}{SUFFIX}"
    # It gets its name only when it is whole.
    unfinished = path.with_suffix(".part")
    file.copy_to(unfinished)
    first_of_day = {backup.made.date(): backup for backup in earlier}
    kept = earlier[: KEEP_NEWEST - 1] + list(first_of_day.values())[:KEEP_DAYS]
    try:
        unfinished.rename(path)
        for backup in earlier:
            if backup not in kept:
                backup.path.unlink(missing_ok=True)
        _clear_unfinished(path.parent)
    except OSError as error:
        raise failed(path, error) from error


def restore(backup: Backup) -> Path:
    """Copies a backup to a new campaign file. Neither it nor the campaign that it was made of changes."""
    path = free_path(f"{backup.campaign} ({backup.made:%Y-%m-%d %H-%M})")
    with closing(CampaignFile(backup.path)) as file:
        file.copy_to(path)
    return path


def _clear_unfinished(folder: Path) -> None:
    """Removes what a killed program has left. Today's may be another program's backup in the making."""
    for path in folder.glob("*.part*"):
        if path.name < f"{datetime.now() - timedelta(days=1):{_TIME}}":
            path.unlink(missing_ok=True)


def _folder(campaign: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:10]
    return data_folder() / "backups" / f"{campaign.stem[:60]} {digest}"


def _listed(folder: Path, pattern: str) -> list[Backup]:
    found = []
    for path in folder.glob(pattern):
        with suppress(ValueError):
            time, reason, revision = path.stem.split(" ")
            campaign = path.parent.name.rpartition(" ")[0]
            found.append(Backup(path, campaign, datetime.strptime(time, _TIME), reason, revision))
    return sorted(found, key=lambda backup: backup.made, reverse=True)
