"""What each condition does. Being prone or helpless depends on house rules, and is counted where attacks are."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from referee.base.text import Text, text
from referee.slayers.model.holdings import Held
from referee.slayers.model.vocabulary import Modify, Trait
from referee.slayers.model.when import When
from referee.slayers.model.words import Condition, CreatureTag

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
BLINDNESS = -8
_BLINDED = Modify(kind="modify", what=("sight_tests",), add=str(BLINDNESS), when=When(none=("own:sonar",)))
_TAGS: dict[str, tuple[CreatureTag, ...]] = {
    "asleep": ("cannot_act", "cannot_move"),
    "paralysed": ("cannot_act", "cannot_move", "casts_by_will"),
    "petrified": ("cannot_act", "cannot_move"),
    "held": ("cannot_move",),
    "swallowed": ("cannot_move",),
    "fleeing": ("cannot_attack",),
}
_LACKS = {"bound": ("gestures",), "gagged": ("words",), "paralysed": ("gestures", "words")}


def condition_name(condition: str) -> Text | str:
    return Text(f"condition.{condition}") if condition in CONDITIONS else condition


def of_conditions(conditions: Sequence[str]) -> Iterator[Held]:
    for condition in conditions:
        if condition == "blinded":
            yield Held(_BLINDED, condition_name(condition), "lasting")
        elif condition in _TAGS:
            yield Held(_trait(condition), condition_name(condition), "lasting")
    # Having no gestures or no words halves the value for casting, and it is rounded only once.
    hindrances = [name for name in _LACKS if name in conditions]
    if lacking := {what for name in hindrances for what in _LACKS[name]}:
        halved = Modify(kind="modify", what=("chant", "shoot_chant"), times=str(0.5 ** len(lacking)))
        yield Held(halved, text("word.sum", parts=tuple(map(condition_name, hindrances))), "lasting")


@cache
def _trait(condition: str) -> Trait:
    return Trait(kind="trait", tags=_TAGS[condition])
