"""Light and darkness: what shines, and who sees what."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from referee.base.caching import remembered, remembered_each
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps import space, square_sets
from referee.slayers.queries.maps.sight import sight
from referee.slayers.queries.maps.square_sets import Area

# In metres: how far plain eyes see in dim light, how far dark vision reaches, and what a glowing thing lights.
DIM_SIGHT, DARK_VISION, GLOW = 10, 50, 10
DIM_PENALTY, DARK_PENALTY = -2, -8


class Flame(NamedTuple):
    bearer: Character
    name: Text | str
    # None for one that does not burn down.
    rounds_left: int | None
    # It is the bearer who shines, and no item.
    glows: bool = False


def radius(unit: Character) -> int:
    """How far the light that a character carries shines."""
    return max((GLOW if unit.has("glowing") else 0, *(item.light for item in unit.items if item.ready)))


def flames(state: SlayersState) -> list[Flame]:
    """The heroes' lights, the one that will last longest first."""
    found = [flame for own in _flames(state.units).values() for flame in own]
    return sorted(found, key=lambda flame: (flame.rounds_left is not None, -(flame.rounds_left or 0), not flame.glows))


@remembered_each
def _flames(unit: Character) -> list[Flame] | None:
    if unit.side != "hero":
        return None
    glow = [Flame(unit, text("light.glow"), None, glows=True)] if unit.has("glowing") else []
    lit = (item for item in unit.items if item.ready and item.light)
    return glow + [Flame(unit, item.title, item.burns - item.burnt if item.burns else None) for item in lit] or None


@remembered()
def lit(state: SlayersState, map_id: int) -> Area:
    """Whoever is hidden or disguised shows no light, as it would give them away."""
    of, hidden = state.maps[map_id], set(state.hidden)
    bearers = (u for u in state.units.values() if u.map == map_id and u.id not in hidden and not u.disguise)
    carried = ((unit.at, radius(unit.without_secrets())) for unit in bearers if unit.at)
    sources = (*carried, *((lamp.at, lamp.radius) for lamp in of.lamps))
    return reduce(or_, (sight(of).view(at, metres) for at, metres in sources if metres), 0)


def unaided(state: SlayersState, unit: Character, map_id: int) -> int | None:
    """How many metres a character sees where no light falls. None is as far as by day."""
    lighting = state.maps[map_id].lighting
    if lighting == "bright":
        return None
    sees_in_the_dark = unit.has("dark_vision") or unit.has("sonar")
    if lighting == "dim":
        return None if sees_in_the_dark or unit.has("night_vision") else DIM_SIGHT
    return DARK_VISION if sees_in_the_dark else 0


def is_blind(unit: Character) -> bool:
    """A sleeper's eyes are shut too."""
    return unit.has("asleep") or (unit.has("blinded") and not unit.has("sonar"))


def view_from(state: SlayersState, unit: Character, at: Square) -> Area:
    """What a character would see from a square of its map."""
    assert unit.map is not None
    if is_blind(unit):
        return 0
    eyes, far, near = sight(state.maps[unit.map]), state.rules.sight, unaided(state, unit, unit.map)
    if near is None or near >= far:
        return eyes.view(at, far)
    return eyes.view(at, far) & (lit(state, unit.map) | eyes.view(at, max(near, radius(unit))))


def sight_penalty(state: SlayersState, unit: Character, square: Square) -> int:
    """On a test that needs a character to see a square of its map."""
    if unit.map is None or unit.at is None:
        return 0
    near = unaided(state, unit, unit.map)
    if near is None or square_sets.holds(lit(state, unit.map), square):
        return 0
    if not near or distance(space.nearest_square(unit, square), square) > near:
        return DARK_PENALTY
    return DIM_PENALTY if near == DIM_SIGHT else 0


def is_invisible(state: SlayersState, unit: Character) -> bool:
    """By a spell or a potion. The condition that the GM sets is only a reminder, unless conditions count."""
    counts = state.rules.conditions_count or any(not lasting.by_hand for lasting in unit.lasting)
    return counts and unit.has("invisible")


def sees(state: SlayersState, unit: Character, other: Character) -> bool:
    """Whether walls and darkness let one see the other. Off the map, nothing is in the way."""
    if unit.at is None or other.at is None:
        return True
    line = None if is_invisible(state, other) else space.line_between(state, unit, other)
    return line is not None and sight_penalty(state, unit, line[1]) != DARK_PENALTY
