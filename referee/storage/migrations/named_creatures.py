"""Format 2 only named a room's creatures. From format 3 on the room holds the figures that the name had then."""

import json
import lzma
from functools import cache

from referee.base.names import loose
from referee.base.shipped import FOLDER, shipped_text
from referee.storage.migrations.rewriting import Json


def with_figures(records: Json) -> Json:
    own = {creature["name"].casefold() for key, creature in records.items() if key.startswith("bestiary/")}
    kept = dict(records)
    for key, record in records.items():
        if key.startswith("rooms/") and key.count("/") == 1:
            kept[key] = {**record, "creatures": [_group_with_figures(group, own) for group in record["creatures"]]}
        elif key.startswith("own_entries/"):
            kept |= _summoned(record, own)
    return kept


def _group_with_figures(group: Json, own: set[str]) -> Json:
    """A name meant the campaign's own creature, else one of ours, else the book's."""
    name = group["creature"].casefold()
    if group["own"] or name in own:
        return group
    ours, book = _still_shipped()
    return {**group, "own": _retired().get(name) or ours.get(name) or book.get(loose(name).removesuffix("ds4"))}


def _summoned(own_entry: Json, own: set[str]) -> Json:
    """They join the bestiary under numbers below 0, which no step of the history has given out."""
    written = json.dumps(own_entry).casefold()
    # Of these three names, a summoning always meant the book's creature.
    names = _retired().keys() - own - {"goblin", "orc", "ogre"}
    return {
        f"bestiary/{-number}": creature
        for number, (name, creature) in enumerate(_retired().items(), 1)
        if name in names and f'"creature": "{name}"' in written
    }


@cache
def _retired() -> Json:
    """Those of our own making that have gone or changed."""
    return _by_name(json.loads(shipped_text("formats/creatures-2.json")))


@cache
def _still_shipped() -> tuple[Json, Json]:
    """The rest of ours by name, and the book's by each of their spellings."""
    shipped = json.loads(lzma.decompress((FOLDER / "formats" / "kept-creatures-2.json.xz").read_bytes()))
    book = {spelling: row["creature"] for row in shipped["book"] for spelling in row["called"]}
    return _by_name(shipped["ours"]), book


def _by_name(creatures: list[Json]) -> Json:
    return {creature["name"].casefold(): creature for creature in creatures}
