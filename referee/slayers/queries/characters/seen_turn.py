"""Whose turn the players take it to be. It is never that of someone whom they do not see."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.slayers.model.character import Character
from referee.slayers.model.fight import Fight


class SeenTurn(NamedTuple):
    active: int | None
    round: int


def seen_turn(fight: Fight, order: Sequence[Character], own_id: int | None = None) -> SeenTurn:
    """`order` holds those whom they see. While another acts, the turn stays with the last of them.

    A player knows when his own turn is over. After it, the turn seems to have gone on to the next of them.
    """
    shown = {unit.id for unit in order}
    last = next((key for key in reversed(fight.recent) if key in shown), None)
    is_known_to_be_over = last != fight.active and last in (own_id, *fight.self_timed)
    if last is not None and not is_known_to_be_over:
        return SeenTurn(last, fight.round)
    standing = [unit.id for unit in order if unit.standing]
    yet_to_act = [key for key in standing if key not in fight.passed]
    yet_to_act += [key for key in fight.waiting if key in standing]
    if yet_to_act:
        return SeenTurn(yet_to_act[0], fight.round)
    return SeenTurn(next(iter(standing), None), fight.round if last is None else fight.round + 1)
