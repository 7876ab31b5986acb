"""Finding the square grid that is drawn on a picture.

Thin lines are picked out and summed along each axis. A comb of evenly spaced teeth is then laid over each sum, at
every spacing. The one that stands out most from chance is the grid: with half the spacing half of the teeth meet
nothing, and with twice the spacing half of the lines go unused.
"""

from array import array
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from statistics import fmean, linear_regression, median, pstdev
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from referee.base import limits
from referee.slayers.model.map import Grid

_WORKING_SIDE = 1800
# In pixels of the working copy. JPEG's blocks have 8.
_FINEST = 9.0
_FEWEST_SQUARES = 2.9
_MOST_PEAKS, _NEARLY_BEST = 60, 0.62
_FEW_LINES, _MOST_TEETH = 5, 0.62
# Against the lines of a comb, those between its teeth.
_FAINT = 0.15
# How far a comb must stand out, in standard errors: each of a pair with like spacings, and one by itself.
_PAIRED, _ALONE = 4.3, 6.0
# The weaker axis against the stronger. Hexes have lines along one axis only.
_BALANCE, _BALANCE_IF_OBLONG = 0.22, 0.55
_LIKE, _MOST_OBLONG = 1.04, 1.5
# In grey levels. Fainter lines are left by compression or scaling.
_FAINTEST = 1.5
# No more than this counts of a line's contrast, so that a few black walls do not outvote the grid.
_CAP = 24
# How far to either side a line is compared with its ground.
_REACHES = (2, 4, 7)


class _Comb(NamedTuple):
    score: float
    spacing: float
    start: float
    # By how many grey levels its lines stand out.
    height: float = 0


def find(picture: Image.Image, size: tuple[int, int]) -> Grid | None:
    """`picture` may be a smaller copy of one whose size in pixels is given."""
    grey = on_white(picture).convert("L")
    grey.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.LANCZOS)
    turned = grey.transpose(Image.Transpose.TRANSPOSE)
    sums = [(_line_sums(grey, dark), _line_sums(turned, dark)) for dark in (True, False)]
    finest = max(_FINEST, max(grey.size) / limits.MAP_SIDE)
    combs = [(_combs(across, finest), _combs(down, finest)) for across, down in sums]
    pairs = [(pair, lines) for (xs, ys), lines in zip(combs, sums, strict=True) if (pair := _best_pair(xs, ys))]
    if not pairs:
        return None
    pair, lines = max(pairs, key=lambda found: _weight(*found[0]))
    is_plain = min(comb.score for comb in pair) >= _ALONE and 1 / _LIKE < pair[0].spacing / pair[1].spacing < _LIKE
    if not is_plain and _weight(*pair) < max(_weight(*axis[:1]) for both in combs for axis in both):
        # Something along one axis alone is plainer than this whole grid.
        return None
    best = [_refined(*axis) for axis in zip(lines, pair, strict=True)]
    axes = list(zip(lines, best, strict=True))
    if all(comb.spacing >= 2 * finest and _has_lines_between(sums, comb) for sums, comb in axes):
        best = [
            _refined(sums, _Comb(comb.score, comb.spacing / 2, comb.start, comb.height * _FAINT)) for sums, comb in axes
        ]
    scales = (size[0] / grey.width, size[1] / grey.height)
    width, height = (round(comb.spacing * scale, 2) for comb, scale in zip(best, scales, strict=True))
    x, y = (round(comb.start % comb.spacing * scale, 1) for comb, scale in zip(best, scales, strict=True))
    return Grid(square=(width, height), offset=(x, y))


def on_white(picture: Image.Image) -> Image.Image:
    if picture.mode != "RGBA":
        return picture.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _line_sums(grey: Image.Image, dark: bool) -> list[float]:
    """For each column, how much more than those around it it looks like a thin upright line."""
    # Blurring along the lines keeps them, and wipes out texture and whatever runs aslant.
    smooth = (grey if dark else ImageChops.invert(grey)).filter(ImageFilter.BoxBlur((0, 4)))
    lines = Image.new("L", grey.size)
    for reach in _REACHES:
        beside = ImageChops.darker(ImageChops.offset(smooth, reach, 0), ImageChops.offset(smooth, -reach, 0))
        lines = ImageChops.add(lines, ImageChops.subtract(beside, smooth).point(lambda level: min(level, _CAP)))
    sums = [level / len(_REACHES) for level in _column_means(lines)]
    return [level - median(sums[max(0, x - 12) : x + 13]) for x, level in enumerate(sums)]


def _best_pair(xs: list[_Comb], ys: list[_Comb]) -> tuple[_Comb, _Comb] | None:
    if not xs or not ys:
        return None
    alike = ((x, y) for x in xs for y in ys if 1 / _LIKE < x.spacing / y.spacing < _LIKE)
    square = max(alike, key=lambda pair: pair[0].score + pair[1].score, default=None)
    x, y = xs[0], ys[0]
    oblong = min(x.score, y.score) >= _ALONE and 1 / _MOST_OBLONG <= x.spacing / y.spacing <= _MOST_OBLONG
    if oblong and _balance(x, y) >= _BALANCE_IF_OBLONG:
        square = x, y
    if square is None:
        return None
    x, y = square
    # Lines that one axis shows clearly vouch for few or faint ones on the other.
    clear = min(x.score, y.score) >= _PAIRED and x.score + y.score >= 2 * _ALONE - 1
    return square if clear and _balance(x, y) >= _BALANCE and max(x.height, y.height) >= _FAINTEST else None


def _weight(*combs: _Comb) -> float:
    return sum(comb.score * sqrt(comb.height) for comb in combs)


def _balance(comb: _Comb, other: _Comb) -> float:
    return min(comb.height, other.height) / max(comb.height, other.height)


def _combs(sums: list[float], finest: float) -> list[_Comb]:
    """Each spacing that does better than those next to it and not far worse than the best, which comes first."""
    # Roots, so that many fair lines count for more than a few strong ones.
    roots = [0.0, *(sqrt(max(0.0, level)) for level in sums), 0.0]
    levelled = [a + 2 * b + c for a, b, c in zip(roots, roots[1:], roots[2:], strict=False)]
    mean, spread = fmean(levelled), pstdev(levelled)
    if spread < 1e-3:
        return []
    strip = Image.frombytes("F", (len(sums), 1), array("f", ((level - mean) / spread for level in levelled)).tobytes())
    tried = [_comb(strip, spacing) for spacing in _spacings(len(sums), finest)]
    peaks = sorted((b for a, b, c in zip(tried, tried[1:], tried[2:], strict=False) if a <= b >= c), reverse=True)
    whole = [comb for peak in peaks[:_MOST_PEAKS] if (comb := _if_unbroken(sums, peak))]
    return [comb for comb in whole if comb.score >= _NEARLY_BEST * whole[0].score]


def _spacings(length: int, finest: float) -> Iterator[float]:
    """So close together that no tooth misses its line by more than half a pixel."""
    spacing = finest
    while spacing <= length / _FEWEST_SQUARES:
        yield spacing
        spacing += 2 * spacing / length


def _comb(strip: Image.Image, spacing: float) -> _Comb:
    """Cuts the strip into lengths of one spacing and stacks them, so that the lines lie on each other."""
    width, teeth = ceil(spacing), ceil(strip.width / spacing)
    stacked = strip.transform((width, teeth), Image.Transform.AFFINE, (1, spacing, -spacing / 2, 0, 0, 0))
    means = _column_means(stacked)
    start = means.index(max(means))
    return _Comb(means[start] * teeth / sqrt(ceil((strip.width - start) / spacing)), spacing, start)


def _if_unbroken(sums: Sequence[float], comb: _Comb) -> _Comb | None:
    """A few walls fit some comb too. A grid has a line at most teeth, and if they are few, at every one."""
    teeth = (round(comb.start + n * comb.spacing) for n in range(ceil(len(sums) / comb.spacing)))
    levels = [max(sums[max(0, at - 1) : at + 2]) for at in teeth if at < len(sums)]
    height = fmean(levels)
    met = [n for n, level in enumerate(levels) if level > height / 3]
    if height <= 0 or len(met) < 2:
        return None
    share = len(met) / (met[-1] - met[0] + 1)
    unbroken = share >= _MOST_TEETH if len(met) > _FEW_LINES else share == 1 and len(met) >= len(levels) - 2
    return comb._replace(height=height) if unbroken else None


def _has_lines_between(sums: Sequence[float], comb: _Comb) -> bool:
    """Where most walls lie on every second line, the faint lines between them are still the grid."""

    def levels(part: float) -> list[float]:
        teeth = (round(comb.start + (n + part) * comb.spacing) for n in range(ceil(len(sums) / comb.spacing)))
        return [max(sums[max(0, at - 2) : at + 2], default=0) for at in teeth]

    met = [n for n, level in enumerate(levels(0)) if level > comb.height / 3]
    between, *beside = (levels(part)[min(met, default=0) : max(met, default=0)] for part in (0.5, 0.25, 0.75))
    if len(between) < 3:
        return False
    return sorted(between)[len(between) // 4] > max(comb.height * _FAINT, 2 * median(beside[0] + beside[1]))


def _column_means(picture: Image.Image) -> list[float]:
    return list(array("f", picture.convert("F").resize((picture.width, 1), Image.Resampling.BOX).tobytes()))


def _refined(sums: Sequence[float], comb: _Comb) -> _Comb:
    """To a fraction of a pixel, by a straight line through the middles of the lines that the comb meets."""
    points = []
    for n in range(ceil((len(sums) - comb.start) / comb.spacing)):
        at = round(comb.start + n * comb.spacing)
        near = [(x + 0.5, sums[x]) for x in range(max(0, at - 2), min(len(sums), at + 3)) if sums[x] > 0]
        if (weight := sum(level for _, level in near)) > comb.height / 2:
            points.append((n, sum(x * level for x, level in near) / weight))
    if len(points) < 3:
        return comb
    slope, intercept = linear_regression(*zip(*points, strict=True))
    return comb._replace(spacing=slope, start=intercept)
