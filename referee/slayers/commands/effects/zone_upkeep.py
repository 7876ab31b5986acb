"""Laying the effects of zones on those who are inside, and lifting them from those who have left."""

from collections.abc import Sequence

from referee.engine.by_hand import put_edited
from referee.engine.scene import Square
from referee.slayers.commands.effects import happenings
from referee.slayers.model.character import Character
from referee.slayers.model.holdings import of_lasting
from referee.slayers.model.lasting import MOST_LASTING, Lasting
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.effects.situation import Situation
from referee.slayers.queries.effects.zones import borne_zones, catches


def settle(play: SlayersPlay, is_new: bool = False) -> None:
    """Whoever is inside gets a copy of the zone's state, and whoever has left loses it. Nobody enters a new zone."""
    state = play.state
    borne = list(borne_zones(state))
    entered: list[tuple[int, Lasting]] = []
    for unit in state.units.values() if borne else state.under_effects:
        inside = {zone.id: lasting for bearer, lasting, zone in borne if catches(state, bearer, zone, unit)}
        had = {lasting.inside for lasting in unit.lasting if lasting.inside is not None}
        if had != inside.keys():
            kept = [lasting for lasting in unit.lasting if lasting.inside is None or lasting.inside in inside]
            new = {key: lasting for key, lasting in inside.items() if key not in had}
            copies = [lasting.but(zone=None, timer=None, inside=key) for key, lasting in new.items()]
            put_edited(play, unit.but(lasting=tuple(kept + copies)[:MOST_LASTING]))
            entered += ((unit.id, lasting) for lasting in new.values() if not is_new)
    for unit_id, lasting in entered:
        _enter(play, unit_id, lasting)


def pass_through(play: SlayersPlay, unit: Character, way: Sequence[Square]) -> None:
    """For the zones that a walk goes into and out of again. `unit` is as it set out."""
    state = play.state
    for bearer, lasting, zone in borne_zones(state):
        first, *between, last = (catches(state, bearer, zone, unit.but(at=at)) for at in (unit.at, *way))
        if any(between) and not (first or last):
            _enter(play, unit.id, lasting)


def _enter(play: SlayersPlay, unit_id: int, lasting: Lasting) -> None:
    for held in of_lasting(lasting.but(zone=None)):
        if held.effect.on == "enter":
            units = play.state.units
            happenings.happen(play, held, Situation(units[unit_id], units.get(lasting.source or 0)), for_other=False)
