"""How a party decides where to go.

Always stepping to the richest neighbour would loop, so a party remembers where it has been and keeps one goal.
"""

from collections.abc import Iterator
from math import inf
from typing import Literal

from referee.base.text import Text, text
from referee.engine.units import ids
from referee.wizard import parties, terrain
from referee.wizard.places import (
    ENTRANCE,
    Place,
    beside,
    from_key,
    heading,
    key,
    on_grid,
    shifted,
    where,
    within,
)
from referee.wizard.sight_lines import sight_lines
from referee.wizard.state import Goal, Party, WizardPlay, WizardState

_LOOT_ORDER = ("treasure", "circle", "core")
_EXPLORE_ORDER = ("floor", "stairs", "circle", "core")


def take_step(play: WizardPlay, party: Party) -> None:
    state = play.state
    if party.held or state.standing(party.at, "dungeon"):
        return
    party = _cross_off(state, party)
    goal = _decide(state, party)
    path = terrain.path_to(state, party.at, goal.at)
    if path is None or (len(path) > 1 and goal.steps_left <= 0):
        parties.go_home(play, party, "party.escapes")
        return
    party = party.but(goal=goal.but(steps_left=goal.steps_left - 1))
    if len(path) > 1:
        parties.relocate(play, party, path[1])
        if play.keeps_log:
            _log_step(play, party, path[1], goal)
    else:
        parties.put(play, party)
    if party.returning and len(path) <= 2 and not play.state.standing(ENTRANCE, "dungeon"):
        parties.go_home(play, party)


def _log_step(play: WizardPlay, party: Party, place: Place, goal: Goal) -> None:
    way = heading(party.at, place)
    line = text("party.goes", party=party.name, way=way, place=where(place), reason=goal.reason)
    if place[0] != party.at[0] and play.state.players_are_wizard:
        told = text(
            "party.comes_down" if place[0] > party.at[0] else "party.climbs", party=party.name, place=where(place)
        )
        play.log(line, "quiet", about=ids(play.state.members(party)), public=told)
    else:
        play.log(line, "quiet")


def loot_on(state: WizardState, place: Place) -> str | None:
    tile = state.tile(place)
    if tile.loot or key(place) in state.dropped:
        return "treasure"
    return tile.kind if tile.kind in _LOOT_ORDER else None


def in_sight(state: WizardState, place: Place) -> list[tuple[int, Place]]:
    """The tiles so many steps away or nearer with no earth between, each with its distance. Its own comes first."""

    def is_open(offset: Place) -> bool:
        other = shifted(place, offset)
        return on_grid(other) and (not other[0] or key(other) in state.tiles)

    return [
        (distance, shifted(place, offset))
        for distance, offset, gaps in sight_lines(state.rules.sight)
        if all(any(map(is_open, gap)) for gap in gaps)
    ]


def new_goal(
    state: WizardState, party: Party, kind: Literal["loot", "explore", "exit", "gm"], at: Place, reason: Text
) -> Goal:
    path = terrain.path_to(state, party.at, at)
    return Goal(kind=kind, at=at, steps_left=len(path) - 1 + state.rules.spare_steps if path else 0, reason=reason)


def _cross_off(state: WizardState, party: Party) -> Party:
    goal = party.goal
    if goal is None or goal.kind == "exit":
        return party
    reached = goal.at == party.at
    gone = goal.kind == "loot" and not loot_on(state, goal.at)
    if not reached and not gone and goal.steps_left > 0 and terrain.path_to(state, party.at, goal.at):
        return party
    if reached or goal.kind == "gm":
        return party.but(goal=None)
    crossed = "crossed_loot" if goal.kind == "loot" else "crossed_explore"
    return party.but(goal=None, **{crossed: (*getattr(party, crossed), key(goal.at))})


def _decide(state: WizardState, party: Party) -> Goal:
    goal = party.goal
    if goal and goal.kind in ("exit", "gm"):
        return goal
    if party.took_core:
        return new_goal(state, party, "exit", ENTRANCE, text("why.has_core"))
    if party.loot and party.loot >= (strength := parties.strength(state, party)):
        return new_goal(state, party, "exit", ENTRANCE, text("why.laden", loot=party.loot, strength=strength))
    if state.rules.bait and (lure := _bait(state, party)):
        return lure
    if goal and goal.kind == "loot":
        return goal
    return (
        _loot_in_sight(state, party)
        or goal
        or _richest_neighbour(state, party)
        or _frontier(state, party)
        or new_goal(state, party, "exit", ENTRANCE, text("why.nothing_left"))
    )


def _bait(state: WizardState, party: Party) -> Goal | None:
    """The nearest on its floor, seen or not."""
    baits = {from_key(at) for at, tile in state.tiles.items() if tile.trait == "lures" and at not in party.crossed_loot}
    baits = {place for place in baits if place[0] == party.at[0]}
    if not baits:
        return None
    if party.goal and party.goal.kind == "loot" and party.goal.at in baits:
        return party.goal
    nearest = next((path[-1] for path in terrain.paths_from(state, party.at) if path[-1] in baits), None)
    return new_goal(state, party, "loot", nearest, text("why.bait", place=where(nearest))) if nearest else None


def _loot_places(state: WizardState) -> Iterator[Place]:
    yield from (from_key(number) for number, tile in state.tiles.items() if tile.loot or tile.kind in _LOOT_ORDER)
    yield from map(from_key, state.dropped)


def _loot_in_sight(state: WizardState, party: Party) -> Goal | None:
    if not any(within(party.at, place, state.rules.sight) for place in _loot_places(state)):
        return None
    seen = [
        (distance, _LOOT_ORDER.index(loot), direction, place)
        for direction, (distance, place) in enumerate(in_sight(state, party.at))
        if (loot := loot_on(state, place)) and key(place) not in party.crossed_loot
    ]
    if not seen:
        return None
    _, kind, _, place = min(seen)
    return new_goal(state, party, "loot", place, text(f"why.sees_{_LOOT_ORDER[kind]}", place=where(place)))


def _is_new(state: WizardState, party: Party, place: Place) -> bool:
    kind = state.tile(place).kind
    explorable = kind != "earth" if place[0] else kind == "down"
    return explorable and key(place) not in party.visited and key(place) not in party.crossed_explore


def _richest_neighbour(state: WizardState, party: Party) -> Goal | None:
    new = {place: terrain.concentration(state, place) for place in beside(party.at) if _is_new(state, party, place)}
    highest = max(new.values(), default=0)
    richest = [place for place, concentration in new.items() if concentration == highest]
    if len(richest) != 1:
        return None
    return new_goal(state, party, "explore", richest[0], text("why.concentration", concentration=highest))


def _frontier(state: WizardState, party: Party) -> Goal | None:
    visited = set(party.visited)
    candidates, nearest_floor = [], inf
    for path in terrain.paths_from(state, party.at):
        place = path[-1]
        if len(path) > nearest_floor:
            break
        if key(place) in visited or not _is_new(state, party, place):
            continue
        known_sides = [other for other in terrain.steps_from(state, place) if key(other) in visited]
        if known_sides or place[0] == 0:
            kind = state.tile(place).kind
            is_landing = kind == "up" and any(other[0] < place[0] for other in known_sides)
            liking = "stairs" if kind == "down" or is_landing else kind if kind in _EXPLORE_ORDER else "floor"
            candidates.append((_EXPLORE_ORDER.index(liking), len(path), place))
            if liking == "floor":
                nearest_floor = len(path)
    if not candidates:
        return None
    best, _, place = min(candidates)
    return new_goal(state, party, "explore", place, text(f"why.explores_{_EXPLORE_ORDER[best]}", place=where(place)))
