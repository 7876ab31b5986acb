"""Whether a text that is imported is one that the campaign already has."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.base.model import Model
from referee.base.names import folded
from referee.exchange import renewing
from referee.exchange.adventure.reading import Adventure
from referee.exchange.renewing import Offered
from referee.slayers.model.adventure import Room
from referee.slayers.model.adventures import Brought, Held, Import, Imported
from referee.slayers.model.state import SlayersState
from referee.slayers.queries import ownership


class _Contents(NamedTuple):
    """What a text mainly holds. `part` is the part of each thing that is its content, and `marks` tell those apart."""

    kind: Imported
    offered: list[Offered]
    part: str
    marks: set[object]


def offered_room(room: Room) -> Offered:
    """One that the file has renumbered or renamed is still the same room."""
    return Offered((folded(room.heading), folded(room.title), folded(room.key or "")), room)


def earlier_import(state: SlayersState, read: Adventure) -> int | None:
    """Two signs must agree, as many an adventure has an introduction and an entrance, or is saved as `index.md`."""
    if not state.imports:
        return None
    contents = _contents(read)
    signs = {key: _signs(record, read, contents) for key, record in state.imports.items()}
    return max((key for key in signs if signs[key] >= 2), key=lambda key: (signs[key], key), default=None)


def unrecorded(state: SlayersState, read: Adventure) -> Import | None:
    """An adventure of this title that came without a record, as those of older campaigns did.

    Nothing tells what the GM has changed in it, so all that it holds counts as his.
    """
    recorded = {record.adventure for record in state.imports.values()}
    for key, adventure in state.adventures.items():
        if key in recorded or folded(adventure.title) != folded(read.title):
            continue
        brought = [_as_own("rooms", room, offered_room(state.rooms[room])) for room in adventure.rooms]
        brought += [_as_own("maps", map_id, renewing.by_name_and_size(state.maps[map_id])) for map_id in adventure.maps]
        brought += _namesakes(state, key, "tables", read.tables) + _namesakes(state, key, "bestiary", read.creatures)
        record = Import(adventure=key, title=read.title if read.titled else "", brought=tuple(brought))
        if _shares_names(record, _contents(read)) and read.titled:
            return record
    return None


def _namesakes(state: SlayersState, adventure_id: int, kind: Held, in_file: Sequence[Model]) -> list[Brought]:
    wanted = {renewing.by_name(thing).names for thing in in_file}
    ours = {key: renewing.by_name(thing) for key, thing in ownership.at_hand(state, kind, adventure_id).items()}
    return [_as_own(kind, key, offered) for key, offered in ours.items() if offered.names in wanted]


def _as_own(kind: Imported, thing: int, offered: Offered) -> Brought:
    return Brought(kind=kind, names=offered.names, id=thing, marks={})


def _signs(record: Import, read: Adventure, contents: _Contents) -> int:
    both_titled = read.titled and bool(record.title)
    if both_titled and folded(record.title) != folded(read.title):
        return 0
    same_place = bool(read.place) and record.place == read.place
    return sum((both_titled, same_place, _shares_names(record, contents), _shares_contents(record, contents)))


def _contents(read: Adventure) -> _Contents:
    if read.sections:
        return _marked("rooms", [offered_room(section.room) for section in read.sections], "text")
    if read.tables:
        return _marked("tables", list(map(renewing.by_name, read.tables)), renewing.WHOLE)
    return _marked("bestiary", list(map(renewing.by_name, read.creatures)), renewing.WHOLE)


def _marked(kind: Imported, offered: list[Offered], part: str) -> _Contents:
    marks: set[object] = {renewing.marks(kind, each.thing).get(part) for each in offered}
    return _Contents(kind, offered, part, marks - {None})


def _shares_names(record: Import, contents: _Contents) -> bool:
    return renewing.shared(record, contents.kind, contents.offered) >= 0.5


def _shares_contents(record: Import, contents: _Contents) -> bool:
    old = {thing.marks.get(contents.part) for thing in record.brought if thing.kind == contents.kind}
    return len(contents.marks & old) * 2 > len(contents.marks)
