"""Getting up and changing weapons, which under the combat details can take the action."""

from referee.slayers.commands.effects import conditions, turn_actions
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.combat import turn
from referee.slayers.queries.combat.turn import in_melee


def get_up(play: SlayersPlay, unit_id: int) -> None:
    """Outside its own turn, it is the GM who lifts the condition, and that is free."""
    unit = play.state.units[unit_id]
    if "prone" in unit.all_conditions and turn.details_bind(play.state, unit) and in_melee(play.state, unit):
        turn_actions.use_action(play, unit)
    conditions.set_condition(play, unit_id, "prone", False)


def set_condition(play: SlayersPlay, unit_id: int, condition: str, on: bool) -> None:
    """Lifting `prone` is getting up."""
    if condition == "prone" and not on:
        get_up(play, unit_id)
    else:
        conditions.set_condition(play, unit_id, condition, on)
