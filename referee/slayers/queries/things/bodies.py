"""The fallen who can be searched, and what is in their pockets."""

from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.maps import knowledge

_PRIMITIVE = ("goblin", "orc", "giant", "lizard")
# As the book has it for heroic and epic foes.
_TIMES = {"normal": 1, "heroic": 2, "epic": 4}


def unsearched(state: SlayersState) -> list[Character]:
    """The fallen foes where the party is. A corpse that waits in the fog is none of them."""
    fallen = (
        unit for unit in state.units.values() if unit.side == "foe" and not unit.standing and can_be_searched(unit)
    )
    return [unit for unit in fallen if _is_at_hand(state, unit)]


def can_be_searched(unit: Character) -> bool:
    return not (unit.standing or unit.searched or unit.is_object or unit.is_summoned)


def loot_value(unit: Character) -> str:
    """Such as `1B:9`, or nothing. Ruling: a humanoid without one is rolled once, at 8 and its challenge."""
    if unit.loot != "auto":
        return unit.loot
    if not (unit.has("humanoid") or (unit.kind and not unit.tags)):
        return ""
    table = "B" if unit.role in _PRIMITIVE or unit.size != "normal" else "C"
    return f"1{table}:{min(20, 8 + unit.challenge)}"


def loot_rolls(unit: Character) -> int:
    return _TIMES[unit.grade]


def _is_at_hand(state: SlayersState, unit: Character) -> bool:
    if unit.at is None:
        return unit.room is None or unit.room == state.exploration.here or knowledge.players_see(state, unit.id)
    fought = unit.id in state.met and unit.id not in state.hidden
    return unit.map == knowledge.players_map(state) and (fought or knowledge.players_see(state, unit.id))
