"""Whom an action reaches: its range, the squares of its area, and who is inside."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from referee.base import limits
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.engine.units import ids
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance, steps_apart
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Area
from referee.slayers.queries.characters.known import Stranger
from referee.slayers.queries.combat import shapes
from referee.slayers.queries.combat.means import Means
from referee.slayers.queries.effects import zones
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import barriers, space
from referee.slayers.queries.maps.bounds import require_inside
from referee.slayers.queries.maps.ground import ground, line_of

AIMED = ("circle", "line", "cone", "wall", "spot", "goal")

# In metres. Of a wider area around its user, such as fear's, only those inside are marked on the map.
_WIDEST_MARKED = 60


class Reach(NamedTuple):
    targets: Sequence[Character]
    # The square that is aimed at, and those of the area.
    point: Square | None = None
    squares: frozenset[Square] = frozenset()
    refusal: Text | None = None


def metres_of(means: Means) -> float | None:
    """How far it reaches, or None for as far as one can see."""
    use = means.use
    if use.area and use.area.shape in ("around", "line", "cone"):
        return max(1, means.measure(use.area.size))
    match use.range:
        case "self":
            return 0
        case "touch":
            return 2 if use.roll == "melee" and means.weapon and means.weapon.long else 1
        case "sight":
            return None
    # A ruling: a range that works out to nothing still reaches a neighbour.
    return max(1, means.measure(use.range))


def most_targets(means: Means) -> int | None:
    area = means.use.area
    if area is None:
        return 1
    return None if area.count is None else max(1, Situation(means.doer).whole(area.count, means.values))


def reach(state: SlayersState, means: Means, named: Sequence[Character], at: Square | None) -> Reach:
    """An area is aimed at a square or at one character on the map. Otherwise it takes those who are named."""
    doer, area = means.doer, means.use.area
    map_id = doer.map if doer.at else state.current_map
    if at and map_id is not None:
        require_inside(state.maps[map_id], at)
    if area is None:
        if at and not named:
            there = [unit for unit in state.units.values() if unit.map == state.current_map and at in unit.squares]
            named = sorted(there, key=lambda unit: not unit.standing)[:1]
            if not named:
                return Reach((), at, refusal=text("deed.nobody_there"))
        return _named(state, means, named or [doer])
    if area.shape in ("spot", "goal"):
        return _at_a_square(state, means, named or [doer], at)
    if area.shape == "around":
        found = _around(state, means, area)
        chosen = [unit for unit in named if len(named) > 1 or unit.id != doer.id]
        if chosen and area.whom == "allies" and suits(means, doer) and doer.id not in ids(chosen):
            chosen.insert(0, doer)
        return _named(state, means, chosen)._replace(squares=found.squares) if chosen else found
    if area.shape in AIMED and map_id is not None:
        if at is None and len(named) == 1 and doer.at and named[0].at and named[0].map == map_id:
            at = space.nearest_square(named[0], doer.at)
        if at is not None:
            return _aimed(state, means, area, map_id, at)
    if at and not named:
        pointed = state.standing_on(map_id).get(at)
        named = [pointed] if pointed and (means.helps or pointed.id != doer.id) else []
    if area.shape == "chain" and len(named) == 1:
        return _named(state, means, named)._replace(targets=_chain(state, means, area, named[0]))
    if area.shape == "chosen" and not named:
        return _anyone_in_range(state, means, area)
    return _named(state, means, named or [doer])


def out_of_reach(state: SlayersState, means: Means, target: Character, further: float = 0) -> Text | None:
    doer, metres = means.doer, metres_of(means)
    if target.id == doer.id:
        return None
    if metres == 0:
        return text("deed.self_only", what=means.title)
    if doer.at is None or target.at is None:
        return None
    if doer.map != target.map:
        return text("attack.other_map", name=target.name)
    if dome := barriers.dome_between(state, doer.map, doer.at, target.at):
        return text("deed.sealed_off", what=dome.title)
    apart = space.steps_between(doer, target)
    if means.use.range == "touch" and metres and apart > metres:
        if means.use.roll == "melee":
            return text("attack.out_of_reach", name=target.name, metres=apart, reach=metres)
        return text("deed.out_of_touch", name=target.name, metres=apart, what=means.title)
    apart_by = space.metres_between(doer, target)
    is_ranged = means.use.range != "touch" and apart > 1
    if is_ranged and metres is not None and apart_by > metres + further:
        return text("deed.out_of_range", name=target.name, metres=apart_by, what=means.title, reach=metres)
    line = space.line_between(state, doer, target)
    if line is None:
        return None if further else text("attack.blocked", name=target.name)
    return _past_someone(state, means, line) if means.use.roll == "melee" else None


def suits(means: Means, target: Character) -> bool:
    """Whether it can work on someone at all. Of a stranger, a player learns that only by trying."""
    if isinstance(target, Stranger):
        return True
    return means.situation(target).allows(means.use.when, means.values, means.choices, before_roll=True)


def _past_someone(state: SlayersState, means: Means, line: tuple[Square, Square]) -> Text | None:
    """Only a thrusting weapon strikes past someone. Of a weapon that is not the book's, nobody has said."""
    weapon = means.weapon
    if not state.rules.combat_details or weapon is None or weapon.thrusting or not weapon.id:
        return None
    between = [state.standing_on(means.doer.map).get(square) for square in line_of(*line)[1:-1]]
    if between and all(between) and between[0]:
        return text("deed.in_the_way", name=between[0].name, weapon=weapon.title)
    return None


def _named(state: SlayersState, means: Means, named: Sequence[Character]) -> Reach:
    most, area = most_targets(means), means.use.area
    if most is not None and len(named) > most:
        return Reach(named, refusal=text("deed.too_many", what=means.title, most=most))
    spread = means.measure(area.size) if area and area.shape == "circle" else 0
    for target in named[:1] if area and area.shape == "chain" else named:
        if refusal := out_of_reach(state, means, target, spread):
            return Reach(named, refusal=refusal)
    for target in named:
        if not suits(means, target):
            return Reach(named, refusal=text("deed.unsuited", what=means.title, name=target.name))
    return Reach(named)


def _candidates(state: SlayersState, means: Means, area: Area) -> list[Character]:
    units = (unit for unit in state.units.values() if unit.state != "dead")
    return [unit for unit in units if zones.is_among(area.whom, means.doer, unit) and suits(means, unit)]


def _nearest(means: Means, units: Sequence[Character], to: Square | None) -> list[Character]:
    ordered = sorted(units, key=lambda unit: distance(space.nearest_square(unit, to), to) if to and unit.at else 0)
    return ordered[: most_targets(means)]


def _is_present(state: SlayersState, doer: Character, unit: Character) -> bool:
    """Off the map, that is whoever shares the fight, or else whoever is off the map too."""
    return state.seated(unit.id) if state.seated(doer.id) else unit.at is None


def _around(state: SlayersState, means: Means, area: Area) -> Reach:
    doer, found = means.doer, _candidates(state, means, area)
    if doer.at is None or doer.map is None:
        return Reach(_nearest(means, [unit for unit in found if _is_present(state, doer, unit)], None))
    radius, found = means.measure(area.size), [unit for unit in found if unit.map == doer.map]
    found = _unsealed(state, found, doer.at)
    if radius > _WIDEST_MARKED:
        reaches = partial(zones.reaches, state, doer.map, doer.at, radius)
        return Reach(_nearest(means, [unit for unit in found if any(map(reaches, unit.squares))], doer.at))
    squares = zones.circle(state, doer.map, doer.at, radius)
    inside = [unit for unit in found if not squares.isdisjoint(unit.squares)]
    return Reach(_nearest(means, inside, doer.at), None, squares)


def _anyone_in_range(state: SlayersState, means: Means, area: Area) -> Reach:
    return Reach(_nearest(means, in_range(state, means, area), means.doer.at))


def _unsealed(state: SlayersState, units: Sequence[Character], origin: Square) -> list[Character]:
    return [unit for unit in units if not (unit.at and barriers.dome_between(state, unit.map, origin, unit.at))]


def _at_a_square(state: SlayersState, means: Means, named: Sequence[Character], at: Square | None) -> Reach:
    found = _named(state, means, named[:1])
    if at is None:
        return found
    is_goal = means.use.area is not None and means.use.area.shape == "goal"
    refusal = _why_not_at(state, means, at, None if is_goal else metres_of(means))
    return Reach(found.targets, at, frozenset((at,)), found.refusal or refusal)


def _why_not_at(state: SlayersState, means: Means, at: Square, metres: float | None) -> Text | None:
    doer = means.doer
    if doer.at is None or doer.map is None:
        return None
    start = space.nearest_square(doer, at)
    if metres is not None and distance(start, at) > metres and steps_apart(start, at) > 1:
        return text("deed.too_far", metres=distance(start, at), what=means.title, reach=metres)
    if dome := barriers.dome_between(state, doer.map, start, at):
        return text("deed.sealed_off", what=dome.title)
    # A thin door stands between two squares, and can be touched from both.
    is_at_hand = means.use.range == "touch" and metres is not None
    return None if is_at_hand or ground(state.maps[doer.map]).clear(start, at) else text("deed.no_line")


def _aimed(state: SlayersState, means: Means, area: Area, map_id: int, at: Square) -> Reach:
    doer, size = means.doer, means.measure(area.size)
    start = space.nearest_square(doer, at) if doer.at else None
    origin, refusal = at, _why_not_at(state, means, at, metres_of(means))
    if area.shape == "circle":
        squares = zones.circle(state, map_id, at, size)
    elif start is None or start == at:
        return Reach((), at, refusal=text("deed.no_direction", what=means.title))
    elif area.shape == "wall":
        lengthwise = means.measure(area.lengthwise) > 0
        squares = shapes.wall(state, map_id, start, at, int(min(size, limits.MAP_SIDE)), lengthwise)
    else:
        width, origin, refusal = means.measure(area.width), start, None
        squares = shapes.ray(state, map_id, start, at, size, (1, width) if area.shape == "cone" else (width, width))
        squares -= frozenset(doer.squares)
    on_map = (unit for unit in _candidates(state, means, area) if unit.map == map_id)
    inside = [unit for unit in on_map if not squares.isdisjoint(unit.squares)]
    return Reach(_nearest(means, _unsealed(state, inside, origin), origin), at, squares, refusal)


def _chain(state: SlayersState, means: Means, area: Area, first: Character) -> list[Character]:
    if first.at is None:
        return [first]
    struck, gap = [first], means.measure(area.size)
    placed = [unit for unit in _candidates(state, means, area) if unit.at and unit.map == first.map]
    others = {unit.id: unit for unit in _unsealed(state, placed, first.at) if unit.standing and unit.id != first.id}
    for last in struck:
        near = [unit for unit in others.values() if space.metres_between(last, unit) < gap]
        struck += [others.pop(unit.id) for unit in near if space.line_between(state, last, unit)]
    return struck[: most_targets(means)]


def in_range(state: SlayersState, means: Means, area: Area) -> list[Character]:
    doer = means.doer
    able = (unit for unit in _candidates(state, means, area) if unit.standing or means.helps)
    if doer.at:
        return [unit for unit in able if unit.at and not out_of_reach(state, means, unit)]
    return [unit for unit in able if _is_present(state, doer, unit)]
