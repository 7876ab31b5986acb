"""A draft of a picture's floor: the squares that differ from the plain ground on which a dungeon is drawn."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from PIL import Image, ImageChops

from referee.engine import fog
from referee.engine.scene import FLOOR, SOLID, Square
from referee.exchange.maps.grid_finding import on_white
from referee.slayers.maps.geometry import STEPS, block
from referee.slayers.maps.model import Picture, blank_rows

Colour = tuple[int, ...]
_SAMPLES_A_SIDE = 10
# In levels of the channel that differs most: what still counts as the ground, and as one colour.
_SAME, _SHADE = 22, 3
# The shares of a square that make it floor, and that may close a gap in a winding tunnel.
_MOSTLY, _PARTLY = 0.42, 0.08
# Smaller islands are lettering.
_SMALLEST_ISLAND = 6
# Of the picture's rim, and of all of it.
_RIM_SHARE, _BLANK_SHARE = 0.4, 0.04


def draft(image: Image.Image, picture: Picture, size: Square) -> tuple[str, ...] | None:
    """None where the picture has no plain ground, as on a meadow."""
    image = on_white(image)
    ground = _ground_colour(image)
    if ground is None:
        return None
    shares = _shares(image, ground, picture, size)
    floor = {square for square, share in shares.items() if share >= _MOSTLY}
    floor |= _links(floor, shares)
    floor -= {square for island in _small_islands(floor) for square in island}
    for island in _small_islands(shares.keys() - floor):
        # A room's number, printed in the colour of the ground.
        if min(shares[square] for square in island) >= 2 * _PARTLY:
            floor.update(island)
    if not 0.05 < len(floor) / len(shares) < 0.98:
        return None
    return fog.painted(blank_rows(*size, SOLID), floor, FLOOR)


def _ground_colour(image: Image.Image) -> Colour | None:
    """The colour of most of the rim, or else that of blank paper."""
    side = 96
    data = image.resize((side, side), Image.Resampling.NEAREST).tobytes()
    colours = [tuple(data[at : at + 3]) for at in range(0, len(data), 3)]
    rim = [
        colours[y * side + x] for x, y in product(range(side), repeat=2) if min(x, y, side - 1 - x, side - 1 - y) < 2
    ]

    def share(of: list[Colour], like: Colour) -> float:
        return sum(max(abs(a - b) for a, b in zip(colour, like, strict=True)) <= _SHADE for colour in of) / len(of)

    commonest = Counter(rim).most_common(1)[0][0]
    if share(rim, commonest) >= _RIM_SHARE:
        return commonest
    return (255, 255, 255) if share(colours, (255, 255, 255)) >= _BLANK_SHARE else None


def _shares(image: Image.Image, ground: Colour, picture: Picture, size: Square) -> dict[Square, float]:
    across, down = image.width / picture.width / _SAMPLES_A_SIDE, image.height / picture.height / _SAMPLES_A_SIDE
    placing = (across, 0, -picture.x * image.width / picture.width, 0, down, -picture.y * image.height / picture.height)
    sampled = (size[0] * _SAMPLES_A_SIDE, size[1] * _SAMPLES_A_SIDE)
    laid = image.transform(sampled, Image.Transform.AFFINE, placing, fillcolor=ground)
    red, green, blue = ImageChops.difference(laid, Image.new("RGB", sampled, ground)).split()
    differs = ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda level: 255 if level > _SAME else 0)
    levels = differs.reduce(_SAMPLES_A_SIDE).tobytes()
    return {(at % size[0], at // size[0]): level / 255 for at, level in enumerate(levels)}


def _links(floor: set[Square], shares: dict[Square, float]) -> set[Square]:
    """Where two squares of floor touch only at a corner, the fuller of the two between them."""
    links = set()
    for corner in shares:
        a, b, c, d = block(corner, 2)
        for ends, between in (((a, d), (b, c)), ((b, c), (a, d))):
            if floor.issuperset(ends) and floor.isdisjoint(between):
                links.add(max(between, key=lambda square: shares[square]))
    return {square for square in links if shares[square] >= _PARTLY}


def _small_islands(squares: set[Square]) -> Iterator[list[Square]]:
    left = set(squares)
    while left:
        island = [left.pop()]
        for x, y in island:
            joined = left.intersection((x + dx, y + dy) for dx, dy in STEPS[:4])
            left -= joined
            island += joined
        if len(island) < _SMALLEST_ISLAND:
            yield island
