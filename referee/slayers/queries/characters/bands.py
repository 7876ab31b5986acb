"""Bands: creatures that make sense together."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from referee.base.shipped import shipped_table
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.model.words import CreatureTag
from referee.slayers.queries.characters import bestiary

Kind = Literal["raiders", "people", "undead", "beasts", "monsters", "demons", "elementals", "constructs", "own"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_KIND_BY_TAG: dict[CreatureTag, Kind] = {
    "undead": "undead",
    "demon": "demons",
    "elemental": "elementals",
    "construct": "constructs",
    "animal": "beasts",
    "magical": "monsters",
}


class Band(NamedTuple):
    """By their names in the bestiary."""

    troops: tuple[str, ...]
    leaders: tuple[str, ...] = ()


def of_kind(state: SlayersState, kind: Kind | None) -> list[Band]:
    """With None, of every kind that ships."""
    if kind == "own":
        return list(_own(state))
    table = shipped_table("slayers/bands.toml")
    rows = (row for name, listed in table.items() if kind in (None, name) for row in listed)
    return [Band(tuple(row["troops"]), tuple(row.get("leaders", ()))) for row in rows]


def following(state: SlayersState, leader: Character, kind: Kind | None) -> list[Band]:
    """The bands that this creature belongs to. One of the GM's own also leads what its nature suggests."""
    if kind:
        return of_kind(state, kind)
    its_own = [band for band in (*_own(state), *of_kind(state, None)) if leader.name in (*band.troops, *band.leaders)]
    if its_own and bestiary.find(state, leader.name) not in state.bestiary.values():
        return its_own
    nature: Kind = next((named for tag, named in _KIND_BY_TAG.items() if leader.has(tag)), "people")
    return its_own + of_kind(state, nature)


def _own(state: SlayersState) -> Iterator[Band]:
    """The campaign's creatures go together where they have the same role."""
    by_role = defaultdict(list)
    for creature in bestiary.own(state).values():
        if creature.side == "foe" and not creature.is_object:
            by_role[creature.role].append(creature.name)
    return (Band(tuple(names), tuple(names)) for names in by_role.values())
