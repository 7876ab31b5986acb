"""A draft of a picture's floor and thin walls.

A painted dungeon's floor is what differs from the plain ground. In a line drawing the floor is as blank as the paper,
and is known by the grid that is ruled on it.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from statistics import median

from PIL import Image, ImageChops

from referee.base import limits
from referee.engine import fog
from referee.engine.scene import FLOOR, SOLID, Segment, Square
from referee.exchange.maps import ink
from referee.exchange.maps.grid_finding import on_white
from referee.exchange.maps.ink import Edge
from referee.slayers.model.geometry import STEPS, block
from referee.slayers.model.map import Draft, Picture, blank_rows

# The shares of a square that make it floor, and that may close a gap in a winding tunnel.
_MOSTLY, _PARTLY = 0.42, 0.08
# Smaller islands are lettering.
_SMALLEST_ISLAND = 6
# In a line drawing: the ink that a blank square may hold, and the share of an edge that a dotted line covers.
_BLANK, _DOTTED = 0.04, 0.4
# A wall has so many times the ink of a grid line.
_BOLD = 2.5


def draft(image: Image.Image, picture: Picture, size: Square) -> Draft | None:
    """None where the picture has no plain ground, as on a meadow."""
    samples = ink.on_ground(on_white(image), picture, size)
    if samples is None:
        return None
    shares = ink.in_squares(samples)
    filled, ruled = {square for square, share in shares.items() if share >= _MOSTLY}, _ruled(samples, size)
    inside = ink.in_squares(samples, margin=2)
    blank = {square for square in ruled if inside[square] <= _BLANK}
    at_rim = sum(x in (0, size[0] - 1) or y in (0, size[1] - 1) for x, y in blank)
    # On squared paper the grid also runs around the dungeon.
    if len(blank) > len(filled) / 4 and at_rim <= sum(size) / 2:
        barriers = _bold_lines(samples, blank)
        floor = _with_doorways(_spread(blank, ruled, barriers), inside)
    else:
        barriers = _gaps(samples, filled, size)
        floor = _painted_floor(filled | _links(filled, shares, barriers), shares)
    if not 0.05 < len(floor) / (size[0] * size[1]) < 0.98:
        return None
    walls = tuple(map(_line, sorted(_leaving_ways(floor, barriers))))
    return Draft(rows=fog.painted(blank_rows(*size, SOLID), floor, FLOOR), walls=walls[: limits.WALLS])


def _painted_floor(floor: set[Square], shares: dict[Square, float]) -> set[Square]:
    floor -= {square for island in _small_islands(floor) for square in island}
    for island in _small_islands(shares.keys() - floor):
        # A room's number, printed in the colour of the ground.
        if min(shares[square] for square in island) >= 2 * _PARTLY:
            floor.update(island)
    return floor


def _links(floor: set[Square], shares: dict[Square, float], gaps: Container[Edge]) -> set[Square]:
    """Where two squares of floor touch only at a corner, the fuller of the two between them that joins both."""
    links = set()
    for corner in shares:
        a, b, c, d = block(corner, 2)
        for ends, between in (((a, d), (b, c)), ((b, c), (a, d))):
            if floor.issuperset(ends) and floor.isdisjoint(between):
                joining = [at for at in between if not any((min(at, end), max(at, end)) in gaps for end in ends)]
                links.update(sorted(joining, key=lambda square: shares[square])[-1:])
    return {square for square in links if shares[square] >= _PARTLY}


def _gaps(samples: Image.Image, floor: set[Square], size: Square) -> dict[Edge, float]:
    """Edges along which the ground runs between two rooms. Lettering in its colour is not joined to it."""
    blank = ImageChops.invert(ink.above(samples, 127))
    rock = bytes(0 if (x, y) in floor else 255 for y in range(size[1]) for x in range(size[0]))
    seeds = Image.frombytes("L", size, rock).resize(samples.size, Image.Resampling.NEAREST)
    ground = ink.spread(ImageChops.darker(seeds, blank), blank, 3 * ink.SAMPLES)
    widths = ink.on_edges(ground, 3)
    return {edge: widths[edge] for edge, share in ink.on_edges(ground, 4, level=0).items() if share > 0.95}


def _ruled(samples: Image.Image, size: Square) -> set[Square]:
    """The squares that have a line along each edge."""
    lines = Counter(at for edge, share in ink.on_edges(samples, 1, level=4).items() if share >= _DOTTED for at in edge)
    inside = ((x, y) for x, y in lines if x < size[0] and y < size[1])
    return {(x, y) for x, y in inside if lines[x, y] + (x in (0, size[0] - 1)) + (y in (0, size[1] - 1)) >= 4}


def _spread(blank: set[Square], ruled: set[Square], walls: Container[Edge]) -> set[Square]:
    """A door, a number or a statue fills a square too, and no wall parts it from the floor beside it."""
    rooms = _Joined(edge for edge in _edges(ruled) if edge not in walls)
    kept = {rooms.top(square) for square in blank}
    return {square for square in ruled if rooms.top(square) in kept}


def _with_doorways(floor: set[Square], shares: dict[Square, float]) -> set[Square]:
    """Rooms that lie a square apart are joined where there is least ink."""
    floor = floor - {square for island in _small_islands(floor) if len(island) == 1 for square in island}
    rooms = _Joined(_edges(floor))
    for x, y in sorted(shares.keys() - floor, key=lambda square: shares[square]):
        for ends in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))):
            if floor.issuperset(ends) and rooms.join(*ends):
                rooms.join(ends[0], (x, y))
                floor.add((x, y))
    return floor - {square for island in _small_islands(floor) for square in island}


def _bold_lines(samples: Image.Image, blank: set[Square]) -> dict[Edge, float]:
    inks = ink.on_edges(samples, 1.5)
    usual = median([inks[edge] for edge in _edges(blank)] or [1])
    return {edge: amount for edge, amount in inks.items() if amount > _BOLD * usual}


def _leaving_ways(floor: set[Square], barriers: Mapping[Edge, float]) -> Iterator[Edge]:
    """No wall shuts a part of the floor off: the slightest of those around it stays open."""
    rooms = _Joined(edge for edge in _edges(floor) if edge not in barriers)
    between = (edge for edge in barriers if floor.issuperset(edge))
    return (edge for edge in sorted(between, key=lambda edge: barriers[edge]) if not rooms.join(*edge))


def _line(edge: Edge) -> Segment:
    (x, y), (other_x, other_y) = edge
    return other_x, other_y, x + 1, y + 1


def _edges(squares: set[Square]) -> Iterator[Edge]:
    return (((x, y), other) for x, y in squares for other in ((x + 1, y), (x, y + 1)) if other in squares)


class _Joined:
    """Which squares can be reached from each other."""

    def __init__(self, edges: Iterable[Edge]) -> None:
        self._above: dict[Square, Square] = {}
        for edge in edges:
            self.join(*edge)

    def join(self, square: Square, other: Square) -> bool:
        """Says whether they were apart."""
        square, other = self.top(square), self.top(other)
        self._above[square] = other
        return square != other

    def top(self, square: Square) -> Square:
        while (above := self._above.get(square, square)) != square:
            self._above[square] = square = self._above.get(above, above)
        return square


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
