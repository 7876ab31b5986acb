"""Bringing an adventure that has been read, or a file of dice tables, into a campaign as one undo step."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from string import ascii_lowercase

from referee.base.errors import Malformed
from referee.base.text import Text, text
from referee.exchange import importing_again, renewing
from referee.exchange.adventure import proposals, recognising
from referee.exchange.adventure.reading import Adventure
from referee.exchange.renewing import Renewal
from referee.slayers.commands.adventure import adventures, rooms, tables
from referee.slayers.commands.adventure.results import AdventureImported
from referee.slayers.commands.characters import stocking
from referee.slayers.model.adventure import Room
from referee.slayers.model.adventures import Import
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.adventure import open_questions


def contents(read: Adventure) -> Text:
    keyed = sum(section.room.key is not None for section in read.sections)
    counts = {
        "rooms": keyed,
        "pages": len(read.sections) - keyed,
        "maps": len(set(read.maps.values())),
        "creatures": len(read.creatures),
        "tables": len(read.tables),
    }
    parts = tuple(text(f"adventure.{kind}", count=count) for kind, count in counts.items() if count)
    return text("adventure.contents", title=read.title, parts=parts)


def bring_in(play: SlayersPlay, read: Adventure) -> None:
    """It becomes the current adventure. A file of nothing but tables or creatures is the whole campaign's."""
    if not (read.sections or read.tables or read.creatures or read.maps):
        raise Malformed("adventure.empty")
    play.log(text("adventure.imported", contents=contents(read)), "gm")
    earlier = recognising.earlier_import(play.state, read)
    record = play.state.imports[earlier] if earlier else recognising.unrecorded(play.state, read) or Import()
    home = record.adventure
    if home is None and _is_an_adventure(read):
        home = adventures.begin(play, read.title)
    play.update(current_adventure=home or play.state.current_adventure)
    title = read.title if read.titled else ""
    renewal = Renewal(play, earlier, record.but(adventure=home, title=title, place=read.place))
    _bring_creatures(renewal, read, home)
    table_ids = _bring_tables(renewal, read, home)
    map_ids = _bring_maps(renewal, read, home)
    room_ids = _bring_rooms(renewal, proposals.on_maps(read, map_ids), home)
    renewal.finish()
    _turn_to_first_map(play, map_ids, room_ids)
    for remark in (*read.remarks, *open_questions.listed(play.state, room_ids)):
        play.log(remark, "gm")
    play.results.append(AdventureImported(tuple(room_ids), tuple(table_ids), tuple(read.remarks)))


def _is_an_adventure(read: Adventure) -> bool:
    has_rooms = any(section.room.key is not None for section in read.sections)
    return has_rooms or bool(read.maps) or not (read.tables or read.creatures)


def _bring_creatures(renewal: Renewal, read: Adventure, home: int | None) -> None:
    def add(new: list[int]) -> list[int | None]:
        ids = stocking.add(renewal.play, [read.creatures[at] for at in new], home)
        adventures.hold(renewal.play, home, "bestiary", _present(ids))
        return ids

    renewal.bring("bestiary", list(map(renewing.by_name, read.creatures)), add)


def _bring_tables(renewal: Renewal, read: Adventure, home: int | None) -> list[int]:
    def add(new: list[int]) -> list[int]:
        return tables.keep(renewal.play, [read.tables[at] for at in new], home)

    return _present(renewal.bring("tables", list(map(renewing.by_name, read.tables)), add))


def _bring_maps(renewal: Renewal, read: Adventure, home: int | None) -> dict[int, int]:
    """Gives the map of each picture. Several may show the same."""
    play = renewal.play
    commands = list(dict.fromkeys(new.add for new in read.maps.values()))
    rehearsals = [importing_again.rehearsed(play, "maps", command) for command in commands]

    def add(new: list[int]) -> list[int]:
        ids = [importing_again.added(play, "maps", commands[at]) for at in new]
        adventures.hold(play, home, "maps", ids)
        return ids

    for _, rehearsal in rehearsals:
        play.pictures |= rehearsal.pictures
    made = dict(zip(commands, renewal.bring("maps", [offered for offered, _ in rehearsals], add), strict=True))
    return {picture: map_id for picture, new in read.maps.items() if (map_id := made[new.add]) is not None}


def _bring_rooms(renewal: Renewal, proposed: Sequence[Room], home: int | None) -> list[int]:
    play, old = renewal.play, renewal.play.state.rooms

    def add(new: list[int]) -> list[int]:
        held = play.state.adventures[home].rooms if home else ()
        taken = {play.state.rooms[room_id].key for room_id in held}
        added = [_with_free_key(proposed[at], taken, proposed) for at in new]
        ids = rooms.append(play, added)
        adventures.hold(play, home, "rooms", ids)
        renewal.tell_new([room.heading for room in added])
        return ids

    room_ids = _present(renewal.bring("rooms", list(map(recognising.offered_room, proposed)), add))
    for ahead, room_id in pairwise(room_ids) if renewal.is_again else ():
        if room_id not in old:
            rooms.put_behind(play, room_id, ahead)
    return room_ids


def _with_free_key(room: Room, taken: Collection[str | None], proposed: Sequence[Room]) -> Room:
    """A room that is new in the file gives way to one that the GM has given its key meanwhile."""
    if room.key is None or room.key not in taken:
        return room
    used = {*taken, *(other.key for other in proposed)}
    lettered = (room.key + letter for letter in ascii_lowercase)
    return room.but(key=next((key for key in lettered if key not in used), room.key))


def _turn_to_first_map(play: SlayersPlay, map_ids: dict[int, int], room_ids: list[int]) -> None:
    expected = (play.state.rooms[key].map for key in room_ids)
    if play.state.current_map != play.before.current_map:
        play.update(current_map=next(filter(None, expected), next(iter(map_ids.values()))))


def _present(ids: Sequence[int | None]) -> list[int]:
    return [key for key in ids if key is not None]
