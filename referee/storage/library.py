"""The GM's own library of creatures, in the user's data folder, which every campaign can draw on."""

import base64
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import Field

from referee.base.errors import FileProblem
from referee.base.model import Model
from referee.engine.scene import Square
from referee.slayers.commands.characters import roster, stocking
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.storage.folders import data_folder, failed, made, replace_file
from referee.storage.migrations import format_2, format_3

VERSION = 3
_MIGRATIONS = {1: format_2.library, 2: format_3.library}


class Library(Model):
    version: int = VERSION
    creatures: tuple[Character, ...] = ()
    # Base64, by hash.
    portraits: dict[str, str] = Field(default_factory=dict)

    def portrait(self, creature: Character) -> bytes | None:
        stored = self.portraits.get(creature.portrait or "")
        return base64.b64decode(stored) if stored else None


def read() -> Library:
    saved = _saved()
    version = saved.get("version", 1)
    if version not in (*_MIGRATIONS, VERSION):
        raise FileProblem("file.newer", path=str(_path()), version=str(version), known=VERSION)
    try:
        for older in range(int(version), VERSION):
            saved = _MIGRATIONS[older](saved)
        return Library.model_validate(saved)
    except (ValueError, LookupError, TypeError) as error:
        raise FileProblem("file.damaged", path=str(_path())) from error


def _saved() -> dict[str, Any]:
    try:
        return dict(json.loads(_path().read_bytes())) if _path().exists() else {"version": VERSION}
    except OSError as error:
        raise failed(_path(), error) from error
    except (ValueError, TypeError) as error:
        raise FileProblem("file.damaged", path=str(_path())) from error


def add_copies(play: SlayersPlay, number: int, of: Character, near: Square | None, hidden: bool) -> None:
    """Adds creatures from the bestiary or the library. A portrait from the library is copied into the campaign."""
    if of.portrait and (picture := read().portrait(of)):
        roster.store_picture(play, picture)
    roster.add_copies(play, number, of, near, hidden)


def take_into_campaign(play: SlayersPlay, creature: Character) -> None:
    if picture := read().portrait(creature):
        roster.store_picture(play, picture)
    stocking.add(play, [creature])


def displaced_by(creature: Character, among: Iterable[Character]) -> Character | None:
    """The library is outside undo, so whoever would replace this one first keeps it in a campaign."""
    namesakes = (kept for kept in among if kept.name.casefold() == creature.name.casefold())
    return next((kept for kept in namesakes if kept != creature), None)


def keep(creature: Character, portrait: bytes) -> None:
    """Takes the place of a creature of the same name."""
    library = _without(creature.name)
    portraits = {creature.portrait: base64.b64encode(portrait).decode()} if creature.portrait and portrait else {}
    _write(Library(creatures=(*library.creatures, creature), portraits=library.portraits | portraits))


def forget(name: str) -> None:
    _write(_without(name))


def _without(name: str) -> Library:
    library = read()
    creatures = tuple(creature for creature in library.creatures if creature.name.casefold() != name.casefold())
    used = {creature.portrait for creature in creatures}
    return Library(creatures=creatures, portraits={key: data for key, data in library.portraits.items() if key in used})


def _write(library: Library) -> None:
    """A library of an older format is first kept beside it, for the Referee that wrote it."""
    made(_path().parent)
    if (version := _saved().get("version", 1)) < VERSION:
        replace_file(_path().with_stem(f"library (format {version})"), json.dumps(_saved()).encode())
    replace_file(_path(), library.model_dump_json().encode())


def _path() -> Path:
    return data_folder() / "library.json"
