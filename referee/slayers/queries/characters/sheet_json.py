"""What `show --json` tells of a character's sheet."""

from collections import Counter
from typing import Any

from referee.slayers.model.character import Character


def of(unit: Character) -> dict[str, Any]:
    """`items` is the pack, with the weapons and armour that are put away. `gear` is what is in hand or worn."""
    gear = (*unit.weapons, *unit.armour)
    pack = Counter(piece.name for piece in gear if not (piece.ready or getattr(piece, "natural", False)))
    for item in unit.items:
        pack[item.name] += item.count
    talents: Counter[str] = Counter()
    for owned in unit.talents:
        talents[owned.entry.name] += owned.rank
    return {
        "race": unit.race,
        "class": unit.calling,
        "hero_class": unit.hero_class,
        "level": unit.level,
        "experience": unit.experience,
        "learning_points": unit.learning_points,
        "talent_points": unit.talent_points,
        "talents": dict(talents),
        "abilities": [owned.entry.name for owned in unit.abilities],
        "spells": [spell.name for spell in unit.spells],
        "gear": [piece.name for piece in gear if piece.ready],
        "items": [{"name": name, "count": count} for name, count in pack.items()],
        "copper": unit.copper,
    }
