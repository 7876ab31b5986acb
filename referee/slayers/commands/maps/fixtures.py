"""What is built into a map: windows, columns, stairs and lamps, and how dark it is."""

from typing import Literal

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.engine import fog
from referee.engine.scene import FLOOR, SOLID, Segment, Square
from referee.slayers.commands.maps.drawing import put_map, without_stretch
from referee.slayers.model.map import Lamp, Lighting, Map, Stairs
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps.bounds import require_inside, require_line, square_text

Way = Literal["up", "down"]


def add_window(play: SlayersPlay, line: Segment) -> None:
    """Drawn along a thin wall, it takes that stretch of the wall's place."""
    old = play.state.map
    require_line(old, line)
    new = old.but(walls=without_stretch(old.walls, line), windows=(*without_stretch(old.windows, line), line))
    put_map(play, new, text("map.window_drawn"))


def add_column(play: SlayersPlay, corner: Square) -> None:
    old = play.state.map
    if not (0 <= corner[0] <= old.width and 0 <= corner[1] <= old.height):
        raise Impossible("map.outside", x=corner[0], y=corner[1], last_x=old.width, last_y=old.height)
    new = old.but(columns=tuple(sorted({*old.columns, corner})))
    put_map(play, new, text("map.column_drawn", square=square_text(corner)))


def remove_column(play: SlayersPlay, corner: Square) -> None:
    old = play.state.map
    if corner not in old.columns:
        raise Impossible("map.no_column", square=square_text(corner))
    put_map(play, old.but(columns=tuple(other for other in old.columns if other != corner)), text("map.erased"))


def put_lamp(play: SlayersPlay, square: Square, radius: int | None) -> None:
    old = play.state.map
    require_inside(old, square)
    lamp = Lamp(at=square) if radius is None else Lamp.checked({"at": square, "radius": radius})
    new = old.but(lamps=(*(other for other in old.lamps if other.at != square), lamp))
    put_map(play, new, text("light.lamp_put", square=square_text(square), radius=lamp.radius))


def set_lighting(play: SlayersPlay, lighting: Lighting) -> None:
    """Darkness hides nothing without fog, so it turns on the fog that lifts by sight."""
    old = play.state.map
    put_map(play, old.but(lighting=lighting), text("light.set", name=old.name, lighting=Text(f"light.{lighting}")))
    if lighting != "bright" and play.state.fog_on(None) == "off":
        fog.set_mode(play, "sight")


def put_stairs(
    play: SlayersPlay, square: Square, way: Way, map_id: int | None = None, to: Square | None = None
) -> None:
    """With a map and a square, also those at the other end, which lead back. Without, they keep their link."""
    here, old = play.state.current_map or 0, play.state.map.stairs_at(square)
    require_inside(play.state.map, square)
    if map_id is None or to is None:
        stairs = Stairs(at=square, way=way, to=old.to if old else None)
        put_map(play, _with_stairs(play.state.map, stairs), text("stairs.put", square=square_text(square)))
        return
    require_inside(play.state.maps[map_id], to)
    if (map_id, to) == (here, square):
        raise Impossible("stairs.to_themselves")
    back = Stairs(at=to, way="up" if way == "down" else "down", to=(here, square))
    play.store("maps", map_id, _with_stairs(play.state.maps[map_id], back))
    line = text("stairs.linked", square=square_text(square), map=play.state.maps[map_id].name, to=square_text(to))
    put_map(play, _with_stairs(play.state.map, Stairs(at=square, way=way, to=(map_id, to))), line)


def link_back(play: SlayersPlay, square: Square, map_id: int, start: Square) -> None:
    """Makes a square of the current map the other end of stairs that stand elsewhere."""
    stairs = play.state.maps[map_id].stairs_at(start) if map_id in play.state.maps else None
    if stairs is None:
        raise Impossible("stairs.none", square=square_text(start))
    put_stairs(play, square, "up" if stairs.way == "down" else "down", map_id, start)


def _with_stairs(of: Map, stairs: Stairs) -> Map:
    x, y = stairs.at
    rows = fog.painted(of.rows, [stairs.at], FLOOR) if of.rows[y][x] == SOLID else of.rows
    return of.but(rows=rows, stairs=(*(other for other in of.stairs if other.at != stairs.at), stairs))
