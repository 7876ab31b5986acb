"""Exact odds of dice expressions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import product
from math import comb

from referee.dice.distribution import Budget, Distribution
from referee.dice.notation import Absolute, Group, Node, calculate, parse
from referee.dice.odds import chain_depth
from referee.dice.pool import Pool

_NOTHING = Distribution.of([0])


@lru_cache(maxsize=16)
def expression_odds(expression: str) -> Distribution:
    return _node_odds(parse(expression), Budget())


def _node_odds(node: Node, budget: Budget) -> Distribution:
    if isinstance(node, int):
        return Distribution.of([node])
    if isinstance(node, Pool):
        return _pool_odds(node, budget)
    if isinstance(node, Group):
        return _group_odds(node, budget)
    if isinstance(node, Absolute):
        return _node_odds(node.of, budget).map(abs)
    left = _node_odds(node.first, budget)
    for sign, operand in node.rest:
        left = _calculated(left, sign, _node_odds(operand, budget), budget)
    return left


def _group_odds(group: Group, budget: Budget) -> Distribution:
    """Member by member, counts the ways to each set of totals that would be kept so far."""
    ways: Mapping[tuple[int, ...], int] = {(): 1}
    for member in group.members:
        weights = _node_odds(member, budget).weights
        budget.spend(len(ways) * len(weights) * (1.5 + group.keep / 10))
        following: Counter[tuple[int, ...]] = Counter()
        for (kept, count), (total, weight) in product(ways.items(), weights.items()):
            following[tuple(sorted((*kept, total), reverse=not group.lowest)[: group.keep])] += count * weight
        ways = following
    sums: Counter[int] = Counter()
    for kept, count in ways.items():
        sums[calculate(0, "+", sum(kept))] += count
    return Distribution(sums)


def _calculated(left: Distribution, sign: str, right: Distribution, budget: Budget) -> Distribution:
    if sign not in ("+", "-"):
        return left.combine(right, lambda first, other: calculate(first, sign, other), budget)
    right = right if sign == "+" else right.map(int.__neg__)
    # What could not be rolled has no odds either.
    calculate(left.low, "+", right.low)
    calculate(left.high, "+", right.high)
    return left.plus(right, budget)


def _pool_odds(pool: Pool, budget: Budget) -> Distribution:
    if pool == Pool(pool.count, pool.sides, pool.count, pool.lowest, order=pool.order):
        return Distribution.dice(pool.count, pool.sides, budget)
    if pool.keep < pool.count:
        return _kept(_die_odds(pool, pool.worth, budget), pool, budget)
    die = _die_odds(pool, lambda face: pool.score(pool.worth(face)), budget)
    return (
        _exploded(die, pool.count, budget)
        if pool.explodes and not pool.explodes_once
        else die.times(pool.count, budget)
    )


def _die_odds(pool: Pool, counts: Callable[[int], int], budget: Budget) -> Distribution:
    """One die, with its rerolls and explosions."""
    budget.spend(pool.sides * 1.5)
    faces = {face: 0 if face in pool.rerolls else 1 for face in range(1, pool.sides + 1)}
    if pool.rerolls_once:
        faces = {face: first * pool.sides + len(pool.rerolls) for face, first in faces.items()}
    die = Distribution(faces).map(counts)
    again = Distribution({face: faces[face] for face in pool.explodes}).map(counts)
    if not again.total:
        return die
    last = Distribution({face: weight for face, weight in faces.items() if face not in pool.explodes}).map(counts)
    again = again.map(lambda worth: worth - pool.penetrates)
    for _ in range(1 if pool.explodes_once else chain_depth(die.total / again.total, pool.count) - 1):
        budget.spend(len(die.weights))
        cases = [(last.total, last), (again.total, again.combine(die, int.__add__, budget))]
        die = Distribution.mix(case for case in cases if case[0])
    return die


def _exploded(die: Distribution, count: int, budget: Budget) -> Distribution:
    if count == 1:
        return die
    half = _exploded(die, count // 2, budget)
    both = half.times(2, budget).coarse()
    return both.plus(die, budget).coarse() if count % 2 else both


def _kept(die: Distribution, pool: Pool, budget: Budget) -> Distribution:
    """Goes through the faces from best to worst, counting the ways in which so many dice show each."""
    bits = pool.count * die.total.bit_length()
    finished: defaultdict[int, int] = defaultdict(int)
    # For each number of dice placed so far, the ways to reach each sum.
    ways: list[dict[int, int]] = [{0: 1}]
    worse = die.total
    for face, weight in sorted(die.weights.items(), reverse=not pool.lowest):
        worse -= weight
        score = pool.score(face)
        following: list[dict[int, int]] = [defaultdict(int) for _ in range(pool.keep)]
        for placed, sums in enumerate(ways):
            left, wanted = pool.count - placed, pool.keep - placed
            budget.spend((wanted + 1) * (1.5 + wanted / 30 + (bits / 1_000) ** 2 + len(sums) * (0.2 + bits / 2_000)))
            enough = (weight + worse) ** left
            for showing in range(wanted):
                chosen, later = comb(left, showing) * weight**showing, following[placed + showing]
                enough -= chosen * worse ** (left - showing)
                for kept, count in sums.items():
                    later[kept + score * showing] += count * chosen
            for kept, count in sums.items():
                finished[kept + score * wanted] += count * enough
        ways = following
    return Distribution(finished)
