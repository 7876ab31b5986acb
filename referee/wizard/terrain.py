"""The dungeon's tiles: their concentration, the ways between them, and changing them."""

import hashlib
from collections.abc import Container, Iterator
from functools import lru_cache

from referee.base.errors import Impossible
from referee.wizard.places import DOWN, ENTRANCE, UP, Place, beside, from_key, key, on_grid, shifted, where
from referee.wizard.state import FLOOR, FOREST, Tile, WizardPlay, WizardState

STAIRS = {"down": DOWN, "up": UP}


def require_inside(state: WizardState, place: Place) -> None:
    if not on_grid(place) or not 0 <= place[0] <= state.depth:
        raise Impossible("wizard.outside", place=where(place), depth=state.depth)


def concentration(state: WizardState, place: Place) -> int:
    rules = state.rules
    if key(place) in state.concentrations:
        return state.concentrations[key(place)]
    if place[0] == 0:
        return rules.surface_concentration
    return place[0] * rules.concentration_per_level + luck(state.seed, place) % (rules.concentration_spread + 1)


@lru_cache(maxsize=4096)
def luck(seed: str, place: Place) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}/{key(place)}".encode()).digest()[:8])


def core(state: WizardState) -> Place | None:
    return next((from_key(number) for number, tile in state.tiles.items() if tile.kind == "core"), None)


def bare(place: Place) -> Tile:
    return FLOOR if place[0] else FOREST


def set_tile(play: WizardPlay, place: Place, tile: Tile) -> None:
    """Changes a tile. Stairs and portals that it replaces take their other end along."""
    old = play.state.tile(place)
    other = shifted(place, STAIRS[old.kind]) if old.kind in STAIRS else old.link
    if other is not None:
        _store(play, other, bare(other))
    if tile.kind == "trap" and not tile.found:
        _forget_trap(play, place)
    _store(play, place, tile)


def _forget_trap(play: WizardPlay, place: Place) -> None:
    """A new trap is new to a party that met an earlier one on its tile."""
    for party in [party for party in play.state.parties.values() if key(place) in party.traps_met]:
        play.store("parties", party.number, party.but(traps_met=tuple(n for n in party.traps_met if n != key(place))))


def _store(play: WizardPlay, place: Place, tile: Tile) -> None:
    play.store("tiles", key(place), None if tile.kind in ("earth", "forest") else tile)


def set_pair(play: WizardPlay, ends: dict[Place, Tile]) -> None:
    """Lays both ends of stairs or of a portal."""
    for place in ends:
        set_tile(play, place, bare(place))
    for place, tile in ends.items():
        _store(play, place, tile)


def steps_from(state: WizardState, place: Place, portals: bool = False) -> list[Place]:
    """Where one step leads: north, east, south, west, then stairs or a portal."""
    steps = [other for other, number in _beside(place) if not place[0] or number in state.tiles]
    tile = state.tile(place)
    if tile.kind in STAIRS:
        steps.append(shifted(place, STAIRS[tile.kind]))
    elif portals and tile.kind == "portal" and tile.link:
        steps.append(tile.link)
    return steps


@lru_cache(maxsize=4096)
def _beside(place: Place) -> list[tuple[Place, int]]:
    return [(other, key(other)) for other in beside(place)]


def paths_from(
    state: WizardState, start: Place, portals: bool = False, dead_ends: Container[Place] = ()
) -> Iterator[tuple[Place, ...]]:
    """A shortest path to every reachable place, nearest first. Each begins with the start."""
    seen = {start}
    paths: list[tuple[Place, ...]] = [(start,)]
    for path in paths:
        yield path
        if path[-1] == start or path[-1] not in dead_ends:
            for step in steps_from(state, path[-1], portals):
                if step not in seen:
                    seen.add(step)
                    paths.append((*path, step))


def path_to(
    state: WizardState, start: Place, end: Place, portals: bool = False, dead_ends: Container[Place] = ()
) -> tuple[Place, ...] | None:
    return next((path for path in paths_from(state, start, portals, dead_ends) if path[-1] == end), None)


def open_to_adventurers(state: WizardState) -> set[Place]:
    return {path[-1] for path in paths_from(state, ENTRANCE)}
