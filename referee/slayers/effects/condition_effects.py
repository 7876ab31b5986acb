"""What each condition does. Being prone or helpless depends on house rules, and is counted where attacks are."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from referee.base.text import Text
from referee.slayers.effects.holdings import Held, plus
from referee.slayers.effects.vocabulary import Effect, Modify, Trait
from referee.slayers.effects.words import Condition, CreatureTag

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
BLINDNESS = -8
_TAGS: dict[str, tuple[CreatureTag, ...]] = {
    "asleep": ("cannot_act", "cannot_move"),
    "paralysed": ("cannot_act", "cannot_move"),
    "petrified": ("cannot_act", "cannot_move"),
    "held": ("cannot_move",),
    "swallowed": ("cannot_move",),
    "fleeing": ("cannot_attack",),
}


def condition_name(condition: str) -> Text | str:
    return Text(f"condition.{condition}") if condition in CONDITIONS else condition


def of_condition(condition: str) -> Iterator[Held]:
    if condition in CONDITIONS and (effect := _effect(condition)):
        yield Held(effect, condition_name(condition), "lasting")


@cache
def _effect(condition: str) -> Effect | None:
    if condition == "blinded":
        return plus("sight_tests", BLINDNESS)
    if condition in ("bound", "gagged"):
        return Modify.model_construct(kind="modify", what=("spells",), times="1/2")
    return Trait.model_construct(kind="trait", tags=_TAGS[condition]) if condition in _TAGS else None
