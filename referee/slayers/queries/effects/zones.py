"""Zones: circles and walls that last, whose effects hold for whoever is inside."""

from collections.abc import Iterator
from itertools import product

from referee.base import limits
from referee.base.text import Text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.lasting import Lasting, Zone
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps import barriers, knowledge
from referee.slayers.queries.maps.ground import ground


def circle(state: SlayersState, map_id: int, centre: Square, radius: float) -> frozenset[Square]:
    """The open squares within so many metres that no wall hides from the centre."""
    land, (x, y), of = ground(state.maps[map_id]), centre, state.maps[map_id]
    reach = int(min(radius, limits.MAP_SIDE))
    across, down = range(max(0, x - reach), min(of.width, x + reach + 1)), range(max(0, y - reach), y + reach + 1)
    # Where nothing at all lies in the box between a square and the centre, no line need be traced.
    found: set[Square] = set()
    plain: set[Square] = set()
    for at in product(sorted(across, key=lambda to: abs(to - x)), sorted(down, key=lambda to: abs(to - y))):
        if (at[0] - x) ** 2 + (at[1] - y) ** 2 > radius**2 or land.opaque(at):
            continue
        nearer = {(at[0] - (at[0] > x) + (at[0] < x), at[1]), (at[0], at[1] - (at[1] > y) + (at[1] < y))} - {at}
        if at not in land.walls and nearer <= plain:
            plain.add(at)
        elif land.clear(centre, at):
            found.add(at)
    return frozenset(found | plain)


def reaches(state: SlayersState, map_id: int, centre: Square, radius: float, square: Square) -> bool:
    is_near = (square[0] - centre[0]) ** 2 + (square[1] - centre[1]) ** 2 <= radius**2
    return is_near and ground(state.maps[map_id]).clear(centre, square)


def is_among(whom: str, source: Character, unit: Character) -> bool:
    if whom in ("all", "newcomers"):
        return True
    if whom == "others":
        return unit.id != source.id
    if whom == "outsiders":
        return not unit.sides_with(source)
    return unit.sides_with(source) if whom == "allies" else unit.opposes(source)


def catches(state: SlayersState, bearer: Character, zone: Zone, unit: Character) -> bool:
    map_id, centre = centre_of(bearer, zone)
    if centre is None or map_id is None or map_id not in state.maps or unit.map != map_id:
        return False
    if unit.id in zone.exempt or not is_among(zone.whom, bearer, unit):
        return False
    if unit.at and barriers.dome_between(state, map_id, centre, unit.at):
        return False
    if zone.squares:
        return any(square in zone.squares for square in unit.squares)
    return any(reaches(state, map_id, centre, zone.radius, square) for square in unit.squares)


def zones(state: SlayersState, map_id: int, secrets: bool = True) -> list[tuple[Text | str, frozenset[Square]]]:
    """One that moves along with its bearer is as secret as he is."""
    found = []
    for bearer, lasting, zone in borne_zones(state):
        on, centre = centre_of(bearer, zone)
        is_open = not lasting.secret and (zone.centre or knowledge.players_see(state, bearer.id))
        if on == map_id and centre and (secrets or is_open):
            found.append((lasting.title, frozenset(zone.squares) or circle(state, map_id, centre, zone.radius)))
    return found


def borne_zones(state: SlayersState) -> Iterator[tuple[Character, Lasting, Zone]]:
    return ((unit, lasting, lasting.zone) for unit in state.under_effects for lasting in unit.lasting if lasting.zone)


def centre_of(bearer: Character, zone: Zone) -> tuple[int | None, Square | None]:
    return (zone.map, zone.centre) if zone.centre else (bearer.map, bearer.at)
