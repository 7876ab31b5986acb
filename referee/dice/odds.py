"""Exact odds of tests and attacks. Answers are cached, so asking again costs next to nothing."""

from collections import Counter
from functools import lru_cache, partial
from math import ceil, log

from referee.dice.check import Style, block_count, blocks, single_count
from referee.dice.distribution import Distribution

# Exploding and slaying dice are followed until what is left is less likely than one in this many.
_CUT_OFF = 1_000_000
_NOTHING = Distribution.of([0])
_D20 = range(1, 21)


@lru_cache(maxsize=512)
def check_odds(value: int, style: Style) -> Distribution:
    """The result of a test, where 0 is a failure."""
    after_one = given_first(value, style, range(1, 2))
    if not style.slaying:
        return Distribution.mix([(1, after_one), (18, given_first(value, style, range(2, 20))), (1, _NOTHING)])
    distribution, ordinary = after_one.coarse(), given_first(value, style, range(2, 21)).coarse()
    for _ in range(chain_depth(20) - 1):
        after_one = (distribution + Distribution.mix([(1, after_one), (19, ordinary)]).coarse()).coarse()
    unslain = given_first(value, style, range(2, 20))
    return Distribution.mix([(1, after_one), (18, unslain), (1, _NOTHING)]).coarse()


@lru_cache(maxsize=512)
def damage_odds(attack: int, defense: int | None, style: Style) -> Distribution:
    """What is left of an attack after its defense, if it has one."""
    if defense is None:
        return check_odds(attack, style)
    return (check_odds(attack, style) - check_odds(defense, style)).map(partial(max, 0))


def given_first(value: int, style: Style, first: range) -> Distribution:
    """The result when the first die shows one of these faces and does not fumble."""
    *full, last = blocks(value)
    if not full:
        return Distribution.of(single_count(face, value, style) for face in first)
    if not style.assign_dice:
        if 1 in first:
            return Distribution.of([value])
        on_last = Distribution.of(block_count(face, last, style) for face in _D20)
        return Distribution.of(first) + Distribution.of(_D20).times(len(full) - 1) + on_last
    # The best assignment is the sum on full blocks, less the smallest loss of any die on the last block.
    on_full = {face: block_count(face, 20, style) for face in _D20}
    loss = {face: on_full[face] - block_count(face, last, style) for face in _D20}
    weights: Counter[int] = Counter()
    above: dict[int, int] = {}
    for least in sorted(set(loss.values()), reverse=True):
        if firsts := [on_full[face] for face in first if loss[face] >= least]:
            others = Distribution.of(on_full[face] for face in _D20 if loss[face] >= least)
            sums = (Distribution.of(firsts) + others.times(len(full))).weights
            for outcome, weight in sums.items():
                weights[outcome - least] += weight - above.get(outcome, 0)
            above = sums
    return Distribution(weights)


def chain_depth(one_in: float, dice: int = 1) -> int:
    """How many times in a row something must come, on any of the dice, to be rarer than the cut-off."""
    return ceil(log(_CUT_OFF * dice + 1, one_in))
