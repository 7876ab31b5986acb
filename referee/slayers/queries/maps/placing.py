"""Finding room for characters on a map."""

from collections.abc import Collection, Iterator

from referee.engine.scene import Square
from referee.slayers.model.geometry import block
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps.bounds import require_inside
from referee.slayers.queries.maps.ground import ground


def free_places(state: SlayersState, near: Square, span: int = 1, leaving: Collection[int] = ()) -> Iterator[Square]:
    """On the current map, nearest first, and none overlaps an earlier one. Those in `leaving` are not in the way."""
    require_inside(state.map, near)
    land = ground(state.map)
    taken = {square for square, unit in state.standing_on(state.current_map).items() if unit.id not in leaving}

    def places() -> Iterator[Square]:
        for square, _, _ in land.walks_from(near):
            if land.fits(square, span) and taken.isdisjoint(block(square, span)):
                taken.update(block(square, span))
                yield square

    return places()
