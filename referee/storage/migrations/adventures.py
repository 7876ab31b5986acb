"""Format 2 kept all rooms in one list, each with the title of the text that brought it. Format 3 has adventures."""

from referee.storage.migrations.rewriting import Json

FIELDS = ("rooms", "exploration", "title")


def from_sources(records: Json) -> Json:
    """Nothing tells where a table or a creature came from, so those stay the whole campaign's."""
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
        holds = {"rooms": ids, "maps": maps, "tables": [], "bestiary": []}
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


def _is_room(key: str) -> bool:
    return key.startswith("rooms/") and key.count("/") == 1


def _without_source(room: Json) -> Json:
    return {field: value for field, value in room.items() if field != "source"}
