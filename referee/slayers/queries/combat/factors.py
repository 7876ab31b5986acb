"""The lines of an attack's value that come from where the two stand, and from the combat details."""

from collections.abc import Iterator
from math import hypot

from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat.deeds import Deed
from referee.slayers.queries.effects.defending import Factor
from referee.slayers.queries.maps import light, space
from referee.slayers.queries.maps.ground import ground, line_of, steps_apart

SHOTS = ("shoot", "shoot_chant")
BEHIND = 2
Line = tuple[Square, Square]


def line_to(state: SlayersState, attacker: Character, target: Character | None, point: Square | None) -> Line | None:
    if attacker.at and point:
        return space.nearest_square(attacker, point), point
    if attacker.at and target and target.at and attacker.map == target.map:
        is_plain = attacker.span == target.span == 1
        return (None if is_plain else space.line_between(state, attacker, target)) or space.nearest_squares(
            attacker, target
        )
    return None


def obstacles_on(state: SlayersState, attacker: Character, target: Character | None, line: Line) -> tuple[Square, ...]:
    """A large creature is one obstacle, however many of its squares the line crosses."""
    standing, land = state.standing_on(attacker.map), ground(state.maps[attacker.map or 0])
    found, seen = [], {attacker.id, target.id if target else attacker.id}
    for square in line_of(*line)[1:-1]:
        unit = standing.get(square)
        if (unit and unit.id not in seen) or (not unit and land.obstacle(square)):
            found.append(square)
            seen.add(unit.id if unit else attacker.id)
    return tuple(found)


def of_place(
    state: SlayersState, deed: Deed, target: Character | None, line: Line | None, obstacles: int, behind: bool
) -> Iterator[Factor]:
    """With no target, only what does not depend on one."""
    rules, attacker, stat = state.rules, deed.doer, deed.use.roll
    if stat in SHOTS:
        yield Factor("obstacles", text("factor.obstacles"), obstacles, -rules.obstacle_penalty)
        step = (deed.weapon.range_step if deed.weapon else 0) or (rules.range_step if rules.combat_details else 0)
        if step:
            exact = hypot(line[0][0] - line[1][0], line[0][1] - line[1][1]) if line else 0
            yield Factor("range", text("factor.range", step=step), int(exact // step), -1)
        if rules.combat_details:
            yield from _shooting_details(state, attacker, target, line)
    if rules.combat_details and stat != "chant":
        yield Factor("prone", text("condition.prone"), int(attacker.has("prone")), -rules.prone_penalty)
        yield Factor("position", text("factor.position"), BEHIND if behind else 0)
        yield Factor(
            "size", text("factor.size"), target.size_step - attacker.size_step if target else 0, rules.size_step
        )
    if (
        line
        and stat != "chant"
        and not attacker.has("blinded")
        and (dark := light.sight_penalty(state, attacker, line[1]))
    ):
        yield Factor("darkness", text("factor.darkness"), 1, dark, switch=True)


def _shooting_details(
    state: SlayersState, attacker: Character, target: Character | None, line: Line | None
) -> Iterator[Factor]:
    rules, allies = state.rules, set()
    if line and target and attacker.side != target.side:
        land = ground(state.maps[attacker.map or 0])
        for square, unit in state.standing_on(attacker.map).items():
            if unit.side == attacker.side and unit.id != attacker.id:
                near = space.nearest_square(target, square)
                if steps_apart(square, near) == 1 and land.clear(square, near):
                    allies.add(unit.id)
    adjacent = target is not None and line is not None and steps_apart(*line) == 1
    yield Factor("adjacent", text("factor.adjacent"), int(adjacent), -rules.adjacent_penalty)
    yield Factor("allies", text("factor.allies"), len(allies), -rules.ally_penalty)
    yield Factor("aiming", text("factor.aiming"), min(attacker.aimed * rules.aim_bonus, rules.aim_limit))
