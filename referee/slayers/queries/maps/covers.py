"""What is painted out of a map's picture for the players: secret doors, the rooms' keys, and the GM's own boxes."""

from collections.abc import Iterator

from referee.engine.scene import SOLID, Cover, Segment
from referee.slayers.model.map import Box, Door, Map
from referee.slayers.model.state import SlayersState


def covers(state: SlayersState, map_id: int) -> tuple[Cover, ...]:
    of = state.maps[map_id]
    if of.picture is None:
        return ()
    pins = (room.pin for room in state.rooms.values() if room.map == map_id and room.pin)
    # A key that was found in the picture has a box of its own size.
    bare = (Box.of_square(pin) for pin in pins if not any(box.touches(pin) for box in of.covers))
    doors = (_as_wall(of, door) for door in of.doors if door.state == "secret")
    return (*map(plain, (*of.covers, *bare)), *doors)


def plain(box: Box) -> Cover:
    return Cover(box.left, box.top, box.right - box.left, box.bottom - box.top)


def _as_wall(of: Map, door: Door) -> Cover:
    """A blot would give the door away, so it is covered with the wall that stands beside it."""
    if door.line:
        return _along(door.line)
    return Cover(*door.at, 1, 1, next(_steps_to_rock(of, door), None))


def _steps_to_rock(of: Map, door: Door) -> Iterator[tuple[int, int]]:
    x, y = door.at
    for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        if of.holds((x + across, y + down)) and of.rows[y + down][x + across] == SOLID:
            yield across, down


def _along(line: Segment) -> Cover:
    left, right = sorted(line[::2])
    top, bottom = sorted(line[1::2])
    width, height = right - left, bottom - top
    if width >= height:
        return Cover(left, top - 0.5, width, height + 1, (-width if left >= width else width, 0))
    return Cover(left - 0.5, top, width + 1, height, (0, -height if top >= height else height))
