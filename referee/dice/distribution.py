"""Exact distributions of whole numbers, counted in whole-number weights."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import lcm

from referee.errors import Malformed

# Each is about a tenth of a second of work.
_MOST_PACKED_BITS = 1_500_000
_MOST_PAIRS = 250_000


class Distribution:
    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {outcome: weight for outcome, weight in sorted(weights.items()) if weight}
        self.total = sum(self.weights.values())

    @classmethod
    def of(cls, outcomes: Iterable[int]) -> "Distribution":
        """Outcomes that are all equally likely."""
        return cls(Counter(outcomes))

    @classmethod
    def mix(cls, cases: Iterable[tuple[int, "Distribution"]]) -> "Distribution":
        """One of several cases, each with its weight."""
        cases = list(cases)
        common = lcm(*(case.total for _, case in cases))
        weights: Counter[int] = Counter()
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

    @property
    def mean(self) -> float:
        return sum(outcome * weight for outcome, weight in self.weights.items()) / self.total

    def at_least(self, least: float) -> float:
        return sum(weight for outcome, weight in self.weights.items() if outcome >= least) / self.total

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: Counter[int] = Counter()
        for outcome, weight in self.weights.items():
            weights[change(outcome)] += weight
        return Distribution(weights)

    def combine(self, other: "Distribution", operation: Callable[[int, int], int]) -> "Distribution":
        afford(len(self.weights) * len(other.weights), _MOST_PAIRS)
        weights: Counter[int] = Counter()
        for left, left_weight in self.weights.items():
            for right, right_weight in other.weights.items():
                weights[operation(left, right)] += left_weight * right_weight
        return Distribution(weights)

    def __add__(self, other: "Distribution") -> "Distribution":
        if min(len(self.weights), len(other.weights)) == 1:
            return self.combine(other, int.__add__)
        span = self.high - self.low + other.high - other.low + 1
        width = _width(self.total.bit_length() + other.total.bit_length(), span)
        return _unpacked(self._packed(width) * other._packed(width), width, self.low + other.low, span)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + other.map(int.__neg__)

    def times(self, count: int) -> "Distribution":
        """The sum of so many independent rolls."""
        span = (self.high - self.low) * count + 1
        width = _width((self.total**count).bit_length(), span)
        return _unpacked(self._packed(width) ** count, width, self.low * count, span)

    def histogram(self, bars: int) -> list[tuple[int, int, float]]:
        """At most so many equal ranges of outcomes, as (lowest, highest, chance)."""
        step = (self.high - self.low) // bars + 1
        grouped = self.map(lambda outcome: outcome - (outcome - self.low) % step).weights
        starts = range(self.low, self.high + 1, step)
        return [(start, min(start + step - 1, self.high), grouped.get(start, 0) / self.total) for start in starts]

    def _packed(self, width: int) -> int:
        """The weights side by side in one integer. Multiplying two of these adds the distributions, in C."""
        weights = (self.weights.get(outcome, 0) for outcome in range(self.low, self.high + 1))
        return int.from_bytes(b"".join(weight.to_bytes(width, "little") for weight in weights), "little")


def afford(work: int, most: int) -> None:
    if work > most:
        raise Malformed("odds.too_large")


def _width(bits: int, span: int) -> int:
    afford(span, _MOST_PAIRS // 4)
    afford(bits * span, _MOST_PACKED_BITS)
    return bits // 8 + 1


def _unpacked(packed: int, width: int, low: int, span: int) -> Distribution:
    data = packed.to_bytes(width * span, "little")
    return Distribution({low + i: int.from_bytes(data[i * width : (i + 1) * width], "little") for i in range(span)})
