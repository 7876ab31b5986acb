"""How a planned deed shows on the map: the walk, the line of fire, the area, who is inside, and a card."""

from collections.abc import Iterable

from PySide6.QtGui import QPainter

from referee.base.text import tr, words
from referee.engine.intents import GM
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import block
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.maps import space
from referee.slayers.tactics.approach import Walk
from referee.slayers.tactics.suggestion import Suggestion
from referee.slayers.views import previews
from ui.map.geometry import box
from ui.map.pointer_card import PointerCard
from ui.map.tool import dashes, outline, tint


def draw_walk(painter: QPainter, cell: float, unit: Character, walk: Walk) -> None:
    if walk.way and unit.at:
        dashes(painter, [unit.at, *walk.way], cell, "text")
        _frame(painter, cell, unit.but(at=walk.way[-1]), "accent")


def draw_plan(painter: QPainter, cell: float, plan: Plan) -> None:
    """Beneath the tokens."""
    attacker, colour = plan.attacker, "foe" if plan.refusal else "accent"
    tint(painter, plan.squares, cell, "good" if plan.means.helps else "foe", 60 if plan.refusal else 190)
    tint(painter, plan.obstacles, cell, "accent_fill", 120)
    if attacker.at and plan.point:
        dashes(painter, [space.nearest_square(attacker, plan.point), plan.point], cell, colour)
    for target in previews.struck(plan):
        if attacker.at and not plan.squares:
            dashes(painter, space.nearest_squares(attacker, target), cell, colour)
        _frame(painter, cell, target, "override" if previews.is_unwanted(plan, target) else colour)


def squares_drawn(unit: Character, walk: Walk, plan: Plan | None) -> list[Square]:
    """Those that `draw_walk` and `draw_plan` draw on, or between."""
    squares = [*unit.squares, *walk.way, *(block(walk.way[-1], unit.span) if walk.way else ())]
    if plan:
        squares += (*plan.attacker.squares, *plan.squares, *plan.obstacles, *([plan.point] if plan.point else ()))
        squares += (square for part in (*plan.each, *plan.sequel) for square in part.target.squares)
    return squares


def plan_card(walk: Walk, plan: Plan, is_armed: bool, taken: Iterable[Square]) -> PointerCard | None:
    """Short, as it lies over the fight. The pad has the rest."""
    if (at := plan.point or plan.target.at) is None:
        return None
    title = tr("aim.click" if is_armed else "aim.right_click", what=previews.headline(plan))
    title += f", {tr('table.metres', metres=plan.metres)}" if plan.metres else ""
    lines = [tr("aim.runs_first" if walk.running else "aim.walks_first", metres=walk.metres)] if walk.way else []
    return PointerCard(
        at,
        title,
        [*lines, *map(words, previews.lines(plan, GM))],
        "foe" if plan.refusal else "accent",
        [*taken, *walk.way],
    )


def suggestion_card(found: Suggestion, taken: Iterable[Square]) -> PointerCard | None:
    aim = (found.plan.point or found.plan.target.at) if found.plan else None
    spots = (aim, *found.walk.way[-1:], found.unit.at)
    at = next(filter(None, spots), None)
    return at and PointerCard(at, str(found.told(naming=False)), avoid=[*taken, *found.walk.way])


def _frame(painter: QPainter, cell: float, unit: Character, colour: str) -> None:
    squares = unit.squares
    outline(painter, box(squares[0], cell).united(box(squares[-1], cell)).adjusted(-2, -2, 2, 2), colour)
