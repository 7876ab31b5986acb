"""The order in which the party walks."""

from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState


def in_order(state: SlayersState) -> list[Character]:
    """The living heroes and the allies who go with them, front first. Whoever has been given no place comes last."""
    places = {key: place for place, key in enumerate(state.marching)}
    living = (unit for unit in state.units.values() if unit.is_with_party and unit.state != "dead")
    going = (unit for unit in living if not unit.is_object and (unit.side == "hero" or _goes_along(state, unit)))
    return sorted(going, key=lambda unit: (places.get(unit.id, len(places)), unit.side != "hero"))


def _goes_along(state: SlayersState, ally: Character) -> bool:
    """One who is hidden, or waits somewhere on a map to be found, does not."""
    has_been_met = ally.person is not None and ally.person.met_in is not None
    return ally.id not in state.hidden and (ally.at is None or ally.is_summoned or has_been_met)
