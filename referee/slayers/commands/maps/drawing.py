"""Making and changing maps. Each function is one stroke, and so one undo step."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.engine import by_hand, fog
from referee.engine.scene import FLOOR, OBSTACLE, ROUGH, SOLID, THICKET, WATER, Segment, Square
from referee.slayers.commands.effects import discovering
from referee.slayers.model.geometry import SLACK, Point, gap
from referee.slayers.model.map import Door, DoorState, Map, MapNote, Trap, blank_rows
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps import space
from referee.slayers.queries.maps.bounds import ERASER, door_on, require_inside, require_line, square_text, thin_door_on
from referee.slayers.queries.maps.ground import Ground

TERRAIN = {"floor": FLOOR, "wall": SOLID, "obstacle": OBSTACLE, "water": WATER, "rough": ROUGH, "thicket": THICKET}


def add_map(play: SlayersPlay, new: Map) -> None:
    """It becomes the current map. A name that is taken gets a number."""
    taken = {other.name.casefold() for other in play.state.maps.values()}
    spellings = (f"{new.name[:100]} {number}" if number > 1 else new.name for number in count(1))
    new = new.but(name=next(name for name in spellings if name.casefold() not in taken))
    play.update(current_map=play.new_id())
    put_map(play, new, text("map.added", name=new.name, width=new.width, height=new.height))


def add_imported_map(play: SlayersPlay, new: Map) -> None:
    """It comes under fog of its own. Sight would pass through the walls of a picture that has not been traced."""
    has_walls = new.picture is None or bool(new.walls) or any(SOLID in row for row in new.rows)
    if play.state.fog != "hand":
        new = new.but(fog="sight" if has_walls else "rooms")
    add_map(play, new)


def new_map(play: SlayersPlay, name: str, width: int, height: int, solid: bool) -> None:
    add_map(play, Map.checked({"name": name, "rows": blank_rows(width, height, SOLID if solid else FLOOR)}))


def new_named_map(play: SlayersPlay, name: str, width: int, height: int, solid: bool) -> None:
    new_map(play, name, width, height, solid)
    play.keep_as_typed(play.state.map.name)


def use_map(play: SlayersPlay, map_id: int) -> None:
    play.update(current_map=map_id)
    play.log(text("map.used", name=play.state.map.name), "gm")


def rename_map(play: SlayersPlay, name: str) -> None:
    old, new = play.state.map, play.state.map.edited({"name": name})
    if any(other.name.casefold() == new.name.casefold() and other is not old for other in play.state.maps.values()):
        raise Impossible("unit.name_taken", name=new.name)
    play.keep_as_typed(new.name)
    put_map(play, new, text("gm.renamed", old=old.name, new=new.name))


def delete_map(play: SlayersPlay) -> None:
    gone, name = play.state.current_map or 0, play.state.map.name
    play.store("maps", gone, None)
    play.store("revealed", gone, None)
    play.put(*(unit.but(map=None, at=None) for unit in play.state.units.values() if unit.map == gone))
    play.update(current_map=max(play.state.maps, default=None))
    _unlink_lost_stairs(play)
    play.log(text("gm.deleted", name=name), "gm")


def resize_map(play: SlayersPlay, width: int, height: int) -> None:
    """Whatever lies outside the new size is dropped, and whoever stands there is taken off the map."""
    old = play.state.map
    rows = tuple(("".join(old.rows[y : y + 1]) + row)[:width] for y, row in enumerate(blank_rows(width, height)))
    new = old.but(rows=rows, draft=None)

    def inside(lines: Sequence[Segment]) -> tuple[Segment, ...]:
        return tuple(line for line in lines if min(line[::2]) <= width and min(line[1::2]) <= height)

    new = new.but(
        walls=inside(old.walls),
        windows=inside(old.windows),
        columns=tuple((x, y) for x, y in old.columns if x <= width and y <= height),
        doors=tuple(door for door in old.doors if new.holds(door.at)),
        traps=tuple(trap for trap in old.traps if new.holds(trap.at)),
        notes=tuple(note for note in old.notes if new.holds(note.at)),
        stairs=tuple(stairs for stairs in old.stairs if new.holds(stairs.at)),
        lamps=tuple(lamp for lamp in old.lamps if new.holds(lamp.at)),
    )
    here = (unit for unit in play.state.units.values() if play.state.square_of(unit))
    play.put(*(unit.but(map=None, at=None) for unit in here if not all(map(new.holds, space.covered(unit)))))
    put_map(play, new, text("map.resized", name=old.name, width=width, height=height))
    _unlink_lost_stairs(play)


def paint(play: SlayersPlay, terrain: str, squares: Sequence[Square]) -> None:
    old = play.state.map
    new = old.but(rows=fog.painted(old.rows, squares, TERRAIN[terrain]))
    if terrain in ("wall", "obstacle"):
        covered = set(squares)
        for square, unit in play.state.standing_on(play.state.current_map).items():
            if square in covered:
                play.refuse("walk.taken", square=square_text(square), name=unit.name)
        new = new.but(doors=tuple(door for door in old.doors if door.line or door.at not in covered))
    if old.draft:
        new = new.but(
            draft=old.draft.but(rows=fog.painted(old.draft.rows, squares, SOLID if terrain == "wall" else FLOOR))
        )
    if new != old:
        put_map(play, new, text("map.painted", what=Text(f"terrain.{terrain}"), count=len(set(squares))))
    else:
        play.answers.append(text("map.already_so", what=Text(f"terrain.{terrain}")))


def draw_room(play: SlayersPlay, squares: Sequence[Square]) -> None:
    """In rock it hollows the squares out. On open ground it puts walls around them."""
    of = play.state.map
    if any(of.rows[y][x] == SOLID for x, y in squares):
        paint(play, "floor", squares)
        return
    around = {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    doors = {door.at for door in of.doors}
    paint(play, "wall", sorted(square for square in around - set(squares) - doors if of.holds(square)))


def add_wall(play: SlayersPlay, line: Segment) -> None:
    """A wall between squares, from one point of the grid to another."""
    old = play.state.map
    require_line(old, line)
    put_map(play, old.but(walls=(*old.walls, line)), text("map.wall_drawn"))


def erase_line(play: SlayersPlay, line: Segment) -> None:
    """Removes the thin walls, windows and doors that lie wholly on a line."""
    old = play.state.map

    def on_it(other: Segment | None) -> bool:
        return other is not None and max(gap(other[:2], line), gap(other[2:], line)) < ERASER

    doors = tuple(door for door in old.doors if not on_it(door.line))
    walls, windows = (tuple(other for other in lines if not on_it(other)) for lines in (old.walls, old.windows))
    new = old.but(walls=walls, windows=windows, doors=doors)
    if new == old:
        raise Impossible("map.nothing_to_erase")
    put_map(play, new, text("map.erased"))


def put_thin_door(play: SlayersPlay, line: Segment, state: DoorState) -> None:
    """Sets the state of the door between two points of the grid, or makes one there."""
    door = thin_door_on(play.state.map, line)
    put_door(play, door.at, state, door.line)


def put_door(play: SlayersPlay, square: Square, state: DoorState, line: Segment | None = None) -> None:
    """Sets the state of the door on a square, or makes one there."""
    old = play.state.map
    require_inside(old, square)
    door = door_on(old, square, line)
    others = tuple(other for other in old.doors if other is not door)
    hewn = line is None and old.rows[square[1]][square[0]] == SOLID
    door = door.but(state=state) if door else Door(at=square, line=line, state=state, hewn=hewn)
    rows = old.rows if door.line else fog.painted(old.rows, [square], FLOOR)
    new = old.but(rows=rows, doors=tuple(sorted((*others, door), key=lambda door: door.at)))
    put_map(play, new, text("map.door", square=square_text(square), state=Text(f"door.{state}")))


def put_trap(play: SlayersPlay, trap: Trap) -> None:
    old = play.state.map
    require_inside(old, trap.at)
    play.store("maps", play.state.current_map or 0, old.but(traps=(*(t for t in old.traps if t.at != trap.at), trap)))


def edit_trap(play: SlayersPlay, square: Square, changes: Mapping[str, Any]) -> None:
    """Changes the trap on a square, or lays one there."""
    old = play.state.map.trap_at(square)
    trap = (old or Trap(at=square)).edited({**changes, "at": square})
    put_trap(play, trap)
    if "name" in changes:
        play.keep_as_typed(trap.name)
    if old:
        by_hand.log_edits(play, old.name, old, trap, changes)
    else:
        play.log(text("map.trap_laid", trap=trap.name, square=square_text(square)), "gm")


def put_note(play: SlayersPlay, square: Square, written: str) -> None:
    """With nothing written, the note goes."""
    old = play.state.map
    require_inside(old, square)
    others = tuple(note for note in old.notes if note.at != square)
    if written.strip():
        notes = (*others, MapNote.checked({"at": square, "text": written}))
        put_map(play, old.but(notes=notes), text("map.noted", square=square_text(square)))
    elif others != old.notes:
        put_map(play, old.but(notes=others), text("map.erased"))


def erase(play: SlayersPlay, points: Sequence[Point]) -> None:
    """Removes whatever has been put on the ground under the points, which are in squares."""
    old, squares = play.state.map, {(int(x), int(y)) for x, y in points}

    def touched(line: Segment) -> bool:
        return any(gap(point, line) < ERASER for point in points)

    new = old.but(
        doors=tuple(door for door in old.doors if not (touched(door.line) if door.line else door.at in squares)),
        traps=tuple(trap for trap in old.traps if trap.at not in squares),
        notes=tuple(note for note in old.notes if note.at not in squares),
        stairs=tuple(stairs for stairs in old.stairs if stairs.at not in squares),
        lamps=tuple(lamp for lamp in old.lamps if lamp.at not in squares),
        walls=tuple(wall for wall in old.walls if not touched(wall)),
        windows=tuple(window for window in old.windows if not touched(window)),
        columns=tuple(column for column in old.columns if not touched((*column, *column))),
        covers=tuple(box for box in old.covers if not any(map(box.holds, points))),
    )
    if new == old:
        raise Impossible("map.nothing_to_erase")
    put_map(play, new, text("map.erased"))
    _unlink_lost_stairs(play)


def without_stretch(lines: Sequence[Segment], stretch: Segment) -> tuple[Segment, ...]:
    """The lines with a gap where the stretch runs along them."""
    kept: list[Segment] = []
    for line in lines:
        (start, end), (first, last) = sorted((line[:2], line[2:])), sorted((stretch[:2], stretch[2:]))
        low, high = max(start, first), min(end, last)
        if low < high and all(gap(point, other) < SLACK for point in (low, high) for other in (line, stretch)):
            kept += [(*first, *other) for first, other in ((start, low), (high, end)) if first != other]
        else:
            kept.append(line)
    return tuple(kept)


def fog_squares(play: SlayersPlay, squares: Sequence[Square], seen: bool) -> None:
    size = play.state.map.size
    fog.brush(play, play.state.current_map or 0, size, squares, seen)
    discovering.show_as_it_is(play, squares)


def fog_room(play: SlayersPlay, square: Square, seen: bool) -> None:
    """A room ends at its doors, even at open ones."""
    require_inside(play.state.map, square)
    fog_squares(play, sorted(Ground(play.state.map, doors_shut=True).room_at(square)), seen)


def put_map(play: SlayersPlay, new: Map, line: Text) -> None:
    play.store("maps", play.state.current_map or 0, new)
    play.log(line, "gm")


def _unlink_lost_stairs(play: SlayersPlay) -> None:
    """Stairs whose other end has gone lead nowhere."""
    ends = {(key, stairs.at) for key, of in play.state.maps.items() for stairs in of.stairs}
    for key, of in play.state.maps.items():
        kept = tuple(stairs if stairs.to in ends else stairs.but(to=None) for stairs in of.stairs)
        if kept != of.stairs:
            play.store("maps", key, of.but(stairs=kept))
