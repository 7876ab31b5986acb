"""All typed commands of Dungeonslayers. Where two patterns fit a line, the earlier one is taken."""

from referee.console.common import for_several
from referee.console.slayers import (
    adventure,
    adventures,
    bestiary,
    characters,
    combat,
    dangers,
    encounters,
    fights,
    locks,
    maps,
    people,
    road,
    things,
)

_AREAS = (
    adventure,
    adventures,
    road,
    characters,
    bestiary,
    combat,
    dangers,
    encounters,
    fights,
    maps,
    things,
    locks,
    people,
)
SLOTS = {name: slot for area in _AREAS for name, slot in area.SLOTS.items()}
PATTERNS = [pattern for area in _AREAS for pattern in area.PATTERNS]
# Before the command for one, where that would take further names for fields. Else after it, which so keeps its lines.
PATTERNS[:0] = for_several(PATTERNS, ("sheet",))
PATTERNS += for_several(PATTERNS, ("duplicate", "take", "stow", "modify", "join", "leave", "get up", "spring", "wake"))
