"""The tool for playing: selecting, walking, opening doors, and attacking with the right button."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QPainter

from referee.base.text import tr
from referee.engine.scene import Square
from referee.slayers.commands.maps import walking
from referee.slayers.commands.things import opening
from referee.slayers.model.character import Character
from referee.slayers.queries.combat import movement
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.maps import bounds, routes
from referee.slayers.tactics.approach import STAY
from referee.slayers.tactics.suggestion import Suggestion
from referee.slayers.views.previews import walk_text
from ui.map.areas import draw_dots
from ui.map.geometry import box
from ui.map.pointer_card import PointerCard
from ui.map.tool import Pointer, dashes, outline
from ui.slayers.feature import Feature
from ui.slayers.fight import previews
from ui.slayers.fight.aiming import Aiming
from ui.slayers.maps.feature import walk_to
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool

_LONGEST_PATH_SHOWN = 24


class Select(SlayersTool):
    name, icon = "select", "cursor-default"
    way: list[Square] | None = None
    plan: Plan | None = None
    walk = STAY
    suggested: Suggestion | None = None
    remarks: Sequence[str] = ()
    # The squares to walk to. An attack or a suggestion has the map to itself, until the GM points at such a square.
    _lit: movement.Reach | None = None
    _card: PointerCard | None = None
    # Where the GM has just attacked. Until the pointer leaves it, the result shows there and no preview.
    _struck: Square | None = None

    def __init__(self, view: Navigator, aiming: Aiming, features: Sequence[Feature]) -> None:
        super().__init__(view)
        self._aiming, self._features = aiming, features

    @property
    def hint(self) -> str:
        unit = self.view.character
        if not self.state.maps:
            return ""
        if self._aiming.suggested and not self._aiming.suggested.is_idle:
            return tr("suggest.hint")
        return tr("hint.select" if unit is None else "hint.play" if self.state.square_of(unit) else "hint.place")

    def refresh(self) -> bool:
        unit, pointer, before = self.view.character, self.pointer, self._preview
        self.way = self.plan = None
        found_for_foe = self._aiming.suggested
        self.suggested = found_for_foe if found_for_foe and self.state.square_of(found_for_foe.unit) else None
        pointer = pointer if self.state.maps else None
        self.remarks = [line for feature in self._features for line in feature.remarks(pointer)] if pointer else ()
        if pointer is None or pointer.square != self._struck:
            self._struck = None
        if unit and pointer and not self.stroke and not self._struck:
            target = self._unit_at(pointer)
            if target and self._aiming.can_aim_at(target.id) and target.state != "dead":
                found = self._aiming.plan_or_none(self._aiming.point_at(target.id, gently=True))
                self.walk, self.plan = found or (STAY, None)
            elif (
                not target
                and self._may_walk(unit)
                and self.state.square_of(unit)
                and self.state.map.holds(pointer.square)
                and (self.reach is None or pointer.square in self.reach.steps)
            ):
                most = self.reach.run if self.reach else _LONGEST_PATH_SHOWN
                self.way = routes.path(self.state, unit, pointer.square, min(most, _LONGEST_PATH_SHOWN))
        is_suggested = self.suggested and not self.suggested.is_idle and not self.way
        self._lit, self._card = None if is_suggested or self.plan else self.reach, self._new_card()
        pairs = zip(before, self._preview, strict=True)
        return bool(self.stroke) or any(
            old is not new and (not isinstance(new, list | PointerCard) or old != new) for old, new in pairs
        )

    @property
    def reach(self) -> movement.Reach | None:
        return movement.reach(self.state, unit) if (unit := self.view.character) else None

    @property
    def _preview(self) -> tuple[object, ...]:
        return self._lit, self.way, self.plan, self.suggested, self._card

    def clicked(self, pointer: Pointer) -> None:
        unit, square = self.view.character, pointer.square
        walks = unit is not None and self._may_walk(unit) and not (pointer.shift or pointer.control)
        if pointer.token and not (pointer.token.down and walks and self.reach):
            self.view.select(pointer.token.units, pointer.shift or pointer.control)
        elif unit and not self.state.square_of(unit) and self._is_free_floor(pointer):
            self.desk.do(walking.place_together, self.desk.selection, square)
        elif any(feature.clicked(pointer) for feature in self._features):
            return
        elif unit and not self.state.square_of(unit):
            self.desk.do(walking.place_together, self.desk.selection, square)
        elif unit and walks:
            walk_to(self.view, square)
        else:
            self.view.select([self.state.active.id] if self.state.active else [])

    def _is_free_floor(self, pointer: Pointer) -> bool:
        """A door or a trap takes the click even while someone waits to be placed."""
        return not bounds.door_near(self.state.map, pointer.point) and not self.state.map.trap_at(pointer.square)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        """The token may be gone by now, if its creation was undone on the way."""
        start, end = stroke[0], stroke[-1]
        if start.token is None:
            self.view.select(self.boxed(stroke), start.shift)
            return
        if start.token.units[0] not in self.state.units:
            return
        if start.token.units[0] not in self.desk.selection:
            self.view.select(start.token.units)
        unit = self.state.units[start.token.units[0]]
        if end.shift or not self._may_walk(unit):
            self.desk.do(
                walking.shift, self.desk.selection, (end.square[0] - start.square[0], end.square[1] - start.square[1])
            )
        else:
            left, top = self.state.square_of(unit) or start.square
            walk_to(self.view, (left + end.square[0] - start.square[0], top + end.square[1] - start.square[1]))

    def right_clicked(self, pointer: Pointer) -> bool:
        target = self._unit_at(pointer)
        if target is None or pointer.control or not self._aiming.can_aim_at(target.id):
            return False
        self._struck = pointer.square
        self._aiming.act_at(target.id)
        return True

    def arrow(self, step: Square) -> None:
        unit = self.view.character
        if unit and self.state.square_of(unit):
            self.desk.do(opening.step, unit.id, step)

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        if (reach := self._lit) and reach.steps:
            near = frozenset(square for square, steps in reach.steps.items() if steps <= reach.walk)
            draw_dots(painter, near, cell, 0.24)
            draw_dots(painter, frozenset(reach.steps) - near, cell, 0.11)
        if self.plan and (unit := self.view.character):
            previews.draw_plan(painter, cell, self.plan)
            previews.draw_walk(painter, cell, unit, self.walk)
        elif found := self.suggested:
            if found.plan:
                previews.draw_plan(painter, cell, found.plan)
            previews.draw_walk(painter, cell, found.unit, found.walk)

    def draw_above(self, painter: QPainter, cell: float) -> None:
        unit, stroke = self.view.character, self.stroke
        if len(stroke) > 1 and stroke[0].token:
            dashes(painter, [stroke[0].square, stroke[-1].square], cell)
            outline(painter, box(stroke[-1].square, cell))
        elif len(stroke) > 1:
            outline(painter, box(stroke[0].square, cell).united(box(stroke[-1].square, cell)), "friend")
        elif self.way and unit and unit.at:
            dashes(painter, [unit.at, *self.way], cell, "text")

    def card(self) -> PointerCard | None:
        return None if len(self.stroke) > 1 else self._card

    def previewed(self) -> list[Square] | None:
        if len(self.stroke) > 1:
            return None
        squares, unit = list(self._lit.steps) if self._lit else [], self.view.character
        if unit and self.way:
            squares += (*unit.squares, *self.way)
        if unit and self.plan:
            squares += previews.squares_drawn(unit, self.walk, self.plan)
        elif found := self.suggested:
            squares += previews.squares_drawn(found.unit, found.walk, found.plan)
        return squares

    def _new_card(self) -> PointerCard | None:
        unit, taken = self.view.character, partial(self.state.standing_on, self.state.current_map)
        if self.plan:
            return previews.plan_card(self.walk, self.plan, False, taken())
        if self.way and unit:
            return PointerCard(
                self.way[-1], str(walk_text(self.state, unit, self.way)), self.remarks, "friend", [*taken(), *self.way]
            )
        if self.remarks and self.pointer:
            return PointerCard(self.pointer.square, str(bounds.square_text(self.pointer.square)), self.remarks, "dim")
        if self.suggested and not self.suggested.is_idle:
            return previews.suggestion_card(self.suggested, taken())
        return None

    def _unit_at(self, pointer: Pointer) -> Character | None:
        return self.state.units.get(pointer.token.units[0]) if pointer.token else None

    def _may_walk(self, unit: Character) -> bool:
        return movement.may_walk(self.state, unit)
