"""What the host must know of a game to tell what a player may do and read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from referee.engine.state import GameState

S = TypeVar("S", bound=GameState)


@dataclass(frozen=True)
class Ownership(Generic[S]):
    # The units that a player can hold.
    heroes: Callable[[S], list[int]]
    # The hero whose player acts for a unit: itself, or the one who has summoned it.
    owner: Callable[[S, int], int | None]
    # What the players call a unit that they see.
    known_name: Callable[[S, int], str]
    in_fight: Callable[[S], bool] = lambda state: False
    has_turn: Callable[[S, int], bool] = lambda state, unit_id: True
    # To its player, who is not told that someone unseen acts first.
    seems_to_have_turn: Callable[[S, int], bool] = lambda state, unit_id: True
