"""What is painted out of a map's picture for the players: secret doors, the rooms' keys, and the GM's own boxes."""

from collections.abc import Iterator

from referee.engine.scene import SOLID, Cover, Segment
from referee.slayers.model.map import Box, Door, Map
from referee.slayers.model.state import SlayersState


def covers(state: SlayersState, map_id: int) -> tuple[Cover, ...]:
    of = state.maps[map_id]
    if of.picture is None:
        return ()
    # A key that was found in the picture has a box of its own size, wherever its pin is moved.
    pins = (room.pin for room in state.rooms.values() if room.map == map_id and room.pin and not room.key_found)
    bare = (Box.of_square(pin) for pin in pins if not any(box.touches(pin) for box in of.covers))
    marks = {door: _mark_of(of, door) for door in of.doors if door.state == "secret"}
    boxes = (box for box in of.covers if box not in marks.values())
    return (*map(plain, (*boxes, *bare)), *(_as_wall(of, door, mark) for door, mark in marks.items()))


def plain(box: Box) -> Cover:
    return Cover(box.left, box.top, box.right - box.left, box.bottom - box.top)


def _mark_of(of: Map, door: Door) -> Box | None:
    """The box around a letter that stands for a door between two squares."""
    if door.line is None:
        return None
    middle = sum(door.line[::2]) / 2, sum(door.line[1::2]) / 2
    small = (box for box in of.covers if max(box.right - box.left, box.bottom - box.top) < 1)
    return next((box for box in small if box.holds(middle)), None)


def _as_wall(of: Map, door: Door, mark: Box | None) -> Cover:
    """A blot would give the door away, so it is covered with the wall that stands beside it."""
    if door.line:
        whole = _along(of.as_drafted(), door.line)
        return plain(mark)._replace(copied_from=whole.copied_from) if mark else whole
    return Cover(*door.at, 1, 1, next(_steps_to_rock(of, door), None))


def _steps_to_rock(of: Map, door: Door) -> Iterator[tuple[int, int]]:
    x, y = door.at
    for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        if of.holds((x + across, y + down)) and of.rows[y + down][x + across] == SOLID:
            yield across, down


def _along(of: Map, line: Segment) -> Cover:
    """Of the two stretches beside it, that is copied which has rock on one side only."""
    left, right = sorted(line[::2])
    top, bottom = sorted(line[1::2])
    width, height = right - left, bottom - top
    if width >= height:
        cover, steps = Cover(left, top - 0.5, width, height + 1), [(-width, 0.0), (width, 0.0)]
    else:
        cover, steps = Cover(left - 0.5, top, width + 1, height), [(0.0, -height), (0.0, height)]
    within = [(across, down) for across, down in steps if left + across >= 0 and top + down >= 0] or steps
    return cover._replace(copied_from=max(within, key=lambda step: _is_outer_wall(of, cover, step)))


def _is_outer_wall(of: Map, cover: Cover, step: tuple[float, float]) -> bool:
    left, top = cover.x + step[0], cover.y + step[1]
    corners = [(int(left + cover.width * share), int(top + cover.height * share)) for share in (0.25, 0.75)]
    return sum(of.holds((x, y)) and of.rows[y][x] != SOLID for x, y in corners) == 1
