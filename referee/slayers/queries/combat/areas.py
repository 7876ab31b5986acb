"""Whom a deed reaches: its range, the squares of its area, and who is inside."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import hypot
from typing import NamedTuple

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Area
from referee.slayers.queries.combat.deeds import Deed
from referee.slayers.queries.effects import zones
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.maps import space
from referee.slayers.queries.maps.ground import ground, line_of

AIMED = ("circle", "line", "cone")

# In metres. Of a wider area around its user, such as fear's, only those inside are marked on the map.
_WIDEST_MARKED = 60


class Reach(NamedTuple):
    targets: Sequence[Character]
    # The square that is aimed at, and those of the area.
    point: Square | None = None
    squares: frozenset[Square] = frozenset()
    refusal: Text | None = None


def measure(deed: Deed, formula: str) -> float:
    return Situation(deed.doer).exact(formula, deed.values)


def metres_of(deed: Deed) -> float | None:
    """How far it reaches, or None for as far as one can see."""
    use = deed.use
    if use.area and use.area.shape in ("around", "line", "cone"):
        return max(1, measure(deed, use.area.size))
    if use.range == "touch":
        return 2 if use.roll == "melee" and deed.weapon and deed.weapon.long else 1
    # A ruling: a range that works out to nothing still reaches a neighbour.
    return None if use.range == "sight" else 0 if use.range == "self" else max(1, measure(deed, use.range))


def most_targets(deed: Deed) -> int | None:
    area = deed.use.area
    if area is None:
        return 1
    return None if area.count is None else max(1, Situation(deed.doer).whole(area.count, deed.values))


def reach(state: SlayersState, deed: Deed, named: Sequence[Character], at: Square | None) -> Reach:
    """An area is aimed at a square or at one character on the map. Otherwise it takes those who are named."""
    doer, area = deed.doer, deed.use.area
    map_id = doer.map if doer.at else state.current_map
    if at and map_id is not None and not (of := state.maps[map_id]).holds(at):
        raise Impossible("map.outside", x=at[0], y=at[1], last_x=of.width - 1, last_y=of.height - 1)
    if area is None:
        if at and not named:
            there = [unit for unit in state.units.values() if unit.map == state.current_map and at in unit.squares]
            named = sorted(there, key=lambda unit: not unit.standing)[:1]
            if not named:
                return Reach((), at, refusal=text("deed.nobody_there"))
        return _named(state, deed, named or [doer])
    if area.shape == "around":
        found = _around(state, deed, area)
        chosen = [unit for unit in named if len(named) > 1 or unit.id != doer.id]
        return _named(state, deed, chosen)._replace(squares=found.squares) if chosen else found
    if area.shape in AIMED and map_id is not None:
        if at is None and len(named) == 1 and doer.at and named[0].at and named[0].map == map_id:
            at = space.nearest_square(named[0], doer.at)
        if at is not None:
            return _aimed(state, deed, area, map_id, at)
    if at and not named:
        pointed = state.standing_on(map_id).get(at)
        named = [pointed] if pointed and (deed.helps or pointed.id != doer.id) else []
    if area.shape == "chain" and len(named) == 1:
        return _named(state, deed, named)._replace(targets=_chain(state, deed, area, named[0]))
    if area.shape == "chosen" and not named:
        return _anyone_in_range(state, deed, area)
    return _named(state, deed, named or [doer])


def out_of_reach(state: SlayersState, deed: Deed, target: Character, further: float = 0) -> Text | None:
    doer, metres = deed.doer, metres_of(deed)
    if target.id == doer.id:
        return None
    if metres == 0:
        return text("deed.self_only", what=deed.title)
    if doer.at is None or target.at is None:
        return None
    if doer.map != target.map:
        return text("attack.other_map", name=target.name)
    if deed.use.range == "touch" and metres and (apart := space.steps_between(doer, target)) > metres:
        if deed.use.roll == "melee":
            return text("attack.out_of_reach", name=target.name, metres=apart, reach=metres)
        return text("deed.out_of_touch", name=target.name, metres=apart, what=deed.title)
    apart_by = space.metres_between(doer, target)
    is_ranged = deed.use.range != "touch" and space.steps_between(doer, target) > 1
    if is_ranged and metres is not None and apart_by > metres + further:
        return text("deed.out_of_range", name=target.name, metres=apart_by, what=deed.title, reach=metres)
    line = space.line_between(state, doer, target)
    if line is None:
        needs_no_line = (
            deed.spell and deed.is_old_spell and deed.spell.kind == "chant" and deed.spell.effect != "healing"
        )
        return None if needs_no_line or further else text("attack.blocked", name=target.name)
    return _past_someone(state, deed, line) if deed.use.roll == "melee" else None


def suits(deed: Deed, target: Character) -> bool:
    """Whether it can work on someone at all."""
    when = deed.use.when and deed.use.when.but(own=(), not_own=())
    situation = Situation(deed.doer, target, deed.use.roll, True, deed.tags, deed.using)
    return situation.allows(when, deed.values, deed.choices, before_roll=True)


def _past_someone(state: SlayersState, deed: Deed, line: tuple[Square, Square]) -> Text | None:
    """Only a thrusting weapon strikes past someone. Of a weapon that is not the book's, nobody has said."""
    weapon = deed.weapon
    if not state.rules.combat_details or weapon is None or weapon.thrusting or not weapon.id:
        return None
    between = [state.standing_on(deed.doer.map).get(square) for square in line_of(*line)[1:-1]]
    if between and all(between) and between[0]:
        return text("deed.in_the_way", name=between[0].name, weapon=weapon.title)
    return None


def _named(state: SlayersState, deed: Deed, named: Sequence[Character]) -> Reach:
    most, area = most_targets(deed), deed.use.area
    if most is not None and len(named) > most:
        return Reach(named, refusal=text("deed.too_many", what=deed.title, most=most))
    spread = measure(deed, area.size) if area and area.shape == "circle" else 0
    for target in named[:1] if area and area.shape == "chain" else named:
        if refusal := out_of_reach(state, deed, target, spread):
            return Reach(named, refusal=refusal)
    if deed.use.when and (unfit := next((target for target in named if not suits(deed, target)), None)):
        return Reach(named, refusal=text("deed.unsuited", what=deed.title, name=unfit.name))
    return Reach(named)


def _candidates(state: SlayersState, deed: Deed, area: Area) -> list[Character]:
    units = (unit for unit in state.units.values() if unit.state != "dead")
    return [unit for unit in units if zones.is_among(area.whom, deed.doer, unit) and suits(deed, unit)]


def _nearest(deed: Deed, units: Sequence[Character], to: Square | None) -> list[Character]:
    ordered = sorted(units, key=lambda unit: distance(space.nearest_square(unit, to), to) if to and unit.at else 0)
    return ordered[: most_targets(deed)]


def _is_present(state: SlayersState, doer: Character, unit: Character) -> bool:
    """Off the map, that is whoever shares the fight, or else whoever is off the map too."""
    return state.seated(unit.id) if state.seated(doer.id) else unit.at is None


def _around(state: SlayersState, deed: Deed, area: Area) -> Reach:
    doer, found = deed.doer, _candidates(state, deed, area)
    if doer.at is None or doer.map is None:
        return Reach(_nearest(deed, [unit for unit in found if _is_present(state, doer, unit)], None))
    radius, found = measure(deed, area.size), [unit for unit in found if unit.map == doer.map]
    if radius > _WIDEST_MARKED:
        reaches = partial(zones.reaches, state, doer.map, doer.at, radius)
        return Reach(_nearest(deed, [unit for unit in found if any(map(reaches, unit.squares))], doer.at))
    squares = zones.circle(state, doer.map, doer.at, radius)
    inside = [unit for unit in found if not squares.isdisjoint(unit.squares)]
    return Reach(_nearest(deed, inside, doer.at), None, squares)


def _anyone_in_range(state: SlayersState, deed: Deed, area: Area) -> Reach:
    doer = deed.doer
    near = (unit for unit in _candidates(state, deed, area) if unit.standing or deed.helps)
    present = [
        u for u in near if (u.at and not out_of_reach(state, deed, u) if doer.at else _is_present(state, doer, u))
    ]
    return Reach(_nearest(deed, present, doer.at))


def _aimed(state: SlayersState, deed: Deed, area: Area, map_id: int, at: Square) -> Reach:
    doer, size, refusal = deed.doer, measure(deed, area.size), None
    start = space.nearest_square(doer, at) if doer.at else None
    if area.shape == "circle":
        squares, metres = zones.circle(state, map_id, at, size), metres_of(deed)
        if start and metres is not None and distance(start, at) > metres:
            refusal = text("deed.too_far", metres=distance(start, at), what=deed.title, reach=metres)
        elif start and not ground(state.maps[map_id]).clear(start, at):
            refusal = text("deed.no_line")
    elif start is None or start == at:
        return Reach((), at, refusal=text("deed.no_direction", what=deed.title))
    else:
        width = measure(deed, area.width)
        squares = _ray(state, map_id, start, at, size, (1, width) if area.shape == "cone" else (width, width))
        squares -= frozenset(doer.squares)
    inside = [u for u in _candidates(state, deed, area) if u.map == map_id and not squares.isdisjoint(u.squares)]
    return Reach(_nearest(deed, inside, at if area.shape == "circle" else start), at, squares, refusal)


def _ray(
    state: SlayersState, map_id: int, start: Square, towards: Square, length: float, widths: tuple[float, float]
) -> frozenset[Square]:
    """The squares whose centres lie in a strip that is so wide at its start and at its end."""
    of, (x, y) = state.maps[map_id], start
    land, span = ground(of), hypot(towards[0] - x, towards[1] - y)
    across, down, far = (
        (towards[0] - x) / span,
        (towards[1] - y) / span,
        int(min(length + max(widths), limits.MAP_SIDE)),
    )
    found = []
    for square in product(
        range(max(0, x - far), min(of.width, x + far + 1)), range(max(0, y - far), min(of.height, y + far + 1))
    ):
        along = (square[0] - x) * across + (square[1] - y) * down
        aside = abs((square[0] - x) * down - (square[1] - y) * across)
        if 0 < along <= length + 1e-9 and aside <= (widths[0] + (widths[1] - widths[0]) * along / length) / 2 + 1e-9:
            found.append(square)
    return frozenset(square for square in found if not land.opaque(square) and land.clear(start, square))


def _chain(state: SlayersState, deed: Deed, area: Area, first: Character) -> list[Character]:
    struck, most, gap = [first], most_targets(deed), measure(deed, area.size)
    others = [
        u for u in _candidates(state, deed, area) if u.at and u.map == first.map and u.id != first.id and u.standing
    ]
    for last in struck if first.at else ():
        leaps = [u for u in others if space.metres_between(last, u) < gap and space.line_between(state, last, u)]
        others = [unit for unit in others if all(unit is not leap for leap in leaps)]
        struck += leaps
    return struck[:most]
