"""What the map tools of Dungeonslayers have in common."""

from referee.slayers.state import SlayersState
from ui.map.tool import Tool
from ui.slayers.navigation import Navigator


class SlayersTool(Tool):
    def __init__(self, view: Navigator) -> None:
        self.view, self.desk = view, view.desk

    @property
    def state(self) -> SlayersState:
        return self.desk.state
