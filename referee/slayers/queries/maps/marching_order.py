"""The order in which the party walks."""

from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps import knowledge


def in_order(state: SlayersState) -> list[Character]:
    """The living heroes and the allies who go with them, front first. Whoever has been given no place comes last."""
    places = {key: place for place, key in enumerate(state.marching)}
    living = (unit for unit in state.units.values() if unit.is_with_party and unit.state != "dead")
    going = (unit for unit in living if not unit.is_object and (unit.side == "hero" or _goes_along(state, unit)))
    return sorted(going, key=lambda unit: (places.get(unit.id, len(places)), unit.side != "hero"))


def _goes_along(state: SlayersState, ally: Character) -> bool:
    """One who is out of the scene, or waits somewhere on a map to be found, does not."""
    if ally.id in state.unseen:
        return False
    return ally.at is None or ally.id in state.met or knowledge.players_see(state, ally.id)
