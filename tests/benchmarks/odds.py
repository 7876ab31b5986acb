"""An attack's exact odds, against icepool: `uv run --group benchmarks python -m tests.benchmarks.odds`."""

import sys
from functools import partial
from math import isclose
from time import perf_counter

import icepool
from icepool import d20

from referee.base.errors import Malformed
from referee.dice import odds
from referee.dice.check import Style

MELEE, DEFENSE, LIFE = 46, 31, 20
PRESETS = {"jsdsh": Style(False, False), "rulebook": Style(True, True)}
RUNS = 15
LARGE = ("100d6", "20d20kh10", "100d100", "1000d6", "100d6!", "1000d1000")


def ours(style):
    damage = odds.damage_odds(MELEE, DEFENSE, style)
    return odds.check_odds(MELEE, style).at_least(1), damage.at_least(1), damage.at_least(LIFE), damage.mean


def in_order(value):
    full, rest = divmod(value, 20)
    later = (full - 1) @ d20 + d20.map(lambda face: face if face < rest or face == 1 else 0)
    return d20.map(lambda first: 0 if first == 20 else value if first == 1 else first + later)


def assigned(value):
    full, rest = divmod(value, 20)

    def best(first, others):
        if first == 20:
            return 0
        faces = (first, *others)
        on_full = [20 if face == 1 else face for face in faces]
        on_rest = [rest if face == 1 else face if face <= rest else 0 for face in faces]
        return sum(on_full) + max(last - whole for last, whole in zip(on_rest, on_full, strict=True))

    return icepool.map(best, d20, d20.pool(full))


def theirs(style):
    check = assigned if style.assign_dice else in_order
    attack = check(MELEE)
    damage = (attack - check(DEFENSE)).clip(0, None)
    return attack.probability(">", 0), damage.probability(">", 0), damage.probability(">=", LIFE), damage.mean()


def forget():
    """Only our caches are emptied. Whatever icepool remembers between runs counts in its favour."""
    for cached in (odds.check_odds, odds.damage_odds, odds.expression_odds):
        cached.cache_clear()


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def answer(expression):
    try:
        return f"mean {odds.expression_odds(expression).mean:.1f}"
    except Malformed:
        return "refused"


def main():
    held = True
    print(f"Melee {MELEE} against defense {DEFENSE}, icepool {icepool.__version__}, best of {RUNS}")
    for preset, style in PRESETS.items():
        assert all(isclose(a, b, rel_tol=1e-12) for a, b in zip(ours(style), theirs(style), strict=True))
        runs = []
        for _ in range(RUNS):
            forget()
            runs.append([seconds(partial(work, style)) for work in (ours, ours, theirs)])
        cold, again, other = map(min, zip(*runs, strict=True))
        held &= cold <= other
        print(
            f"{preset:9} ours {cold * 1e3:.2f} ms, icepool {other * 1e3:.2f} ms ({other / cold:.1f} times as long), "
            f"asked again {again * 1e6:.0f} µs"
        )
    answer("d6")
    for expression in LARGE:
        forget()
        print(f"{expression:10} {seconds(partial(answer, expression)) * 1e3:6.1f} ms  {answer(expression)}")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
