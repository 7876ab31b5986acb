"""How a planned deed shows on the map: the walk, the line of fire, the area, who is inside, and a card."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QPainter

from referee.base.errors import RefereeError
from referee.base.text import local_name, number, percent, tr, words
from referee.dice.check import needs
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import block
from referee.slayers.queries.combat import groups
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.maps import space
from referee.slayers.tactics.approach import Walk
from referee.slayers.tactics.suggestion import Suggestion
from ui.map.geometry import box
from ui.map.pointer_card import PointerCard
from ui.map.tool import dashes, outline, tint

_MOST_NAMED = 6


def draw_walk(painter: QPainter, cell: float, unit: Character, walk: Walk) -> None:
    if walk.way and unit.at:
        dashes(painter, [unit.at, *walk.way], cell, "text")
        _frame(painter, cell, unit.but(at=walk.way[-1]), "accent")


def draw_plan(painter: QPainter, cell: float, plan: Plan) -> None:
    """Beneath the tokens."""
    attacker, colour = plan.attacker, "foe" if plan.refusal else "accent"
    tint(painter, plan.squares, cell, "good" if plan.means.helps else "foe", 60 if plan.refusal else 190)
    tint(painter, plan.obstacles, cell, "accent_fill", 120)
    struck = [part.target for part in (*plan.each, *plan.sequel) if part.target.at and part.target.id != attacker.id]
    if attacker.at and plan.point:
        dashes(painter, [space.nearest_square(attacker, plan.point), plan.point], cell, colour)
    for target in struck:
        if attacker.at and not plan.squares:
            dashes(painter, space.nearest_squares(attacker, target), cell, colour)
        is_unwanted = (target.side == attacker.side) != plan.means.helps
        _frame(painter, cell, target, "override" if is_unwanted else colour)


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
    title = tr("aim.click" if is_armed else "aim.right_click", what=describe(plan))
    title += f", {tr('table.metres', metres=plan.metres)}" if plan.metres else ""
    lines = [tr("aim.runs_first" if walk.running else "aim.walks_first", metres=walk.metres)] if walk.way else []
    return PointerCard(at, title, [*lines, *_lines(plan)], "foe" if plan.refusal else "accent", [*taken, *walk.way])


def suggestion_card(found: Suggestion, taken: Iterable[Square]) -> PointerCard | None:
    aim = (found.plan.point or found.plan.target.at) if found.plan else None
    spots = (aim, *found.walk.way[-1:], found.unit.at)
    at = next(filter(None, spots), None)
    return at and PointerCard(at, str(found.told(naming=False)), avoid=[*taken, *found.walk.way])


def name_of(plan: Plan) -> str:
    """A plain attack goes by its weapon's name."""
    means = plan.means
    return words(means.weapon.title if means.weapon and means.of is None and not plan.action.manoeuvre else means.title)


def describe(plan: Plan) -> str:
    struck = {part.target.id: part.target for part in (*plan.each, *plan.sequel)}
    what = name_of(plan)
    if list(struck) == [plan.attacker.id] and not plan.squares:
        return what
    if len(struck) == 1 and not plan.squares:
        return tr("suggest.at", what=what, target=plan.target.name)
    return tr("aim.on_several", what=what, count=len(struck))


def named(alike: Sequence[Character]) -> str:
    return f"{local_name(groups.kind_name(alike[0]))} × {len(alike)}" if alike[1:] else local_name(alike[0].name)


def _lines(plan: Plan) -> list[str]:
    if plan.refusal:
        return [str(plan.refusal)]
    if plan.squares or plan.further:
        inside = [part.target for part in plan.each]
        friends = [unit for unit in inside if unit.side == plan.attacker.side and not plan.means.helps]
        warning = [tr("aim.friends_inside", names=_listed(friends))] if friends else []
        others = [unit for unit in inside if unit not in friends]
        return [*([_listed(others)] if others else []), *warning]
    if not plan.means.rolls:
        return []
    counted = (factor for factor in plan.attack_factors if factor.number * factor.each and not factor.is_own)
    changes = [f"{words(factor.label)} {number(factor.number * factor.each, True)}" for factor in counted]
    working = [" · ".join(changes)] if changes else []
    try:
        chances = [str(needs(plan.attack.value, plan.style)), percent(plan.odds.hit)]
    except RefereeError as error:
        return [str(error)]
    defense = [f"{plan.defense.what} {number(plan.defense.value)}"] if plan.defense else []
    return [" · ".join(chances + defense), *working]


def _listed(units: list[Character]) -> str:
    kinds: dict[str, list[Character]] = {}
    for unit in units:
        kinds.setdefault(groups.kind_name(unit), []).append(unit)
    return ", ".join(map(named, list(kinds.values())[:_MOST_NAMED])) + (" …" if len(kinds) > _MOST_NAMED else "")


def _frame(painter: QPainter, cell: float, unit: Character, colour: str) -> None:
    squares = unit.squares
    outline(painter, box(squares[0], cell).united(box(squares[-1], cell)).adjusted(-2, -2, 2, 2), colour)
