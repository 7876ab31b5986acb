"""The forecast of 4 heroes against 8 foes, against saved commands: `uv run python -m tests.benchmarks.forecast`."""

import os
import random
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, thread_time

from referee.slayers.tactics.forecast import Arena, forecast
from tests.gm import Gm
from tests.slayers.replay import forecast_fight, saved_fight

# An even fight is the slowest to forecast: a chance near one half needs the most runs.
CAST = ("Borin", "Ylva", "Maren", "Tavish", "6 Goblin", "2 Goblin archer")
RUNS, FIGHTS = 3, 3
LEAST_RATIO = 10


def whole_forecast(state):
    """The seconds to a first estimate and to the end, the longest step in processor time, and what was found."""
    start, first, longest, before = perf_counter(), None, 0.0, thread_time()
    for found in forecast(state, list(state.units)):
        longest = max(longest, thread_time() - before)
        if first is None and found.heroes_win.runs >= 20:
            first = perf_counter() - start
        before = thread_time()
    return first, perf_counter() - start, longest, found


def both_ways(gm, arena, run):
    """The seconds for one fight in the forecast and through saved commands, with the same dice and the same end."""
    ended, faces = forecast_fight(arena, run)
    start = perf_counter()
    for _ in arena.fight(arena.fresh(run), random.Random(run)):
        pass
    middle, head = perf_counter(), gm.table.position.head
    saved_fight(gm.table, arena, run, faces)
    end = perf_counter()
    assert gm.state.units == ended.units
    gm.table.perform(lambda play: play.update(units=arena.start.units, fight=None, seats=(), clock=0))
    return middle - start, end - middle, gm.table.position.head - head - 1


def measure(folder, preset):
    gm = Gm.create(folder / f"{preset}.referee", "slayers", preset)
    with closing(gm.table):
        gm(*(f"add {creature}" for creature in CAST), "reveal foes")
        arena = Arena(gm.state, list(gm.state.units))
        wholes, pairs = [], []
        for _ in range(RUNS):
            wholes.append(whole_forecast(gm.state))
            pairs.append([both_ways(gm, arena, run) for run in range(FIGHTS)])
    first, whole, longest = (min(run[figure] for run in wholes) for figure in range(3))
    found = wholes[0][3]
    quick, saved, commands = (
        sum(min(run[fight][figure] for run in pairs) for fight in range(FIGHTS)) / FIGHTS for figure in range(3)
    )
    runs = found.heroes_win.runs
    print(f"{preset}: the heroes win {found.heroes_win.text}, after {runs} fights")
    print(f"  first estimate (20 fights) {first * 1e3:.0f} ms, ±3 points {whole:.2f} s, {runs / whole:.0f} fights/s")
    print(f"  longest step between two pauses {longest * 1e3:.1f} ms")
    print(f"  a fight: {quick * 1e3:.2f} ms, or {saved * 1e3:.0f} ms as {commands:.0f} saved commands")
    print(f"  ratio {saved / quick:.0f}")
    return saved / quick


def main():
    with TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        ratios = [measure(Path(folder), preset) for preset in ("jsdsh", "rulebook")]
    return 0 if min(ratios) >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
