"""A map's picture: lining the grid up with it, and the draft of the floor that it suggests."""

from collections.abc import Sequence

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine import fog
from referee.engine.scene import FLOOR, SOLID, Square
from referee.slayers.commands.maps import drawing
from referee.slayers.model.geometry import Point, sides
from referee.slayers.model.map import Box, Draft, Grid, Picture
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps import space
from referee.slayers.queries.maps.picture_grid import carried, laid_out, on_grid, picture_of

# A box that is nearer to a square than this, or flatter, was meant as a square.
_SLIP, _FLATTEST = 0.03, 0.6


def set_grid(play: SlayersPlay, width: float, height: float | None, offset: Square | None) -> None:
    """From a square's size and the place of a corner, in pixels of the imported file."""
    picture, square = picture_of(play.state.map), (width, width if height is None else height)
    if picture.pixels is None:
        raise Impossible("grid.no_pixels")
    if min(square) < 1:
        raise Malformed("grid.too_fine")
    x, y = offset or (0, 0)
    grid = Grid(square=square, offset=(round(x % square[0], 2), round(y % square[1], 2)))
    _lay(play, *on_grid(picture.hash, picture.pixels, grid))


def align_picture(play: SlayersPlay, corner: Point, other: Point, squares: int) -> None:
    """From a box that the GM dragged over so many of the picture's squares each way."""
    picture = picture_of(play.state.map)
    wide, high = (abs(other[axis] - corner[axis]) / max(1, squares) for axis in (0, 1))
    if wide < 0.01:
        raise Malformed("map.box_too_small")
    # Compared in pixels, as the present squares need not be square.
    pixels = picture.pixels or (picture.width, picture.height)
    per_x, per_y = pixels[0] / picture.width, pixels[1] / picture.height
    shape = high * per_y / (wide * per_x)
    if abs(shape - 1) < _SLIP or not _FLATTEST < shape < 1 / _FLATTEST:
        high = wide * per_x / per_y
    left, top = min(corner[0], other[0]) - picture.x, min(corner[1], other[1]) - picture.y
    x, width = laid_out(picture.width / wide, left / wide)
    y, height = laid_out(picture.height / high, top / high)
    square = (round(wide * per_x, 2), round(high * per_y, 2))
    offset = (round(left % wide * per_x, 2), round(top % high * per_y, 2))
    grid = Grid(square=square, offset=offset) if picture.pixels else None
    moved = picture.but(x=x, y=y, width=picture.width / wide, height=picture.height / high, grid=grid)
    _lay(play, moved, (width, height))


def offer_draft(play: SlayersPlay, draft: Draft | None) -> None:
    if draft is None:
        raise Impossible("draft.none_found")
    drawing.put_map(play, play.state.map.but(draft=draft), text("draft.offered"))


def mend_draft(play: SlayersPlay, squares: Sequence[Square], rock: bool) -> None:
    """The thin walls around these squares go."""
    old, mended = _draft(play), set(squares)
    walls = tuple(line for line in old.walls if mended.isdisjoint(sides(line)))
    draft = Draft(rows=fog.painted(old.rows, squares, SOLID if rock else FLOOR), walls=walls)
    drawing.put_map(play, play.state.map.but(draft=draft), text("draft.mended"))


def accept_draft(play: SlayersPlay) -> None:
    """Whatever stands or has been put on the map keeps its square."""
    of, draft = play.state.map, _draft(play)
    standing = (at for unit in play.state.units.values() if play.state.square_of(unit) for at in space.covered(unit))
    kept = {*standing, *(thing.at for things in (of.doors, of.traps, of.stairs) for thing in things)}
    rock = {(x, y) for y, row in enumerate(draft.rows) for x, letter in enumerate(row) if letter == SOLID} - kept
    rows = fog.painted(tuple(row.replace(SOLID, FLOOR) for row in of.rows), rock, SOLID)
    new = of.edited({"rows": rows, "walls": tuple(dict.fromkeys((*of.walls, *draft.walls))), "draft": None})
    if of.fog == "rooms":
        new = new.but(fog="sight")
    drawing.put_map(play, new, text("draft.accepted", count=new.open_cells))


def drop_draft(play: SlayersPlay) -> None:
    _draft(play)
    drawing.put_map(play, play.state.map.but(draft=None), text("draft.dropped"))


def _draft(play: SlayersPlay) -> Draft:
    if (draft := play.state.map.draft) is None:
        raise Impossible("draft.none")
    return draft


def _lay(play: SlayersPlay, picture: Picture, size: Square) -> None:
    of = play.state.map
    covers = tuple(_carried(box, picture_of(of), picture) for box in of.covers)
    play.store("maps", play.state.current_map or 0, of.but(picture=picture, covers=covers))
    drawing.resize_map(play, *size)


def _carried(box: Box, old: Picture, new: Picture) -> Box:
    """Paint stays on the same part of the picture, whatever the grid."""
    left, top = carried((box.left, box.top), old, new)
    right, bottom = carried((box.right, box.bottom), old, new)
    return Box(left=left, top=top, right=right, bottom=bottom)
