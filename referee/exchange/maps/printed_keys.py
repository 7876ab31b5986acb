"""Finding the keys of rooms that are printed in a map's picture.

Dark and light blobs are cut out at several levels of grey, and those that stand side by side are read as a word. Rubble
and furniture look like some digit here and there. The keys are told from them by sharing one height and one colour.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from referee.exchange.maps import glyphs
from referee.exchange.maps.glyphs import SIGNS, Mask, Numbers
from referee.exchange.maps.grid_finding import on_white

# Left, top, right and bottom, in parts of the picture's width and height.
Box = tuple[float, float, float, float]

_WORKING_SIDE = 1600
_LEVELS = (25, 60, 100, 140, 180)
# In pixels of the working copy.
_LOWEST, _HIGHEST = 9, 260
# In levels of grey, between a blob and what lies around it.
_LEAST_CONTRAST = 55
_MOST_BLOBS = 1500
# How like its signs a word must be to count at all, and to be sure.
_LIKELY, _SURE = 0.76, 0.85
# By how much another sign may fit a blob better than the key's does.
_SECOND_BEST = 0.04
# What the keys of a picture must add up to, each counting by how far it is above likely.
_LEAST_EVIDENCE = 0.24
_FEW_KEYS, _LONGEST_KEY = 3, 3
_SAME_HEIGHT, _SAME_COLOUR = 1.3, 45


class PrintedKey(NamedTuple):
    key: str
    box: Box
    sure: bool


class _Blob(NamedTuple):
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


class _Word(NamedTuple):
    key: str
    score: float
    # Left, top, right and bottom, in pixels.
    box: tuple[int, int, int, int]
    colour: NDArray[np.float64]

    @property
    def height(self) -> int:
        return self.box[3] - self.box[1]

    def is_styled_like(self, other: "_Word") -> bool:
        same_height = 1 / _SAME_HEIGHT <= self.height / other.height <= _SAME_HEIGHT
        return same_height and bool(np.abs(self.colour - other.colour).max() <= _SAME_COLOUR)

    def overlaps(self, other: "_Word") -> bool:
        """A speck within the box of a large sign is no other reading of it."""
        if not 0.5 < self.height / other.height < 2:
            return False
        return all(self.box[axis] < other.box[axis + 2] and other.box[axis] < self.box[axis + 2] for axis in (0, 1))


def find(picture: Image.Image, keys: Collection[str]) -> list[PrintedKey]:
    """The likeliest first. A key may be printed twice, and a picture without keys gives none."""
    wanted = [key for key in keys if len(key) <= _LONGEST_KEY and set(key.upper()) <= set(SIGNS)]
    if not wanted:
        return []
    scale = min(2, _WORKING_SIDE / max(picture.size))
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    working = on_white(picture).resize(size, Image.Resampling.BICUBIC)
    grey, colours = np.asarray(working.convert("L")), np.asarray(working)
    dark, light = ([_side_by_side(_blobs(shade, level)) for level in _LEVELS] for shade in (grey, 255 - grey))
    lettering = _lettering((*dark, *light))
    read = [word for groups in (*dark, *light) for word in _words(groups, lettering, wanted, colours)]
    words = _of_one_style(_apart(read))
    if not _follow_each_other({word.key for word in words if word.score >= _SURE}, wanted):
        return []
    blobs = [blob for groups in (*dark, *light) for group in groups for blob in group]
    # Any upright stroke is like a 1.
    doubted = "1" if sum(word.key == "1" for word in words) > 1 else ""
    return [
        PrintedKey(word.key, _in_parts(word, blobs, size), word.score >= _SURE and word.key != doubted)
        for word in words
    ]


def _blobs(shade: NDArray[np.uint8], level: int) -> list[_Blob]:
    """What is darker than the level, has the size of a sign, and stands out from its ground. From left to right."""
    labels, _ = ndimage.label(shade <= level)
    found = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        height, width = rows.stop - rows.start, columns.stop - columns.start
        if not (_LOWEST <= height <= _HIGHEST and 0.1 * height <= width <= 1.7 * height):
            continue
        rim = 2 + height // 20
        around = np.s_[max(0, rows.start - rim) : rows.stop + rim, max(0, columns.start - rim) : columns.stop + rim]
        inked, shades = labels[around] == label, shade[around]
        if not inked.all() and (contrast := shades[~inked].mean() - shades[inked].mean()) >= _LEAST_CONTRAST:
            found.append((contrast, _Blob(columns.start, rows.start, labels[rows, columns] == label)))
    plainest = sorted(found, key=lambda pair: -pair[0])[:_MOST_BLOBS]
    return sorted((blob for _, blob in plainest), key=lambda blob: blob.left)


def _words(
    found: Sequence[list[_Blob]], lettering: Sequence[list[_Blob]], keys: Sequence[str], colours: NDArray[np.uint8]
) -> Iterator[_Word]:
    """Each group of blobs that reads as a key. A lone wide blob may be two signs that touch."""
    groups = [group for group in found if len(group) <= _LONGEST_KEY]
    groups += [halves for group in groups if len(group) == 1 and (halves := _halves(group[0]))]
    if not groups:
        return
    likeness = glyphs.likeness([blob.mask for group in groups for blob in group])
    for group, signs in zip(groups, np.split(likeness, np.cumsum([len(group) for group in groups])), strict=False):
        if signs.max(axis=1).min() < _LIKELY - _SECOND_BEST:
            continue
        score, key = max(((_score(key, signs), key) for key in keys if len(key) == len(group)), default=(0, ""))
        if score >= _LIKELY and not any(_is_in_line(group, other) for other in lettering):
            first = group[0]
            box = first.left, min(blob.top for blob in group), group[-1].right, max(blob.bottom for blob in group)
            inks = colours[first.top : first.bottom, first.left : first.right][first.mask]
            yield _Word(key, score, box, np.median(inks, axis=0))


def _side_by_side(blobs: Sequence[_Blob]) -> list[list[_Blob]]:
    groups: list[list[_Blob]] = []
    within_reach: list[list[_Blob]] = []
    for blob in blobs:
        within_reach = [group for group in within_reach if blob.left - group[-1].right <= 0.55 * group[-1].height]
        group = next((group for group in within_reach if _follows(blob, group[-1])), None)
        if group is None:
            groups.append([blob])
            within_reach.append(groups[-1])
        else:
            group.append(blob)
    return groups


def _lettering(layers: Sequence[Sequence[list[_Blob]]]) -> list[list[_Blob]]:
    """Words that are too long for a key. A row of flagstones or rubble is none."""
    long = (group for groups in layers for group in groups if len(group) > _LONGEST_KEY)
    return [group for group in long if np.median(glyphs.likeness([blob.mask for blob in group]).max(axis=1)) >= _SURE]


def _is_in_line(group: Sequence[_Blob], other: Sequence[_Blob]) -> bool:
    """The 1 of `1 square = 1 metre` is no key."""
    first, height = group[0], group[0].height
    is_level = abs(first.top - other[0].top) + abs(first.bottom - other[0].bottom) < 0.5 * height
    return is_level and max(other[0].left - group[-1].right, first.left - other[-1].right) < height


def _follows(blob: _Blob, last: _Blob) -> bool:
    slack = 0.18 * last.height
    in_line = abs(blob.top - last.top) <= slack and abs(blob.bottom - last.bottom) <= slack
    return in_line and blob.left >= last.right - slack


def _halves(blob: _Blob) -> list[_Blob]:
    width = blob.right - blob.left
    if width < 0.75 * blob.height:
        return []
    start = round(width * 0.3)
    cut = start + int(blob.mask[:, start : round(width * 0.62)].sum(axis=0).argmin())
    return [blob._replace(mask=blob.mask[:, :cut]), blob._replace(left=blob.left + cut, mask=blob.mask[:, cut:])]


def _score(key: str, signs: Numbers) -> float:
    """A digit competes only with digits, as many a 5 is like an S. A bare bar is a 1 only beside another sign."""
    scores = []
    for sign, likeness in zip(key.upper(), signs, strict=True):
        own = likeness[SIGNS.index(sign)]
        rival = likeness[:10].max() if sign.isdigit() else likeness.max()
        if sign == "1" and len(key) > 1:
            own = max(own, likeness[SIGNS.index("I")] - 2 * _SECOND_BEST)
        scores.append(own - max(0, rival - own) - max(0, likeness.max() - own - _SECOND_BEST))
    return float(np.mean(scores) + min(scores)) / 2


def _apart(words: Sequence[_Word]) -> list[_Word]:
    """Of the readings of one place, the best. That of two signs goes before that of one of them."""
    kept: list[_Word] = []
    for word in sorted(words, key=lambda word: -word.score - 0.12 * len(word.key)):
        if not any(word.overlaps(other) for other in kept):
            kept.append(word)
    return sorted(kept, key=lambda word: -word.score)


def _of_one_style(words: Sequence[_Word]) -> list[_Word]:
    styles = ([word for word in words if word.is_styled_like(model)] for model in words[:60])
    best = max(styles, key=_evidence, default=[])
    return best if _evidence(best) >= _LEAST_EVIDENCE else []


def _evidence(words: Sequence[_Word]) -> float:
    """A key that is read again and again is a pattern of the floor, and strokes prove little."""
    scores: dict[str, list[float]] = {}
    for word in words:
        weight = 1 if word.key.strip("1") else 0.5
        scores.setdefault(word.key, []).append(weight * (word.score - _LIKELY))
    return sum(max(found) / max(1, len(found) - 1) for found in scores.values())


def _follow_each_other(found: Collection[str], keys: Sequence[str]) -> bool:
    """The few rooms of a small map are neighbours in the text, and the numbers that rubble spells are not."""
    return len(found) > _FEW_KEYS or any(key in found and following in found for key, following in pairwise(keys))


def _in_parts(word: _Word, blobs: Sequence[_Blob], size: tuple[int, int]) -> Box:
    """With the ring that is drawn around it, or else with room for the outline and shadow that keys are often given."""
    left, top, right, bottom = word.box
    rim = 0.2 * word.height
    around = (
        blob for blob in blobs if blob.left < left and blob.top < top and blob.right > right and blob.bottom > bottom
    )
    rings = (
        blob for blob in around if 1.3 < blob.height / word.height <= 2.4 and blob.mask.shape[1] < 1.2 * blob.height
    )
    if ring := max(rings, key=lambda blob: blob.mask.size, default=None):
        left, top, right, bottom, rim = ring.left, ring.top, ring.right, ring.bottom, rim / 2
    return (left - rim) / size[0], (top - rim) / size[1], (right + rim) / size[0], (bottom + rim) / size[1]
