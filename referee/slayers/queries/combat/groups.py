"""Like foes, who share one place in the order."""

import re
from collections.abc import Hashable

from referee.base.caching import remembered, remembered_each
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState


def kind_name(unit: Character) -> str:
    """Without the number that adding gave it."""
    return re.sub(r" \d+$", "", unit.name)


def number_of(unit: Character) -> str:
    return unit.name.removeprefix(kind_name(unit)).strip()


@remembered("life_left", "at")
def likeness(unit: Character) -> Hashable:
    """The same for numbered copies of one foe. One that the GM has renamed or promoted stands alone."""
    return (kind_name(unit), unit.kind, unit.grade) if unit.side == "foe" else unit.id


_likenesses = remembered_each(likeness)


@remembered()
def in_order(state: SlayersState) -> list[tuple[int, ...]]:
    """The places of the fight: each is a character alone, or like foes of one initiative who follow each other."""
    if not state.rules.group_like_foes:
        return list(zip(filter(state.units.__contains__, state.seated_ids())))
    places: list[tuple[int, ...]] = []
    last, alike = None, _likenesses(state.units)
    for seat in (seat for seat in state.seats if seat.unit in state.units):
        mark = (alike[seat.unit], seat.initiative)
        if mark == last:
            places[-1] += (seat.unit,)
        else:
            places.append((seat.unit,))
        last = mark
    return places


def of(state: SlayersState, unit_id: int) -> tuple[int, ...]:
    return next((place for place in in_order(state) if unit_id in place), (unit_id,))


def yet_to_act(state: SlayersState) -> list[int]:
    """The acting character, and those of its group who stand and have their turn before them."""
    if state.fight is None or state.active is None:
        return []
    passed, group = state.fight.passed, of(state, state.active.id)
    return [state.active.id, *(key for key in group if key not in passed and state.units[key].standing)]
