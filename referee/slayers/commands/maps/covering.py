"""Painting out, for the players, what a map's picture gives away."""

from referee.base.errors import Impossible, Malformed
from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.commands.maps import drawing
from referee.slayers.model.geometry import Point
from referee.slayers.model.map import Box
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps.bounds import require_inside, square_text

# In squares. A narrower box is a slip of the hand.
_NARROWEST = 0.05


def paint_out(play: SlayersPlay, corner: Point, opposite: Point) -> None:
    of = play.state.map
    if of.picture is None:
        raise Impossible("cover.no_picture", name=of.name)
    left, right = sorted(min(max(point[0], 0), of.width) for point in (corner, opposite))
    top, bottom = sorted(min(max(point[1], 0), of.height) for point in (corner, opposite))
    if min(right - left, bottom - top) < _NARROWEST:
        raise Malformed("cover.too_small")
    box = Box(left=round(left, 2), top=round(top, 2), right=round(right, 2), bottom=round(bottom, 2))
    line = text("cover.laid", square=square_text((int(left), int(top))))
    drawing.put_map(play, of.edited({"covers": (*of.covers, box)}), line)


def paint_out_squares(play: SlayersPlay, corner: Square, opposite: Square | None) -> None:
    opposite = opposite or corner
    for square in (corner, opposite):
        require_inside(play.state.map, square)
    left, right = sorted((corner[0], opposite[0]))
    top, bottom = sorted((corner[1], opposite[1]))
    paint_out(play, (left, top), (right + 1, bottom + 1))


def toggle(play: SlayersPlay, point: Point) -> None:
    """Takes away the paint under a point, or paints out its square."""
    of = play.state.map
    others = tuple(box for box in of.covers if not box.holds(point))
    if others == of.covers:
        paint_out_squares(play, (int(point[0]), int(point[1])), None)
    else:
        drawing.put_map(play, of.but(covers=others), text("cover.lifted"))
