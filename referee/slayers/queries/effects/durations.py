"""Spans of time, in rounds and in words."""

from collections.abc import Callable

from referee.base.text import Text, text
from referee.slayers.model import formulas
from referee.slayers.model.holdings import Held
from referee.slayers.model.vocabulary import Time
from referee.slayers.model.words import ROUNDS
from referee.slayers.queries.effects.situation import Situation

MINUTE, HOUR, DAY = ROUNDS["minutes"], ROUNDS["hours"], ROUNDS["days"]


def exactly(rounds: int) -> Text:
    unit = next(unit for unit, length in reversed(ROUNDS.items()) if rounds % length == 0)
    return text(f"clock.{unit}", count=rounds // ROUNDS[unit])


Die = Callable[[int], int]


def rounds_of(time: Time | None, situation: Situation, held: Held, die: Die | None) -> int | None:
    """None for what the clock does not end."""
    if time is None or time.unit not in ROUNDS:
        return None
    return formulas.rounded(situation.exact(time.amount, held.values, die) * ROUNDS[time.unit])
