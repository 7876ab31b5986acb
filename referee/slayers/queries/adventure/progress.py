"""How far the party has come in each adventure."""

from collections.abc import Container
from itertools import chain, count
from typing import Literal

from referee.base import limits
from referee.base.names import folded
from referee.slayers.model.adventure import DiceTable, Room
from referee.slayers.model.character import Character
from referee.slayers.model.map import Map
from referee.slayers.model.state import SlayersState

Stage = Literal["current", "finished", "prepared"]


def stage(state: SlayersState, adventure_id: int) -> Stage:
    if adventure_id == state.current_adventure:
        return "current"
    return "finished" if state.adventures[adventure_id].finished else "prepared"


def explored(state: SlayersState, adventure_id: int) -> tuple[int, int]:
    """How many of its rooms have been visited, and how many it has."""
    keyed = {key for key in state.adventures[adventure_id].rooms if state.rooms[key].key is not None}
    return len(keyed.intersection(state.exploration.visited)), len(keyed)


def next_adventure(state: SlayersState) -> int | None:
    """The first that is being prepared and has rooms left to visit, or none yet."""
    for key in state.adventures:
        visited, rooms = explored(state, key)
        if stage(state, key) == "prepared" and (visited < rooms or not rooms):
            return key
    return None


def is_played_through(state: SlayersState) -> bool:
    """Whether the current adventure only waits to be called finished."""
    if state.current_adventure is None or state.adventures[state.current_adventure].finished:
        return False
    visited, rooms = explored(state, state.current_adventure)
    return 0 < rooms == visited


def name_of(thing: Room | DiceTable | Map | Character) -> str:
    if isinstance(thing, Room):
        return thing.heading
    return thing.title if isinstance(thing, DiceTable) else thing.name


def untaken(title: str, taken: Container[str]) -> str:
    """The title, with a number if its folded form is taken."""
    numbered = (f"{title[: limits.NAME_LENGTH - 8]} ({number})" for number in count(2))
    return next(spelling for spelling in chain([title], numbered) if folded(spelling) not in taken)
