"""Walking up to a target: the nearest place from which an action reaches it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from referee.engine.scene import Square
from referee.slayers.commands.combat import using
from referee.slayers.commands.maps import walking
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.combat import areas, movement, readiness, targeting
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import Means
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.maps import routes, space

# In metres: how far someone walks up outside a turn, and how far a way to an enemy is sought.
_FARTHEST = 30
# Places within range that are tried for a clear line.
_MOST_TRIED = 24
# And places around one who is in range, but has none.
_MOST_LINES = 120


class Walk(NamedTuple):
    way: tuple[Square, ...] = ()
    metres: int = 0
    running: bool = False


STAY = Walk()


@dataclass(frozen=True)
class Footwork:
    """Where a character can still go in its turn."""

    state: SlayersState
    unit: Character

    @cached_property
    def _limits(self) -> tuple[int, int]:
        """The metres of a walk and of a run."""
        state, unit = self.state, self.unit
        if not state.square_of(unit) or not movement.may_walk(state, unit) or movement.hindered(state, unit):
            return 0, 0
        return movement.allowance(state, unit) or (_FARTHEST, _FARTHEST)

    @cached_property
    def _ways(self) -> routes.Ways:
        return routes.ways(self.state, self.unit, min(self._limits[1], movement.MOST_SHOWN))

    def within_range(self, means: Means, target: Character) -> Walk | None:
        """None if no walk gets it there. For melee, a straight run will do where the rules allow a charge."""
        metres, unit = areas.metres_of(means), self.unit
        if metres is None or not (unit.at and target.at) or unit.map != target.map or target.id == unit.id:
            return STAY
        is_close = means.use.range == "touch"
        if self._reaches(means, target, unit.at) or (not is_close and space.metres_between(unit, target) <= metres):
            return STAY
        walk, run = self._limits
        may_charge = means.use.roll == "melee" and (self.state.rules.combat_details or readiness.charges(unit))
        if not run or space.steps_between(unit, target) > (run if may_charge else walk) + metres:
            return None
        (x, y), beside = target.at, metres + max(unit.span, target.span)
        near = sorted(
            (cost, distance(square, target.at), distance(square, unit.at), square)
            for square, cost in self._ways.metres.items()
            if abs(square[0] - x) <= beside >= abs(square[1] - y)
            if (cost <= walk or may_charge) and self._gap(square, target, is_close) <= metres
        )
        for cost, *_, square in near[:_MOST_TRIED]:
            way = self._ways.to(square) if cost <= walk else routes.straight_path(self.state, unit, square)
            if way and self._reaches(means, target, square):
                return Walk(tuple(way), cost, cost > walk)
        return None

    def to_a_clear_line(self, means: Means, target: Character) -> Walk | None:
        """For a shot at someone behind a corner."""
        near = ((at, cost) for at, cost in self._ways.metres.items() if 0 < cost <= self._limits[0])
        for square, cost in islice(near, _MOST_LINES):
            if self._reaches(means, target, square):
                return Walk(tuple(self._ways.to(square)), cost)
        return None

    def towards(self, enemies: list[Character]) -> Walk:
        """As far as it gets on the shortest way to the nearest of them."""
        walk, run = self._limits
        placed = [enemy for enemy in enemies if enemy.at]
        if not run or not placed:
            return STAY
        ways = routes.ways(self.state, self.unit, _FARTHEST)
        nearest = sorted(placed, key=lambda enemy: space.metres_between(self.unit, enemy))[:3]

        def gap(at: Square) -> float:
            return min(self._gap(at, enemy, True) for enemy in nearest)

        # The squares come nearest first.
        goal = next((at for at in ways.metres if gap(at) <= 1), None) or min(ways.metres, key=gap)
        way = ways.to(goal)
        while way and ways.metres.get(way[-1], run + 1) > run:
            way.pop()
        return Walk(tuple(way), ways.metres[way[-1]], ways.metres[way[-1]] > walk) if way else STAY

    def away_from(self, enemies: list[Character]) -> Walk:
        places = [enemy.at for enemy in enemies if enemy.at][:8]
        if not self._limits[1] or not places:
            return STAY
        metres = self._ways.metres
        goal = max(metres, key=lambda at: (min(distance(at, place) for place in places), -metres[at]))
        return Walk(tuple(self._ways.to(goal)), metres[goal], metres[goal] > self._limits[0])

    def until_blocked(self, walk: Walk) -> Walk:
        """The part of a walk that can really be made."""
        if not walk.way or self._ways.metres.get(walk.way[-1]) == walk.metres:
            return walk
        way = list(walk.way)
        while way and self._ways.metres.get(way[-1], walk.metres + 1) > len(way):
            way.pop()
        return Walk(tuple(way), len(way), len(way) > self._limits[0])

    def after(self, walk: Walk) -> SlayersState:
        """The state as it would be, for planning from there."""
        state, fight = self.state, self.state.fight
        if not walk.way:
            return state
        if fight and fight.active == self.unit.id:
            fight = fight.but(turn=fight.turn.but(walked=fight.turn.walked + walk.metres))
        return state.but(units={**state.units, self.unit.id: self.unit.but(at=walk.way[-1])}, fight=fight)

    def _gap(self, at: Square, target: Character, in_steps: bool) -> float:
        assert target.at
        (x, y), (to_x, to_y), own, theirs = at, target.at, self.unit.span - 1, target.span - 1
        across, down = max(0, to_x - x - own, x - to_x - theirs), max(0, to_y - y - own, y - to_y - theirs)
        return max(across, down) if in_steps else distance((0, 0), (across, down))

    def _reaches(self, means: Means, target: Character, at: Square) -> bool:
        moved = means if at == self.unit.at else replace(means, doer=means.doer.but(at=at))
        if means.use.area and means.use.range == "self":
            is_near = space.metres_between(moved.doer, target) <= (areas.metres_of(means) or 0)
            return is_near and space.line_between(self.state, moved.doer, target) is not None
        return areas.out_of_reach(self.state, moved, target) is None


def planned(state: SlayersState, action: Action) -> tuple[Walk, Plan]:
    """The action from where the attacker stands, or else after walking up, if that is all that it lacks."""
    plan = targeting.plan(state, action)
    if not plan.refusal or action.target == action.actor:
        return STAY, plan
    footwork, target = Footwork(state, state.units[action.actor]), state.units[action.target]
    walk = footwork.within_range(plan.means, target)
    if walk is STAY and footwork.unit.at and areas.out_of_reach(state, plan.means, target):
        walk = footwork.to_a_clear_line(plan.means, target)
    if not (walk and walk.way):
        return STAY, plan
    closer = targeting.plan(footwork.after(walk), action)
    return (STAY, plan) if closer.refusal else (walk, closer)


def walk_up_and_act(play: SlayersPlay, action: Action) -> None:
    if take(play, action.actor, planned(play.state, action)[0]):
        using.perform(play, action)


def take(play: SlayersPlay, unit_id: int, walk: Walk) -> bool:
    """Says whether the character has arrived, and can go on: a trap may have stopped it."""
    if not walk.way:
        return True
    walking.walk(play, unit_id, walk.way[-1], walk.running)
    unit = play.state.units[unit_id]
    return unit.at == walk.way[-1] and unit.standing
