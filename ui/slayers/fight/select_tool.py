"""The tool for playing: selecting, walking, opening doors, and attacking with the right button."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from referee.base.errors import RefereeError
from referee.base.text import number, percent, tr, words
from referee.dice.check import needs
from referee.engine.scene import Square
from referee.slayers.characters.character import Character
from referee.slayers.combat.targeting import Plan
from referee.slayers.maps import drawing, walking
from referee.slayers.maps.ground import distance
from ui.map.painter import box
from ui.map.tool import Pointer, card, dashes, outline, tint
from ui.slayers.feature import Feature
from ui.slayers.navigation import Navigator
from ui.slayers.tool import SlayersTool

_LONGEST_PATH_SHOWN = 24


class Select(SlayersTool):
    name, icon = "select", "cursor-default"
    reach: walking.Reach | None = None
    way: list[Square] | None = None
    plan: Plan | None = None
    remarks: Sequence[str] = ()
    _reach_for: object = None

    def __init__(self, view: Navigator, features: Sequence[Feature]) -> None:
        super().__init__(view)
        self._features = features

    @property
    def hint(self) -> str:
        unit = self.view.character
        if not self.state.maps:
            return ""
        return tr("hint.select" if unit is None else "hint.play" if self.state.square_of(unit) else "hint.place")

    def refresh(self) -> bool:
        unit, pointer, before = self.view.character, self.pointer, self._preview
        if (moment := (self.desk.table.position.revision, self.desk.selection)) != self._reach_for:
            self._reach_for, self.reach = moment, walking.reach(self.state, unit) if unit else None
        self.way = self.plan = None
        pointer = pointer if self.state.maps else None
        self.remarks = [line for feature in self._features for line in feature.remarks(pointer)] if pointer else ()
        if unit and pointer and not self.stroke:
            target = self._unit_at(pointer)
            if target and self.view.can_aim_at(target.id) and target.state != "dead":
                self.plan = self.view.aim_gently(target.id)
            elif (
                not target
                and self._may_walk(unit)
                and self.state.square_of(unit)
                and self.state.map.holds(pointer.square)
                and (self.reach is None or pointer.square in self.reach.steps)
            ):
                most = self.reach.run if self.reach else _LONGEST_PATH_SHOWN
                self.way = walking.path(self.state, unit, pointer.square, min(most, _LONGEST_PATH_SHOWN))
        return bool(self.stroke) or before != self._preview

    @property
    def _preview(self) -> tuple[object, ...]:
        return self.reach, self.way, self.plan, self.remarks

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
            self.view.walk_to(square)
        else:
            self.view.select([self.state.active.id] if self.state.active else [])

    def _is_free_floor(self, pointer: Pointer) -> bool:
        """A door or a trap takes the click even while someone waits to be placed."""
        return not drawing.door_near(self.state.map, pointer.point) and not self.state.map.trap_at(pointer.square)

    def dragged(self, stroke: Sequence[Pointer]) -> None:
        start, end = stroke[0], stroke[-1]
        if start.token is None:
            (left, right), (top, bottom) = (sorted(pair) for pair in zip(start.square, end.square, strict=True))
            squares = ((unit.id, self.state.square_of(unit)) for unit in self.state.units.values())
            self.view.select(
                [i for i, at in squares if at and left <= at[0] <= right and top <= at[1] <= bottom], start.shift
            )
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
            self.view.walk_to(end.square)

    def right_clicked(self, pointer: Pointer) -> bool:
        target = self._unit_at(pointer)
        return target is not None and not pointer.control and self.view.strike(target.id)

    def arrow(self, step: Square) -> None:
        """A step toward a closed door opens it."""
        if (unit := self.view.character) is None or (at := self.state.square_of(unit)) is None:
            return
        ahead = ((at[0] + 0.5 + step[0] * share, at[1] + 0.5 + step[1] * share) for share in (0.5, 1))
        doors = (drawing.door_near(self.state.map, point) for point in ahead)
        if door := next((door for door in doors if door and door.state == "closed"), None):
            self.desk.do(drawing.put_door, door.at, "open", door.line)
        else:
            self.desk.do(walking.walk_or_run, unit.id, (at[0] + step[0], at[1] + step[1]))

    def draw_beneath(self, painter: QPainter, cell: float) -> None:
        if reach := self.reach:
            tint(painter, (square for square, steps in reach.steps.items() if steps <= reach.walk), cell, "friend", 80)
            tint(painter, (square for square, steps in reach.steps.items() if steps > reach.walk), cell, "friend", 30)
        if (plan := self.plan) and plan.attacker.at and plan.target.at:
            tint(painter, plan.obstacles, cell, "accent_fill", 120)
            dashes(painter, [plan.attacker.at, plan.target.at], cell, "foe" if plan.refusal else "accent")

    def draw_above(self, painter: QPainter, cell: float) -> None:
        unit, stroke = self.view.character, self.stroke
        taken = self.state.standing_on(self.state.current_map)
        if len(stroke) > 1 and stroke[0].token:
            dashes(painter, [stroke[0].square, stroke[-1].square], cell)
            outline(painter, box(stroke[-1].square, cell))
        elif len(stroke) > 1:
            outline(painter, box(stroke[0].square, cell).united(box(stroke[-1].square, cell)), "friend")
        elif (plan := self.plan) and plan.target.at:
            card(painter, plan.target.at, cell, *_attack_card(plan), "foe" if plan.refusal else "accent", taken)
        elif self.way and unit and unit.at:
            dashes(painter, [unit.at, *self.way], cell, "text")
            card(
                painter,
                self.way[-1],
                cell,
                self._walk_card(unit.at, self.way),
                self.remarks,
                "friend",
                [*taken, *self.way],
            )
        elif self.remarks and self.pointer:
            card(painter, self.pointer.square, cell, str(drawing.square_text(self.pointer.square)), self.remarks, "dim")

    def _walk_card(self, start: Square, way: list[Square]) -> str:
        if self.reach is None or self.state.fight is None:
            return tr("table.metres", metres=len(way))
        key = "table.run_card" if self.reach.takes_a_run(way[-1]) else "table.walk_card"
        straight = distance(self.state.fight.turn.origin or start, way[-1])
        return tr(key, metres=len(way), left=self.reach.left_after(len(way)), straight=straight)

    def _unit_at(self, pointer: Pointer) -> Character | None:
        return self.state.units.get(pointer.token.units[0]) if pointer.token else None

    def _may_walk(self, unit: Character) -> bool:
        return walking.may_walk(self.state, unit)


def _attack_card(plan: Plan) -> tuple[str, list[str]]:
    """Short, as it lies over the fight. The pad has the rest."""
    title = tr("table.attack_card", what=plan.attack.what, target=plan.target.name)
    title += f", {tr('table.metres', metres=plan.metres)}" if plan.metres else ""
    if plan.refusal:
        return title, [str(plan.refusal)]
    own = sum(factor.number for factor in plan.attack_factors if factor.is_own)
    changes = [
        f"{number(f.number * f.each, True)} {words(f.label)}" for f in plan.attack_factors if f.number and not f.is_own
    ]
    working = [f"{' '.join([number(own), *changes])} = {number(plan.attack.value)}"] if changes else []
    try:
        chances = [str(needs(plan.attack.value, plan.style)), percent(plan.odds.hit)]
    except RefereeError as error:
        return title, [str(error)]
    defense = [f"{plan.defense.what} {number(plan.defense.value)}"] if plan.defense else []
    return title, [*working, " · ".join(chances + defense)]
