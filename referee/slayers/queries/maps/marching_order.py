"""The order in which the party walks."""

from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState


def in_order(state: SlayersState) -> list[Character]:
    """The living heroes, front first. Whoever has been given no place comes last."""
    places = {key: place for place, key in enumerate(state.marching)}
    heroes = (u for u in state.units.values() if u.side == "hero" and u.state != "dead" and not u.is_object)
    return sorted(heroes, key=lambda hero: places.get(hero.id, len(places)))
