"""A character's test, with the moment at which its effects are asked."""

from dataclasses import dataclass

from referee.engine.rolls import Trial
from referee.slayers.queries.effects.situation import Situation


@dataclass(frozen=True)
class CharacterTrial(Trial):
    situation: Situation | None = None
    # The keys of the declared entries that it counts.
    spends: tuple[str, ...] = ()
    is_defense: bool = False
