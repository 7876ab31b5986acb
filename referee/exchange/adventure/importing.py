"""From an adventure or a file of dice tables to the command that brings it into a campaign, as one undo step."""

import re
from functools import partial
from pathlib import Path

from referee.base import limits
from referee.base.errors import Malformed, RefereeError
from referee.base.text import Text, text
from referee.engine import fog
from referee.engine.play import Command
from referee.exchange import source_file
from referee.exchange.adventure import dice_tables, neighbours, outline, reading
from referee.exchange.adventure.reading import Adventure
from referee.exchange.guessing import amounts, creatures
from referee.exchange.guessing import rooms as guessing
from referee.slayers.commands.adventure import loot, rooms, tables
from referee.slayers.commands.adventure.results import AdventureImported
from referee.slayers.commands.characters import stocking
from referee.slayers.model.adventure import Encounter, Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import wording
from referee.slayers.queries.prose import lookup, prose

_SHEETS = (".csv", ".tsv")
# So many lines tell what kind of file it is.
_SAMPLE = 200


def is_dice_table(data: bytes) -> bool:
    """Whether a CSV file's first column holds the numbers of a die, and it is no list of creatures."""
    try:
        start = "\n".join(source_file.decoded(data).splitlines()[:_SAMPLE])
        return not _lists_creatures(start) and bool(dice_tables.from_csv("table", start).tables)
    except RefereeError:
        return False


def is_adventure(data: bytes) -> bool:
    """Whether a text file is prose or a dice table, and no list of creatures."""
    try:
        written = source_file.decoded(data)
    except RefereeError:
        return False
    lines = [line for line in written.splitlines()[:_SAMPLE] if line.strip()]
    # Rows under a header that names no creature's columns are still a list, and are told what they lack.
    is_list = any(len(counts := {line.count(mark) for line in lines}) == 1 and min(counts) > 0 for mark in ",;\t")
    has_headings = any(line.startswith("#") for line in lines) and outline.is_markdown("\n".join(lines))
    return has_headings or not ((is_list and len(lines) > 1) or _lists_creatures("\n".join(lines)))


def from_file(path: Path) -> Command:
    """Reads and checks all that it needs. It touches no campaign, so it can run on any thread."""
    written = source_file.decoded(source_file.read_bytes(path, limits.ADVENTURE_BYTES))
    name = path.stem.encode(errors="replace").decode().strip()[: limits.NAME_LENGTH]
    is_sheet = path.suffix.lower() in _SHEETS
    if is_sheet or (path.suffix.lower() == ".txt" and not outline.is_markdown(written) and _is_tabular(written)):
        found = dice_tables.from_csv(name, written)
        if found.tables:
            return partial(bring_in, adventure=Adventure(name, False, tables=found.tables, remarks=found.remarks))
        if is_sheet:
            raise Malformed("dice_table.not_found")
    adventure = reading.pasted_text(written, name)
    neighbours.add_maps(adventure, path.parent)
    neighbours.add_stat_blocks(adventure, path)
    return partial(bring_in, adventure=adventure)


def from_text(written: str) -> Command:
    adventure = reading.pasted_text(written)
    neighbours.add_maps(adventure, None)
    return partial(bring_in, adventure=adventure)


def contents(adventure: Adventure) -> Text:
    keyed = sum(section.room.key is not None for section in adventure.sections)
    counts = {
        "rooms": keyed,
        "pages": len(adventure.sections) - keyed,
        "maps": len(set(adventure.maps.values())),
        "creatures": len(adventure.creatures),
        "tables": len(adventure.tables),
    }
    parts = tuple(text(f"adventure.{kind}", count=count) for kind, count in counts.items() if count)
    return text("adventure.contents", title=adventure.title, parts=parts)


def bring_in(play: SlayersPlay, adventure: Adventure) -> None:
    """Imported again, an adventure gets its new text, and keeps its pins, its maps and all that the party has done."""
    if not (adventure.sections or adventure.tables or adventure.creatures or adventure.maps):
        raise Malformed("adventure.empty")
    play.log(text("adventure.imported", contents=contents(adventure)), "gm")
    known = {key: room for key, room in play.state.rooms.items() if room.source == adventure.title}
    if adventure.creatures:
        stocking.add(play, adventure.creatures, replacing=bool(known))
    if adventure.tables:
        tables.keep(play, adventure.tables)
    maps = _add_maps(play, adventure, again=bool(known))
    room_ids, place = [], max((room.place for room in play.state.rooms.values()), default=0)
    for section, room in zip(adventure.sections, _proposed(play, adventure), strict=True):
        same = (key for key, old in known.items() if (old.key, old.title) == (room.key, room.title))
        if (room_id := next(same, None)) is not None:
            play.store("rooms", room_id, known.pop(room_id).but(text=room.text))
        else:
            room_id, place = rooms.new_id(play.state), place + 1
            expected = None if section.picture is None or not maps else _nearest(maps, section.picture)
            play.store("rooms", room_id, room.but(place=place, map=expected))
        room_ids.append(room_id)
    first_map = next((found for key in room_ids if (found := play.state.rooms[key].map) is not None), None)
    if maps and play.state.current_map != play.before.current_map:
        play.update(current_map=first_map or next(iter(maps.values())))
    if maps and play.state.fog == "off" and not any(unit.at for unit in play.state.units.values()):
        # Else the players' window would show the whole dungeon, with its keys, as the party arrives.
        fog.set_mode(play, "sight")
    remarks = [*adventure.remarks, *_lacking(play, adventure), *_lacking_tables(play.state, room_ids)]
    for remark in remarks:
        play.log(remark, "gm")
    play.results.append(AdventureImported(tuple(room_ids), tuple(t.title for t in adventure.tables), tuple(remarks)))


def _nearest(maps: dict[int, int], picture: int) -> int:
    """The map of a picture, or of the closest one if it is missing."""
    return maps[min(maps, key=lambda other: abs(other - picture))]


def _add_maps(play: SlayersPlay, adventure: Adventure, again: bool) -> dict[int, int]:
    made: dict[object, int] = {}
    for name, add in dict.fromkeys(adventure.maps.values()):
        map_id = next((key for key, of in play.state.maps.items() if again and of.name == name), None)
        if map_id is None:
            add(play)
        made[add] = map_id or play.state.current_map or 0
    return {index: made[add] for index, (_, add) in adventure.maps.items()}


def _proposed(play: SlayersPlay, adventure: Adventure) -> list[Room]:
    how = lookup.reading(play.state, adventure.german)
    paragraphs = (each for section in adventure.sections for each in prose.paragraphs(section.room.text))
    how = how._replace(compounds=not creatures.are_marked(paragraphs, how))
    found = [guessing.filled(play.state, section.room, how) for section in adventure.sections]
    for creature in adventure.creatures:
        if all(group.creature != creature.name for room in found for group in room.creatures):
            _house(found, creature.name, adventure.german)
    return found


def _lacking(play: SlayersPlay, adventure: Adventure) -> list[Text]:
    linked = lookup.reading(play.state, adventure.german).linked
    pages = (link for link in adventure.links if re.search(r"(?i)\b(bestiar\w+|monsters?|creatures)/", link.target))
    lacking = tuple(dict.fromkeys(link.label for link in pages if not linked(link.target)))
    return [text("adventure.lacks_creatures", names=lacking[:20])] if lacking else []


def _lacking_tables(state: SlayersState, room_ids: list[int]) -> list[Text]:
    finds = (find for key in room_ids for find in state.rooms[key].treasure if loot.lacks_table(state, find))
    lacking = tuple(dict.fromkeys(find.table.partition(":")[0] for find in finds))
    return [text("adventure.lacks_tables", names=lacking[:20])] if lacking else []


def _house(found: list[Room], name: str, german: bool) -> None:
    """Someone with a name is talked of in many rooms, and lives in the last that is called after him or names him."""
    him = wording.Names([(name, name)])
    keyed = [index for index, room in enumerate(found) if room.key is not None]
    homes = [index for index in keyed if any(him.within(found[index].title))]
    homes = homes or [index for index in keyed if any(him.within(found[index].text))]
    counted = (amounts.before(room.text, at.start, german) for room in found for at in him.within(room.text))
    if homes and not any(counted):
        room = found[homes[-1]]
        found[homes[-1]] = room.edited({"creatures": (*room.creatures, Encounter(creature=name))})


def _is_tabular(written: str) -> bool:
    cells = dice_tables.csv_cells(written)
    return sum(len(row) > 1 and row[0][:1].isdigit() for row in cells) * 2 > len(cells)


def _lists_creatures(start: str) -> bool:
    from referee.exchange import spreadsheets
    from referee.exchange.bestiary import layout

    try:
        return bool(spreadsheets.read_csv(start.encode(), layout.columns_named))
    except Malformed:
        return True
