"""Who is where, for the GM's list: the order of the fight, the others by their sides, and the fallen."""

from collections.abc import Hashable
from typing import Literal, get_args

from referee.base.caching import remembered_each
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import groups
from referee.slayers.queries.maps import knowledge

Section = Literal["order", "hero", "ally", "foe", "neutral", "elsewhere", "fallen"]
Place = tuple[int, ...]


def is_threatened(state: SlayersState) -> bool:
    """Whether the party sees a foe who could fight."""
    in_view = (state.units[key] for key in knowledge.in_view(state))
    return any(unit.side == "foe" and unit.standing and not unit.has("cannot_act") for unit in in_view)


def sections(state: SlayersState) -> dict[Section, list[Place]]:
    """Each place is a character alone or a group of like foes."""
    units = state.units
    found: dict[Section, list[Place]] = {section: [] for section in get_args(Section)}
    places, dead = groups.in_order(state), _dead(units)
    living = (tuple(key for key in place if key not in dead) for place in places)
    found["order"] = list(filter(None, living) if dead else places)
    unseated = units.keys() - state.seated_ids() | dead.keys()
    seen = {unit.id for unit in knowledge.on_show(state)} if len(unseated) > len(dead) else set()
    others: dict[tuple[Section, Hashable], list[int]] = {}
    for unit in map(units.__getitem__, sorted(unseated)):
        section: Section = unit.side
        if unit.state == "dead":
            section = "fallen"
        elif unit.id not in seen and _is_elsewhere(unit):
            section = "elsewhere"
        alike = (groups.likeness(unit), unit.map, unit.room) if state.rules.group_like_foes else unit.id
        others.setdefault((section, alike), []).append(unit.id)
    for (section, _), members in others.items():
        found[section].append(tuple(members))
    return found


def _is_elsewhere(unseen: Character) -> bool:
    """A foe off the map is being prepared, and stays at hand. The people of a town would crowd the list."""
    return unseen.side == "neutral" or (unseen.side == "foe" and unseen.at is not None)


@remembered_each
def _dead(unit: Character) -> bool | None:
    return unit.state == "dead" or None
