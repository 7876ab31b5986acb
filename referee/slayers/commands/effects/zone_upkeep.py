"""Laying the effects of zones on those who are inside, and lifting them from those who have left."""

from referee.engine.by_hand import put_edited
from referee.slayers.model.character import Character
from referee.slayers.model.lasting import MOST_LASTING, Zone
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.effects.zones import borne_zones, centre_of, is_among, reaches


def settle(play: SlayersPlay) -> None:
    """Whoever has come inside gets a copy of the zone's state, and whoever has left loses it."""
    state = play.state
    borne = list(borne_zones(state))
    for unit in state.units.values() if borne else state.under_effects:
        inside = {zone.id: lasting for bearer, lasting, zone in borne if _holds(state, bearer, zone, unit)}
        had = {lasting.inside for lasting in unit.lasting if lasting.inside is not None}
        if had != inside.keys():
            kept = [lasting for lasting in unit.lasting if lasting.inside is None or lasting.inside in inside]
            copies = [
                lasting.but(zone=None, timer=None, inside=key) for key, lasting in inside.items() if key not in had
            ]
            put_edited(play, unit.but(lasting=tuple(kept + copies)[:MOST_LASTING]))


def _holds(state: SlayersState, bearer: Character, zone: Zone, unit: Character) -> bool:
    map_id, centre = centre_of(bearer, zone)
    if centre is None or map_id is None or map_id not in state.maps or unit.map != map_id:
        return False
    squares = unit.squares if is_among(zone.whom, bearer, unit) else ()
    return any(reaches(state, map_id, centre, zone.radius, square) for square in squares)
