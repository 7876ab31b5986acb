"""All typed commands of Dungeonslayers. Where two patterns fit a line, the earlier one is taken."""

from referee.console.slayers import adventure, bestiary, characters, combat, fights, maps

_AREAS = (adventure, characters, bestiary, combat, fights, maps)
SLOTS = {name: slot for area in _AREAS for name, slot in area.SLOTS.items()}
PATTERNS = [pattern for area in _AREAS for pattern in area.PATTERNS]
