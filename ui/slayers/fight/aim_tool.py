"""The tool that is in hand while a card is: it aims at a target, at several, or at a square."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from referee.base.text import tr, words
from referee.engine.intents import GM
from referee.slayers.views.actions import Actions
from ui.map.geometry import box
from ui.map.pointer_card import PointerCard
from ui.map.tool import Pointer, outline
from ui.slayers.fight import previews
from ui.slayers.fight.aiming import Aiming
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool


class Aim(SlayersTool):
    name = "aim"

    def __init__(self, view: Navigator, aiming: Aiming) -> None:
        super().__init__(view)
        self._aiming = aiming
        self._pointed: object = None

    @property
    def hint(self) -> str:
        option = self._aiming.option
        return tr(f"aim.hint_{option.aim}", what=words(option.name)) if option else ""

    @property
    def _aim(self) -> str:
        return self._aiming.option.aim if self._aiming.option else "none"

    def refresh(self) -> bool:
        pointer = self.pointer if self.state.maps else None
        if pointer and pointer.square != self._pointed and self.state.map.holds(pointer.square):
            self._pointed = pointer.square
            if self._aim == "point":
                self._aiming.point_at(None, pointer.square)
            elif self._aim == "unit" and pointer.token:
                self._aiming.point_at(pointer.token.units[0], gently=True)
        return True

    def clicked(self, pointer: Pointer) -> None:
        if self._aim == "units" and pointer.token:
            self._aiming.toggle(pointer.token.units)
        elif self._aim == "none":
            self._aiming.roll()
        elif self._aim == "point" or pointer.token:
            self.right_clicked(pointer)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        """A box picks all who are in it."""
        if self._aim != "units":
            self.clicked(stroke[-1])
            return
        option, unit = self._aiming.option, self.view.character
        if option and unit:
            boxed = [key for key in self.boxed(stroke) if key not in self._aiming.targets]
            self._aiming.toggle(Actions(self.state, GM, unit.id).meant_among(option, boxed))

    def right_clicked(self, pointer: Pointer) -> bool:
        """On bare ground it puts the card away."""
        if self._aim == "point" and self.state.map.holds(pointer.square):
            self._aiming.act_at(None, pointer.square)
        elif pointer.token:
            self._aiming.act_at(pointer.token.units[0])
        else:
            self.view.use_tool("select")
        return True

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        if (found := self._aiming.plan_or_none()) and (unit := self.view.character):
            previews.draw_plan(painter, cell, found[1])
            previews.draw_walk(painter, cell, unit, found[0])

    def draw_above(self, painter: QPainter, cell: float) -> None:
        if len(self.stroke) > 1 and self._aim == "units":
            outline(painter, box(self.stroke[0].square, cell).united(box(self.stroke[-1].square, cell)))

    def card(self) -> PointerCard | None:
        if self.pointer and self._aim != "units" and (found := self._aiming.plan_or_none()):
            return previews.plan_card(*found, True, self.state.standing_on(self.state.current_map))
        return None
