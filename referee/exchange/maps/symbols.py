"""The small signs that stand by themselves on a line drawing, such as the box of a pit or the T of a trap."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import ndimage

from referee.exchange.maps import patches
from referee.exchange.maps.grid_finding import on_white
from referee.slayers.model.map import Box, Picture

_WORKING_SIDE = 2000
# In squares: the size of a sign, and the room that is left around it.
_SMALLEST, _LARGEST, _RIM = 0.3, 0.9, 0.03
# In levels of grey. A painted floor is darker than paper, and all of it would look like signs.
_INK, _PAPER = 128, 200


def find(image: Image.Image, picture: Picture) -> Iterator[Box]:
    grey = on_white(image).convert("L")
    grey.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    shades = np.asarray(grey)
    across, down = picture.width / grey.width, picture.height / grey.height
    for rows, columns in ndimage.find_objects(patches.numbered(shades < _INK)):
        width, height = (columns.stop - columns.start) * across, (rows.stop - rows.start) * down
        if not (_SMALLEST <= max(width, height) <= _LARGEST and min(width, height) >= _SMALLEST / 2):
            continue
        around = shades[max(0, rows.start - 2) : rows.stop + 2, max(0, columns.start - 2) : columns.stop + 2]
        if np.median(np.concatenate((around[0], around[-1], around[:, 0], around[:, -1]))) >= _PAPER:
            left, top = picture.x + columns.start * across, picture.y + rows.start * down
            edges = (left - _RIM, top - _RIM, left + width + _RIM, top + height + _RIM)
            yield Box(**{name: round(edge, 2) for name, edge in zip(Box.model_fields, edges, strict=True)})
