"""Where magic keeps a character from going: a dome, a wall of fire, a leash, and fear."""

from math import inf
from typing import NamedTuple

from referee.base.caching import remembered
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance, line_of
from referee.slayers.model.state import SlayersState


class Dome(NamedTuple):
    title: Text | str
    centre: Square
    radius: float

    def holds(self, square: Square) -> bool:
        return (square[0] - self.centre[0]) ** 2 + (square[1] - self.centre[1]) ** 2 <= self.radius**2


class Tether(NamedTuple):
    """How near to someone a character may come, and how far from him it may go."""

    title: Text | str
    source: Character
    nearest: float
    farthest: float

    def gap(self, square: Square) -> float:
        assert self.source.at
        return distance(square, self.source.at)


@remembered()
def domes(state: SlayersState, map_id: int | None) -> list[Dome]:
    sealing = (lasting for unit in state.under_effects for lasting in unit.lasting if lasting.state.seals)
    return [
        Dome(lasting.title, lasting.zone.centre, lasting.zone.radius)
        for lasting in sealing
        if lasting.zone and lasting.zone.centre and lasting.zone.map == map_id
    ]


def dome_between(state: SlayersState, map_id: int | None, start: Square, end: Square) -> Dome | None:
    for dome in domes(state, map_id):
        if len({dome.holds(square) for square in line_of(start, end)}) > 1:
            return dome
    return None


def shunned_walls(state: SlayersState, unit: Character) -> set[Square]:
    """Only a hero walks into a wall of fire unless told to."""
    if unit.side == "hero":
        return set()
    zones = (lasting.zone for bearer in state.under_effects for lasting in bearer.lasting if lasting.zone)
    return {square for zone in zones if zone.map == unit.map for square in zone.squares}


def tethers(state: SlayersState, unit: Character) -> list[Tether]:
    found = []
    for lasting in unit.lasting:
        source = state.units.get(lasting.source or 0)
        is_near = source and source.at and source.map == unit.map and source.id != unit.id
        if source and is_near and (lasting.shuns or lasting.leash < inf):
            found.append(Tether(lasting.title, source, lasting.shuns, lasting.leash))
    return found


def why_not_to(unit: Character, held_by: list[Tether], square: Square) -> Text | None:
    """Whoever is too near already may go anywhere that is no nearer."""
    assert unit.at
    for tether in held_by:
        if tether.gap(square) < min(tether.nearest, tether.gap(unit.at)):
            return text("walk.shuns", name=unit.name, source=tether.source.name, why=tether.title)
        if tether.gap(square) > tether.farthest:
            return text("walk.leashed", name=unit.name, source=tether.source.name, metres=tether.farthest)
    return None


def fled_from(state: SlayersState, unit: Character) -> list[Character]:
    """Those to whom it is still too near."""
    return [tether.source for tether in tethers(state, unit) if unit.at and tether.gap(unit.at) < tether.nearest]
