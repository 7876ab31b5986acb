"""Exact odds of dice expressions, tests and attacks. Answers are cached, so asking again costs next to nothing."""

from collections import Counter, defaultdict
from functools import lru_cache, partial
from math import ceil, comb, log

from referee.dice.check import Style, block_count, blocks, single_count
from referee.dice.distribution import Distribution, afford
from referee.dice.notation import Node, Pool, calculate, parse

# Exploding and slaying dice are followed until what is left is less likely than one in this many.
_CUT_OFF = 1_000_000
# The outcomes that all steps of one expression may produce together, and the steps of one "keep" count.
_MOST_OUTCOMES = 100_000
_MOST_KEEP_STEPS = 1_500_000
_NOTHING = Distribution.of([0])
_D20 = range(1, 21)


@lru_cache(maxsize=64)
def expression_odds(expression: str) -> Distribution:
    produced = 0

    def odds(node: Node) -> Distribution:
        if isinstance(node, int):
            return Distribution.of([node])
        if isinstance(node, Pool):
            return counted(_pool_odds(node))
        left = odds(node.first)
        for sign, operand in node.rest:
            left = counted(_calculated(left, sign, odds(operand)))
        return left

    def counted(step: Distribution) -> Distribution:
        nonlocal produced
        produced += len(step.weights) * (1 + step.total.bit_length() // 64)
        afford(produced, _MOST_OUTCOMES)
        return step

    return odds(parse(expression))


@lru_cache(maxsize=512)
def check_odds(value: int, style: Style) -> Distribution:
    """The result of a test, where 0 is a failure."""
    after_one = _given_first(value, style, range(1, 2))
    if style.slaying:
        ordinary = _given_first(value, style, range(2, 21))
        again = Distribution.mix([(1, after_one), (19, ordinary)])
        for _ in range(_depth(20) - 2):
            again = Distribution.mix([(1, after_one + again), (19, ordinary)])
        after_one += again
    return Distribution.mix([(1, after_one), (18, _given_first(value, style, range(2, 20))), (1, _NOTHING)])


@lru_cache(maxsize=512)
def damage_odds(attack: int, defense: int | None, style: Style) -> Distribution:
    """What is left of an attack after its defense, if it has one."""
    if defense is None:
        return check_odds(attack, style)
    return (check_odds(attack, style) - check_odds(defense, style)).map(partial(max, 0))


def _given_first(value: int, style: Style, first: range) -> Distribution:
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


def _calculated(left: Distribution, sign: str, right: Distribution) -> Distribution:
    if sign in "+-":
        return left + right if sign == "+" else left - right
    return left.combine(right, lambda one, other: calculate(one, sign, other))


def _depth(sides: int, dice: int = 1) -> int:
    """How many times in a row one face must come, on any of the dice, to be rarer than the cut-off."""
    return ceil(log(_CUT_OFF * dice + 1, sides))


def _pool_odds(pool: Pool) -> Distribution:
    rolls = _depth(pool.sides, pool.count) if pool.explodes else 1
    afford(pool.sides * rolls, _MOST_OUTCOMES // 2)
    weights = {
        pool.sides * earlier + face: pool.sides ** (rolls - 1 - earlier)
        for earlier in range(rolls)
        for face in range(1, pool.sides)
    }
    die = Distribution({**weights, pool.sides * rolls: 1})
    return die.times(pool.count) if pool.keep == pool.count else _kept(die, pool)


def _kept(die: Distribution, pool: Pool) -> Distribution:
    """Goes through the faces from best to worst, counting the ways in which so many dice show each."""
    afford(len(die.weights) * pool.keep * (pool.keep * die.high // 2 + 1) * pool.count, _MOST_KEEP_STEPS)
    finished: Counter[int] = Counter()
    ways = {(0, 0): 1}
    worse = die.total
    for face, weight in sorted(die.weights.items(), reverse=not pool.lowest):
        worse -= weight
        following: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (placed, kept), count in ways.items():
            left, wanted = pool.count - placed, pool.keep - placed
            enough = (weight + worse) ** left
            for showing in range(wanted):
                chosen = comb(left, showing) * weight**showing
                following[placed + showing, kept + face * showing] += count * chosen
                enough -= chosen * worse ** (left - showing)
            finished[kept + face * wanted] += count * enough
        ways = following
    return Distribution(finished)
