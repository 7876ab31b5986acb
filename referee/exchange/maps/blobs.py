"""The dark and light blobs of a picture that may be signs, cut out at several levels of grey."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from referee.exchange.maps import patches
from referee.exchange.maps.glyphs import Mask
from referee.exchange.maps.grid_finding import on_white

# Left, top, right and bottom, in parts of the picture's width and height.
Part = tuple[float, float, float, float]

_WORKING_SIDE = 1600
_LEVELS = (25, 60, 100, 140, 180)
# In pixels of the working copy.
_LOWEST, _HIGHEST = 9, 260
# In levels of grey, between a blob and what lies around it.
_LEAST_CONTRAST = 55
_MOST_BLOBS = 1500


class Blob(NamedTuple):
    left: int
    top: int
    mask: Mask

    @property
    def height(self) -> int:
        return int(self.mask.shape[0])

    @property
    def right(self) -> int:
        return self.left + int(self.mask.shape[1])

    @property
    def bottom(self) -> int:
        return self.top + self.height


class Cut(NamedTuple):
    # The pixels of the working copy.
    colours: NDArray[np.uint8]
    # The blobs of each level, from left to right.
    layers: list[list[Blob]]

    def colour_of(self, blob: Blob) -> NDArray[np.float64]:
        inks = self.colours[blob.top : blob.bottom, blob.left : blob.right][blob.mask]
        return np.asarray(np.median(inks, axis=0))

    def part(self, left: float, top: float, right: float, bottom: float, rim: float) -> Part:
        height, width = self.colours.shape[:2]
        return (left - rim) / width, (top - rim) / height, (right + rim) / width, (bottom + rim) / height


def cut_out(picture: Image.Image) -> Cut:
    scale = min(2, _WORKING_SIDE / max(picture.size))
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    working = on_white(picture).resize(size, Image.Resampling.BICUBIC)
    grey = np.asarray(working.convert("L"))
    return Cut(np.asarray(working), [_blobs(shade, level) for shade in (grey, 255 - grey) for level in _LEVELS])


def _blobs(shade: NDArray[np.uint8], level: int) -> list[Blob]:
    """What is darker than the level, has the size of a sign, and stands out from its ground. From left to right."""
    labels = patches.numbered(shade <= level)
    found = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        height, width = rows.stop - rows.start, columns.stop - columns.start
        if not (_LOWEST <= height <= _HIGHEST and 0.1 * height <= width <= 1.7 * height):
            continue
        rim = 2 + height // 20
        around = np.s_[max(0, rows.start - rim) : rows.stop + rim, max(0, columns.start - rim) : columns.stop + rim]
        inked, shades = labels[around] == label, shade[around]
        if not inked.all() and (contrast := shades[~inked].mean() - shades[inked].mean()) >= _LEAST_CONTRAST:
            found.append((contrast, Blob(columns.start, rows.start, labels[rows, columns] == label)))
    plainest = sorted(found, key=lambda pair: -pair[0])[:_MOST_BLOBS]
    return sorted((blob for _, blob in plainest), key=lambda blob: blob.left)
