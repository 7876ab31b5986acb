"""Suggested turns among 40 units, and forecasts of 4 heroes against 6 foes: `python -m tests.benchmarks.tactics`."""

import gc
import os
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from referee.slayers.tactics.forecast import forecast
from referee.slayers.tactics.suggestion import suggest
from tests.gm import Gm

PARTY = [f"add ready-made {calling}" for calling in ("fighter", "scout", "healer", "wizard")]
CROWD = ("12 Giant rat", "10 Orc", "6 Goblin archer", "4 Monster spider", "2 Mummy", "Lich", "Adult dragon")
FOES = {
    "Six goblins": ("6 Goblin",),
    "Six wolves": ("6 Wolf",),
    "A spider, two skeletons, two rats and a hexer": ("Monster spider", "2 Skeleton", "2 Giant rat", "Goblin hexer"),
}
ROUNDS, MOST_SECONDS, LEAST_FIGHTS = 3, 0.05, 100


def suggestions(gm):
    gm("map resize 40 30", "draw wall 14 0 to 14 12", "draw obstacle 9 16", *PARTY, "place party 6 14")
    gm(*(f"add {foes} at {12 + 3 * n} {14 + n % 3}" for n, foes in enumerate(CROWD)))
    gm(*(f"set {unit.name} max_life 900" for unit in gm.state.units.values() if unit.side == "hero"), "fight")
    # As the application does once its window shows.
    gc.freeze()
    times = []
    while gm.state.fight.round <= ROUNDS:
        if gm.state.active.side == "foe":
            start = perf_counter()
            suggest(gm.state)
            times.append(perf_counter() - start)
        gm("play turn" if gm.state.active.side == "foe" else "next")
    first, usual, slowest = (round(time * 1e3) for time in (times[0], median(times), max(times[1:])))
    print(f"{len(times)} suggestions: the first {first} ms, the median {usual} ms, the slowest other {slowest} ms")
    return max(times) <= MOST_SECONDS


def forecasts(gm, title):
    gm(*PARTY, *(f"add {foes}" for foes in FOES[title]))
    start = perf_counter()
    *_, found = forecast(gm.state, list(gm.state.units))
    rate = found.heroes_win.runs / (perf_counter() - start)
    print(f"{title}: {rate:.0f} fights a second, over {found.heroes_win.runs}")
    return rate >= LEAST_FIGHTS


def main():
    met = []
    with TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        for number, title in enumerate((None, *FOES)):
            gm = Gm.create(Path(folder) / f"{number}.referee", "slayers", "rulebook")
            with closing(gm.table):
                met.append(forecasts(gm, title) if title else suggestions(gm))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
