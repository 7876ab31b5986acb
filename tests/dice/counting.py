"""Odds found the slow way: by running the real rule on every possible run of faces."""

from collections import Counter
from fractions import Fraction

from referee.dice.check import roll_check
from referee.dice.source import Face


class _Unrolled(Exception):
    pass


class _Script:
    def __init__(self, faces):
        self._faces = iter(faces)

    def roll(self, sides, purpose=None, hero=True, who=None):
        face = next(self._faces, None)
        if face is None:
            raise _Unrolled(sides)
        return Face(face)

    def refuse_left_over(self):
        pass


def counted(rule, rarest=10**9):
    """The chance of each outcome of a rule that is given dice. Runs rarer than one in `rarest` are left out."""
    ends, open_runs = Counter(), [((), 1)]
    while open_runs:
        faces, one_in = open_runs.pop()
        try:
            ends[rule(_Script(faces)), one_in] += 1
        except _Unrolled as needed:
            sides = needed.args[0]
            if one_in * sides <= rarest:
                open_runs += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    found = Counter()
    for (outcome, one_in), runs in ends.items():
        found[outcome] += Fraction(runs, one_in)
    return dict(found)


def counted_check(value, style, rarest=10**9):
    return counted(lambda dice: roll_check(value, style, lambda: dice.roll(20)).result, rarest)


def chances(distribution):
    return {outcome: Fraction(weight, distribution.total) for outcome, weight in distribution.weights.items()}


def gap(one, other):
    """The share of all cases in which two sets of chances disagree."""
    return max(
        sum(max(0, a.get(outcome, 0) - b.get(outcome, 0)) for outcome in a) for a, b in ((one, other), (other, one))
    )
