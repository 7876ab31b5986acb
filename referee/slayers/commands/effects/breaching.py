"""The holes that zones make in rock, for as long as they last."""

from referee.base.text import text
from referee.engine import fog
from referee.engine.scene import FLOOR, SOLID, Square
from referee.slayers.commands.effects import conditions
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.effects.zones import borne_zones
from referee.slayers.queries.maps import placing

Hole = tuple[int, Square]


def settle(play: SlayersPlay) -> None:
    before, now = _holes(play.before), _holes(play.state)
    for zone_id in before.keys() - now.keys():
        _close(play, *before[zone_id])
    for zone_id in now.keys() - before.keys():
        _open(play, zone_id, *now[zone_id])


def _holes(state: SlayersState) -> dict[int, Hole]:
    breaching = (zone for _, lasting, zone in borne_zones(state) if lasting.state.breaches)
    return {zone.id: (zone.map, zone.centre) for zone in breaching if zone.map is not None and zone.centre}


def _open(play: SlayersPlay, zone_id: int, map_id: int, square: Square) -> None:
    """Where there is no rock the zone ends at once, so that none is left behind by it."""
    x, y = square
    if play.state.maps[map_id].rows[y][x] == SOLID:
        _paint(play, map_id, square, FLOOR)
        return
    play.log(text("revealed.no_rock"), "gm")
    for bearer in play.state.under_effects:
        conditions.end(play, bearer.id, lambda lasting: lasting.zone is not None and lasting.zone.id == zone_id)


def _close(play: SlayersPlay, map_id: int, square: Square) -> None:
    """Whoever stands in it is pushed out."""
    if map_id not in play.state.maps:
        return
    if unit := play.state.standing_on(map_id).get(square):
        places = placing.free_places(play.state.but(current_map=map_id), square, unit.span)
        play.put(unit.but(at=next(places, unit.at)))
    _paint(play, map_id, square, SOLID)


def _paint(play: SlayersPlay, map_id: int, square: Square, letter: str) -> None:
    of = play.state.maps[map_id]
    play.store("maps", map_id, of.but(rows=fog.painted(of.rows, [square], letter)))
