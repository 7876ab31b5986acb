"""Searching the fallen."""

from collections.abc import Sequence

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine.units import names
from referee.slayers.commands.adventure import finds
from referee.slayers.commands.things import dropping, stashing
from referee.slayers.model.character import Character
from referee.slayers.model.piles import Lot, Spot
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.maps import marching_order
from referee.slayers.queries.things import bodies, piles


def search_bodies(play: SlayersPlay, unit_ids: Sequence[int] | None = None) -> None:
    """Lays out the gear of these, or of the fallen foes, with what their loot values give."""
    state = play.state
    fallen = bodies.unsearched(state) if unit_ids is None else [state.units[unit_id] for unit_id in unit_ids]
    if not fallen:
        raise Impossible("pile.no_bodies")
    for unit in fallen:
        if not bodies.can_be_searched(unit):
            play.refuse("pile.not_to_search", name=unit.name)
    play.log(text("pile.searched", names=names(fallen)), public=text("pile.searched_public"))
    with play.dice.as_the_gms():
        found = stashing.merged(lot for unit in fallen for lot in _belongings(play, unit))
    stashing.lay_out(play, _spot(state, fallen), found, "bodies")


def _belongings(play: SlayersPlay, unit: Character) -> list[Lot]:
    carried = [_as_found(lot) for lot in dropping.strip(play, unit.id)]
    play.put(play.state.units[unit.id].but(searched=True))
    value = "" if unit.searched else bodies.loot_value(unit)
    return [*carried, *finds.lots_from(play, value, bodies.loot_rolls(unit))]


def _as_found(lot: Lot) -> Lot:
    return Lot.of(lot.ware.but(ready=False), lot.count) if lot.ware else lot


def _spot(state: SlayersState, fallen: Sequence[Character]) -> Spot:
    """At a body that the party can get to. Otherwise someone has fetched it all."""
    heroes = marching_order.in_order(state)
    spots = (piles.spot_of(state, unit) for unit in fallen if unit.at)
    near = (spot for spot in spots if any(hero.at and piles.is_near(state, hero, spot) for hero in heroes))
    return next(near, piles.party_spot(state))
