"""A plain picture as an open map, with a first guess at its grid."""

import re
from math import ceil

from referee.base import limits
from referee.exchange.pictures import Fitted

_PIXELS_A_SQUARE = 70
# With less, the figures in a file's name are more likely its pixels than its squares.
_FEWEST_PIXELS_A_SQUARE = 10
_ASPECT_TOLERANCE = 0.02


def extent(name: str, picture: Fitted) -> tuple[float, float]:
    """The squares that the picture covers, across and down."""
    for found in re.finditer(r"(?<!\d)(\d{1,3})[ _]?[x×][ _]?(\d{1,3})(?!\d)", name, re.IGNORECASE):
        for across, down in ((int(found[1]), int(found[2])), (int(found[2]), int(found[1]))):
            if (
                min(across, down) > 0
                and max(across, down) <= limits.MAP_SIDE
                and picture.width / across >= _FEWEST_PIXELS_A_SQUARE
                and abs(picture.width * down / (picture.height * across) - 1) <= _ASPECT_TOLERANCE
            ):
                return across, down
    longer = max(picture.width, picture.height)
    squares = max(1, min(limits.MAP_SIDE, round(longer / _PIXELS_A_SQUARE)))
    return picture.width * squares / longer, picture.height * squares / longer


def squares_under(length: float) -> int:
    """A sliver of picture gets no square of its own."""
    return max(1, ceil(length - 0.05))
