"""Exact distributions of whole numbers, counted in whole-number weights."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from math import lcm

from referee.base.errors import Malformed

_MOST_MICROSECONDS = 250_000
_COARSE_BITS = 50


class Budget:
    """The work that one question may cause. It is reckoned and not timed, so every machine refuses the same."""

    def __init__(self) -> None:
        self._spent = 0.0

    def spend(self, microseconds: float) -> None:
        self._spent += microseconds
        if int(self._spent) > _MOST_MICROSECONDS:
            raise Malformed("odds.too_large")


class Distribution:
    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {outcome: weight for outcome, weight in sorted(weights.items()) if weight}
        self.total = sum(self.weights.values())

    @classmethod
    def of(cls, outcomes: Iterable[int]) -> "Distribution":
        """Outcomes that are all equally likely."""
        return cls(Counter(outcomes))

    @classmethod
    def dice(cls, count: int, sides: int, budget: Budget) -> "Distribution":
        """A sum of plain dice. Differentiating ((1 − x^sides) / (1 − x))^count gives each weight from three others."""
        last = count * (sides - 1)
        budget.spend(_listing(last + 1, count * sides.bit_length()) * 1.5)
        ways = [1]
        for k in range(1, last + 1):
            scaled = (count + k - 1) * ways[-1]
            if k >= sides:
                scaled -= (count * sides + sides - k) * ways[k - sides]
            if k > sides:
                scaled += (last + sides + 1 - k) * ways[k - sides - 1]
            ways.append(scaled // k)
        return cls(dict(enumerate(ways, count)))

    @classmethod
    def mix(cls, cases: Iterable[tuple[int, "Distribution"]]) -> "Distribution":
        """One of several cases, each with its weight."""
        cases = list(cases)
        common = lcm(*(case.total for _, case in cases))
        weights: defaultdict[int, int] = defaultdict(int)
        for share, case in cases:
            scale = share * common // case.total
            for outcome, weight in case.weights.items():
                weights[outcome] += weight * scale
        return cls(weights)

    @property
    def low(self) -> int:
        return next(iter(self.weights))

    @property
    def high(self) -> int:
        return next(reversed(self.weights))

    @cached_property
    def mean(self) -> float:
        return sum(outcome * weight for outcome, weight in self.weights.items()) / self.total

    def at_least(self, least: float) -> float:
        return (self.total - self._below(least)) / self.total

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: defaultdict[int, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[change(outcome)] += weight
        return Distribution(weights)

    def coarse(self) -> "Distribution":
        """With long weights rounded up to about 15 digits, for odds that are cut off anyway."""
        dropped = max(0, self.total.bit_length() - _COARSE_BITS)
        return Distribution({outcome: -(-weight >> dropped) for outcome, weight in self.weights.items()})

    def combine(
        self, other: "Distribution", operation: Callable[[int, int], int], budget: Budget | None = None
    ) -> "Distribution":
        (budget or Budget()).spend(self._pairing(other))
        weights: defaultdict[int, int] = defaultdict(int)
        for left, left_weight in self.weights.items():
            for right, right_weight in other.weights.items():
                weights[operation(left, right)] += left_weight * right_weight
        return Distribution(weights)

    def plus(self, other: "Distribution", budget: Budget | None = None) -> "Distribution":
        span = self.high - self.low + other.high - other.low + 1
        width = (self.total.bit_length() + other.total.bit_length()) // 8 + 1
        if self._pairing(other) < _packing(span, width):
            return self.combine(other, int.__add__, budget)
        (budget or Budget()).spend(_packing(span, width))
        return _unpacked(self._packed(width) * other._packed(width), width, self.low + other.low, span)

    def __add__(self, other: "Distribution") -> "Distribution":
        return self.plus(other)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + other.map(int.__neg__)

    def times(self, count: int, budget: Budget | None = None) -> "Distribution":
        """The sum of so many independent rolls."""
        span = (self.high - self.low) * count + 1
        width = (self.total**count).bit_length() // 8 + 1
        (budget or Budget()).spend(_packing(span, width))
        return _unpacked(self._packed(width) ** count, width, self.low * count, span)

    def histogram(self, bars: int) -> list[tuple[int, int, float]]:
        """At most so many equal ranges of outcomes, as (lowest, highest, chance)."""
        step = (self.high - self.low) // bars + 1
        return [
            (start, min(start + step - 1, self.high), (self._below(start + step) - self._below(start)) / self.total)
            for start in range(self.low, self.high + 1, step)
        ]

    @cached_property
    def _running(self) -> tuple[list[int], list[int]]:
        return list(self.weights), list(accumulate(self.weights.values(), initial=0))

    def _below(self, bound: float) -> int:
        outcomes, sums = self._running
        return sums[bisect_left(outcomes, bound)]

    def _pairing(self, other: "Distribution") -> float:
        pairs, bits = len(self.weights) * len(other.weights), (self.total.bit_length(), other.total.bit_length())
        return _listing(pairs, sum(bits)) + pairs * bits[0] * bits[1] / 500_000

    def _packed(self, width: int) -> int:
        """The weights side by side in one integer. Multiplying two of these adds the distributions, in C."""
        weights = (self.weights.get(outcome, 0) for outcome in range(self.low, self.high + 1))
        return int.from_bytes(b"".join(weight.to_bytes(width, "little") for weight in weights), "little")


def _listing(outcomes: int, bits: int) -> float:
    return outcomes * (1.2 + bits / 800)


def _packing(span: int, width: int) -> float:
    """Python multiplies long integers in Karatsuba's way, whence the exponent."""
    return _listing(span, width * 8) + float((span * width) ** 1.585) / 2_500


def _unpacked(packed: int, width: int, low: int, span: int) -> Distribution:
    data = packed.to_bytes(width * span, "little")
    return Distribution({low + i: int.from_bytes(data[i * width : (i + 1) * width], "little") for i in range(span)})
