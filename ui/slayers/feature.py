"""A part of the game as the window offers it. The view only puts together what its features give."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from referee.engine.scene import Scene
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from ui.actions import Action, Found
from ui.map.tool import Pointer, Tool
from ui.panels.top_bar import Status
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Choice


class Feature:
    """It is made before the view is assembled, so `view.side` can be used in every method but `__init__`."""

    def __init__(self, view: Navigator) -> None:
        self.view, self.desk = view, view.desk

    @property
    def state(self) -> SlayersState:
        return self.desk.state

    def tools(self) -> list[Tool]:
        """Asked once."""
        return []

    def tabs(self) -> dict[str, QWidget]:
        """Left-hand tabs by their titles. Asked once; `follow` keeps them up to date."""
        return {}

    def actions(self) -> list[Action]:
        """For the menus, the keys and Ctrl+K."""
        return []

    def things_to_find(self, words: str) -> Sequence[Found]:
        """What Ctrl+K finds beside the actions."""
        return ()

    def statuses(self) -> list[Status]:
        return []

    def primary(self) -> Choice | None:
        """The next thing to do, if this feature has one. The first feature that does gets the button."""
        return None

    def unit_choices(self, unit: Character) -> list[Choice]:
        """For the menu of the selection, of which this is the first."""
        return []

    def square_choices(self, pointer: Pointer) -> list[Choice]:
        """For the menu of a square with no token."""
        return []

    def clicked(self, pointer: Pointer) -> bool:
        """Is offered a click of the select tool that means no token and no placing. Says whether it took it."""
        return False

    def remarks(self, pointer: Pointer) -> list[str]:
        """Lines for the card beside the pointer of the select tool."""
        return []

    def scene(self, scene: Scene) -> Scene:
        """The GM's map, with what this feature adds to it."""
        return scene

    def follow(self) -> None:
        """Before each refresh."""

    def tool_changed(self, name: str) -> None:
        """The GM has taken a tool."""

    def imported(self, path: Path) -> None:
        """A file has been imported."""
