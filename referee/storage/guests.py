"""The phones that have joined a campaign. They are kept in the data folder, as a campaign file is handed around."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from referee.base.model import Model
from referee.storage.folders import data_folder, made, replace_file


class Guest(Model):
    heroes: tuple[int, ...] = ()
    language: Literal["en", "de"] = "en"
    # The page with a half-made hero, as JSON.
    making: str = ""


class GuestList(Model):
    # A phone comes back by itself only to the same port.
    port: int = 0
    # By the digest of a phone's cookie, so that this file lets nobody in.
    guests: dict[str, Guest] = Field(default_factory=dict)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def read(campaign: Path, seed: str) -> GuestList:
    """Without a readable file, the players scan the code again."""
    try:
        return GuestList.model_validate_json(_path(campaign, seed).read_bytes())
    except (OSError, ValidationError):
        return GuestList()


def save(campaign: Path, seed: str, guests: GuestList) -> None:
    path = _path(campaign, seed)
    made(path.parent)
    replace_file(path, guests.model_dump_json().encode())


def _path(campaign: Path, seed: str) -> Path:
    """The seed tells a new campaign from an earlier one of the same file name."""
    return data_folder() / "phones" / f"{digest(f'{campaign}/{seed}')[:32]}.json"
