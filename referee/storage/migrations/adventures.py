"""Format 2 kept all rooms in one list, each with the title of the text that brought it. Format 3 has adventures."""

import json
import re
import sqlite3
import zlib
from contextlib import suppress

from referee.storage import rows
from referee.storage.migrations.rewriting import Json

FIELDS = ("rooms", "exploration", "title", "tables", "bestiary")
# By the key and the name of a table or a creature, the title of the text that brought it.
Origins = dict[tuple[str, str], str]
_RECORD = re.compile(r"(rooms|tables|bestiary)/\d+")


def origins(db: sqlite3.Connection) -> Origins:
    """Only the history tells: they came in the same step as an adventure's rooms. A damaged step ends it."""
    found: Origins = {}
    [last_step] = db.execute("SELECT count(*) FROM steps").fetchone()
    with suppress(ValueError, LookupError, TypeError, zlib.error):
        for changes in rows.steps(db, 0, last_step):
            new = _new_records(changes)
            keyed = (record for key, record in new.items() if _is_room(key) and record.get("key") is not None)
            if source := next((room["source"] for room in keyed if room.get("source")), None):
                found |= {(key, _name(record)): source for key, record in new.items() if not _is_room(key)}
    return found


def from_sources(origins: Origins, records: Json) -> Json:
    rooms = {int(key.split("/")[1]): room for key, room in records.items() if _is_room(key)}
    if not rooms:
        return records
    explored = records.get("exploration") or {}
    held = _by_title(rooms, records["title"])
    here = (title for title, ids in held.items() if explored.get("here") in ids)
    current = next(here, list(held)[-1])
    new = {f"rooms/{key}": _without_source(room) for key, room in rooms.items()}
    given_maps: set[int] = set()
    for number, (title, ids) in enumerate(held.items(), 1):
        maps = sorted({rooms[key].get("map") for key in ids} - given_maps - {None})
        given_maps.update(maps)
        keyed = {key for key in ids if rooms[key].get("key") is not None}
        finished = title != current and bool(keyed) and keyed <= set(explored.get("visited", ()))
        others = [room for key, room in rooms.items() if key not in ids]
        holds = {"rooms": ids, "maps": maps, **_brought(records, origins, title, others)}
        new[f"adventures/{number}"] = {"title": title, "finished": finished, **holds}
    return records | new | {"current_adventure": list(held).index(current) + 1}


def with_the_clock_as_it_was(rules: Json) -> Json:
    return {**rules, "room_minutes": 0, "first_hour": 0}


def _by_title(rooms: dict[int, Json], campaign: str) -> dict[str, list[int]]:
    """A room that the GM made joins the one before it in the key. The first such begin an adventure of their own."""
    held: dict[str, list[int]] = {}
    title = campaign
    for key, room in sorted(rooms.items(), key=lambda entry: (entry[1].get("place", 0), entry[0])):
        title = room.get("source") or title
        held.setdefault(title, []).append(key)
    return held


def _new_records(changes: Json) -> Json:
    whole = ((key, change) for key, change in changes.items() if _RECORD.fullmatch(key) and isinstance(change, list))
    return {key: json.loads(after) for key, (before, after) in whole if before is None}


def _brought(records: Json, origins: Origins, title: str, other_rooms: list[Json]) -> dict[str, list[int]]:
    """What the room of another adventure names stays the whole campaign's, so that it means the same there."""
    named = {group["creature"].casefold() for room in other_rooms for group in room.get("creatures", ())}
    named |= {_table_in(find) for room in other_rooms for find in room.get("treasure", ())}
    held: dict[str, list[int]] = {"tables": [], "bestiary": []}
    for (key, name), source in origins.items():
        record = records.get(key)
        if source != title or record is None or _name(record) != name:
            continue
        if named.isdisjoint(word.casefold() for word in (name, record.get("code")) if word):
            kind, number = key.split("/")
            held[kind].append(int(number))
    return held


def _table_in(find: Json) -> str:
    """Without the count and the value of `2C:10`."""
    return re.sub(r"^\d+|:.*", "", find.get("table") or "").casefold()


def _name(record: Json) -> str:
    return str(record.get("title") or record.get("name"))


def _is_room(key: str) -> bool:
    return key.startswith("rooms/") and key.count("/") == 1


def _without_source(room: Json) -> Json:
    return {field: value for field, value in room.items() if field != "source"}
