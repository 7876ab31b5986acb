"""What the map tools of Dungeonslayers have in common."""

from collections.abc import Sequence

from referee.slayers.model.state import SlayersState
from ui.map.tool import Pointer, Tool
from ui.slayers.navigation import Navigator


class SlayersTool(Tool):
    def __init__(self, view: Navigator) -> None:
        self.view, self.desk = view, view.desk

    @property
    def state(self) -> SlayersState:
        return self.desk.state

    def boxed(self, stroke: Sequence[Pointer]) -> list[int]:
        """Those who stand in the box that a drag spans."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(stroke[0].square, stroke[-1].square, strict=True))
        here = (unit for unit in self.state.units.values() if self.state.square_of(unit))
        return [unit.id for unit in here if any(left <= x <= right and top <= y <= bottom for x, y in unit.squares)]
