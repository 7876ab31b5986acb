"""The dead from whom something can be raised."""

from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.model.words import CreatureTag
from referee.slayers.queries.maps import space

_LEAVES_NO_BODY: tuple[CreatureTag, ...] = ("construct", "elemental", "incorporeal", "plant", "risen")


def around(state: SlayersState, raiser: Character, metres: float) -> list[Character]:
    """Nearest first."""
    if raiser.at is None:
        return []
    here = (unit for unit in state.units.values() if unit.at and unit.map == raiser.map)
    near = (unit for unit in here if _is_a_body(unit) and space.metres_between(raiser, unit) <= metres)
    return sorted(near, key=lambda unit: space.metres_between(raiser, unit))


def _is_a_body(unit: Character) -> bool:
    return unit.state == "dead" and not unit.is_object and not any(map(unit.has, _LEAVES_NO_BODY))
