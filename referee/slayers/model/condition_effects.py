"""What each condition does. Being prone or helpless depends on house rules, and is counted where attacks are."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from referee.base.text import Text, text
from referee.slayers.model.holdings import Held, plus
from referee.slayers.model.vocabulary import Modify, Trait
from referee.slayers.model.words import Condition, CreatureTag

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


def of_conditions(conditions: Sequence[str]) -> Iterator[Held]:
    for condition in conditions:
        if condition == "blinded":
            yield Held(plus("sight_tests", BLINDNESS), condition_name(condition), "lasting")
        elif condition in _TAGS:
            yield Held(_trait(condition), condition_name(condition), "lasting")
    # Each halves the value for casting, and it is rounded only once.
    if hindrances := tuple(condition_name(name) for name in ("bound", "gagged") if name in conditions):
        halved = Modify(kind="modify", what=("chant", "shoot_chant"), times=str(0.5 ** len(hindrances)))
        yield Held(halved, text("word.sum", parts=hindrances), "lasting")


@cache
def _trait(condition: str) -> Trait:
    return Trait(kind="trait", tags=_TAGS[condition])
