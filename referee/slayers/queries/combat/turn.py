"""The present turn: who comes next, what is in hand, and how far the run-up was."""

from itertools import chain

from referee.base.caching import remembered, remembered_each
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat.turn_order import fight_of
from referee.slayers.queries.maps import routes, space
from referee.slayers.queries.maps.ground import steps_apart


def upcoming(state: SlayersState) -> Character | None:
    """Who would act next."""
    fight = fight_of(state)
    passed, order = set(fight.passed), state.seated_ids()
    turns = chain((unit_id for unit_id in order if unit_id not in passed), fight.waiting, order)
    return next((state.units[unit_id] for unit_id in turns if state.units[unit_id].standing), None)


def is_decided(state: SlayersState) -> bool:
    """Whether someone has gone down, and of the party and its foes at most one still stands."""
    sides = set(map(_standing_sides(state.units).get, state.seated_ids()))
    someone_fell = None in sides or bool(fight_of(state).spoils)
    return len(sides - {None, "neutral"}) < 2 and (someone_fell or not sides)


@remembered_each
def _standing_sides(unit: Character) -> str | None:
    return unit.camp if unit.standing else None


def holds_bow(state: SlayersState, unit: Character) -> bool:
    held = next((seat.holds_bow for seat in state.seats if seat.unit == unit.id), None)
    return unit.attack == "shoot" if held is None else held


def details_bind(state: SlayersState, unit: Character) -> bool:
    return state.rules.combat_details and state.fight is not None and state.fight.active == unit.id


def run_up(state: SlayersState, unit: Character) -> int:
    """The metres that the acting character has come in this turn, if in a straight and unhindered line, or else 0."""
    turn = state.fight.turn if state.fight and state.fight.active == unit.id else None
    if turn is None or turn.origin is None or unit.at is None or turn.walked != steps_apart(turn.origin, unit.at):
        return 0
    if not turn.walked:
        return 0
    is_straight = _came_straight(state) if unit is state.active else _is_straight(state, unit, turn.origin)
    return turn.walked if is_straight else 0


@remembered()
def _came_straight(state: SlayersState) -> bool:
    """Every attack that the acting character could make asks this."""
    assert state.fight and state.fight.turn.origin and state.active
    return _is_straight(state, state.active, state.fight.turn.origin)


def _is_straight(state: SlayersState, unit: Character, origin: Square) -> bool:
    return bool(unit.at and routes.straight_path(state, unit.but(at=origin), unit.at))


def in_melee(state: SlayersState, unit: Character) -> bool:
    """Off the map, everyone in a fight is within reach of everyone."""
    enemies = (other for other in state.order if other.opposes(unit) and other.standing)
    return any(
        unit.at is None or other.at is None or (other.map == unit.map and space.steps_between(unit, other) <= 1)
        for other in enemies
    )
