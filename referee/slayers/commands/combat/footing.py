"""Getting up and changing weapons, which under the combat details can take the action."""

from referee.slayers.commands.combat import rounds
from referee.slayers.commands.effects import conditions
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import space


def in_melee(state: SlayersState, unit: Character) -> bool:
    """Off the map, everyone in a fight is within reach of everyone."""
    enemies = (other for other in state.order if other.side != unit.side and other.standing)
    return any(
        unit.at is None or other.at is None or (other.map == unit.map and space.steps_between(unit, other) <= 1)
        for other in enemies
    )


def get_up(play: SlayersPlay, unit_id: int) -> None:
    """Outside its own turn, it is the GM who lifts the condition, and that is free."""
    unit = play.state.units[unit_id]
    if "prone" in unit.all_conditions and rounds.details_bind(play.state, unit) and in_melee(play.state, unit):
        rounds.use_action(play, unit)
    conditions.set_condition(play, unit_id, "prone", False)
