"""What the GM has typed and not yet entered. It is kept apart from the campaign, as it is no step of the game."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from referee.base.errors import FileProblem
from referee.storage.folders import data_folder, made, replace_file


class Draft(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    text: str
    # Why it was not taken, if it has been entered and refused.
    refusal: str = ""


class Drafts(BaseModel):
    """Those of one campaign, by what each is about."""

    model_config = ConfigDict(defer_build=True)

    by_subject: dict[str, Draft] = Field(default_factory=dict)


def path_for(campaign: Path, seed: str) -> Path:
    """The seed tells a new campaign from a deleted one that had its path."""
    digest = sha256(os.fsencode(f"{campaign.resolve()} {seed}")).hexdigest()
    return data_folder() / "drafts" / f"{digest[:16]}.json"


def read(path: Path) -> dict[str, Draft]:
    try:
        written = path.read_bytes()
        return Drafts.model_validate_json(written).by_subject
    except (OSError, ValidationError):
        return {}


def write(path: Path, drafts: dict[str, Draft]) -> None:
    """A data folder that cannot be written must not stop the typing. The backups tell the GM of it."""
    with suppress(FileProblem, OSError):
        if drafts:
            made(path.parent)
            replace_file(path, Drafts(by_subject=drafts).model_dump_json().encode())
        else:
            path.unlink(missing_ok=True)
